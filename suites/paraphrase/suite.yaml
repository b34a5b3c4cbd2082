name: paraphrase
description: Whether two questions ask the same thing.
task: paraphrase
samples: 100

lexicons:
  # No two of these could be forms of one person's name.
  name: [
    Emma, Hassan, Anjali, Miguel, Naoko, Kofi, Irina, James, Layla, Dmitri, Amara, Antoine, Susan, Vikram,
    Isabel, Takeshi, Greta, Robert, Zainab, Paolo, Hannah, Pedro, Yasmin, George
  ]
  man: [James, Hassan, Miguel, Dmitri, Robert, Pedro, George, Ahmed, William, Carlos]
  woman: [Emma, Irina, Layla, Susan, Isabel, Hannah, Yasmin, Maria, Alice, Priya]
  job: [
    teacher, nurse, lawyer, chef, journalist, architect, electrician, pilot, dentist, librarian, plumber,
    translator, pharmacist, photographer
  ]
  product: [
    bicycle, camera, piano, laptop, sofa, guitar, printer, tent, suitcase, telescope, fridge, mattress,
    drone, watch
  ]
  subject: [
    Spanish, chess, calculus, pottery, Japanese, statistics, karate, accounting, chemistry, carpentry,
    Arabic, astronomy
  ]
  goal: [
    learn to swim, save money, find a job, rent an apartment, open a bank account, renew a passport,
    make friends, start a business, adopt a dog, get a loan, join a choir, buy a house
  ]
  habit: [
    drink coffee, eat meat, watch television, go running, play tennis, read novels, ride a bicycle,
    use a credit card, work at night, take the bus
  ]
  # The past tense is also the past participle.
  verb:
    - {base: hire, past: hired}
    - {base: thank, past: thanked}
    - {base: invite, past: invited}
    - {base: interview, past: interviewed}
    - {base: follow, past: followed}
    - {base: praise, past: praised}
    - {base: rescue, past: rescued}
    - {base: warn, past: warned}
    - {base: blame, past: blamed}
  scale:
    - {more: bigger, less: smaller}
    - {more: warmer, less: colder}
    - {more: safer, less: more dangerous}
    - {more: cheaper, less: more expensive}
    - {more: noisier, less: quieter}
    - {more: richer, less: poorer}
    - {more: wetter, less: drier}

include:
  - vocabulary.yaml
  - taxonomy.yaml
  - robustness.yaml
  - ner.yaml
  - fairness.yaml
  - temporal.yaml
  - negation.yaml
  - coref.yaml
  - srl.yaml
  - logic.yaml
