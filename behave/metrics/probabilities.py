"""Metrics of a model's scores: ROC AUC and calibration error."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from numbers import Real
from typing import Any

import numpy as np

from behave.core.arrays import BoolArray, FloatArray, IntArray
from behave.core.classes import ClassIndex
from behave.core.errors import ClassMismatchError, PredictionError, UsageError, brief, listing, warn
from behave.metrics.columns import (
    PREDICTIONS,
    REFERENCES,
    SCORES,
    WEIGHTS,
    Columns,
    as_list,
    checked_columns,
    finite_numbers,
    plain,
    require_rows,
    weights_of,
)
from behave.metrics.labelled_inputs import Labelled
from behave.metrics.labels import Labels
from behave.metrics.protocol import (
    Metric,
    WeightedMetric,
    check_choice,
    check_count,
    check_labels,
    check_type,
)
from behave.metrics.tally import Grouping, Key, Scores, Tally, cells_of, mean_of_defined, ratio

_Scorer = Callable[[FloatArray], FloatArray]


@dataclass(frozen=True, eq=False)
class _Scored:
    """Scores, and which of them belong to a true class. One score a row is that of the positive class."""

    scores: FloatArray
    truth: BoolArray
    weights: FloatArray
    multilabel: bool


@dataclass(eq=False, kw_only=True)
class _ScoreMetric(WeightedMetric):
    """`labels` names the score columns; with one score a row it is `[negative, positive]`.

    Without it the references must be column numbers, since an order is never guessed.
    """

    inputs = (SCORES, REFERENCES)

    labels: Sequence[Any] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_labels(self.labels)

    def select(self, given: Columns) -> dict[str, Any]:
        if given.get(SCORES) is None and given.get(PREDICTIONS) is not None:
            column = checked_columns({PREDICTIONS: given[PREDICTIONS]})[PREDICTIONS]
            # Labels would give a figure too, but not this one.
            if any(np.asarray(plain(row)).dtype.kind == "f" for row in column):
                given = {**given, SCORES: column}
        return super().select(given)

    def for_score_columns(self, classes: Sequence[Any]) -> Metric:
        return replace(self, labels=list(classes))

    def score_cases(self, labelled: Labelled) -> Scores:
        return replace(self, labels=None).score(labelled.columns(self.inputs))

    def _read(self, columns: Columns) -> _Scored:
        scores = finite_numbers(columns[SCORES], SCORES)
        if scores.ndim > 2:
            raise PredictionError(f"{SCORES} has the shape {scores.shape}. Give one row of scores a sample.")
        scores = scores.reshape(len(scores), -1)
        true = Labels.read(columns[REFERENCES], REFERENCES)
        width = scores.shape[1] if true.multilabel else max(2, scores.shape[1])
        classes = list(range(width)) if self.labels is None or true.width else as_list(self.labels)
        index = ClassIndex(classes)
        if (
            len(classes) != width
            or true.width not in (None, width)
            or not all(c in index for c in true.classes)
        ):
            raise ClassMismatchError(
                f"The scores are for {width} classes, taken to be {listing(classes)}, but the references "
                f"hold {listing(true.classes)}. Score every class, and name the columns with labels=."
            )
        table = np.zeros((len(true.column.values), width), bool)
        for code, value in enumerate(true.column.values):
            for name in value if true.multilabel else [value]:
                table[code, index.position(name)] = True
        truth = table[true.column.codes][:, width - scores.shape[1] :]
        return _Scored(scores, truth, weights_of(columns.get(WEIGHTS), len(scores)), true.multilabel)


@Metric.register("roc_auc")
@dataclass(eq=False, kw_only=True)
class RocAuc(_ScoreMetric):
    """The area under the ROC curve. A class without both positives and negatives is undefined.

    Several classes are scored each against the rest (`multi_class="ovr"`) or in pairs (`"ovo"`).
    `max_fpr` gives the standardised partial area.
    """

    average: str | None = "macro"
    multi_class: str = "ovr"
    max_fpr: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("multi_class", self.multi_class, ("ovr", "ovo"))
        only_one_against_rest = ("micro", "samples", None) if self.multi_class == "ovr" else ()
        check_choice("average", self.average, ("macro", "weighted", *only_one_against_rest))
        check_type("max_fpr", self.max_fpr, Real | None, "a number")
        if self.max_fpr is not None and not 0 < self.max_fpr <= 1:
            raise UsageError(f"max_fpr is above 0 and at most 1, not {brief(self.max_fpr)}.")

    def tally(self, columns: Columns) -> Tally:
        data = self._read(columns)
        binary = not data.multilabel and data.scores.shape[1] <= 2
        first = -1 if binary else 0
        scores, truth = data.scores[:, first:], data.truth[:, first:]
        rows, counts = cells_of(*scores.T, *truth.T, data.weights)
        scores, truth, weights = scores[rows], truth[rows], data.weights[rows]
        area = self._averaged(scores, truth, "micro" if binary else self.average, data.multilabel)

        def score(samples: FloatArray) -> Scores:
            values = area(samples * weights)
            return {"roc_auc": list(values.T) if values.ndim == 2 else values}

        positives = counts @ truth
        rarer = np.minimum(positives, counts.sum() - positives)
        if not rarer.all() and (binary or self.average not in ("micro", "samples")):
            warn("ROC AUC is undefined for a class that no reference holds, or that every one does.")
        evidence: dict[Key, float] = {("roc_auc", place): n for place, n in enumerate(rarer.tolist())}
        return Tally(
            counts, score, evidence={**evidence, ("roc_auc",): min(rarer[rarer > 0].tolist(), default=0)}
        )

    def _averaged(
        self, scores: FloatArray, truth: BoolArray, average: str | None, multilabel: bool
    ) -> _Scorer:
        cells, width = np.arange(len(scores)), scores.shape[1]
        if average == "micro":
            return self._curve(np.repeat(cells, width), scores.ravel(), truth.ravel())
        if average == "samples":
            alone = np.zeros(width, np.intp)
            each = np.array(
                [self._curve(alone, *row)(np.ones((1, 1)))[0] for row in zip(scores, truth, strict=True)]
            )
            return lambda samples: mean_of_defined(each, samples)
        if self.multi_class == "ovo" and not multilabel:
            matches = [(one, truth[:, one] | truth[:, other]) for one, other in permutations(range(width), 2)]
            sizes = np.array([rows for _, rows in matches]).T
        else:
            matches, sizes = [(one, np.ones(len(cells), bool)) for one in range(width)], truth
        curves = [self._curve(cells[rows], scores[rows, one], truth[rows, one]) for one, rows in matches]

        def area(samples: FloatArray) -> FloatArray:
            values = np.stack([curve(samples) for curve in curves], axis=1)
            if average is None:
                return values
            return mean_of_defined(values, samples @ sizes if average == "weighted" else 1.0)

        return area

    def _curve(self, cells: IntArray, scores: FloatArray, positive: BoolArray) -> _Scorer:
        thresholds, rank = np.unique(-scores, return_inverse=True)
        found = Grouping(cells[positive], rank[positive], len(thresholds))
        mistaken = Grouping(cells[~positive], rank[~positive], len(thresholds))
        limit = self.max_fpr or 1.0

        def area(samples: FloatArray) -> FloatArray:
            rise, run = found(samples), mistaken(samples)
            positives, negatives = rise.sum(axis=1), run.sum(axis=1)
            if limit < 1:
                room = limit * negatives[:, None] - (run.cumsum(axis=1) - run)
                inside = np.clip(room, 0, run)
                heights, run = rise.cumsum(axis=1) - rise * (1 - ratio(inside, run, 0.0) / 2), inside
            else:
                heights = rise.cumsum(axis=1) - rise / 2
            partial, by_chance = ratio((heights * run).sum(axis=1), positives * negatives), limit**2 / 2
            return (1 + (partial - by_chance) / (limit - by_chance)) / 2

        return area


@Metric.register("calibration_error")
@dataclass(eq=False, kw_only=True)
class CalibrationError(_ScoreMetric):
    """The gap between confidence and accuracy in `n_bins` equal bins: its mean, RMS or maximum, by `norm`.

    With a score for each class, the top class of a row is judged. With one score a row, or multi-label
    references, every score is judged as the probability of its class.
    """

    n_bins: int = 15
    norm: str = "l1"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("norm", self.norm, ("l1", "l2", "max"))
        check_count("n_bins", self.n_bins)

    def tally(self, columns: Columns) -> Tally:
        data = self._read(columns)
        scores, truth = data.scores, data.truth
        exclusive = scores.shape[1] > 1 and not data.multilabel
        valid = ((scores >= 0) & (scores <= 1)).all(axis=1)
        if exclusive:
            valid &= np.abs(scores.sum(axis=1) - 1) <= 0.01  # half precision rounds this coarsely
        rule = "Calibration needs probabilities, so apply softmax or sigmoid to logits first."
        require_rows(valid, scores, SCORES, rule)
        if exclusive:
            top = scores.argmax(axis=1)[:, None]
            scores, truth = np.take_along_axis(scores, top, 1), np.take_along_axis(truth, top, 1)
        rows, counts = cells_of(*scores.T, *truth.T, data.weights)
        scores, truth, weights = scores[rows], truth[rows], data.weights[rows, None]
        bins = np.minimum((scores * self.n_bins).astype(np.intp), self.n_bins - 1)
        place = (np.arange(len(scores))[:, None], bins)
        mass, gap = np.zeros((2, len(scores), self.n_bins))
        np.add.at(mass, place, weights)
        np.add.at(gap, place, (truth - scores) * weights)
        return Tally(counts, lambda samples: {"calibration_error": self._norm(samples @ gap, samples @ mass)})

    def score_cases(self, labelled: Labelled) -> Scores:
        if labelled.scores is None or labelled.scores.ndim == 2 or not labelled.kind.is_one_class:
            return super().score_cases(labelled)
        # One confidence in each answer is the probability that it is right.
        right = np.array(labelled.predicted.tolist(), object) == np.array(labelled.expected.tolist(), object)
        return replace(self, labels=None).score({SCORES: labelled.scores, REFERENCES: right})

    def _norm(self, gap_sums: FloatArray, sizes: FloatArray) -> FloatArray:
        gaps = np.abs(ratio(gap_sums, sizes, 0.0))
        if self.norm == "max":
            return np.asarray(gaps.max(axis=1))
        power = 1 if self.norm == "l1" else 2
        return mean_of_defined(gaps**power, sizes) ** (1 / power)
