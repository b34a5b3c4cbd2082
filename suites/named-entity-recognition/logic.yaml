capability: Logic

tests:
  - name: lists
    type: MFT
    description: A failure means that the model drops an item of a list, or joins two items into one entity.
    remove_duplicates: true
    templates:
      - "[{first_name1}](PER), [{first_name2}](PER) and [{first_name3}](PER) ate lunch together."
      - "The band will play in [{city1}](LOC), [{city2}](LOC) and [{city3}](LOC)."
      - "I would like to work for either [{company1}](ORG) or [{company2}](ORG)."

  - name: one name or two around "and"
    type: MFT
    description: A failure means that the model splits a name that holds "and" or "&", or joins two that it separates.
    remove_duplicates: true
    lexicons:
      joined_place: [Trinidad and Tobago, Bosnia and Herzegovina, Antigua and Barbuda, Saint Kitts and Nevis]
      joined_firm: [Procter & Gamble, Johnson & Johnson, Marks & Spencer, Barnes & Noble, Ernst & Young]
    templates:
      - "My {relative} lives in [{joined_place}](LOC)."
      - "My {relative} has lived in [{nation1}](LOC) and [{nation2}](LOC)."
      - "[{joined_firm}](ORG) is looking for {a:job}."
      - "[{company1}](ORG) and [{company2}](ORG) are both looking for {a:job}."
