"""Letting a two-class sentiment model answer "neutral" when it is unsure."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from behave.core.errors import PredictionError, listing
from behave.core.factor import MISSING, Factor
from behave.core.predictions import Predictions

_CLASSES = ("negative", "neutral", "positive")


def with_neutral_band(predictions: Predictions, band: tuple[float, float]) -> Predictions:
    """Answer "neutral" when the probability of "positive" lies strictly inside the band.

    The model's two probabilities stay as they are, so a test of direction reads the same with or without
    a band. Neutral's score is 1 at 0.5, meets the leading class's at each edge, and is 0 at either end.
    A model with a neutral class of its own is left as it is.
    """
    if predictions.classes is not None and not predictions.lacks("neutral"):
        return predictions
    if predictions.errors and len(predictions.errors) == len(predictions):
        return predictions
    scores, classes = predictions.scores, predictions.classes or ()
    is_binary = len(classes) == 2 and not predictions.lacks("negative") and not predictions.lacks("positive")
    if scores is None or scores.ndim != 2 or not is_binary or not predictions.probabilities:
        raise PredictionError(
            "neutral_band needs a model that gives probabilities for the two classes negative and positive; "
            f"this one's classes are {listing(classes)}. Name them with classes= or label_mapping."
        )
    low, high = band
    negative, positive = scores[:, predictions.column("negative")], scores[:, predictions.column("positive")]
    neutral = np.interp(positive, [0, low, 0.5, high, 1], [0, 1 - low, 1, high, 0])
    codes = np.where(predictions.labels.present, 1 + (positive >= high) - (positive <= low), MISSING)
    return replace(
        predictions,
        labels=Factor(codes.astype(np.int32), _CLASSES),
        scores=np.stack([negative, neutral, positive], axis=1),
        classes=_CLASSES,
        positional=True,
    )
