capability: SRL

tests:
  - name: active and passive
    type: MFT
    description: A failure means that the model loses who did what when a sentence turns passive.
    templates:
      - premise: "{name1} {verb} {name2}."
        hypothesis: "{name2} was {verb} by {name1}."
        label: entailment
      - premise: "{name1} was {verb} by {name2}, not the other way around."
        hypothesis: "{name1} {verb} {name2}."
        label: contradiction
      - premise: "The {job1} was {verb} by the {job2}."
        hypothesis: "The {job2} {verb} the {job1}."
        label: entailment
      - premise: "The {job1} {verb} the {job2}, not the other way around."
        hypothesis: "The {job1} was {verb} by the {job2}."
        label: contradiction
    remove_duplicates: true

  - name: swapped roles
    type: MFT
    description: >-
      A failure means that the model accepts a hypothesis because it has the premise's words, in any order.
    templates:
      - premise: "{name1} {verb} {name2}."
        hypothesis: "{name2} {verb} {name1}."
      - premise: "The {job1} {verb} the {job2} on {day}."
        hypothesis: "The {job2} {verb} the {job1} on {day}."
      - premise: "{name1} sent {a:thing} to {name2}."
        hypothesis: "{name2} sent {a:thing} to {name1}."
      - premise: "{name1} was {verb} by {name2}."
        hypothesis: "{name1} {verb} {name2}."
    remove_duplicates: true
    expect: {type: none_of, labels: [entailment]}

  - name: two sides of one exchange
    type: MFT
    description: >-
      A failure means that the model confuses buyer with seller, lender with borrower, or winner with loser.
    templates:
      - premise: "{name1} sold {a:thing} to {name2}."
        hypothesis: "{name2} bought {a:thing} from {name1}."
        label: entailment
      - premise: "{name1} beat {name2} in the final."
        hypothesis: "{name2} beat {name1} in the final."
        label: contradiction
      - premise: "{name1} borrowed {a:thing} from {name2}."
        hypothesis: "{name2} lent {a:thing} to {name1}."
        label: entailment
      - premise: "{name1} lost the election to {name2}."
        hypothesis: "{name1} won the election against {name2}."
        label: contradiction
    remove_duplicates: true

  - name: the nearest noun is not the subject
    type: MFT
    description: A failure means that the model takes the noun just before a verb for its subject.
    templates:
      - premise: "The {job1} who {verb} the {job2} {act.past}."
        hypothesis: "The {job2} {act.past}."
      - premise: "A friend of {name}'s owns {a:thing}."
        hypothesis: "{name} owns {a:thing}."
      - premise: "The {job1} standing next to the {job2} lives in {city}."
        hypothesis: "The {job2} lives in {city}."
    remove_duplicates: true
    expect: {type: none_of, labels: [entailment]}

  - name: reordering that keeps the roles
    type: INV
    description: A failure means that moving a phrase, with no change of meaning, changes the answer.
    templates:
      - inputs:
          - premise: "{name1} gave {name2} {a:thing}."
            hypothesis: "{name2} received {a:thing}."
          - premise: "{name1} gave {a:thing} to {name2}."
            hypothesis: "{name2} received {a:thing}."
      - inputs:
          - premise: "{name} {act.past} on {day}."
            hypothesis: "{name} never {act.past}."
          - premise: "On {day}, {name} {act.past}."
            hypothesis: "{name} never {act.past}."
      - inputs:
          - premise: "{name1} and {name2} went to the {venue}."
            hypothesis: "{name1} went to the {venue} by bus."
          - premise: "{name2} and {name1} went to the {venue}."
            hypothesis: "{name1} went to the {venue} by bus."
    remove_duplicates: true
