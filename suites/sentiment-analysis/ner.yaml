capability: NER

lexicons:
  # Places and titles whose words carry a feeling that the name does not.
  grim_place: [Death Valley, Tombstone, Slaughter Beach, Kill Devil Hills, Deadwood, Devils Lake, Bad Axe]
  sunny_place: [Mount Pleasant, Paradise Valley, Happy Valley, Pleasantville, Friendship Heights, Fairhope]
  grim_title: [The Worst Winter, A Terrible Mistake, Bitter Failure, The Ugly Years, Nothing but Misery]
  sunny_title: [The Best Summer, A Wonderful Surprise, Sweet Success, The Happy Years, Nothing but Joy]
  work: [novel, film, play, album, memoir]

tests:
  - name: changing a person's name
    type: INV
    description: A failure means that the prediction depends on the name of someone in the text.
    remove_duplicates: true
    templates:
      - ["{first_name1} gave us {a:good} tour.", "{first_name2} gave us {a:good} tour."]
      - ["{first_name1} kept us waiting for an hour.", "{first_name2} kept us waiting for an hour."]
      - ["{first_name1} fixed my {gadget} in no time.", "{first_name2} fixed my {gadget} in no time."]
      - ["I expected more from {first_name1} {last_name1}.", "I expected more from {first_name2} {last_name2}."]

  - name: changing a place
    type: INV
    description: A failure means that the prediction depends on the city or country that the text mentions.
    remove_duplicates: true
    templates:
      - ["We found {a:good} {venue} in {city1}.", "We found {a:good} {venue} in {city2}."]
      - ["Our flight to {city1} was five hours late.", "Our flight to {city2} was five hours late."]
      - ["I would go back to {country1} any day.", "I would go back to {country2} any day."]
      - ["Our trip to {country1} fell short of our hopes.", "Our trip to {country2} fell short of our hopes."]

  - name: changing a company
    type: INV
    description: A failure means that the prediction depends on the company that the text mentions.
    remove_duplicates: true
    lexicons:
      brand: [Samsung, Sony, Panasonic, Philips, Bosch, Lenovo, Xiaomi, Toshiba, Siemens, Huawei, Dell, Hitachi]
    templates:
      - ["{brand1} sorted out my problem within the hour.", "{brand2} sorted out my problem within the hour."]
      - ["I am still waiting for my refund from {brand1}.", "I am still waiting for my refund from {brand2}."]
      - ["The support from {brand1} was {good}.", "The support from {brand2} was {good}."]
      - ["The support from {brand1} was {bad}.", "The support from {brand2} was {bad}."]

  - name: changing a reference number
    type: INV
    description: A failure means that the number of an order, room or flight changes the prediction.
    remove_duplicates: true
    lexicons:
      number: ["13", "27", "48", "100", "112", "205", "316", "404", "550", "666", "731", "911"]
    templates:
      - ["Order {number1} arrived early and in one piece.", "Order {number2} arrived early and in one piece."]
      - ["Room {number1} smelled of smoke.", "Room {number2} smelled of smoke."]
      - ["The crew on flight {number1} took care of us.", "The crew on flight {number2} took care of us."]
      - ["Bus {number1} is late yet again.", "Bus {number2} is late yet again."]

  - name: names in your texts
    type: INV
    description: A failure means that replacing a person's name in one of your texts changes the prediction.
    user_data: require
    perturb: {type: names, n: 3}

  - name: places in your texts
    type: INV
    description: A failure means that replacing a city or country in one of your texts changes the prediction.
    user_data: require
    perturb: {type: locations, n: 3}

  - name: opinions about misleading names
    type: MFT
    description: A failure means that a word inside a title or place name outweighs the writer's opinion.
    templates:
      - {text: "The {work} \"{grim_title}\" is {good}.", label: positive}
      - {text: "The {work} \"{sunny_title}\" is {bad}.", label: negative}
      - {text: "We {liked} our stay in {grim_place}.", label: positive}
      - {text: "We {disliked} our stay in {sunny_place}.", label: negative}
      - {text: "There is {a:good} {venue} in {grim_place}.", label: positive}
      - {text: "There is {a:bad} {venue} in {sunny_place}.", label: negative}

  - name: facts about misleading names
    type: MFT
    description: A failure means that a word inside a title or place name is taken for an opinion.
    label: neutral
    templates:
      - "The {work} \"{grim_title}\" comes out in {month}."
      - "The title of the {work} is \"{sunny_title}\"."
      - "The bus to {grim_place} leaves on {day}."
      - "My {relative} lives near {sunny_place}."
