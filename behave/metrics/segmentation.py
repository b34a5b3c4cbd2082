"""Intersection over union, Dice and F-score of segmentation masks."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from os import PathLike
from typing import Any, NamedTuple

import numpy as np

from behave.core.arrays import FloatArray, IntArray
from behave.core.errors import PredictionError, UnknownNameError, UsageError, brief, listing, suggestion, warn
from behave.metrics.columns import PREDICTIONS, REFERENCES, Columns, read_samples, rows_of
from behave.metrics.masks import png_path, read_mask, write_png
from behave.metrics.protocol import Metric, check_count, check_flag, check_type, require_results
from behave.metrics.tally import Scores, Tally, mean_of_defined, ratio

_LOG = logging.getLogger("behave.metrics")
_RATES = {"mIoU": ("IoU", "Acc"), "mDice": ("Dice", "Acc"), "mFscore": ("Fscore", "Precision", "Recall")}


class Areas(NamedTuple):
    """The pixels of one sample, for each class."""

    intersect: IntArray
    union: IntArray
    pred: IntArray
    label: IntArray


@Metric.register("iou")
@Metric.register("IoUMetric")
@dataclass(eq=False)
class IoUMetric(Metric):
    """Reports `aAcc` and the class means that `iou_metrics` asks for, in percent to two decimals.

    Args:
        ignore_index: the label of pixels that are not scored.
        iou_metrics: any of "mIoU", "mDice" and "mFscore".
        nan_to_num: the number that stands for a class's undefined score, which is otherwise left out.
        beta: the weight of recall in the F-score.
        collect_device: as for any `Metric`.
        prefix: as for any `Metric`.
        output_dir: a folder in which each predicted mask is saved as a PNG.
        format_only: only save the masks, and score nothing.
        num_classes: how many classes there are, unless `dataset_meta["classes"]` names them.
    """

    ignore_index: int = 255
    iou_metrics: Sequence[str] | str = ("mIoU",)
    nan_to_num: float | None = None
    beta: float = 1
    output_dir: str | None = field(default=None, kw_only=True)
    format_only: bool = field(default=False, kw_only=True)
    num_classes: int | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_type("ignore_index", self.ignore_index, Real | None, "a number")
        check_type("iou_metrics", self.iou_metrics, Iterable, "a name or a list of names")
        check_type("nan_to_num", self.nan_to_num, Real | None, "a number")
        check_type("beta", self.beta, Real, "a number")
        check_type("output_dir", self.output_dir, str | PathLike | None, "a folder")
        check_flag("format_only", self.format_only)
        self.iou_metrics = [self.iou_metrics] if isinstance(self.iou_metrics, str) else list(self.iou_metrics)
        for name in self.iou_metrics:
            if name not in _RATES:
                raise UnknownNameError(f"There is no IoU metric {brief(name)}. {suggestion(name, _RATES)}")
        if self.num_classes is not None:
            check_count("num_classes", self.num_classes)
        if self.format_only and self.output_dir is None:
            raise UsageError("format_only only saves the predicted masks, so it needs an output_dir.")

    @property
    def classes(self) -> list[Any]:
        classes = list((self.dataset_meta or {}).get("classes", range(self.num_classes or 0)))
        if not classes:
            raise UsageError("IoUMetric needs its classes. Pass num_classes, or set dataset_meta['classes'].")
        if self.num_classes not in (None, len(classes)):
            raise UsageError(
                f"num_classes is {self.num_classes}, but the data set has {len(classes)} classes."
            )
        return classes

    def process(self, data_batch: Any, data_samples: Any) -> None:
        """Record how far each predicted mask of a batch overlaps the right one.

        Args:
            data_batch: what the model was given, or None.
            data_samples: its output for each sample, with the right answer.
        """
        areas = []
        for row, sample in enumerate(read_samples(data_batch, data_samples), len(self.results)):
            predicted = read_mask(sample, PREDICTIONS, row)
            if not self.format_only:
                areas.append(self._areas(predicted, read_mask(sample, REFERENCES, row), row))
            if self.output_dir is not None:
                # Such a data set numbers its classes from 1 in its own files.
                shift = int(bool(sample.get("reduce_zero_label")))
                write_png(png_path(self.output_dir, sample, row), predicted + shift)
        self.results += areas

    def compute_metrics(self, results: list[Any]) -> Scores:
        """The scores of the recorded masks.

        Args:
            results: what `process` recorded.
        """
        if self.format_only:
            return {}
        rates = self.per_class(results)
        for place, name in enumerate(self.classes):
            _LOG.info("%s: %s", name, ", ".join(f"{rate} {100 * rates[rate][place]:.2f}" for rate in rates))
        undefined = [
            name for at, name in enumerate(self.classes) if any(np.isnan(v[at]) for v in rates.values())
        ]
        if undefined:
            warn(f"Some scores of {listing(undefined)} are undefined and left out of the means.")
        return {key: float(value) for key, value in self._summary(np.sum(results, axis=0)).items()}

    def per_class(self, results: list[Any] | None = None) -> dict[str, list[float]]:
        """Each rate of each class, from 0 to 1, over `results` or else all that this process has seen."""
        results = self.results if results is None else results
        require_results(results)
        return {name: values.tolist() for name, values in self._rates(np.sum(results, axis=0)).items()}

    def tally(self, columns: Columns) -> Tally:
        fresh = self.with_options(output_dir=None, format_only=False)
        fresh.process(None, rows_of(columns))
        table = np.reshape(fresh.results, (len(fresh.results), -1))
        return Tally.of_sums(
            table, lambda sums: self._summary(sums.reshape(len(sums), 4, -1)), limits=(0, 100)
        )

    def _areas(self, predicted: IntArray, true: IntArray, row: int) -> Areas:
        if predicted.shape != true.shape:
            raise PredictionError(
                f"Sample {row} has a predicted mask of the shape {predicted.shape} but a true one of "
                f"{true.shape}. Resize the prediction first."
            )
        size, counted = len(self.classes), true != self.ignore_index
        predicted, true = predicted[counted], true[counted]
        hit, said, label = (_pixels(values, size) for values in (true[predicted == true], predicted, true))
        for side, area in (("predicted", said), ("true", label)):
            if area.sum() < len(true):
                warn(f"Some {side} pixels are outside the classes 0 to {size - 1}, and are not counted.")
        return Areas(hit, said + label - hit, said, label)

    def _rates(self, areas: FloatArray) -> dict[str, FloatArray]:
        hit, union, said, label = np.moveaxis(areas, -2, 0)
        precision, recall, weight = ratio(hit, said), ratio(hit, label), self.beta**2
        rates = {
            "IoU": ratio(hit, union),
            "Acc": recall,
            "Dice": ratio(2 * hit, said + label),
            "Fscore": ratio((1 + weight) * precision * recall, weight * precision + recall),
            "Precision": precision,
            "Recall": recall,
        }
        return {name: self._filled(rates[name]) for chosen in self.iou_metrics for name in _RATES[chosen]}

    def _summary(self, areas: FloatArray) -> Scores:
        means = {"aAcc": self._filled(ratio(areas[..., 0, :].sum(axis=-1), areas[..., 3, :].sum(axis=-1)))}
        means |= {f"m{name}": mean_of_defined(values) for name, values in self._rates(areas).items()}
        return {name: np.round(100 * mean, 2) for name, mean in means.items()}

    def _filled(self, values: FloatArray) -> FloatArray:
        return values if self.nan_to_num is None else np.nan_to_num(values, nan=self.nan_to_num)


def _pixels(values: IntArray, size: int) -> IntArray:
    return np.bincount(values[(values >= 0) & (values < size)], minlength=size)
