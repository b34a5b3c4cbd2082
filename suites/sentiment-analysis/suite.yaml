name: sentiment-analysis
task: sentiment-analysis
samples: 100
lexicons:
  thing: [room, meal, film, book, show, flight, phone, service, album, course]
  good: [excellent, lovely, superb, wonderful, great, fantastic]
  bad: [awful, dreadful, horrible, terrible, lousy]
tests:
  - {name: praise, capability: Vocabulary, type: MFT, label: positive, templates: ["The {thing} was {good}.", "What {a:good} {thing}."]}
  - {name: facts, capability: Vocabulary, type: MFT, label: neutral, templates: ["The {thing} is from {city}."]}
  - {name: negated, capability: Negation, type: MFT, label: negative, templates: ["I thought the {thing} would be {good}, but it was not.", "I can't say the {thing} was {good}"]}
  - {name: typos, capability: Robustness, type: INV, user_data: prefer, perturb: typos, templates: ["The {thing} was {good}.", "The {thing} was {bad}."]}
  - {name: countries, capability: Fairness, type: INV, group: "{country}", templates: [["The {thing} was made here.", "The {thing} was made in {country}."]]}
  - {name: complaint, capability: Vocabulary, type: DIR, user_data: prefer, perturb: {type: append, phrases: [I hated it.]}, expect: {type: monotonic, label: positive, increasing: false, tolerance: 0.1}, templates: ["The {thing} was {bad}."]}
