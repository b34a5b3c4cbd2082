"""How a model answered, beyond right or wrong: how fast, how long, how steadily, and before which judges."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from behave.core.answer import DETAILS, PROMPT_TOKENS, SECONDS, TOKENS
from behave.core.encoding import value_key
from behave.core.results import TestResult


@dataclass(frozen=True)
class AnswerFigures:
    """Of one test or several. A figure is None if no answer has it."""

    draws: int
    self_disagreement: float | None
    median_seconds: float | None
    p95_seconds: float | None
    mean_tokens: float | None
    mean_prompt_tokens: float | None


def answer_figures(results: Sequence[TestResult]) -> AnswerFigures:
    seconds = _amounts(results, SECONDS)
    shares = [result.repeats.disagreement for result in results if result.repeats]
    return AnswerFigures(
        draws=max((len(result.draws) for result in results), default=1),
        self_disagreement=_mean([share for own in shares for share in own[~np.isnan(own)].tolist()]),
        median_seconds=float(np.median(seconds)) if seconds else None,
        p95_seconds=float(np.percentile(seconds, 95)) if seconds else None,
        mean_tokens=_mean(_amounts(results, TOKENS)),
        mean_prompt_tokens=_mean(_amounts(results, PROMPT_TOKENS)),
    )


def judges_of(results: Sequence[TestResult]) -> list[tuple[str, str]]:
    """`(role, name)` of each judge that these tests consulted."""
    return list(dict.fromkeys((judge.role, judge.name) for result in results for judge in result.judges))


def answer_columns(result: TestResult) -> dict[str, list[Any]]:
    """What is known of each input's answer besides itself. A column that would be empty is left out."""
    shown = result.shown
    columns = {name: shown.details[name].tolist() for name in DETAILS if name in shown.details}
    if result.repeats is not None:
        draws = zip(*(draw.labels.tolist() for draw in result.draws), strict=True)
        columns["draws"] = [list(map(shown.kind.as_cell, own)) for own in draws]
        columns["self_disagreement"] = result.repeats.disagreement.tolist()
    if names := dict.fromkeys(judge.name for judge in result.judges):
        columns["judge"] = [", ".join(names)] * len(shown)
    return columns


def _amounts(results: Sequence[TestResult], detail: str) -> list[float]:
    """Of every draw. An input that stands in several cases was answered once, and counts once."""
    amounts = {}
    for result in results:
        if any(detail in draw.details for draw in result.draws):
            keys = list(map(value_key, result.cases.inputs))
            for number, draw in enumerate(result.draws):
                for key, amount in zip(keys, draw.detail(detail).tolist(), strict=True):
                    amounts[number, key] = amount
    return [amount for amount in amounts.values() if amount is not None]


def _mean(values: Sequence[float]) -> float | None:
    return float(np.mean(values)) if values else None
