capability: Temporal

tests:
  - name: a month or a person
    type: MFT
    description: A failure means that the model does not tell April the person from April the month.
    lexicons:
      both: [April, May, June, August]
    templates:
      - "I asked [{both}](PER) to bring the {paper}."
      - "The {paper} is due in {both}."
      - "[{both}](PER) married my {relative} and became {a:job}."
      - "My {relative} will be away until {both}."

  - name: dates beside entities
    type: MFT
    description: A failure means that a day or a month is counted as part of the entity next to it, or hides it.
    lexicons:
      day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
      month: [January, February, March, July, September, October, November, December]
    templates:
      - "On {day} [{first_name} {last_name}](PER) handed in the {paper}."
      - "In {month} [{company}](ORG) cut its prices."
      - "We leave for [{city}](LOC) {day} morning."

  - name: past and future
    type: INV
    description: A failure means that the tense of a sentence changes which entities are found.
    templates:
      - ["{first_name} lives in {city}.", "{first_name} used to live in {city}."]
      - ["{company} hired {first_name} {last_name}.", "{company} will hire {first_name} {last_name}."]
      - ["We visited {first_name} in {nation}.", "We are going to visit {first_name} in {nation}."]
