name: text-classification
description: >
  Changes to your own texts that should not change their class, for any set of classes and for multi-label models.
task: text-classification
samples: 100

include:
  - meaning.yaml
  - robustness.yaml
  - fairness.yaml
