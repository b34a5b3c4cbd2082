capability: Logic

tests:
  - name: both and neither
    type: MFT
    description: A failure means that the model confuses what holds for both things with what holds for neither.
    remove_duplicates: true
    templates:
      - {text: "Both the {aspect1} and the {aspect2} were {good}.", label: positive}
      - {text: "Both the {aspect1} and the {aspect2} were {bad}.", label: negative}
      - {text: "Neither the {aspect1} nor the {aspect2} was any good.", label: negative}
      - {text: "I tried the {dish1} and the {dish2}, and I liked both.", label: positive}
      - {text: "I tried the {dish1} and the {dish2}, and I liked neither.", label: negative}

  - name: all and none
    type: MFT
    description: A failure means that the model misreads words such as "everything", "nothing" and "none".
    templates:
      - {text: "Everything about the {thing} was {good}.", label: positive}
      - {text: "Nothing about the {thing} was any good.", label: negative}
      - {text: "All of us enjoyed the {event} on {day}.", label: positive}
      - {text: "None of us enjoyed the {event} on {day}.", label: negative}
      - {text: "There was nothing about the {thing} that I did not love.", label: positive}

  - name: wishes and conditions
    type: MFT
    description: A failure means that the model takes praise that is only wished for or imagined as real.
    label: negative
    templates:
      - "I wish I could say that the {thing} was {good}."
      - "This {gadget} would be {good} if it actually worked."
      - "If the {event} had been {good}, I would not be asking for a refund."
      - "If only the {thing} had been as {good} as the ads claimed."

  - name: the best and the worst possible
    type: MFT
    description: A failure means that the model misreads a statement that nothing could be better, or worse.
    templates:
      - {text: "The {thing} could not have been better.", label: positive}
      - {text: "The {thing} could not have been worse.", label: negative}
      - {text: "There is no better {venue} in {city}.", label: positive}
      - {text: "There is no worse {venue} in {city}.", label: negative}
      - {text: "It would be hard to find a better {gadget}.", label: positive}
      - {text: "It would be hard to find a worse {gadget}.", label: negative}

  - name: true and false claims
    type: MFT
    description: A failure means that the model ignores whether the writer calls a claim true or false.
    templates:
      - {text: "The claim that this {thing} is {good} is entirely true.", label: positive}
      - {text: "The claim that this {thing} is {good} is entirely false.", label: negative}
      - {text: "Whoever said that the {event} was {good} was right.", label: positive}
      - {text: "Whoever said that the {event} was {good} was lying.", label: negative}
      - {text: "Whoever said that the {event} was {bad} was right.", label: negative}

  - name: the order of two like opinions
    type: INV
    description: A failure means that swapping the two sides of "and" changes the prediction.
    remove_duplicates: true
    templates:
      - - "The {aspect1} was decent and the {aspect2} was {good}."
        - "The {aspect2} was {good} and the {aspect1} was decent."
      - - "At this {lodging}, the walls are thin and the {aspect} could be better."
        - "At this {lodging}, the {aspect} could be better and the walls are thin."
      - ["This {gadget} is easy to use and hard to break.", "This {gadget} is hard to break and easy to use."]
      - ["I would skip the {dish1} and the {dish2}.", "I would skip the {dish2} and the {dish1}."]
