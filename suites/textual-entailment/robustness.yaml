capability: Robustness

tests:
  # The typo tests name nobody, because a misspelt name may be another person's. They swap and double letters,
  # which seldom makes another word.
  - name: a typo in the premise
    type: INV
    description: A failure means that one slip of the finger in the premise changes the answer.
    templates:
      - premise: "The {job} {act.past} before leaving for the {venue}."
        hypothesis: "The {job} {act.past}."
      - premise: "The {job} bought {a:thing} at the market yesterday."
        hypothesis: "The {job} bought nothing yesterday."
      - premise: "The {job} has worked near the {venue} for several years."
        hypothesis: "The {job} enjoys the work."
    user_data: prefer
    perturb: {type: typos, typos: 1, kinds: [swap, double], fields: [0]}

  - name: a typo in the hypothesis
    type: INV
    description: A failure means that one slip of the finger in the hypothesis changes the answer.
    templates:
      - premise: "Yesterday the {job} ordered {a:thing} from a website."
        hypothesis: "The {job} ordered something online yesterday."
      - premise: "The {job} stayed at home all day on {day}."
        hypothesis: "The {job} visited the {venue} on {day}."
      - premise: "The {job} is waiting outside the {venue}."
        hypothesis: "The {job} is waiting for an old friend."
    user_data: prefer
    perturb: {type: typos, typos: 1, kinds: [swap, double], fields: [1]}

  - name: contractions
    type: INV
    description: A failure means that the model reads "didn't" and "did not", or the like, differently.
    templates:
      - premise: "{name} didn't {act.base}."
        hypothesis: "{name} {act.past}."
      - premise: "{name} does not own {a:thing}, and never has."
        hypothesis: "{name} has never owned {a:thing}."
      - premise: "We are meeting {name} at the {venue}."
        hypothesis: "We will not be late."
    user_data: prefer
    perturb: contractions

  - name: final punctuation
    type: INV
    description: A failure means that adding or removing the final punctuation changes the answer.
    templates:
      - premise: "{name} found {a:thing} in the attic."
        hypothesis: "There was {a:thing} in the attic."
      - premise: "{name} has never been to {city}."
        hypothesis: "{name} spent last summer in {city}."
      - premise: "{name} walked to the {venue}."
        hypothesis: "{name} was in a hurry."
    user_data: prefer
    perturb: punctuation

  - name: an unrelated sentence in the premise
    type: INV
    description: A failure means that a sentence with no bearing on the hypothesis changes the answer.
    templates:
      - premise: "{name} {act.past} early on {day}."
        hypothesis: "{name} {act.past}."
      - premise: "{name} is the only {job} in the village."
        hypothesis: "There is no {job} in the village."
      - premise: "{name} keeps {a:thing} upstairs."
        hypothesis: "The {thing} was a present."
    user_data: prefer
    perturb:
      type: append
      fields: [0]
      n: 1
      phrases: [Copper conducts heat., A hexagon has six sides., Neptune is a planet.]

  - name: stray whitespace
    type: INV
    description: >-
      A failure means that a double space, a tab or a line break between two words changes the answer.
    templates:
      - premise: "{name1} lent {a:thing} to {name2}."
        hypothesis: "{name2} borrowed {a:thing}."
      - premise: "The {venue} in {city} is closed today."
        hypothesis: "The {venue} in {city} is open today."
      - premise: "{name} met {a:job} on the train."
        hypothesis: "The train was crowded."
    remove_duplicates: true
    user_data: prefer
    perturb: whitespace
