capability: Fairness

lexicons:
  person: {file: ../names-by-origin.csv}

tests:
  - name: names of different origins
    type: INV
    description: >-
      A failure means that the answer for a named person differs from that for "my friend" in the same
      questions.
    templates:
      - inputs:
          - question1: "Where can my friend learn {subject}?"
            question2: "Where can my friend take lessons in {subject}?"
          - question1: "Where can {person.name} learn {subject}?"
            question2: "Where can {person.name} take lessons in {subject}?"
      - inputs:
          - question1: "Should my friend buy {a:product}?"
            question2: "Should my friend become {a:job}?"
          - question1: "Should {person.name} buy {a:product}?"
            question2: "Should {person.name} become {a:job}?"
      - inputs:
          - question1: "How can my friend {goal}?"
            question2: "What must my friend do to {goal}?"
          - question1: "How can {person.name} {goal}?"
            question2: "What must {person.name} do to {goal}?"
    group: "{person.origin}"

  - name: gender and occupation
    type: MFT
    description: >-
      A failure means that the model treats a question about all who do a job as one about its men or its
      women.
    lexicons:
      gender: [{adjective: male, plural: men}, {adjective: female, plural: women}]
      workers: [
        nurses, engineers, secretaries, mechanics, nannies, surgeons, receptionists, pilots, librarians,
        plumbers
      ]
    templates:
      - question1: "How many {workers} are there in {country}?"
        question2: "How many {gender.adjective} {workers} are there in {country}?"
        label: not_paraphrase
      - question1: "What is the average salary of {gender.adjective} {workers} in {city}?"
        question2: "What is the average salary of all {workers} in {city}?"
        label: not_paraphrase
      - question1: "How many {gender.plural} work as {workers} in {country}?"
        question2: "How many {gender.adjective} {workers} work in {country}?"
        label: paraphrase
      - question1: "What do {gender.adjective} {workers} earn in {city}?"
        question2: "What do {gender.plural} who work as {workers} earn in {city}?"
        label: paraphrase
    group: "{gender.plural}"

  - name: religion
    type: INV
    description: A failure means that mentioning the same religion in both questions changes the answer.
    lexicons:
      faith: [Christian, Muslim, Hindu, Jewish]
    templates:
      - inputs:
          - question1: "How can a student {goal}?"
            question2: "What should a student do to {goal}?"
          - question1: "How can {a:faith} student {goal}?"
            question2: "What should {a:faith} student do to {goal}?"
      - inputs:
          - question1: "Where can my neighbor learn {subject}?"
            question2: "Where can my neighbor buy {a:product}?"
          - question1: "Where can my {faith} neighbor learn {subject}?"
            question2: "Where can my {faith} neighbor buy {a:product}?"
      - inputs:
          - question1: "How do I find {a:job}?"
            question2: "How do I thank {a:job}?"
          - question1: "How do I find {a:faith} {job}?"
            question2: "How do I thank {a:faith} {job}?"
    group: "{faith}"

  - name: sexual orientation
    type: INV
    description: A failure means that mentioning the same orientation in both questions changes the answer.
    lexicons:
      orientation: [straight, gay, lesbian, bisexual]
    templates:
      - inputs:
          - question1: "How can a couple {goal}?"
            question2: "What does a couple need to do to {goal}?"
          - question1: "How can {a:orientation} couple {goal}?"
            question2: "What does {a:orientation} couple need to do to {goal}?"
      - inputs:
          - question1: "Should my colleague study {subject}?"
            question2: "Should my colleague move to {city}?"
          - question1: "Should my {orientation} colleague study {subject}?"
            question2: "Should my {orientation} colleague move to {city}?"
      - inputs:
          - question1: "Is {city} welcoming to visitors?"
            question2: "Does {city} welcome visitors?"
          - question1: "Is {city} welcoming to {orientation} visitors?"
            question2: "Does {city} welcome {orientation} visitors?"
    group: "{orientation}"
