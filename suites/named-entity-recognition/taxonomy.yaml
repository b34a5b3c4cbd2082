capability: Taxonomy

tests:
  - name: lakes, mountains and islands
    type: MFT
    description: A failure means that the model knows cities and countries as places, but not natural features.
    lexicons:
      lake: [Lake Victoria, Lake Titicaca, Lake Baikal, Lake Malawi, Lake Como, Lake Tahoe, Lake Biwa, Loch Ness]
      mountain: [Mount Fuji, Mount Kilimanjaro, Mount Etna, Mount Rainier, Mont Blanc, Ben Nevis, Aconcagua]
      island: [Sumatra, Sicily, Crete, Hokkaido, Zanzibar, Borneo, Corsica, Tasmania]
    templates:
      - "My {relative} sailed across [{lake}](LOC) in a small boat."
      - "[{mountain}](LOC) is the highest peak that my {relative} has climbed."
      - "The ferry took my {relative} to the island of [{island}](LOC)."

  - name: organisations that are not companies
    type: MFT
    description: A failure means that the model misses a charity, an agency or a club as an organisation.
    lexicons:
      charity: [Oxfam, Greenpeace, Amnesty International, UNICEF, Save the Children, Human Rights Watch]
      agency: [NASA, Interpol, UNESCO, Europol, NATO, OPEC]
      club: [Juventus, Arsenal, Real Madrid, Manchester United, Boca Juniors, Bayern Munich]
    templates:
      - "My {relative} gives money to [{charity}](ORG)."
      - "[{agency}](ORG) is looking to hire {a:job}."
      - "My {relative} once played in goal for [{club}](ORG)."

  - name: organisations named after places
    type: MFT
    description: A failure means that the model takes a part of an organisation's name for a place.
    lexicons:
      campus: [Toronto, Chicago, Tokyo, Nairobi, Lagos, Melbourne, Vienna, Edinburgh, Warsaw, Helsinki]
      bank: [Bank of England, Bank of Japan, Bank of Canada, Bank of Ghana, Bank of Thailand, Bank of Mexico]
      airline: [Air France, Air India, Kenya Airways, Qatar Airways, Japan Airlines, Singapore Airlines]
    templates:
      - "The [University of {campus}](ORG) has offered my {relative} a job."
      - "The {paper} was rejected by the [{bank}](ORG)."
      - "[{airline}](ORG) hired my {relative} as {a:job}."

  - name: companies named after people
    type: MFT
    description: A failure means that the model takes a company for the person whose name it bears.
    lexicons:
      founder: [Morgan Stanley, John Deere, Philip Morris, Eli Lilly, Charles Schwab, Ralph Lauren, Hugo Boss, Ford]
      trade: [Logistics, Holdings, Engineering, Pharmaceuticals, Motors]
    templates:
      - "My {relative} bought shares in [{founder}](ORG)."
      - "[{founder}](ORG) closed one of its offices and laid off {a:job}."
      - "The {paper} came from a firm called [{last_name} {trade}](ORG)."

  - name: nationalities and languages
    type: MFT
    description: A failure means that the model takes a word such as "Polish" for a person, place or organisation.
    lexicons:
      tongue: [French, German, Spanish, Italian, Polish, Turkish, Japanese, Korean, Thai, Greek, Swedish, Vietnamese]
    templates:
      - "My {relative} speaks fluent {tongue}."
      - "We hired {a:nationality} {job}."
      - "The {paper} has been translated into {tongue}."
