capability: SRL

tests:
  - name: active and passive
    type: MFT
    description: A failure means that the model loses who did what when a question turns passive.
    templates:
      - question1: "Did {name1} {verb.base} {name2}?"
        question2: "Was {name2} {verb.past} by {name1}?"
        label: paraphrase
      - question1: "Did {name1} {verb.base} {name2}?"
        question2: "Was {name1} {verb.past} by {name2}?"
        label: not_paraphrase
      - question1: "Why did the {job1} {verb.base} the {job2}?"
        question2: "Why was the {job2} {verb.past} by the {job1}?"
        label: paraphrase
      - question1: "When was the {job1} {verb.past} by the {job2}?"
        question2: "When did the {job1} {verb.base} the {job2}?"
        label: not_paraphrase
    remove_duplicates: true

  - name: swapped roles
    type: MFT
    description: >-
      A failure means that the model matches two questions because they have the same words, in any order.
    templates:
      - question1: "Why did {name1} {verb.base} {name2}?"
        question2: "Why did {name2} {verb.base} {name1}?"
        label: not_paraphrase
      - question1: "Who {verb.past} the {job}?"
        question2: "Whom did the {job} {verb.base}?"
        label: not_paraphrase
      - question1: "How much does {name1} owe {name2}?"
        question2: "How much does {name2} owe {name1}?"
        label: not_paraphrase
    remove_duplicates: true

  - name: from and to
    type: MFT
    description: A failure means that the model confuses where something starts with where it ends.
    templates:
      - question1: "How do I get from {city1} to {city2}?"
        question2: "How do I get to {city2} from {city1}?"
        label: paraphrase
      - question1: "When is the next flight from {city1} to {city2}?"
        question2: "When is the next flight from {city2} to {city1}?"
        label: not_paraphrase
      - question1: "Can I ship {a:product} to {city1} from {city2}?"
        question2: "Can I ship {a:product} from {city2} to {city1}?"
        label: paraphrase
      - question1: "Why did {name} move from {city1} to {city2}?"
        question2: "Why did {name} move to {city1} from {city2}?"
        label: not_paraphrase
    remove_duplicates: true

  - name: two sides of one exchange
    type: MFT
    description: A failure means that the model confuses buyer with seller, or lender with borrower.
    templates:
      - question1: "Did {name1} sell the {product} to {name2}?"
        question2: "Did {name2} buy the {product} from {name1}?"
        label: paraphrase
      - question1: "Why did {name1} sell the {product} to {name2}?"
        question2: "Why did {name1} buy the {product} from {name2}?"
        label: not_paraphrase
      - question1: "When did {name1} lend {name2} the {product}?"
        question2: "When did {name2} borrow the {product} from {name1}?"
        label: paraphrase
      - question1: "When did {name1} lend {name2} the {product}?"
        question2: "When did {name1} borrow the {product} from {name2}?"
        label: not_paraphrase
    remove_duplicates: true
