capability: Vocabulary

tests:
  - name: full names
    type: MFT
    description: A failure means that the model misses a person's full name in a plain sentence, or a part of it.
    templates:
      - "[{first_name} {last_name}](PER) works here as {a:job}."
      - "The {paper} was written by [{first_name} {last_name}](PER)."
      - "I had lunch with [{first_name} {last_name}](PER) and we talked for hours."

  - name: given names
    type: MFT
    description: A failure means that the model needs a family name to recognise a person.
    templates:
      - "[{first_name}](PER) smiled and sat down next to me."
      - "My {relative} asked [{first_name}](PER) to sign the {paper}."
      - "I had a long talk with my friend [{first_name}](PER)."

  - name: cities
    type: MFT
    description: A failure means that the model misses a large city, or does not take it for a place.
    templates:
      - "My {relative} lives in [{city}](LOC)."
      - "The flight to [{city}](LOC) was delayed by fog."
      - "[{city}](LOC) is a pleasant city to walk around."

  - name: countries
    type: MFT
    description: A failure means that the model misses a country, or does not take it for a place.
    templates:
      - "My {relative} grew up in [{nation}](LOC)."
      - "We drove across [{nation}](LOC) in an old van."
      - "[{nation}](LOC) is a country that I have always wanted to visit."

  - name: companies
    type: MFT
    description: A failure means that the model misses a well-known company, or does not take it for an organisation.
    templates:
      - "My {relative} works for [{company}](ORG) as {a:job}."
      - "[{company}](ORG) reported higher profits and raised its forecast."
      - "The {paper} was approved by the board of [{company}](ORG)."

  - name: sentences without names
    type: MFT
    description: A failure means that the model finds an entity in a sentence that names nothing.
    lexicons:
      somewhere: [in the kitchen, at the office, on the train, at the bank, in the library]
    templates:
      - "My {relative} left the {paper} {somewhere}."
      - "The company hired {a:job} to check the {paper}."
      - "{cap:job}s often have to travel to another city for work."
      - "Please send the {paper} to our {job} before you leave."

  - name: names that are also words
    type: MFT
    description: A failure means that the model misses a person whose name is an everyday word, such as Hope.
    lexicons:
      word_name: [Hope, Grace, Rose, Faith, Joy, Daisy, Ivy, Pearl, Ruby, Holly, Bill, Mark, Frank, Will, Chase, Hunter]
    templates:
      - "I asked [{word_name}](PER) to read the {paper} aloud."
      - "[{word_name}](PER) phoned my {relative} and apologized."
      - "Our new {job}, [{word_name}](PER), is sitting by the window."

  - name: words that are also names
    type: MFT
    description: A failure means that a capital at the start of a sentence turns an everyday word into a name.
    lexicons:
      food: [Turkey sandwiches, Apple pies, Ginger biscuits, Olive rolls, Cherry tarts, Basil leaves]
      served: [are on the menu, are sold at the market, are in the fridge, cost very little, keep well in the freezer]
    templates:
      - "Mark the {paper} as urgent and give it to the {job}."
      - "Will your {relative} sign the {paper}?"
      - "Bill the client once the {job} has finished the {paper}."
      - "{food} {served}."

  - name: invented names
    type: MFT
    description: A failure means that the model knows names by heart, and cannot tell a new one's type from its sentence.
    lexicons:
      coined: [Varnelo, Tesmira, Oldrith, Quenmar, Brastow, Zelvane, Korvath, Nulmera, Dravik, Pellomar, Sundrel,
        Halvex]
    templates:
      - "My friend [{coined}](PER) married {a:job} and is very happy."
      - "My {relative} was born in the small town of [{coined}](LOC)."
      - "[{coined}](ORG), a software company, is looking for {a:job}."
