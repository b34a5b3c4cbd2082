"""Spelling a model's classes as a data set spells its labels. Order is never guessed."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

from behave.core.classes import ClassIndex, class_key, is_numbered, same_family
from behave.core.errors import ClassMismatchError, UsageError, brief, listing
from behave.core.predictions import members
from behave.evaluators import formats
from behave.metrics.tally import warn

# A class that this many rows hold on one side, and none on the other, is no accident of the sample.
_MANY_ROWS = 10
_MOST_SUGGESTED = 6


@dataclass(frozen=True)
class Truth:
    """A data set's labels: for each row a class, a frozenset of classes, or None."""

    labels: list[Any]
    names: Sequence[Any] | None = None  # what the classes 0, 1, ... stand for
    width: int | None = None  # if the labels were rows of 0 and 1

    @classmethod
    def read(cls, column: Any, names: Sequence[Any] | None, *, indicators: bool | None = None) -> Truth:
        """`indicators` tells rows of 0 and 1 from lists of class numbers, where that is known."""
        rows = formats.rows_in(column, "the labels")
        given = [row for row in rows if row is not None]
        if not given or not all(
            formats.is_sequence(row) or isinstance(row, set | frozenset) for row in given
        ):
            labels = formats.single_labels(rows, "the labels")
            names = names if all(isinstance(label, int | None) for label in labels) else None
            return cls([None if names and label == -1 else label for label in labels], names)._checked()
        if _are_indicators(given) if indicators is None else indicators:
            marked = formats.indicator_rows(rows, "the labels")
            sets = [
                row if row is None else frozenset(c for c, mark in enumerate(row) if mark) for row in marked
            ]
            return cls(sets, names, len(given[0]))
        for row, label in enumerate(rows):
            if label is not None and not all(isinstance(name, str | int) for name in label):
                raise UsageError(
                    f"Row {row} of the labels is {brief(label)}, which is not a list of classes."
                )
        return cls([None if row is None else frozenset(row) for row in rows], names)._checked()

    @cached_property
    def multilabel(self) -> bool:
        return any(isinstance(label, frozenset) for label in self.labels)

    @cached_property
    def counts(self) -> Counter[Any]:
        return Counter(name for label in self.labels if label is not None for name in members(label))

    @cached_property
    def classes(self) -> list[Any]:
        size = self.width or len(self.names or ())
        return (
            list(range(size)) if size else sorted(self.counts, key=lambda name: (isinstance(name, str), name))
        )

    @cached_property
    def numbered(self) -> bool:
        return all(isinstance(name, int) for name in self.classes)

    def find(self, name: Any) -> Any:
        """The data's label for a class of the model, or None."""
        if self.names and isinstance(name, str):
            position = self._by_name.position(name)
            if position is not None or not name.isdecimal():  # LABEL_0 says nothing of which name it means
                return position
        return self._by_label.spelling(name) if name in self._by_label else None

    def shown(self, labels: Collection[Any]) -> list[Any]:
        return [self.names[label] if self.names else label for label in labels]

    @cached_property
    def _by_name(self) -> ClassIndex:
        return ClassIndex(self.names or ())

    @cached_property
    def _by_label(self) -> ClassIndex:
        return ClassIndex(self.classes)

    def _checked(self) -> Truth:
        for row, label in enumerate(self.labels if self.names else ()):
            if label is not None and not all(name in self._by_label for name in members(label)):
                raise UsageError(
                    f"Row {row} of the labels is {brief(label)}, but the classes {listing(self.names or ())} "
                    f"have the numbers 0 to {len(self.classes) - 1}."
                )
        return self


