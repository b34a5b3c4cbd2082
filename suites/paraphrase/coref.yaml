capability: Coref

lexicons:
  relative: [brother, sister, mother, father, uncle, cousin, boss, neighbor]

tests:
  - name: he and she
    type: MFT
    description: A failure means that the model does not work out who "he" or "she" is.
    templates:
      - question1: "If {man} and {woman} marry, will he move to {city}?"
        question2: "If {man} and {woman} marry, will she move to {city}?"
        label: not_paraphrase
      - question1: "If {man} and {woman} marry, will she move to {city}?"
        question2: "If {man} and {woman} marry, will {woman} move to {city}?"
        label: paraphrase
      - question1: "When {woman} met {man}, was he {a:job}?"
        question2: "When {woman} met {man}, was {woman} {a:job}?"
        label: not_paraphrase
      - question1: "When {woman} met {man}, was he {a:job}?"
        question2: "When {woman} met {man}, was {man} {a:job}?"
        label: paraphrase

  - name: his and her
    type: MFT
    description: A failure means that the model does not work out whose relative or property is meant.
    templates:
      - question1: "Did {man} tell {woman} about his {relative}?"
        question2: "Did {man} tell {woman} about her {relative}?"
        label: not_paraphrase
      - question1: "{woman} and {man} are here. Where is her {product}?"
        question2: "{woman} and {man} are here. Where is {woman}'s {product}?"
        label: paraphrase
      - question1: "{woman} and {man} are here. Where is his {product}?"
        question2: "{woman} and {man} are here. Where is {woman}'s {product}?"
        label: not_paraphrase
      - question1: "{man} and {woman} are away. Has his {relative} called?"
        question2: "{man} and {woman} are away. Has {man}'s {relative} called?"
        label: paraphrase

  - name: the former and the latter
    type: MFT
    description: A failure means that the model links "the former" or "the latter" to the wrong mention.
    templates:
      - question1: "I have {a:product1} and {a:product2}. How do I sell the former?"
        question2: "I have {a:product1} and {a:product2}. How do I sell the {product1}?"
        label: paraphrase
      - question1: "I have {a:product1} and {a:product2}. How do I sell the latter?"
        question2: "I have {a:product1} and {a:product2}. How do I sell the {product1}?"
        label: not_paraphrase
      - question1: "I like {subject1} and {subject2}. Where can I study the latter?"
        question2: "I like {subject1} and {subject2}. Where can I study {subject2}?"
        label: paraphrase
      - question1: "I will visit {city1} and {city2}. Is the former safe?"
        question2: "I will visit {city1} and {city2}. Is the latter safe?"
        label: not_paraphrase
    remove_duplicates: true
