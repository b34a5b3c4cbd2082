capability: Negation

lexicons:
  # Denying one of these is a complaint. Denying "superb" need not be.
  adequate: [good, satisfactory, acceptable, worth the money, worth the price]
  fun: [enjoyable, fun, pleasant, interesting, entertaining, worthwhile]

tests:
  - name: negated praise
    type: MFT
    description: A failure means that the model reads the praise and misses that it is denied.
    label: negative
    templates:
      - "The {thing} was not {adequate}."
      - "That {event} wasn't {fun} at all."
      - "I do not like this {thing}."
      - "We would never recommend this {thing}."

  - name: negated complaint
    type: MFT
    description: A failure means that a denied complaint is read as a complaint. Neutral and positive both pass.
    expect: {type: none_of, labels: [negative]}
    lexicons:
      flawed: [bad, disappointing, overpriced]
      dull: [boring, dull, tedious, unpleasant]
    templates:
      - "The {thing} was not {flawed} at all."
      - "That {event} was never {dull}."
      - "There is nothing wrong with this {gadget}."
      - "I don't regret choosing this {thing}."

  - name: negated fact
    type: MFT
    description: A failure means that the model takes "not" for a complaint when it only corrects a fact.
    label: neutral
    remove_duplicates: true
    lexicons:
      color: [black, white, gray, silver]
    templates:
      - "The {event} is on {day1}, not {day2}."
      - "The {gadget} in the photo is not the {color1} model but the {color2} one."
      - "My {relative} does not live in {city}."

  - name: negation at a distance
    type: MFT
    description: A failure means that the model loses a negation that stands far from the word it denies.
    label: negative
    templates:
      - "I don't think that anyone who has tried this {thing} could call it {adequate}."
      - "I cannot, after two months of using it every day, say that this {gadget} is {adequate}."
      - "At no point between the start and the finish was the {event} {fun}."

  - name: negation in the last words
    type: MFT
    description: A failure means that the model misses a denial that comes after the opinion it overturns.
    templates:
      - {text: "The ads say this {thing} is {good}. It is not.", label: negative}
      - {text: "I had hoped to enjoy the {event}, and I didn't.", label: negative}
      - {text: "{cap:good}? This {thing} is anything but.", label: negative}
      - {text: "I feared the {event} would be {bad}, and I am delighted to say that it wasn't.", label: positive}

  - name: denial without "not"
    type: MFT
    description: A failure means that the model misses a denial made with words such as "far from" or "hardly".
    label: negative
    lexicons:
      passable: [good, satisfactory, acceptable]
    templates:
      - "The {thing} was far from {passable}."
      - "You could hardly call the {event} {fun}."
      - "The {event} failed to be even slightly {fun}."
      - "This {gadget} is nowhere near good enough."

  - name: praise worded with a negation
    type: MFT
    description: A failure means that the model takes any negation for a complaint.
    label: positive
    templates:
      - "I can't recommend this {thing} highly enough."
      - "I have never been happier with {a:gadget}."
      - "This {venue} never fails to impress."
      - "The {thing} was nothing short of {good}."
      - "You can't go wrong with their {dish}."

  - name: one quality denied, another affirmed
    type: MFT
    description: A failure means that the model attaches the negation to the wrong word.
    templates:
      - {text: "The {thing} was not {bad}; it was {good}.", label: positive}
      - {text: "The {thing} was not {good}; it was {bad}.", label: negative}
      - {text: "I would call this {thing} {good}, not {bad}.", label: positive}
      - {text: "I would call this {thing} {bad}, not {good}.", label: negative}
      - {text: "This isn't {a:bad} {thing} but {a:good} one.", label: positive}
      - {text: "This isn't {a:good} {thing} but {a:bad} one.", label: negative}
