capability: Taxonomy

lexicons:
  kind:
    - [poodle, dog]
    - [sparrow, bird]
    - [salmon, fish]
    - [oak, tree]
    - [tulip, flower]
    - [violin, musical instrument]
    - [hammer, tool]
    - [truck, vehicle]
    - [cobra, snake]
    - [beetle, insect]
    - [canoe, boat]
    - [carrot, vegetable]
    - [cathedral, building]
  animal: [horse, rabbit, goat, fox, duck, owl, frog, squirrel, pig, deer]

tests:
  - name: from a kind to its category
    type: MFT
    description: >-
      A failure means that the model confuses the two directions: every poodle is a dog, but a dog need not be
      a poodle.
    templates:
      - premise: "{name} saw {a:kind[0]}."
        hypothesis: "{name} saw {a:kind[1]}."
        label: entailment
      - premise: "{name} saw {a:kind[1]}."
        hypothesis: "{name} saw {a:kind[0]}."
        label: neutral
      - premise: "There is {a:kind[0]} in {name}'s photo."
        hypothesis: "There is {a:kind[1]} in {name}'s photo."
        label: entailment
      - premise: "{name} drew a picture of {a:kind[1]}."
        hypothesis: "{name} drew a picture of {a:kind[0]}."
        label: neutral

  - name: categories under negation
    type: MFT
    description: A failure means that the model misses that denying a category denies each kind in it.
    templates:
      - premise: "{name} did not see {a:kind[1]} of any kind."
        hypothesis: "{name} did not see {a:kind[0]}."
        label: entailment
      - premise: "There is no {kind[1]} in {name}'s photo."
        hypothesis: "There is {a:kind[0]} in {name}'s photo."
        label: contradiction
      - premise: "{name} has never drawn {a:kind[1]}."
        hypothesis: "{name} has never drawn {a:kind[0]}."
        label: entailment
      - premise: "{name} photographed {a:kind[0]}."
        hypothesis: "{name} has never photographed {a:kind[1]}."
        label: contradiction

  - name: kinds that exclude each other
    type: MFT
    description: >-
      A failure means that the model lets one creature be of two species, or overlooks that it is an animal.
    templates:
      - premise: "The only animal in {name}'s photo is {a:animal1}."
        hypothesis: "The only animal in {name}'s photo is {a:animal2}."
        label: contradiction
      - premise: "The creature that {name} rescued was {a:animal}."
        hypothesis: "{name} rescued an animal."
        label: entailment
      - premise: "The creature that {name} rescued was {a:animal1}."
        hypothesis: "The creature that {name} rescued was {a:animal2}."
        label: contradiction
      - premise: "{name} photographed {a:animal1} and {a:animal2}."
        hypothesis: "{name} photographed at least two animals."
        label: entailment
    remove_duplicates: true

  - name: what holds for a whole category
    type: MFT
    description: >-
      A failure means that the model does not carry a claim about all of a category down to its kinds.
    lexicons:
      kinds:
        - [poodles, dogs]
        - [sparrows, birds]
        - [oaks, trees]
        - [tulips, flowers]
        - [cobras, snakes]
        - [beetles, insects]
        - [canoes, boats]
        - [carrots, vegetables]
        - [violins, musical instruments]
    templates:
      - premise: "{name} likes all {kinds[1]}."
        hypothesis: "{name} likes {kinds[0]}."
        label: entailment
      - premise: "{name} likes {kinds[0]}."
        hypothesis: "{name} likes all {kinds[1]}."
        label: neutral
      - premise: "{name} can draw all kinds of {kinds[1]}, without exception."
        hypothesis: "{name} cannot draw {kinds[0]}."
        label: contradiction
