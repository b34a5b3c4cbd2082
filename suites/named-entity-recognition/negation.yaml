capability: Negation

tests:
  - name: entities in a denial
    type: MFT
    description: A failure means that the model misses an entity that follows "not", "never" or "neither".
    remove_duplicates: true
    templates:
      - "It was not [{first_name1}](PER) but [{first_name2}](PER) who signed the {paper}."
      - "My {relative} has never set foot in [{nation}](LOC)."
      - "Neither [{company1}](ORG) nor [{company2}](ORG) is hiring."

  - name: denying a statement
    type: INV
    description: A failure means that negating a sentence changes which entities are found in it.
    templates:
      - ["{first_name} was born in {city}.", "{first_name} was not born in {city}."]
      - ["I know {first_name} {last_name}.", "I don't know {first_name} {last_name}."]
      - ["My {relative} has worked for {company}.", "My {relative} has never worked for {company}."]