def spell_as_data(
    truth: Truth, answered: Counter[Any], classes: Sequence[Any] | None, label_mapping: Mapping[Any, Any]
) -> dict[Any, Any]:
    """For each class that the model has or answered, the data's label, or a label of its own.

    `label_mapping` is applied already. Its values are names that the user has vouched for.
    """
    own = list(dict.fromkeys([*(classes or ()), *answered]))
    spelling = _with_synonyms({name: truth.find(name) for name in own}, truth)
    strangers = [name for name in own if spelling[name] is None]
    missing = [label for label in truth.classes if truth.counts[label] and label not in spelling.values()]
    vouched = ClassIndex(label_mapping.values())
    doubtful = [name for name in strangers if name not in vouched]
    if label_mapping and (unmapped := [name for name in doubtful if answered[name]]):
        raise UnmappedClassError(
            f"The model answered {listing(unmapped)}, which label_mapping lacks, and the data's labels are "
            f"{listing(truth.shown(truth.classes))}. Map every class of the model."
        )
    disjoint = len(strangers) == len(own)
    if missing and strangers and not same_family([*strangers, *truth.shown(missing)]):
        both_numbered = all(map(is_numbered, [*strangers, *truth.shown(missing)]))
        certain = classes is not None or truth.names is not None
        frequent = (
            min(max(answered[n] for n in strangers), max(truth.counts[n] for n in missing)) >= _MANY_ROWS
        )
        if (doubtful and (certain or frequent)) or (disjoint and not both_numbered):
            raise _mismatch(own, strangers, truth, "has the classes" if classes else "answers")
    if missing and (classes is not None or strangers):
        how = "has no class" if classes is not None else f"answered {listing(strangers)}, but never"
        warn(f"The model {how} {listing(truth.shown(missing))}. Rows with such a label count as wrong.")
    return spelling | _own_labels(strangers, truth)


class UnmappedClassError(ClassMismatchError, KeyError):
    def __str__(self) -> str:
        return Exception.__str__(self)  # KeyError would put the message in quotes


def _are_indicators(rows: Sequence[Any]) -> bool:
    """A list of class numbers repeats none, and seldom has the same length in every row."""
    if not all(formats.is_sequence(row) and all(not isinstance(m, str) for m in row) for row in rows):
        return False
    binary = all(mark in (0, 1) for row in rows for mark in row)
    even = len(set(map(len, rows))) == 1 and len(rows[0]) > 1
    return (binary and even) or any(len(set(map(repr, row))) < len(row) for row in rows)


def _with_synonyms(spelling: dict[Any, Any], truth: Truth) -> dict[Any, Any]:
    """ImageNet's classes list several names, as in "tabby, tabby cat". One that no other has is enough."""
    claims: dict[Any, set[Any]] = {}
    for name, label in spelling.items():
        for synonym in name.split(", ") if label is None and isinstance(name, str) else ():
            claims.setdefault(truth.find(synonym), set()).add(name)
    taken = {None, *spelling.values()}
    alone = [
        (names.pop(), label) for label, names in claims.items() if len(names) == 1 and label not in taken
    ]
    uses = Counter(name for name, _ in alone)
    return spelling | {name: label for name, label in alone if uses[name] == 1}


def _own_labels(strangers: Sequence[Any], truth: Truth) -> dict[Any, Any]:
    """Labels of the data's type, since many metrics take only numbers."""
    if not truth.numbered:
        return {name: str(name) for name in strangers}
    numbers = {name: int(str(class_key(name))) for name in strangers if is_numbered(name)}
    numbers = {name: number for name, number in numbers.items() if number not in truth.classes}
    free = count(max([*truth.classes, *numbers.values()], default=-1) + 1)
    return {name: numbers[name] if name in numbers else next(free) for name in strangers}


def _mismatch(own: Sequence[Any], strangers: Sequence[Any], truth: Truth, verb: str) -> ClassMismatchError:
    labels = truth.shown(truth.classes)
    problem = f"The model {verb} {listing(own)}, but the data's labels are {listing(labels)}."
    in_order = len(strangers) == len(own) == len(labels) <= _MOST_SUGGESTED and verb != "answers"
    if in_order and (truth.numbered or all(map(is_numbered, labels))):
        example, lead = dict(zip(own, labels, strict=True)), "If both are in the same order, pass"
    else:
        example, lead = dict.fromkeys(strangers[:3], "..."), "Say which is which with"
    in_python = ", ".join(f"{name!r}: {'...' if to == '...' else repr(to)}" for name, to in example.items())
    in_shell = ",".join(f"{name}={to}" for name, to in example.items())
    if any("," in str(name) for name in example):
        in_shell = json.dumps(example)
    columns = " Or name its score columns with classes=[...] (--classes a,b)." * all(map(is_numbered, own))
    return ClassMismatchError(
        f"{problem} {lead} label_mapping={{{in_python}}} (--label-mapping '{in_shell}').{columns}"
    )
