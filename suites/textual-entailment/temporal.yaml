capability: Temporal

lexicons:
  early: [1985, 1988, 1991, 1994, 1997, 1999]
  late: [2003, 2006, 2010, 2014, 2017, 2021]

tests:
  - name: before and after
    type: MFT
    description: A failure means that the model mixes up the order of two events.
    templates:
      - premise: "{name1} arrived before {name2}."
        hypothesis: "{name2} arrived after {name1}."
        label: entailment
      - premise: "{name1} arrived before {name2}."
        hypothesis: "{name1} arrived after {name2}."
        label: contradiction
      - premise: "{woman} {act1.past} and only then {act2.past}."
        hypothesis: "{woman} {act2.past} after she {act1.past}."
        label: entailment
      - premise: "{name1} left the {venue} later than {name2} did."
        hypothesis: "{name2} left the {venue} later than {name1} did."
        label: contradiction
    remove_duplicates: true

  - name: comparing years
    type: MFT
    description: A failure means that the model cannot tell which of two years came first.
    templates:
      - premise: "{name1} was born in {early}, and {name2} in {late}."
        hypothesis: "{name1} was born before {name2}."
        label: entailment
      - premise: "{name1} was born in {late}, and {name2} in {early}."
        hypothesis: "{name1} was born before {name2}."
        label: contradiction
      - premise: "The {venue} in {city} first opened in {late}."
        hypothesis: "The {venue} in {city} first opened after {early}."
        label: entailment
      - premise: "{name} first visited {city} in {early}."
        hypothesis: "{name} first visited {city} after {late}."
        label: contradiction
    remove_duplicates: true

  - name: states that ended or continue
    type: MFT
    description: A failure means that the model misreads "no longer", "still" or "stopped".
    templates:
      - premise: "{name} no longer works as {a:job}."
        hypothesis: "{name} used to work as {a:job}."
        label: entailment
      - premise: "{name} no longer lives in {city}."
        hypothesis: "{name} still lives in {city}."
        label: contradiction
      - premise: "{name} is still working as {a:job}."
        hypothesis: "{name} works as {a:job} now."
        label: entailment
      - premise: "{name} has stopped going to the {venue}."
        hypothesis: "{name} still goes to the {venue}."
        label: contradiction

  - name: plans are not yet deeds
    type: MFT
    description: >-
      A failure means that the model takes something that is still to be done as done, or the reverse.
    templates:
      - premise: "{name} has yet to {act.base}."
        hypothesis: "{name} has already {act.past}."
        label: contradiction
      - premise: "{name} {act.past} an hour ago."
        hypothesis: "{name} has already {act.past}."
        label: entailment
      - premise: "{name} will visit {city} for the first time next year."
        hypothesis: "{name} has already visited {city}."
        label: contradiction
      - premise: "{name} is about to buy {a:thing} for the first time."
        hypothesis: "{name} has not bought {a:thing} before."
        label: entailment

  - name: lengths of time
    type: MFT
    description: A failure means that the model cannot compare minutes, hours, days and weeks.
    lexicons:
      span:
        - [ten minutes, an hour]
        - [half an hour, two hours]
        - [three hours, a day]
        - [two days, a week]
        - [five days, a month]
        - [three weeks, two months]
        - [six months, a year]
    templates:
      - premise: "{name} waited {span[1]} for a reply."
        hypothesis: "{name} waited more than {span[0]} for a reply."
        label: entailment
      - premise: "{name} waited only {span[0]} for a reply."
        hypothesis: "{name} waited more than {span[1]} for a reply."
        label: contradiction
      - premise: "The {thing} was delivered after exactly {span[0]}."
        hypothesis: "The {thing} was delivered in less than {span[1]}."
        label: entailment
      - premise: "It took {name} {span[1]} to decide."
        hypothesis: "It took {name} less than {span[0]} to decide."
        label: contradiction
