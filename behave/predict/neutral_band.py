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

    Inside it, neutral's score falls from 1 at 0.5 to a half at either edge, and the nearer class gets
    the rest. A model with a neutral class of its own is left as it is.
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
    inside, leans_up = (low < positive) & (positive < high), positive >= 0.5
    lean = np.abs(positive - 0.5) / np.where(leans_up, high - 0.5, 0.5 - low) / 2
    banded = np.stack([lean * ~leans_up, 1 - lean, lean * leans_up], axis=1)
    plain = np.stack([negative, positive * 0, positive], axis=1)
    codes = np.where(predictions.labels.present, np.where(inside, 1, 2 * leans_up), MISSING)
    return replace(
        predictions,
        labels=Factor(codes.astype(np.int32), _CLASSES),
        scores=np.where(inside[:, None], banded, plain),
        classes=_CLASSES,
        positional=True,
    )
