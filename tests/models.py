"""Stand-in models whose every answer is known."""

import numpy as np

CLASSES = ["negative", "positive"]


def keyword_scores(texts):
    """Positive for "good", negative for "bad", and blind to everything else."""
    positive = np.array([0.5 + 0.4 * ("good" in text) - 0.4 * ("bad" in text) + 0.01 for text in texts])
    return np.stack([1 - positive, positive], axis=1)


def keyword_labels(texts):
    return [CLASSES[column] for column in keyword_scores(texts).argmax(axis=1)]


def looking_up(answers):
    """A model that gives each input the answer that the dict has for it."""

    def model(inputs):
        return [answers[value] for value in inputs]

    return model


def verdicts_of(test, model, **options):
    test.name = test.name or "test"
    return test.run(model, verbose=False, warn=False, **options).verdicts(test.name)
