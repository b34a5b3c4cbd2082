capability: SRL

lexicons:
  # Each is both a common given name and a well-known place.
  either: [Florence, Victoria, Charlotte, Sydney, Austin, Adelaide, Savannah, Sofia, Georgia, Virginia, Madison, Orlando]

tests:
  - name: a person or a place, by role
    type: MFT
    description: A failure means that the model types a name such as Florence by habit, not by its role in the sentence.
    templates:
      - "[{either}](PER) laughed and hugged my {relative}."
      - "My {relative} rents an apartment in [{either}](LOC)."
      - "Our {job} asked [{either}](PER) to sit down."
      - "Our {job} took an early flight to [{either}](LOC)."

  - name: who went where
    type: MFT
    description: A failure means that the model confuses the traveller with the destination when either could be both.
    remove_duplicates: true
    templates:
      - "[{either1}](PER) packed a suitcase and moved to [{either2}](LOC)."
      - "[{either1}](PER) was born and raised in [{either2}](LOC)."
      - "While living in [{either1}](LOC), [{either2}](PER) learned to drive."

  - name: active and passive
    type: MFT
    description: A failure means that the model takes an employer for a person, or a person for one, in either voice.
    templates:
      - - "[{company}](ORG) hired [{first_name} {last_name}](PER)."
        - "[{first_name} {last_name}](PER) was hired by [{company}](ORG)."
      - - "[{first_name} {last_name}](PER) sued [{company}](ORG)."
        - "[{company}](ORG) was sued by [{first_name} {last_name}](PER)."
      - - "[{company}](ORG) sent [{first_name}](PER) to [{city}](LOC)."
        - "[{first_name}](PER) was sent to [{city}](LOC) by [{company}](ORG)."
