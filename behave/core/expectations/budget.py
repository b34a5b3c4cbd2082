"""Limits on what an answer costs, and on how many sources it has."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from behave.core.answer import PROMPT_TOKENS, SECONDS, SOURCES, TOKENS
from behave.core.cases import Cases
from behave.core.errors import UsageError
from behave.core.expectations.base import Expectation
from behave.core.expectations.changes import checked_tolerance
from behave.core.kind import Kind
from behave.core.predictions import Predictions
from behave.core.verdicts import Status, Unjudged, Verdicts

_UNITS = {SECONDS: "seconds", TOKENS: "tokens", PROMPT_TOKENS: "tokens of prompt", SOURCES: "sources"}


@dataclass(frozen=True)
class _Limits(Expectation):
    seconds: float | None = None
    tokens: float | None = None
    prompt_tokens: float | None = None
    sources: float | None = None

    _is_upper: ClassVar[bool]
    format_version = 2

    def __post_init__(self) -> None:
        if not self._limits:
            raise UsageError(f"`at_{self._end}` needs `seconds`, `tokens`, `prompt_tokens` or `sources`.")
        self._normalise(
            **{name: checked_tolerance(limit, f"`{name}`") for name, limit in self._limits.items()}
        )

    def in_words(self, kind: Kind) -> str:
        return f"it takes at {self._end} " + " and ".join(
            f"{limit:g} {_UNITS[name]}" for name, limit in self._limits.items()
        )

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        return Verdicts.from_scores(self._result(predictions, row) for row in range(len(predictions)))

    @property
    def _end(self) -> str:
        return "most" if self._is_upper else "least"

    @property
    def _limits(self) -> dict[str, float]:
        return {name: limit for name in _UNITS if (limit := getattr(self, name)) is not None}

    def _result(self, predictions: Predictions, row: int) -> object:
        details = predictions.details_of(row)
        for name, limit in self._limits.items():
            if name not in details:
                return Unjudged(
                    Status.ERROR, f"the model does not report its {name}; return Answer(..., {name}=)"
                )
            amount = len(details[name]) if name == SOURCES else details[name]
            excess, beyond = (amount - limit, "more") if self._is_upper else (limit - amount, "less")
            if excess > 0:
                return -excess, f"it took {round(amount, 3):g} {_UNITS[name]}, {beyond} than {limit:g}"
        return True


@Expectation.register("at_most")
@dataclass(frozen=True)
class AtMost(_Limits):
    """The answer took at most so many seconds, tokens, prompt tokens or sources.

    Args:
        seconds: the longest that it may take.
        tokens: the most that the model may write.
        prompt_tokens: the most that it may read.
        sources: the most that it may be written from.
    """

    _is_upper = True


@Expectation.register("at_least")
@dataclass(frozen=True)
class AtLeast(_Limits):
    """The answer took at least so many sources, tokens, prompt tokens or seconds.

    Args:
        seconds: the shortest that it may take.
        tokens: the fewest that the model may write.
        prompt_tokens: the fewest that it may read.
        sources: the fewest that it may be written from.
    """

    _is_upper = False
