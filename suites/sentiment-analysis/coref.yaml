capability: Coref

lexicons:
  man: [brother, father, uncle, son, nephew, grandfather]
  woman: [sister, mother, aunt, daughter, niece, grandmother]

tests:
  - name: agreeing with him or her
    type: MFT
    description: A failure means that the model does not work out whose opinion the writer shares.
    templates:
      - {text: "My {woman} finds the {thing} {good} and my {man} finds it {bad}. I agree with her.", label: positive}
      - {text: "My {woman} finds the {thing} {good} and my {man} finds it {bad}. I agree with him.", label: negative}
      - {text: "My {woman} called the {thing} {bad}, but my {man} called it {good}. He is right.", label: positive}
      - {text: "My {woman} called the {thing} {bad}, but my {man} called it {good}. She is right.", label: negative}

  - name: the former and the latter
    type: MFT
    description: A failure means that the model does not work out which of two descriptions the writer picks.
    templates:
      - {text: "{A:thing} can be {good} or {bad}. This one is the former.", label: positive}
      - {text: "{A:thing} can be {good} or {bad}. This one is the latter.", label: negative}
      - {text: "Was the {event} {bad} or {good}? Definitely the latter.", label: positive}
      - {text: "Was the {event} {bad} or {good}? Definitely the former.", label: negative}

  - name: an opinion of "it"
    type: MFT
    description: A failure means that the model loses an opinion that refers back to an earlier sentence.
    templates:
      - {text: "I bought {a:gadget} in {month}. It has been {good}.", label: positive}
      - {text: "I bought {a:gadget} in {month}. It has been {bad}.", label: negative}
      - {text: "My {relative} called the {thing} {good}, and I think so too.", label: positive}
      - {text: "My {relative} called the {thing} {bad}, and I think so too.", label: negative}
      - {text: "Have you tried the new {venue}? I have, and I {like} it.", label: positive}
      - {text: "Have you tried the new {venue}? I have, and I {dislike} it.", label: negative}

  - name: a pronoun in place of a noun
    type: INV
    description: A failure means that a pronoun and the noun that it stands for get different predictions.
    templates:
      - ["I ordered the {dish}, and the {dish} was {good}.", "I ordered the {dish}, and it was {good}."]
      - ["We tried the {venue}, but the {venue} was {bad}.", "We tried the {venue}, but it was {bad}."]
      - ["I own this {gadget}. This {gadget} has never let me down.", "I own this {gadget}. It has never let me down."]
      - ["We asked {female} for help, and {female} ignored us.", "We asked {female} for help, and she ignored us."]
