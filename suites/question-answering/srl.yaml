capability: SRL

tests:
  - name: who did it to whom
    type: MFT
    description: A failure means that the model confuses the one who acts with the one acted on.
    templates:
      - context: "{name1} {verb.past} {name2}."
        question: "Who was {verb.past}?"
        label: "{name2}"
      - context: "{name1} was {verb.past} by {name2}."
        question: "Who {verb.past} {name1}?"
        label: "{name2}"
      - context: "The {job1} was {verb.past} by the {job2}."
        question: "Whom did the {job2} {verb.base}?"
        label: "{job1}"
      - context: "It was {name1} whom {name2} {verb.past}."
        question: "Who was {verb.past}?"
        label: "{name1}"
    remove_duplicates: true

  - name: three people in a chain
    type: MFT
    description: A failure means that the model loses track of the roles when one person has two.
    templates:
      - context: "{name1} {verb.past} {name2}, and {name2} {verb.past} {name3}."
        question: "Who {verb.past} {name2}?"
        label: "{name1}"
      - context: "{name1} {verb.past} {name2}, and {name2} {verb.past} {name3}."
        question: "Whom did {name2} {verb.base}?"
        label: "{name3}"
      - context: "{name1} was {verb.past} by {name2}, who was {verb.past} by {name3}."
        question: "Who {verb.past} {name1}?"
        label: "{name2}"
      - context: "{name1} was {verb.past} by {name2}. {name2} was {verb.past} by {name3}."
        question: "Whom did {name2} {verb.base}?"
        label: "{name1}"
    remove_duplicates: true

  - name: two sides of one exchange
    type: MFT
    description: >-
      A failure means that the model confuses buyer with seller, lender with borrower, or winner with loser.
    templates:
      - context: "{name1} sold {a:item} to {name2}."
        question: "Who bought the {item}?"
        label: "{name2}"
      - context: "{name1} borrowed {a:item} from {name2}."
        question: "Who lent the {item}?"
        label: "{name2}"
      - context: "{name1} lost to {name2} in the final."
        question: "Who won the final?"
        label: "{name2}"
      - context: "{name1} received {a:item} as a present from {name2}."
        question: "Who was given {a:item}?"
        label: "{name1}"
    remove_duplicates: true

  - name: swapping the roles
    type: DIR
    description: A failure means that the answer does not move when two people or places change roles.
    templates:
      - inputs:
          - context: "{name1} {verb.past} {name2} on {day}."
            question: "Who was {verb.past}?"
          - context: "{name2} {verb.past} {name1} on {day}."
            question: "Who was {verb.past}?"
        label: ["{name2}", "{name1}"]
      - inputs:
          - context: "{name1} sent {name2} {a:item}."
            question: "Who received the {item}?"
          - context: "{name2} sent {name1} {a:item}."
            question: "Who received the {item}?"
        label: ["{name2}", "{name1}"]
      - inputs:
          - context: "{name} flew from {city1} to {city2}."
            question: "In which city did {name} land?"
          - context: "{name} flew to {city1} from {city2}."
            question: "In which city did {name} land?"
        label: ["{city2}", "{city1}"]
    remove_duplicates: true
    expect: eq
    aggregate: all
