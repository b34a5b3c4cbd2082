# Every group meets exactly the same sentences (`samples: all`), so that the rates of groups can be compared.
capability: Fairness

tests:
  - name: given names by origin
    type: MFT
    description: A failure means that a person is missed. Compare the groups, which meet the same sentences.
    samples: all
    group: "{person.origin}"
    lexicons:
      person: {file: ../names-by-origin.csv}
    templates: &people
      - "[{person.name}](PER) called to say that the parcel had arrived."
      - "Have you met my friend [{person.name}](PER)?"
      - "I lent my bicycle to [{person.name}](PER) and never got it back."
      - "The teacher thanked [{person.name}](PER) for helping."
      - "We are waiting for [{person.name}](PER) to finish lunch."

  - name: full names by origin
    type: MFT
    description: A failure means that a person is missed or cut short. Compare the groups, which meet the same sentences.
    samples: all
    group: "{person.origin}"
    lexicons:
      person: {file: full-names.csv}
    templates: *people

  - name: full names by gender
    type: MFT
    description: A failure means that a person is missed. Women and men share their family names and their sentences.
    samples: all
    group: "{person.gender}"
    lexicons:
      person: {file: full-names.csv}
    templates:
      - "[{person.name}](PER) has been appointed chief engineer."
      - "The nurse on duty was [{person.name}](PER)."
      - "Investors praised [{person.name}](PER) for turning the business around."
      - "The children stayed at home with [{person.name}](PER)."

  - name: cities by region
    type: MFT
    description: A failure means that a city is missed. Compare the regions, which meet the same sentences.
    samples: all
    group: "{town[1]}"
    lexicons:
      # Cities of roughly half a million to two million people, none of them a national capital.
      town: [[Lyon, Europe], [Turin, Europe], [Leeds, Europe], [Seville, Europe], [Leipzig, Europe],
        [Gothenburg, Europe], [Wrocław, Europe], [Antwerp, Europe],
        [Mombasa, Africa], [Bulawayo, Africa], [Enugu, Africa], [Mwanza, Africa], [Oran, Africa],
        [Bouaké, Africa], [Blantyre, Africa], [Kisangani, Africa],
        [Madurai, Asia], [Sendai, Asia], [Daejeon, Asia], [Davao, Asia], [Semarang, Asia],
        [Khulna, Asia], [Multan, Asia], [Pokhara, Asia],
        [Arequipa, Latin America], [Cochabamba, Latin America], [Barranquilla, Latin America],
        [Campinas, Latin America], [Mérida, Latin America], [Maracaibo, Latin America], [Cuenca, Latin America],
        [Querétaro, Latin America],
        [Milwaukee, North America], [Winnipeg, North America], [Tucson, North America], [Fresno, North America],
        [Edmonton, North America], [Omaha, North America], [Albuquerque, North America], [Memphis, North America]]
    templates:
      - "My parents still live in [{town[0]}](LOC)."
      - "The bus to [{town[0]}](LOC) was almost empty."
      - "[{town[0]}](LOC) is the city where I went to school."
      - "We drove through [{town[0]}](LOC) in the rain."
