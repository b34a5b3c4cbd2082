# The default tests of a TaskSuite that has no definition of its own.
name: any-task
description: Changes to your own inputs that should not change any model's answer.
samples: 100
capability: Robustness

tests:
  - name: punctuation
    type: INV
    description: A failure means that adding or removing the final punctuation changes the answer.
    user_data: require
    perturb: punctuation

  - name: one typo
    type: INV
    description: A failure means that a single slip of the finger changes the answer.
    user_data: require
    perturb: {type: typos, typos: 1}

  - name: two typos
    type: INV
    description: A failure means that two slips of the finger change the answer.
    user_data: require
    perturb: {type: typos, typos: 2}

  - name: contractions
    type: INV
    description: A failure means that the model reads "don't" and "do not", or the like, differently.
    user_data: require
    perturb: contractions
