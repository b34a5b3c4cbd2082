name: named-entity-recognition
description: >
  Whether a model finds people, places and organisations, with the right boundaries and type. Its other
  types, such as dates, are ignored.
task: named-entity-recognition
labels: [PER, LOC, ORG]
samples: 100

# The sentences avoid what annotation schemes disagree on: buildings, brands used as products, and a place
# that stands for its government or its team.
lexicons:
  # None of these needs "the" or is also a given name.
  nation: [Argentina, Australia, Bangladesh, Belgium, Bolivia, Brazil, Cambodia, Canada, Chile, Colombia, Croatia,
    Denmark, Ecuador, Egypt, Estonia, Ethiopia, Finland, Germany, Ghana, Greece, Hungary, Iceland, Indonesia, Italy,
    Japan, Malaysia, Mexico, Mongolia, Morocco, Nepal, Nigeria, Norway, Pakistan, Peru, Poland, Portugal, Senegal,
    Spain, Tanzania, Thailand, Tunisia, Uganda, Uruguay, Vietnam, Zambia]
  company: [Microsoft, Siemens, Toyota, Samsung, Unilever, Nestlé, Boeing, Airbus, Pfizer, Intel, Nokia, Sony,
    Infosys, Petrobras, Lenovo, Huawei, Netflix, IBM, Volkswagen, Novartis, Hitachi, Accenture, Barclays, Walmart,
    Panasonic, Vodafone, Lufthansa, Ericsson, Hyundai, Nvidia, Safaricom, Alibaba, Spotify, Bosch, Danone]
  job: [accountant, engineer, lawyer, designer, analyst, translator, technician, economist]
  paper: [report, contract, invoice, letter, proposal, schedule, budget, application]
  relative: [sister, brother, cousin, neighbor, colleague, aunt, uncle, niece]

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
