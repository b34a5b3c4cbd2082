"""What a model said about many inputs, as columns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

import numpy as np

from behave.core.arrays import FloatArray, IntArray, freeze
from behave.core.classes import ClassIndex, is_index, is_numbered
from behave.core.edits import Field
from behave.core.entities import as_entities, match_types
from behave.core.errors import PredictionError, listing
from behave.core.factor import MISSING, Factor

# What a label is: one class, a frozenset of classes, an answer's text, or a tuple of
# (start, end, type) spans of the input.
Output = Literal["class", "multilabel", "text", "entities"]

# For each field of a truncated input that lost text: (field, start, end) of what the model did read.
Seen = tuple[tuple[Field, int, int], ...]

_Entry = TypeVar("_Entry")


@dataclass(frozen=True, eq=False)
class Predictions:
    """One row for each input. A row in `errors` has no usable label or scores."""

    labels: Factor
    scores: FloatArray | None = None  # a column for each class, or one confidence for each row
    classes: tuple[Any, ...] | None = None  # all that the model can answer, in column order, if known
    output: Output = "class"
    errors: Mapping[int, str] = field(default_factory=dict)
    truncated: Mapping[int, Seen] = field(default_factory=dict)
    probabilities: bool = True  # false once any score of the run has shown itself not to be one
    positional: bool = False  # the user named the columns, so integer labels may index them
    margins: FloatArray | None = None  # how far each row's logits are from another label; never saved

    def __post_init__(self) -> None:
        freeze(self.scores, self.margins)

    @classmethod
    def concatenate(cls, parts: Sequence[Predictions]) -> Predictions:
        """Join the batches of one model. A batch in which every row failed may have any shape."""
        usable = [part for part in parts if len(part.errors) < len(part)] or list(parts[:1])
        model = usable[0]
        for part in usable:
            if part._shape != model._shape:
                raise PredictionError(
                    f"The model answered one batch with {model._shape} and another with {part._shape}. "
                    "It must answer in one form throughout."
                )
        errors: dict[int, str] = {}
        truncated: dict[int, Seen] = {}
        start = 0
        for part in parts:
            errors |= {start + row: reason for row, reason in part.errors.items()}
            truncated |= {start + row: seen for row, seen in part.truncated.items()}
            start += len(part)
        scores = None
        if model.scores is not None:
            scores = np.concatenate([part._scores_shaped_like(model.scores) for part in parts])
        margins = [part.margins for part in parts if part.margins is not None]
        return replace(
            model,
            labels=Factor.concatenate([part.labels for part in parts]),
            scores=scores,
            errors=errors,
            truncated=truncated,
            probabilities=all(part.probabilities for part in usable),
            margins=np.concatenate(margins) if len(margins) == len(parts) else None,
        )

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def has_class_scores(self) -> bool:
        return self.scores is not None and self.scores.ndim == 2

    @cached_property
    def label_columns(self) -> IntArray:
        """For each row, the score column of its label, or `MISSING`."""
        return self.labels.lookup([self.column(label) for label in self.labels.values], MISSING)

    def resolve(self, label: Any) -> Any:
        """An expected label, spelled as these predictions spell it."""
        if self.output == "multilabel":
            return frozenset(map(self._resolve_class, members(label)))
        if self.output == "entities" and (spans := as_entities(label)) is not None:
            own = match_types({kind for _, _, kind in spans}, self.classes or ())
            return tuple(
                (start, end, own.get(kind, self._index.spelling(kind))) for start, end, kind in spans
            )
        return self._resolve_class(label) if self.output == "class" else label

    def column(self, name: Any) -> int:
        """The position of a class among the model's, or `MISSING`."""
        position = None if self.classes is None else self._index.position(self._resolve_class(name))
        return MISSING if position is None else position

    def lacks(self, label: Any) -> bool:
        """Whether the model is known to be unable to give this answer."""
        names = members(label) if self.output == "multilabel" else [label]
        if self.output == "entities" and not isinstance(label, str):
            names = [kind for _, _, kind in as_entities(self.resolve(label)) or ()]
        return self.classes is not None and any(self.column(name) == MISSING for name in names)

    def take(self, rows: IntArray) -> Predictions:
        return replace(
            self,
            labels=self.labels.take(rows).compact(),
            scores=None if self.scores is None else self.scores[rows],
            margins=None if self.margins is None else self.margins[rows],
            errors=_take_sparse(self.errors, rows),
            truncated=_take_sparse(self.truncated, rows),
        )

    @cached_property
    def _index(self) -> ClassIndex:
        if self.classes is not None:
            return ClassIndex(self.classes)
        if self.output == "multilabel":
            return ClassIndex({name for label in self.labels.values for name in label})
        if self.output == "entities":
            return ClassIndex({kind for label in self.labels.values for _, _, kind in label})
        return ClassIndex(self.labels.values)

    def _resolve_class(self, name: Any) -> Any:
        classes = self.classes or ()
        indexes = self.positional and is_index(name) and 0 <= name < len(classes)
        if indexes and not any(map(is_numbered, classes)):
            return classes[name]
        return self._index.spelling(name)

    @property
    def _shape(self) -> str:
        if self.scores is None:
            return "labels alone"
        return f"scores for {listing(self.classes or ())}" if self.has_class_scores else "confidences"

    def _scores_shaped_like(self, other: FloatArray) -> FloatArray:
        if self.scores is not None and self.scores.shape[1:] == other.shape[1:]:
            return self.scores
        return np.full((len(self), *other.shape[1:]), np.nan)


def members(label: Any) -> list[Any]:
    """The classes of a multi-label answer; a lone class is a set of one."""
    return list(label) if isinstance(label, set | frozenset | list | tuple) else [label]


def _take_sparse(entries: Mapping[int, _Entry], rows: IntArray) -> dict[int, _Entry]:
    if not entries:
        return {}
    hits = np.flatnonzero(np.isin(rows, list(entries)))
    return {position: entries[row] for position, row in zip(hits.tolist(), rows[hits].tolist(), strict=True)}
