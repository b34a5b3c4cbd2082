capability: Coref

tests:
  - name: a later mention by part of a name
    type: MFT
    description: A failure means that the model misses a name, or changes its type, when only a part is repeated.
    templates:
      - "[{first_name} {last_name}](PER) read the {paper}. [{last_name}](PER) did not like it."
      - "We hired [{first_name} {last_name}](PER) as {a:job}, and [{first_name}](PER) has settled in well."
      - "[{last_name} Motors](ORG) is in trouble. Shares in [{last_name}](ORG) have fallen by half."

  - name: a later mention without a name
    type: MFT
    description: A failure means that a pronoun or a phrase such as "the company" is tagged, or the name before it is not.
    templates:
      - "[{female} {last_name}](PER) is {a:job}. She wrote the {paper} herself."
      - "[{company}](ORG) is growing. The company needs another {job}."
      - "We love [{city}](LOC). The city has always felt like home."
