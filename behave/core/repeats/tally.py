"""One verdict for each input, from those of its draws."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from behave.core.arrays import BoolArray, FloatArray, IntArray
from behave.core.factor import Factor
from behave.core.verdicts import Status, Verdicts


@dataclass(frozen=True, eq=False)
class Tally:
    """Each has a row for each input."""

    verdicts: Verdicts
    shown: IntArray  # a draw that got the input's verdict
    disagreement: FloatArray  # the share of pairs of its draws that the test tells apart; NaN if unjudged


class Stack:
    """Several verdicts on the same rows, as arrays with a row for each."""

    def __init__(self, layers: Sequence[Verdicts]) -> None:
        self.status = np.array([layer.status for layer in layers])
        self.margin = np.array([layer.margin for layer in layers])
        reasons = Factor.concatenate([layer.reasons for layer in layers])
        self._all = Verdicts(self.status.ravel(), self.margin.ravel(), reasons)

    def has(self, status: Status) -> BoolArray:
        return np.asarray(self.status == status)

    def decide(self, fails: BoolArray) -> tuple[Verdicts, IntArray]:
        """Failures where marked and passes elsewhere, each as the first layer that says so; and that layer.

        An error in any layer stands. So does the first layer, where none agrees.
        """
        wanted = np.where(fails, Status.FAILED, Status.PASSED)
        wanted = np.where(self.has(Status.ERROR).any(axis=0), Status.ERROR, wanted)
        layers = (self.status == wanted).argmax(axis=0)
        return self._all.take(layers * len(fails) + np.arange(len(fails))), layers


def tally_draws(draws: Sequence[Verdicts], need: str) -> Tally:
    """An input passes if `need` ("all", "most" or "any") of its judged draws do."""
    stack = Stack(draws)
    passed, failed = stack.has(Status.PASSED).sum(axis=0), stack.has(Status.FAILED).sum(axis=0)
    judged = passed + failed
    is_enough = {"all": failed == 0, "most": passed > failed, "any": passed > 0}[need]
    verdicts, shown = stack.decide(~is_enough)
    counts = {
        row: f"{failed[row]} of {judged[row]} draws failed"
        for row in np.flatnonzero(verdicts.has(Status.FAILED)).tolist()
    }
    disagreement = np.where(judged > 1, 2 * passed * failed / np.maximum(judged * (judged - 1), 1), np.nan)
    return Tally(with_remarks(verdicts, counts), shown, disagreement)


def both_tallies(first: Tally, second: Tally) -> Tally:
    """Both must pass. Where one skips an input, the other decides."""
    is_worse = second.verdicts.status > first.verdicts.status
    return Tally(
        first.verdicts.replacing(is_worse, second.verdicts),
        np.where(is_worse, second.shown, first.shown),
        np.fmax(first.disagreement, second.disagreement),
    )


def with_remarks(verdicts: Verdicts, remarks: dict[int, str]) -> Verdicts:
    """With these words after the reasons of these rows."""
    reasons = verdicts.reasons.tolist()
    for row, remark in remarks.items():
        reasons[row] = f"{reasons[row]} ({remark})" if reasons[row] else remark
    return replace(verdicts, reasons=Factor.of(reasons))
