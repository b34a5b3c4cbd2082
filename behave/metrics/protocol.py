"""The one interface of every metric."""

from __future__ import annotations

import copy
import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from behave.core.arrays import FloatArray
from behave.core.classes import is_index
from behave.core.errors import PredictionError, UsageError, brief, listing, suggestion
from behave.core.factor import Factor
from behave.core.registry import Registrable, Registry
from behave.metrics.columns import (
    COLUMN_NAMES,
    PREDICTIONS,
    REFERENCES,
    WEIGHTS,
    Columns,
    as_list,
    checked_columns,
    plain,
    read_samples,
    rows_of,
    sample_value,
)
from behave.metrics.distributed import score_collected
from behave.metrics.labelled_inputs import Labelled
from behave.metrics.resampling import intervals
from behave.metrics.tally import Key, Scores, Tally, cells_of, map_numbers, numbers_in

_BUILTINS = (
    "attempts cityscapes classification entity_scores probabilities ranking regression segmentation squad"
)


class UnsupportedDeviceError(UsageError, NotImplementedError):
    """Results cannot be collected on this device."""


@dataclass(eq=False, kw_only=True)
class Metric(Registrable, ABC):
    """Scores predictions against references, all at once or batch by batch.

    At once: `compute(predictions=, references=)`, or `bootstrap(...)` for intervals too. `inputs` names the
    columns that it needs, so a caller knows whether to supply `prediction_scores`. Batch by batch: `process`
    for each batch, then `evaluate`.

    A subclass defines `process` and `compute_metrics`, and gets the rest.

    Args:
        collect_device: where the results of a distributed run are gathered: "cpu", "gpu" or "npu".
        prefix: renames every key of the scores to `prefix/key`.
    """

    registry: ClassVar[Registry[Metric]] = Registry(
        "metric",
        entry_point_group="behave.metrics",
        builtins=[f"behave.metrics.{module}" for module in _BUILTINS.split()],
    )
    default_prefix: ClassVar[str | None] = None
    optional_inputs: ClassVar[tuple[str, ...]] = ()  # the columns that it reads if they are given

    collect_device: str = "cpu"
    prefix: str | None = None
    results: list[Any] = field(default_factory=list, init=False, repr=False)
    dataset_meta: Mapping[str, Any] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.collect_device not in ("cpu", "gpu", "npu"):
            raise UnsupportedDeviceError(
                f"collect_device is 'cpu', 'gpu' or 'npu', not {brief(self.collect_device)}."
            )
        check_type("prefix", self.prefix, str | None, "a text")
        self.prefix = self.prefix or self.default_prefix

    @property
    def name(self) -> str:
        return self.registry.name_of(type(self)) or type(self).__name__

    @property
    def inputs(self) -> tuple[str, ...]:
        """The columns that it needs."""
        return (PREDICTIONS, REFERENCES)

    @abstractmethod
    def process(self, data_batch: Any, data_samples: Any) -> None:
        """Append to `results` one entry for each sample of a batch of the model's outputs.

        Args:
            data_batch: what the model was given, or None.
            data_samples: its output for each sample, with the right answer.
        """

    @abstractmethod
    def compute_metrics(self, results: list[Any]) -> Scores:
        """The scores of what `process` recorded, without the prefix.

        Args:
            results: what `process` recorded.
        """

    def evaluate(self, size: int | None = None) -> Scores:
        """Score all that was processed, on every rank, and start afresh.

        Args:
            size: the length of the data set. Results beyond it are a distributed sampler's padding.
        """
        if size is not None and not (is_index(size) and size >= 0):
            raise UsageError(f"size is the number of samples in the data set, not {brief(size)}.")
        scores = score_collected(self.results, size, self.collect_device, self.compute_metrics)
        self.reset()
        return self.prefixed(scores)

    def reset(self) -> None:
        """Forget what was processed."""
        self.results = []

    def compute(self, **arguments: Any) -> Scores:
        """Score all predictions at once. An undefined value is NaN. What was processed is left alone.

        Args:
            **arguments: the columns, such as `predictions` and `references`. Any other argument replaces one
                of the metric's options for this call.
        """
        metric, columns = self._prepared(arguments)
        return metric.prefixed(metric.score(columns))

    def bootstrap(
        self,
        *,
        confidence_level: float = 0.95,
        n_resamples: int = 9999,
        random_state: int | None = None,
        **arguments: Any,
    ) -> Scores:
        """As `compute`, with each number replaced by its BCa interval over resampled rows.

        That is `{"confidence_interval": (low, high), "standard_error": ..., "score": ...}`.

        Args:
            confidence_level: of the intervals.
            n_resamples: how often the rows are drawn anew.
            random_state: the seed of those draws.
            **arguments: as for `compute`.
        """
        metric, columns = self._prepared(arguments)
        return metric.prefixed(intervals(metric.tally(columns), confidence_level, n_resamples, random_state))

    def with_options(self, **options: Any) -> Metric:
        """A copy with other options, and nothing processed."""
        known = [option.name for option in dataclasses.fields(self) if option.init]
        changed = copy.copy(self)
        changed.results = []
        for option, value in options.items():
            if option not in known:
                raise UsageError(
                    f"The metric {self.name!r} has no option {option!r}. "
                    f"{suggestion(option, [*known, *self.inputs, *self.optional_inputs])}"
                )
            setattr(changed, option, value)
        changed.__post_init__()
        return changed

    def for_score_columns(self, classes: Sequence[Any]) -> Metric:
        """The metric for `prediction_scores` whose columns are these classes."""
        return self

    def score(self, columns: Columns) -> Scores:
        """The scores of checked columns, without the prefix."""
        fresh = self.with_options()
        fresh.process(None, rows_of(columns))
        return fresh.compute_metrics(fresh.results)

    def tally(self, columns: Columns) -> Tally:
        """The metric as a function of counts. This general form scores each resample anew."""
        lists = {name: as_list(column) for name, column in columns.items()}
        rows, counts = cells_of(*(Factor.of(column).codes for column in lists.values()))
        whole = plain(self.score(lists))
        in_lists = _listed(numbers_in(whole))

        def score_one(weights: FloatArray) -> dict[Key, Any]:
            if np.array_equal(weights, counts):
                return numbers_in(whole)
            drawn = np.repeat(rows, weights.astype(np.intp)).tolist()
            resample = {name: [column[row] for row in drawn] for name, column in lists.items()}
            try:
                scores = numbers_in(plain(self.score(resample)))
            except (ValueError, ZeroDivisionError):  # undefined here, as when a class was not drawn
                return {}
            # In a list that lacks a class, the rest have moved to the places of others.
            moved = set() if _listed(scores) == in_lists else in_lists
            return {key: value for key, value in scores.items() if key not in moved}

        def score(weights: FloatArray) -> Scores:
            samples = [score_one(row) for row in weights]
            return dict(map_numbers(whole, lambda key, _: np.array([s.get(key, np.nan) for s in samples])))

        return Tally(counts, score, limits=None)

    def score_cases(self, labelled: Labelled) -> Scores:
        """The scores of a suite's labelled cases, without the prefix."""
        return self.score(labelled.columns(self.inputs))

    def prefixed(self, scores: Scores) -> Scores:
        return {f"{self.prefix}/{key}": value for key, value in scores.items()} if self.prefix else scores

    def column_names(self) -> set[str]:
        """The arguments of `compute` that are data. It ignores columns that only other metrics read."""
        return {*COLUMN_NAMES, *self.inputs, *self.optional_inputs}

    def select(self, given: Columns) -> dict[str, Any]:
        """The columns that it reads, checked."""
        missing = [name for name in self.inputs if given.get(name) is None]
        if missing:
            raise UsageError(f"The metric {self.name!r} needs {listing(missing)}, with an entry a sample.")
        wanted = (*self.inputs, *self.optional_inputs)
        return checked_columns({name: given[name] for name in wanted if given.get(name) is not None})

    def _prepared(self, arguments: Mapping[str, Any]) -> tuple[Metric, dict[str, Any]]:
        options = {name: value for name, value in arguments.items() if name not in self.column_names()}
        metric = self.with_options(**options) if options else self
        return metric, metric.select(arguments)


