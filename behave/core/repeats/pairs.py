"""Holding any draw of one input against any draw of another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from behave.core.arrays import IntArray
from behave.core.cases import Cases, is_column
from behave.core.expectations.base import Expectation, verdicts_of
from behave.core.factor import Factor
from behave.core.predictions import Predictions
from behave.core.verdicts import Status, Verdicts

_MOST_AT_ONCE = 50_000  # pairs of answers


class DrawPairs:
    """`draws` are a model's answers to `cases`, each with a row for every input."""

    def __init__(self, expectation: Expectation, cases: Cases, draws: Sequence[Predictions]) -> None:
        self._expectation, self._cases, self._count = expectation, cases, len(draws)
        self._answers = Predictions.concatenate(draws)
        self.errors: dict[int, str] = {}  # of the pairs so far, under the later of their two rows

    def judge(self, firsts: IntArray, seconds: IntArray, pairs: Sequence[tuple[int, int]]) -> list[Verdicts]:
        """For each pair of draws, the verdicts on the rows `seconds` with the rows `firsts` as originals.

        Many are judged together, so that a judge gets full batches.
        """
        once, size = _paired_cases(self._cases, firsts, seconds), len(self._cases.inputs)
        step = max(_MOST_AT_ONCE // len(firsts), 1)
        found: list[Verdicts] = []
        for start in range(0, len(pairs), step):
            some = np.array(pairs[start : start + step])
            cases = once.take(np.tile(np.arange(len(firsts)), len(some)))
            rows = some[:, None, :] * size + np.column_stack([firsts, seconds])
            verdicts = verdicts_of(self._expectation, cases, self._answers.take(rows.ravel()))
            found += map(verdicts.take, np.flatnonzero(cases.is_variant).reshape(len(some), -1))
        for verdicts in found:
            for place in np.flatnonzero(verdicts.has(Status.ERROR)).tolist():
                self.errors[int(max(firsts[place], seconds[place]))] = verdicts.reasons[place]
        return found

    def judge_all(self, firsts: IntArray, seconds: IntArray) -> list[Verdicts]:
        """Every draw against every draw, the second's changing fastest."""
        return self.judge(firsts, seconds, list(product(range(self._count), range(self._count))))


def _paired_cases(cases: Cases, firsts: IntArray, seconds: IntArray) -> Cases:
    """A case for each two rows of one case, which keeps what is known about them."""
    rows, owners = np.column_stack([firsts, seconds]), cases.case_of_input[seconds].tolist()

    def for_both(entry: object, case: int, both: IntArray) -> object:
        is_spread = cases.is_list[case] and is_column(entry)
        return [entry[place] for place in both - cases.offsets[case]] if is_spread else entry  # type: ignore[index]

    origins = cases.origins.take(cases.case_of_input[seconds])
    if origins.edits:  # they lead from a case's first input, and are ignored wherever they do not hold
        origins = replace(origins, edits=[((), tuple(cases.recorded_edits(row))) for row in seconds.tolist()])
    meta = cases.meta and list(map(for_both, map(cases.meta.__getitem__, owners), owners, rows))
    return Cases(
        inputs=[cases.inputs[row] for row in rows.ravel().tolist()],
        offsets=np.arange(0, rows.size + 1, 2),
        is_list=np.ones(len(rows), bool),
        labels=Factor.of(map(for_both, map(cases.labels.__getitem__, owners), owners, rows)),
        meta=meta,
        origins=origins,
    )
