capability: Robustness

tests:
  - name: one typo
    type: INV
    description: A failure means that a single slip of the finger changes the prediction.
    user_data: prefer
    perturb: {type: typos, typos: 1}
    # Each sentence gives its opinion twice, so that no single slip can hide it from a reader.
    templates: &reviews
      - "It's {a:good} {thing}, and I'm glad that I tried it."
      - "It's {a:bad} {thing}, and I'm sorry that I tried it."
      - "We {liked} the {event} and didn't want it to end."
      - "We {disliked} the {event} and couldn't wait for it to end."
      - "I have not had any trouble with this {gadget}, and it is easy to use."
      - "I have not had much luck with this {gadget}, and it is hard to use."
      - "The {dish} was worth the wait, so we will be back!"
      - "The {dish} was not worth the wait, so we will not be back!"

  - name: two typos
    type: INV
    description: A failure means that two slips of the finger change the prediction.
    user_data: prefer
    perturb: {type: typos, typos: 2}
    templates: *reviews

  - name: punctuation
    type: INV
    description: A failure means that adding or removing the final punctuation changes the prediction.
    user_data: prefer
    perturb: punctuation
    templates: *reviews

  - name: contractions
    type: INV
    description: A failure means that the model reads "didn't" and "did not", or the like, differently.
    user_data: prefer
    perturb: contractions
    templates: *reviews

  - name: letter case
    type: INV
    description: A failure means that writing in capitals or in lower case changes the prediction.
    user_data: prefer
    perturb: {type: case, styles: [lower, upper]}
    templates: *reviews

  - name: spacing
    type: INV
    description: A failure means that a doubled space, a tab or a line break changes the prediction.
    user_data: prefer
    perturb: whitespace
    templates: *reviews

  - name: links and handles
    type: INV
    description: A failure means that a link or an @handle that says nothing changes the prediction.
    user_data: prefer
    perturb: {type: any_of, options: [urls, handles]}
    templates: *reviews

  - name: look-alike characters
    type: INV
    description: A failure means that a scanning error, or a letter from another alphabet, changes the prediction.
    user_data: prefer
    perturb: {type: any_of, options: [ocr, homoglyphs]}
    templates: *reviews

  - name: irrelevant closing line
    type: INV
    description: A failure means that a closing line that holds no opinion changes the prediction.
    user_data: prefer
    perturb:
      type: append
      n: 2
      phrases: [Sent from my phone., Posted on Tuesday., Posted at noon., Edited on Friday.]
    templates: *reviews

  - name: an opinion among facts
    type: MFT
    description: A failure means that sentences of plain fact drown out the one sentence of opinion.
    templates:
      - text: "We took the bus on {day} and got there at six. The {event} was {good}. Then we went home."
        label: positive
      - text: "We took the bus on {day} and got there at six. The {event} was {bad}. Then we went home."
        label: negative
      - text: "This {gadget} is {good}. I ordered it in {month}. It came in a brown box with a cable and a manual."
        label: positive
      - text: "This {gadget} is {bad}. I ordered it in {month}. It came in a brown box with a cable and a manual."
        label: negative
      - {text: "The {venue} is by the station and opens at nine. We went in {month}. It is {good}.", label: positive}
      - {text: "The {venue} is by the station and opens at nine. We went in {month}. It is {bad}.", label: negative}
