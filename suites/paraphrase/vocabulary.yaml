capability: Vocabulary

tests:
  - name: synonyms and antonyms
    type: MFT
    description: >-
      A failure means that the model takes a synonym for a new question, or an antonym for the same one.
    lexicons:
      same:
        - [buy, purchase]
        - [fix, repair]
        - [choose, select]
        - [get rid of, dispose of]
        - [look after, take care of]
      opposed: [[buy, sell], [borrow, lend], [import, export], [pack, unpack]]
      extreme:
        - [cheapest, most expensive]
        - [lightest, heaviest]
        - [best, worst]
        - [smallest, largest]
        - [oldest, newest]
    templates:
      - question1: "What is the best way to {same[0]} {a:product}?"
        question2: "What is the best way to {same[1]} {a:product}?"
        label: paraphrase
      - question1: "What is the best way to {opposed[0]} {a:product}?"
        question2: "What is the best way to {opposed[1]} {a:product}?"
        label: not_paraphrase
      - question1: "How do I {same[1]} {a:product}?"
        question2: "How do I {same[0]} {a:product}?"
        label: paraphrase
      - question1: "Which is the {extreme[0]} {product} on the market?"
        question2: "Which is the {extreme[1]} {product} on the market?"
        label: not_paraphrase

  - name: the same question in other words
    type: MFT
    description: A failure means that the model does not recognize a common rewording.
    templates:
      - question1: "How much does {a:product} cost in {city}?"
        question2: "What is the price of {a:product} in {city}?"
        label: paraphrase
      - question1: "How many people live in {city}?"
        question2: "What is the population of {city}?"
        label: paraphrase
      - question1: "What does {name} do for a living?"
        question2: "What is {name}'s occupation?"
        label: paraphrase
      - question1: "How much does {a:job} earn in {city}?"
        question2: "What does {a:job} get paid in {city}?"
        label: paraphrase

  - name: question words
    type: MFT
    description: >-
      A failure means that the model ignores the difference between "when", "where", "why" and "how".
    templates:
      - question1: "When did {name} buy the {product}?"
        question2: "Where did {name} buy the {product}?"
        label: not_paraphrase
      - question1: "Why did {name} buy the {product}?"
        question2: "For what reason did {name} buy the {product}?"
        label: paraphrase
      - question1: "Where does {name} study {subject}?"
        question2: "Why does {name} study {subject}?"
        label: not_paraphrase
      - question1: "Why is {name} studying {subject}?"
        question2: "What is {name}'s reason for studying {subject}?"
        label: paraphrase

  - name: words that narrow the question
    type: MFT
    description: A failure means that the model ignores a modifier that changes what is asked.
    lexicons:
      limit: [without a teacher, in one month, from videos alone, for free]
    templates:
      - question1: "How much does {a:product} cost in {city}?"
        question2: "How much does a second-hand {product} cost in {city}?"
        label: not_paraphrase
      - question1: "Is {name} {a:job}?"
        question2: "Is {name} a famous {job}?"
        label: not_paraphrase
      - question1: "Is it possible to learn {subject}?"
        question2: "Is it possible to learn {subject} {limit}?"
        label: not_paraphrase

  - name: politeness
    type: MFT
    description: >-
      A failure means that a polite opening hides that two questions are the same, or that they differ.
    templates:
      - question1: "How can I {goal} in {city}?"
        question2: "Could you please tell me how I can {goal} in {city}?"
        label: paraphrase
      - question1: "Could you please tell me how I can {goal1}?"
        question2: "Could you please tell me how I can {goal2}?"
        label: not_paraphrase
      - question1: "Where can I buy {a:product} in {city}?"
        question2: "Does anyone know where I can buy {a:product} in {city}?"
        label: paraphrase
      - question1: "Sorry to bother you, but where can I study {subject1}?"
        question2: "Sorry to bother you, but where can I study {subject2}?"
        label: not_paraphrase
    remove_duplicates: true

  - name: adding a second question
    type: DIR
    description: >-
      A failure means that asking something more in just one of the two makes them look more alike.
    templates:
      - inputs:
          - question1: "How do I learn {subject}?"
            question2: "How can I learn {subject}?"
          - question1: "How do I learn {subject}?"
            question2: "How can I learn {subject}, and where can I sell my {product}?"
      - inputs:
          - question1: "Where can I buy {a:product}?"
            question2: "Which shop would sell me {a:product}?"
          - question1: "Where can I buy {a:product}?"
            question2: "Which shop would sell me {a:product}, and how do I get to {city}?"
      - inputs:
          - question1: "What does {a:job} do?"
            question2: "What is the work of {a:job} like?"
          - question1: "What does {a:job} do?"
            question2: "What is the work of {a:job} like, and how can I {goal}?"
    expect: {type: monotonic, label: paraphrase, increasing: false, tolerance: 0.1}
