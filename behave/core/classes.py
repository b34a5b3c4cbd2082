"""When two spellings name the same class."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from behave.core.encoding import value_key
from behave.core.errors import UsageError, brief
from behave.core.factor import Factor

# Each family is the label set of one task: every class, with its other spellings.
_FAMILIES: list[dict[str, tuple[str, ...]]] = [
    {"negative": ("neg",), "neutral": ("neu", "neut"), "positive": ("pos",)},
    {"entailment": ("entails", "entailed"), "neutral": (), "contradiction": ("contradicts", "contradictory")},
    {
        "paraphrase": ("duplicate", "equivalent", "is duplicate"),
        "not paraphrase": ("not duplicate", "not equivalent", "non duplicate", "non paraphrase", "different"),
    },
    {"0": ("false",), "1": ("true",)},
]
_ALIASES = {alias: name for family in _FAMILIES for name, aliases in family.items() for alias in aliases}
# A hyphen only separates words: "-1" and "A-" keep theirs.
_SEPARATORS = re.compile(r"[\s_]+|(?<=[^\W\d])-(?=[^\W\d])")
_PLACEHOLDER = re.compile(r"label (\d+)")


def class_key(label: Any) -> Hashable:
    """Equal for spellings of one class: any case, a common alias, or 1, 1.0, "1" and "LABEL_1"."""
    if isinstance(label, bool | np.bool_ | int | np.integer):
        return str(int(label))
    if isinstance(label, float | np.floating):
        return str(int(label)) if float(label).is_integer() else repr(float(label))
    if not isinstance(label, str):
        return value_key(label)
    name = _SEPARATORS.sub(" ", label.casefold()).strip()
    placeholder = _PLACEHOLDER.fullmatch(name)
    return placeholder[1] if placeholder else _ALIASES.get(name, name)


def is_index(label: Any) -> bool:
    """Whether a label is an integer, and so can stand for a score column."""
    return isinstance(label, int | np.integer) and not isinstance(label, bool)


def is_numbered(label: Any) -> bool:
    """Whether a class has a number where a name would be, as 1, "1" and "LABEL_1" have."""
    key = class_key(label)
    return isinstance(key, str) and key.lstrip("-").isdecimal()


def same_family(labels: Iterable[Any]) -> bool:
    """Whether all these labels belong to one well-known label set."""
    keys = set(map(class_key, labels))
    return any(keys <= family.keys() for family in _FAMILIES)


def checked_classes(classes: Iterable[Any]) -> tuple[Any, ...]:
    if isinstance(classes, str | set | frozenset | Mapping) or not isinstance(classes, Iterable):
        raise UsageError(f"`classes` is a list of names in the model's order, not {brief(classes)}.")
    names = Factor.of(classes)
    if len(names.values) != len(names) or not names.values:
        raise UsageError(f"`classes` must name each class once: {brief(classes)}.")
    return names.values


class ClassIndex:
    """Finds a label among classes: by its exact spelling, or else by the only one with its key."""

    def __init__(self, classes: Iterable[Any]) -> None:
        self.classes = tuple(classes)
        self._exact = {value_key(name): position for position, name in enumerate(self.classes)}
        self._loose: dict[Hashable, int | None] = {}
        for position, name in enumerate(self.classes):
            key = class_key(name)
            self._loose[key] = None if key in self._loose else position

    def position(self, label: Any) -> int | None:
        exact = self._exact.get(value_key(label))
        return self._loose.get(class_key(label)) if exact is None else exact

    def __contains__(self, label: Any) -> bool:
        return self.position(label) is not None

    def spelling(self, label: Any) -> Any:
        """The label as these classes spell it; unchanged if it is none of them."""
        position = self.position(label)
        return label if position is None else self.classes[position]
