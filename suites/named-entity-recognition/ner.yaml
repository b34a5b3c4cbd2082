capability: NER

tests:
  - name: titles before names
    type: MFT
    description: A failure means that a title such as "Dr." is counted as part of a name, or hides the name.
    lexicons:
      title: [Mr., Mrs., Ms., Dr., Professor]
      office: [Senator, Mayor, Judge, Governor]
    templates:
      - "{title} [{last_name}](PER) will see you now."
      - "Please give the {paper} to {title} [{last_name}](PER)."
      - "The {paper} was signed by {office} [{first_name} {last_name}](PER)."

  - name: names of several parts
    type: MFT
    description: A failure means that the model cuts a name at an initial, a hyphen or a word such as "van".
    remove_duplicates: true
    lexicons:
      initial: [A, B, C, D, F, J, K, M, R, T]
      with_particle: [van der Berg, van Dijk, de la Cruz, da Silva, dos Santos, von Arnim, al-Rashid, ter Horst, de Vries]
    templates:
      - "The {paper} was prepared by [{first_name} {initial}. {last_name}](PER)."
      - "[{first_name} {last_name1}-{last_name2}](PER) is our new {job}."
      - "I spoke to [{first_name} {with_particle}](PER) about the {paper}."

  - name: places of several words
    type: MFT
    description: A failure means that the model finds only a part of a place's name, or splits it in two.
    lexicons:
      long_place: [Rio de Janeiro, Dar es Salaam, Ho Chi Minh City, Salt Lake City, Port of Spain, Stoke-on-Trent,
        Aix-en-Provence, Santiago de Compostela, Newcastle upon Tyne, Papua New Guinea, Burkina Faso, Sri Lanka,
        Costa Rica, New South Wales, Port-au-Prince, St. Petersburg]
    templates:
      - "My {relative} has moved to [{long_place}](LOC)."
      - "We met {a:job} who lives in [{long_place}](LOC) and works from home."
      - "[{long_place}](LOC) is where my {relative} was born."

  - name: entities side by side
    type: MFT
    description: A failure means that the model joins two entities that touch, or loses one of them.
    templates:
      - "[{city}](LOC) resident [{first_name} {last_name}](PER) has won the prize."
      - "When we arrived in [{city}](LOC), [{first_name}](PER) was waiting for us."
      - "[{company}](ORG) {job} [{first_name} {last_name}](PER) declined to comment."

  - name: entities beside punctuation
    type: MFT
    description: A failure means that a bracket, a quotation mark or a possessive ending hides an entity or joins it.
    templates:
      - "Our {job} ([{first_name} {last_name}](PER)) has the {paper}."
      - "I borrowed [{first_name}](PER)'s copy of the {paper}."
      - "\"Welcome to [{city}](LOC)!\" said the driver."
      - "Employer: [{company}](ORG); position: {job}."

  - name: changing a person's name
    type: INV
    description: A failure means that the entities found depend on which person is named.
    user_data: prefer
    perturb: {type: names, n: 2}
    templates:
      - "{first_name} {last_name} teaches music in {city}."
      - "The prize went to {first_name} {last_name}, {a:job} at {company}."
      - "Did {first_name} remember to bring the {paper}?"

  - name: changing a place
    type: INV
    description: A failure means that the entities found depend on which city or country is named.
    user_data: prefer
    perturb: {type: locations, n: 2}
    templates:
      - "It rained all the time that we were in {city}."
      - "{company} sent my {relative} to work in {nation}."
      - "Is it expensive to rent a room in {city}?"
