"""Holding a run to the failure rates that its suite or its user allows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from behave.core.arrays import BoolArray
from behave.core.factor import Factor
from behave.core.results import Run, TestResult
from behave.core.verdicts import Status


@dataclass(frozen=True)
class ThresholdCheck:
    scope: Literal["run", "capability", "test"]
    name: str
    limit: float
    against: int  # failures that are not accepted, and errors
    counted: int  # those and the passes
    accepted: int

    @property
    def rate(self) -> float | None:
        return self.against / self.counted if self.counted else None

    @property
    def met(self) -> bool | None:
        """None when nothing was judged, which is no pass."""
        if self.rate is None:
            return True if self.accepted else None
        return self.rate <= self.limit


def known_cases(result: TestResult) -> BoolArray:
    """Marks the cases that the test's known failures cover, whether or not they failed."""
    known = result.spec.known_failures
    ids = {case for entry in known for case in entry.cases}
    if not ids or any(not entry.cases for entry in known):
        return np.full(len(result.verdicts), bool(known))
    return np.isin(result.cases.ids, list(ids))


def accepted_failures(result: TestResult) -> BoolArray:
    """Marks the failing cases that the test lists as known. An error is never accepted."""
    return np.asarray(result.verdicts.has(Status.FAILED) & known_cases(result))


def acceptance_reasons(result: TestResult) -> Factor:
    """For each accepted failure, why it is accepted."""
    known = result.spec.known_failures[::-1]
    reasons = {case: entry.reason for entry in known for case in entry.cases}
    for_all = next((entry.reason for entry in known if not entry.cases), None)
    accepted = np.flatnonzero(accepted_failures(result)).tolist()
    return Factor.sparse(
        {case: reasons.get(result.cases.ids[case], for_all) for case in accepted}, len(result.cases)
    )


def check_test(result: TestResult, limit: float) -> ThresholdCheck:
    return _check("test", result.spec.name, limit, [result])


def check_thresholds(run: Run) -> list[ThresholdCheck]:
    """One check for each threshold that covers a test of this run."""
    suite, checks = run.suite, []
    if suite.max_fail_rate is not None:
        checks.append(_check("run", suite.name, suite.max_fail_rate, run.tests))
    for capability, limit in suite.capability_max_fail_rates.items():
        if tests := [test for test in run.tests if test.spec.capability == capability]:
            checks.append(_check("capability", capability, limit, tests))
    for test in run.tests:
        if test.spec.max_fail_rate is not None:
            checks.append(check_test(test, test.spec.max_fail_rate))
    return checks


def _check(
    scope: Literal["run", "capability", "test"], name: str, limit: float, tests: Sequence[TestResult]
) -> ThresholdCheck:
    accepted = sum(int(accepted_failures(test).sum()) for test in tests)
    against = sum(test.counts.failed + test.counts.errors for test in tests) - accepted
    return ThresholdCheck(
        scope, name, limit, against, against + sum(test.counts.passed for test in tests), accepted
    )