class ColumnMetric(Metric):
    """A metric that needs its columns whole, and so streams by keeping each sample."""

    @abstractmethod
    def score(self, columns: Columns) -> Scores: ...

    def process(self, data_batch: Any, data_samples: Any) -> None:
        kept = []
        for row, sample in enumerate(read_samples(data_batch, data_samples), len(self.results)):
            names = [*self.inputs, *(name for name in self.optional_inputs if name in sample)]
            kept.append({name: plain(sample_value(sample, name, row)) for name in names})
        self.results += kept

    def compute_metrics(self, results: list[Any]) -> Scores:
        require_results(results)
        names = dict.fromkeys(name for sample in results for name in sample)
        return self.score(self.select({name: [sample.get(name) for sample in results] for name in names}))


class CountedMetric(ColumnMetric):
    """A metric that is defined by its tally."""

    @abstractmethod
    def tally(self, columns: Columns) -> Tally: ...

    def score(self, columns: Columns) -> Scores:
        return self.tally(columns).result()


class WeightedMetric(CountedMetric):
    optional_inputs = (WEIGHTS,)


def _listed(numbers: Mapping[Key, Any]) -> set[Key]:
    return {key for key in numbers if isinstance(key[-1], int)}


def require_results(results: list[Any]) -> None:
    if not results:
        raise PredictionError("There are no samples to score. Call process() for each batch first.")


def check_choice(option: str, value: object, choices: tuple[object, ...]) -> None:
    if not isinstance(value, Hashable) or value not in choices:
        raise UsageError(f"{option} is one of {listing(choices)}, not {brief(value)}.")


def check_count(option: str, value: Any) -> None:
    if not is_index(value) or value < 1:
        raise UsageError(f"{option} is a whole number of at least 1, not {brief(value)}.")


def check_type(option: str, value: object, allowed: Any, in_words: str) -> None:
    if not isinstance(value, allowed):
        raise UsageError(f"{option} is {in_words}, not {brief(value)}.")


def check_flag(option: str, value: object) -> None:
    """Any text would count as true, even "false"."""
    check_type(option, value, int | np.bool_ | None, "true or false")


def check_labels(labels: object) -> None:
    if isinstance(labels, str) or not isinstance(labels, Iterable | None):
        raise UsageError(f"labels is a list of classes, not {brief(labels)}.")
