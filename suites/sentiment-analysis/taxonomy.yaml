capability: Taxonomy

tests:
  - name: synonyms
    type: INV
    description: A failure means that two words with the same meaning get different predictions.
    lexicons:
      of_event: [[boring, tedious], [funny, humorous], [exciting, thrilling], [enjoyable, pleasurable],
        [chaotic, disorganized], [fascinating, engrossing], [dull, humdrum]]
      of_gadget: [[reliable, dependable], [sturdy, robust], [faulty, defective], [slow, sluggish], [useful, handy],
        [fragile, flimsy]]
      of_dish: [[delicious, scrumptious], [disgusting, revolting], [bland, flavorless], [tasty, flavorful],
        [greasy, oily]]
    templates:
      - ["The {event} was {of_event[0]}.", "The {event} was {of_event[1]}."]
      - ["This is {a:of_gadget[0]} {gadget}.", "This is {a:of_gadget[1]} {gadget}."]
      - ["I found the {dish} {of_dish[0]}.", "I found the {dish} {of_dish[1]}."]

  - name: antonyms
    type: MFT
    description: A failure means that the model does not tell a word from its opposite.
    label: [positive, negative]
    lexicons:
      of_staff: [[helpful, unhelpful], [friendly, unfriendly], [polite, impolite], [competent, incompetent],
        [attentive, inattentive], [professional, unprofessional], [respectful, disrespectful]]
      of_gadget: [[reliable, unreliable], [useful, useless], [efficient, inefficient], [practical, impractical]]
      of_mood: [[satisfied, dissatisfied], [happy, unhappy], [pleased, displeased], [impressed, unimpressed]]
    templates:
      - ["The staff at the {venue} were {of_staff[0]}.", "The staff at the {venue} were {of_staff[1]}."]
      - ["This {gadget} has proved {of_gadget[0]}.", "This {gadget} has proved {of_gadget[1]}."]
      - ["We were {of_mood[0]} with the {thing}.", "We were {of_mood[1]} with the {thing}."]

  - name: the opposite of a quality
    type: MFT
    description: A failure means that the model reads a quality and misses that its opposite is meant.
    templates:
      - {text: "The {thing} was the exact opposite of {good}.", label: negative}
      - {text: "They promised {a:good} {event} and delivered the opposite.", label: negative}
      - {text: "I was warned that the {thing} was {bad}, and happily it was just the opposite.", label: positive}
      - {text: "Is the {venue} {bad}? Quite the reverse, I am glad to say.", label: positive}

  - name: a kind in place of its category
    type: INV
    description: A failure means that naming the kind of thing, such as "violin" for "instrument", changes the prediction.
    lexicons:
      kind: [[instrument, violin], [instrument, trumpet], [vehicle, van], [vehicle, truck], [tool, drill],
        [tool, hammer], [appliance, freezer], [appliance, oven], [book, biography], [book, atlas], [boat, kayak],
        [bag, backpack], [coat, parka], [chair, recliner]]
    templates:
      - ["The {kind[0]} I bought is {good}.", "The {kind[1]} I bought is {good}."]
      - ["They sold me {a:bad} {kind[0]}.", "They sold me {a:bad} {kind[1]}."]
      - ["I am very pleased with this {kind[0]}.", "I am very pleased with this {kind[1]}."]
      - ["I expected more from this {kind[0]}.", "I expected more from this {kind[1]}."]

  - name: dark and cheerful genres
    type: MFT
    description: A failure means that the model judges the genre of a work instead of the opinion about it.
    lexicons:
      dark: [horror film, murder mystery, war novel, disaster movie, crime drama, revenge thriller, ghost story]
      cheerful: [comedy, love story, fairy tale, romance, family film, adventure story]
    templates:
      - {text: "This is {a:good} {dark}.", label: positive}
      - {text: "This is {a:bad} {cheerful}.", label: negative}
      - {text: "I {liked} that {dark}.", label: positive}
      - {text: "I {disliked} that {cheerful}.", label: negative}
      - {text: "If you want {a:dark}, this one is {good}.", label: positive}
      - {text: "If you want {a:cheerful}, look elsewhere: this one is {bad}.", label: negative}
