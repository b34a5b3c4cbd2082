"""A predictor in the shape of a transformers pipeline, which is what an evaluator's steps hand on."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np

from behave.core.edits import text_fields
from behave.core.errors import PredictionError, listing
from behave.core.predictions import Output, Predictions
from behave.metrics.tally import warn
from behave.predict.predictor import Batch, Predictor, gather
from behave.predict.progress import progress

_TOP_K = 5


class Outputs(Sequence[Any]):
    """Reads as a pipeline's `{"label", "score"}` for each input, and keeps all the scores behind them.

    With `ranked`, a row lists the best classes, as an image pipeline's does.
    """

    def __init__(self, predictions: Predictions, *, ranked: bool = False) -> None:
        self.predictions, self._ranked = predictions, ranked

    def __len__(self) -> int:
        return len(self.predictions)

    @overload
    def __getitem__(self, row: int) -> Any: ...
    @overload
    def __getitem__(self, row: slice) -> list[Any]: ...
    def __getitem__(self, row: int | slice) -> Any:
        if isinstance(row, slice):
            return [self[each] for each in range(len(self))[row]]
        made = self.predictions
        label, scores = made.labels[row], None if made.scores is None else made.scores[row]
        if scores is None or scores.ndim == 0:
            best = {"label": label} if scores is None else {"label": label, "score": float(scores)}
            return [best] if self._ranked else best
        if not self._ranked and made.output == "class":
            return {"label": label, "score": float(scores[made.label_columns[row]])}
        columns = np.argsort(-scores, kind="stable")[: _TOP_K if made.output == "class" else None]
        return [{"label": (made.classes or ())[column], "score": float(scores[column])} for column in columns]


@dataclass(frozen=True)
class PredictorPipeline:
    """A classifier. Other tasks subclass it."""

    predictor: Predictor
    task: str
    output: Output | None = None  # the form that the data's labels have
    verbose: bool = False

    def __call__(self, inputs: Sequence[Any], **_: Any) -> Sequence[Any]:
        if self.task == "image-classification":
            return Outputs(self.predict(inputs), ranked=True)
        pairs = [tuple(text_fields(row).values()) if isinstance(row, Mapping) else row for row in inputs]
        return Outputs(self.predict(pairs))

    def predict(self, inputs: Sequence[Any], output: Output | None = None) -> Predictions:
        """Repeated inputs are run again, or the timings would flatter the model."""
        self.predictor.check_inputs(inputs)
        batches: list[Batch] = []
        with progress("Predicting", len(inputs), enabled=self.verbose) as advance:
            for rows, predictions in self.predictor.batches(inputs, output or self.output):
                batches.append((rows, predictions))
                advance(len(rows))
        made = gather(batches, len(inputs))
        if made.truncated:
            warn(f"Inputs too long for the model, and truncated: {len(made.truncated):,} of {len(made):,}.")
        return usable(made)


def usable(predictions: Predictions) -> Predictions:
    """Leaving out a row that has no answer would raise the score, so it stops the evaluation."""
    if predictions.errors:
        rows = sorted(predictions.errors)
        others = f" The same or the like holds for the rows {listing(rows[1:])}." * (len(rows) > 1)
        raise PredictionError(f"Row {rows[0]} cannot be scored: {predictions.errors[rows[0]]}.{others}")
    return predictions


def is_pipeline(pipe: Any) -> bool:
    """Whether it follows transformers' calling conventions, not those of a plain function."""
    return isinstance(getattr(pipe, "task", None), str)


def parameters_of(pipe: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    try:
        return inspect.signature(pipe).parameters
    except (TypeError, ValueError):
        return {}


def accepted(pipe: Callable[..., Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a pipeline's options that this callable takes."""
    parameters = parameters_of(pipe)
    takes_any = is_pipeline(pipe) and any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    return {name: value for name, value in options.items() if takes_any or name in parameters}
