"""A finding, as a frozen value."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal

# The last five describe an edit: its perturbation, and the field, position and word it hit or text it put in.
Kind = Literal[
    "group", "template", "fill", "label", "prediction", "perturbation", "field", "position", "word", "text"
]
Unit = Literal["case", "variant"]
# What the figures cover: the whole test, the cases that the finding before names, or those that none names.
Scope = Literal["all", "within", "rest"]


@dataclass(frozen=True)
class Condition:
    """It holds for a case that has any of the values."""

    kind: Kind
    slot: str | None  # of a fill-in
    values: tuple[Any, ...]


@dataclass(frozen=True)
class Finding:
    """Cases that meet all the conditions fail far more often than the others. Repeats count once."""

    test: str
    text: str  # one sentence, with no full stop; it quotes users' text as it is
    conditions: tuple[Condition, ...]
    unit: Unit  # what the counts count
    scope: Scope
    failed: int
    cases: int
    other_failed: int
    other_cases: int
    p_value: float  # corrected for every set of values that could have been named

    @property
    def rate(self) -> float:
        return self.failed / self.cases

    @property
    def other_rate(self) -> float:
        return self.other_failed / self.other_cases

    @property
    def figures(self) -> str:
        """The counts behind the two rates."""
        return f"{self.failed:,} of {self.cases:,} against {self.other_failed:,} of {self.other_cases:,}"

    def __str__(self) -> str:
        return self.text
