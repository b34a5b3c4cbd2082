"""A comparison of two runs, as frozen values. Every report of one is made from these."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from behave.analysis.comparison.rules import Rules
from behave.analysis.thresholds import ThresholdCheck
from behave.core.arrays import BoolArray, IntArray, freeze
from behave.core.results import Run, TestResult
from behave.core.verdicts import Counts

# "changed": cases flipped, but not enough to say that the model got better or worse.
Verdict = Literal["regressed", "changed", "improved", "unchanged", "not compared"]
Outcome = Literal["passed", "failed", "not judged"]
CauseKind = Literal["fill", "source", "group", "template"]


@dataclass(frozen=True, eq=False)
class Pairs:
    """The same cases in two runs: `old[i]` and `new[i]` are positions in each `TestResult.cases`."""

    old: IntArray
    new: IntArray

    def __post_init__(self) -> None:
        freeze(self.old, self.new)

    def __len__(self) -> int:
        return len(self.new)

    def take(self, rows: IntArray | BoolArray) -> Pairs:
        return Pairs(self.old[rows], self.new[rows])


@dataclass(frozen=True)
class Cause:
    """Something that flipped cases share far more often than chance would have it."""

    kind: CauseKind
    slot: str | None  # of a fill-in
    value: Any
    cases: int  # the distinct compared cases that have it, and no stronger cause
    newly_failing: int
    fixed: int


@dataclass(frozen=True)
class Evidence:
    """Independent pieces of evidence each way. Flips that share a cause make one piece."""

    worse: float
    better: float
    p_value: float  # one-sided, that the new model is worse
    adjusted_p_value: float  # corrected across everything that the gate tested


@dataclass(frozen=True)
class MetricChange:
    name: str
    old: float
    new: float

    @property
    def change(self) -> float:
        return self.new - self.old


@dataclass(frozen=True, eq=False, kw_only=True)
class Change:
    """What tests and capabilities have in common."""

    name: str
    old_counts: Counts  # of the compared cases: those in both runs, and skipped in neither
    new_counts: Counts
    newly_failing_count: int  # passed, and now fails or is an error; known failures aside
    fixed_count: int
    accepted_count: int  # newly failing, but listed as known failures
    verdict: Verdict
    reason: str  # one sentence
    evidence: Evidence
    causes: tuple[Cause, ...]  # the most newly failing first
    metrics: tuple[MetricChange, ...]

    @property
    def compared(self) -> int:
        return self.new_counts.cases

    @property
    def old_rate(self) -> float | None:
        return gate_rate(self.old_counts)

    @property
    def new_rate(self) -> float | None:
        return gate_rate(self.new_counts)

    @property
    def rise(self) -> float | None:
        return None if self.old_rate is None or self.new_rate is None else self.new_rate - self.old_rate


@dataclass(frozen=True, eq=False, kw_only=True)
class TestComparison(Change):
    old: TestResult
    new: TestResult
    pairs: Pairs  # the compared cases
    newly_failing: Pairs
    fixed: Pairs
    accepted: Pairs

    @property
    def capability(self) -> str:
        return self.new.spec.capability

    @property
    def type(self) -> str:
        return self.new.spec.type


@dataclass(frozen=True, eq=False, kw_only=True)
class CapabilityComparison(Change):
    """The verdict is on its cases pooled: a test may regress in a capability that does not."""

    tests: tuple[TestComparison, ...]


@dataclass(frozen=True)
class Obstacle:
    """Why the gate cannot be judged, unless the user has allowed it."""

    kind: str  # one of `ALLOWANCES`, or `NO_EVIDENCE`
    test: str | None
    message: str
    allowed: bool = False


@dataclass(frozen=True, eq=False)
class Release:
    """One run of a history."""

    name: str
    run: Run
    step: Comparison | None  # against the release before; None for the first


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison:
    old: Run
    new: Run
    old_name: str  # the two names always differ
    new_name: str
    rules: Rules
    tests: tuple[TestComparison, ...]  # those in both runs
    capabilities: tuple[CapabilityComparison, ...]  # in report order
    held_out: TestComparison | None
    added: tuple[TestResult, ...]  # in the new run alone
    obstacles: tuple[Obstacle, ...]
    collapse: str | None  # says how the new model has collapsed to one answer, which fails the gate
    thresholds: tuple[ThresholdCheck, ...]  # of the new run
    notes: tuple[str, ...]
    history: tuple[Release, ...] = ()  # oldest first, if more than two runs were given; these are the last

    @property
    def regressions(self) -> list[Change]:
        """The tests, capabilities and held-out set that regressed. A lone test stands for its capability."""
        pooled = [capability for capability in self.capabilities if len(capability.tests) > 1]
        changes: Sequence[Change | None] = [*self.tests, *pooled, self.held_out]
        return [change for change in changes if change and change.verdict == "regressed"]

    @property
    def outcome(self) -> Outcome:
        if self.collapse is not None:
            return "failed"
        if any(not obstacle.allowed for obstacle in self.obstacles):
            return "not judged"
        over = any(check.met is False for check in self.thresholds)
        return "failed" if over or self.regressions else "passed"

    @property
    def passed(self) -> bool:
        return self.outcome == "passed"


def gate_rate(counts: Counts) -> float | None:
    """The failure rate as a gate sees it: an error counts as a failure."""
    against = counts.failed + counts.errors
    return against / (against + counts.passed) if against + counts.passed else None
