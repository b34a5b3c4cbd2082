"""Finding the same case in two runs, and which way it flipped."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from behave.analysis.comparison.types import Pairs
from behave.analysis.thresholds import known_cases
from behave.core.arrays import BoolArray, IntArray
from behave.core.factor import Factor
from behave.core.results import TestResult
from behave.core.verdicts import Status

WORSE, BETTER = 1, -1


@dataclass(frozen=True, eq=False)
class PairedTest:
    old: TestResult
    new: TestResult

    @cached_property
    def ids(self) -> tuple[IntArray, IntArray]:
        """A code for each case of either run, equal where the ids are."""
        if self.old.cases is self.new.cases:
            codes = Factor.of(self.new.cases.ids).codes
            return codes, codes
        codes = Factor.of(self.old.cases.ids + self.new.cases.ids).codes
        return codes[: len(self.old.cases)], codes[len(self.old.cases) :]

    @cached_property
    def shared(self) -> Pairs:
        """In the new run's order. The repeats of a case pair off one to one."""
        span = max(map(len, self.ids))
        old, new = (ids.astype(np.int64) * span + _occurrence(ids) for ids in self.ids)
        _, in_old, in_new = np.intersect1d(old, new, assume_unique=True, return_indices=True)
        return Pairs(in_old, in_new).take(np.argsort(in_new))

    @cached_property
    def compared(self) -> Pairs:
        old, new = self.statuses(self.shared)
        return self.shared.take((old != Status.SKIPPED) & (new != Status.SKIPPED))

    @cached_property
    def flips(self) -> IntArray:
        """For each compared case `WORSE`, `BETTER` or zero. An error is as bad as a failure."""
        old, new = self.statuses(self.compared)
        return np.asarray((old == Status.PASSED).astype(np.int8) - (new == Status.PASSED))

    @cached_property
    def is_gated(self) -> BoolArray:
        """Marks the compared cases that the gate weighs: known failures count neither way, unless errors.

        Errors that went away make up only for new errors. Otherwise an outage during the old run would
        hide any number of new failures.
        """
        old, new = self.statuses(self.compared)
        gated = ~known_cases(self.new)[self.compared.new] | (new == Status.ERROR)
        recovered = np.flatnonzero(gated & (old == Status.ERROR) & (new == Status.PASSED))
        gated[recovered[((old == Status.PASSED) & (new == Status.ERROR)).sum() :]] = False
        return np.asarray(gated)

    @cached_property
    def evidence_rows(self) -> IntArray:
        """The gated cases, with each set of repeats that flipped alike taken once."""
        rows = np.flatnonzero(self.is_gated)
        keys = self.ids[1][self.compared.new[rows]].astype(np.int64) * 3 + self.flips[rows]
        return np.asarray(rows[np.sort(np.unique(keys, return_index=True)[1])])

    def statuses(self, pairs: Pairs) -> tuple[IntArray, IntArray]:
        return self.old.verdicts.status[pairs.old], self.new.verdicts.status[pairs.new]


def _occurrence(codes: IntArray) -> IntArray:
    """For each row, how many rows before it have its code."""
    order = np.argsort(codes, kind="stable")
    ranked = codes[order]
    occurrence = np.empty(len(codes), np.int64)
    occurrence[order] = np.arange(len(codes)) - np.searchsorted(ranked, ranked)
    return occurrence
