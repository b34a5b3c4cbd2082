"""Metrics of labels: accuracy, the Matthews correlation, precision, recall and F1."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from behave.core.arrays import FloatArray
from behave.core.classes import ClassIndex, is_numbered
from behave.core.errors import UsageError, brief, listing, warn
from behave.metrics.columns import WEIGHTS, Columns, as_list
from behave.metrics.labelled_inputs import Labelled
from behave.metrics.labels import Pairs
from behave.metrics.protocol import Metric, WeightedMetric, check_choice, check_flag, check_labels
from behave.metrics.tally import Key, Scores, Tally, cells_of, mean_of_defined, ratio


@Metric.register("accuracy")
@dataclass(eq=False, kw_only=True)
class Accuracy(WeightedMetric):
    """The share of samples that are right, or their number. A multi-label row must be right in full."""

    normalize: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("normalize", self.normalize)

    def tally(self, columns: Columns) -> Tally:
        pairs = Pairs.read(columns)
        correct, weights = np.repeat(pairs.correct, pairs.counts), np.repeat(pairs.weights, pairs.counts)
        # Which class was right or wrong does not matter, so the cells merge.
        rows, counts = cells_of(correct.astype(np.int32), *([weights] if WEIGHTS in columns else []))
        weight, credit = weights[rows], weights[rows] * correct[rows]

        def score(samples: FloatArray) -> Scores:
            return {"accuracy": ratio(samples @ credit, samples @ weight if self.normalize else 1)}

        return Tally(counts, score, limits=(0.0, 1.0 if self.normalize else float(weights.sum())))


@Metric.register("mcc")
@Metric.register("matthews_correlation")
@dataclass(eq=False, kw_only=True)
class MatthewsCorrelation(WeightedMetric):
    """From -1 to 1; 0 if either side is constant. Multi-label data gives one a class, or their mean."""

    average: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("average", self.average, (None, "macro"))

    def tally(self, columns: Columns) -> Tally:
        pairs = Pairs.read(columns)
        if not pairs.classes:
            raise UsageError("No row holds any class, so there is nothing to correlate.")
        by_class = pairs.counter(pairs.classes)

        def score(samples: FloatArray) -> Scores:
            weighted = samples * pairs.weights
            total = weighted.sum(axis=1, keepdims=True)
            hits, predicted, true = by_class(weighted)
            moments = [
                hits * total - predicted * true,
                predicted * (total - predicted),
                true * (total - true),
            ]
            if not pairs.multilabel:
                moments = [moment.sum(axis=1, keepdims=True) for moment in moments]
            values = ratio(moments[0], np.sqrt(np.maximum(moments[1] * moments[2], 0)), 0.0)
            each = pairs.multilabel and self.average is None
            return {"matthews_correlation": list(values.T) if each else values.mean(axis=1)}

        return Tally(pairs.counts, score, limits=(-1.0, 1.0))

    def score_cases(self, labelled: Labelled) -> Scores:
        scores = super().score_cases(labelled)
        return scores if len(labelled.expected.values) > 1 else dict.fromkeys(scores)


@dataclass(eq=False, kw_only=True)
class _FScore(WeightedMetric):
    """`average=None` gives a value for each of `labels`: by default, the sorted classes of both sides.

    A class that is neither true nor predicted of any sample is undefined and stays out of the means,
    unless `zero_division` is given a value.
    """

    key: ClassVar[str]
    share_of_true: ClassVar[float]  # of the count that hits are divided by; the rest is the predicted count

    average: str | None = "binary"
    labels: Sequence[Any] | None = None
    pos_label: Any = None  # 1 unless given
    zero_division: float | str = "warn"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_choice("average", self.average, ("binary", "micro", "macro", "weighted", "samples", None))
        check_labels(self.labels)
        if self.zero_division == self.zero_division:  # NaN is allowed too
            check_choice("zero_division", self.zero_division, ("warn", 0, 1))

    def tally(self, columns: Columns) -> Tally:
        pairs = Pairs.read(columns)
        classes = self._scored_classes(pairs)
        if self.average == "samples":
            return self._by_sample(pairs, frozenset(classes))
        by_class = pairs.counter(classes)
        _, (ever_predicted,), (ever_true,) = by_class(pairs.counts[None].astype(float))
        tries = self._tries(ever_predicted, ever_true)
        if self.zero_division == "warn" and self.average != "micro" and not tries.all():
            warn(
                f"The {self.key} of {listing(name for name, n in zip(classes, tries, strict=True) if not n)} "
                "divides by zero. It counts as 0, or as undefined for a class that occurs nowhere. "
                "Set zero_division to choose."
            )
        # A class that only drops out of a resample is one that the metric would never have heard of.
        is_fixed = self.labels is not None or pairs.multilabel or self.average == "binary"
        absent = self._on_zero if is_fixed and self.zero_division != "warn" else np.nan

        def score(samples: FloatArray) -> Scores:
            hits, predicted, true = by_class(samples * pairs.weights)
            if self.average == "micro":
                hits, predicted, true = (side.sum(axis=1, keepdims=True) for side in (hits, predicted, true))
            values = ratio(hits, self._tries(predicted, true), self._on_zero)
            values = np.where(predicted + true == 0, absent, values)
            if self.average is None:
                return {self.key: list(values.T)}
            # With no true sample among the classes, scikit-learn's weighted mean is the plain one.
            weighs = (self.average == "weighted") & true.any(axis=1, keepdims=True)
            return {self.key: mean_of_defined(values, np.where(weighs, true, 1.0))}

        return Tally(pairs.counts, score, evidence=self._evidence(tries))

    def score_cases(self, labelled: Labelled) -> Scores:
        """A test covers only some classes, so a mean over classes is over those that it expects."""
        metric, key = replace(self), self.key
        if self.pos_label is not None:
            metric.pos_label = labelled.resolve(self.pos_label)
        elif self.average == "binary" and not labelled.is_binary:
            metric.average, key = "macro", f"macro_{self.key}"
        expected = labelled.expected_classes
        if self.labels is not None:
            metric.labels = [labelled.resolve(name) for name in self.labels]
        elif metric.average in ("macro", "weighted"):
            # Where all expect one label, no prediction can be a false positive, and the figure flatters.
            if len(labelled.expected.values) < 2:
                return {key: None}
            metric.labels = expected
        elif metric.average is None:
            metric.labels = expected
        value = metric.score(labelled.columns(self.inputs))[self.key]
        if isinstance(value, list):
            return {key: dict(zip(map(str, metric.labels or ()), value, strict=False))}
        return {key: value}

    @property
    def _on_zero(self) -> float:
        return 0.0 if self.zero_division == "warn" else float(self.zero_division)

    def _tries(self, predicted: FloatArray, true: FloatArray) -> FloatArray:
        return self.share_of_true * true + (1 - self.share_of_true) * predicted

    def _scored_classes(self, pairs: Pairs) -> list[Any]:
        index = ClassIndex(pairs.classes)
        if self.average == "samples" and not pairs.multilabel:
            raise UsageError("average='samples' is for multi-label data. Use 'micro', 'macro' or 'weighted'.")
        if self.average != "binary":
            named = pairs.classes if self.labels is None else as_list(self.labels)
            return [index.spelling(name) for name in named]
        if pairs.multilabel or len(pairs.classes) > 2:
            raise UsageError(
                f"The {self.key} of {'multi-label data' if pairs.multilabel else listing(pairs.classes)} "
                "needs an average. Pass average='macro', 'micro', 'weighted' or None."
            )
        positive = 1 if self.pos_label is None else self.pos_label
        # A sample may lack the positive class, but the default of 1 means nothing among names.
        could_be_absent = self.pos_label is not None or all(map(is_numbered, pairs.classes))
        if positive not in index and (len(pairs.classes) == 2 or not could_be_absent):
            raise UsageError(
                f"pos_label is {brief(positive)}, but the classes are {listing(pairs.classes)}. "
                "Pass one of them as pos_label, or pass average='macro'."
            )
        return [index.spelling(positive)]

    def _by_sample(self, pairs: Pairs, classes: frozenset[Any]) -> Tally:
        hits, predicted, true = (
            np.array([len(names & classes) for names in sets], np.float64)
            for sets in (pairs.hits, pairs.predicted, pairs.true)
        )
        values = ratio(hits, self._tries(predicted, true), self._on_zero)
        return Tally(
            pairs.counts, lambda samples: {self.key: mean_of_defined(values, samples * pairs.weights)}
        )

    def _evidence(self, tries: FloatArray) -> dict[Key, float]:
        if self.average is None:
            return {(self.key, place): count for place, count in enumerate(tries.tolist())}
        seen = tries[tries > 0]
        if self.average == "macro" and len(seen):
            return {(self.key,): float(len(seen) ** 2 / (1 / seen).sum())}  # small classes weigh as much
        return {(self.key,): float(tries.sum())}


@Metric.register("precision")
class Precision(_FScore):
    """Of the samples that were given a class, the share that have it."""

    key = "precision"
    share_of_true = 0.0


@Metric.register("recall")
class Recall(_FScore):
    """Of the samples that have a class, the share that were given it."""

    key = "recall"
    share_of_true = 1.0


@Metric.register("f1")
class F1(_FScore):
    """The harmonic mean of precision and recall."""

    key = "f1"
    share_of_true = 0.5


@Metric.register("macro_f1")
@dataclass(eq=False, kw_only=True)
class MacroF1(F1):
    """The mean of each class's F1, so that a rare class counts as much as a common one."""

    key = "macro_f1"
    average: str | None = field(default="macro", init=False)


@Metric.register("micro_f1")
@dataclass(eq=False, kw_only=True)
class MicroF1(F1):
    """The F1 of all classes' hits and misses added up."""

    key = "micro_f1"
    average: str | None = field(default="micro", init=False)
