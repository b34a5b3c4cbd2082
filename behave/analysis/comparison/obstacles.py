"""What keeps two runs from being compared. A gate never passes for lack of evidence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from behave.analysis.comparison import rules
from behave.analysis.comparison.pairing import PairedTest
from behave.analysis.comparison.types import Obstacle
from behave.analysis.thresholds import ThresholdCheck
from behave.core.encoding import value_key
from behave.core.expectations.functions import UserFunction
from behave.core.results import Run, TestResult
from behave.core.specs import TestSpec
from behave.core.user_code import UserCode
from behave.core.verdicts import Status, Verdicts


def find_obstacles(
    old: Run, new: Run, tests: Sequence[PairedTest], thresholds: Sequence[ThresholdCheck]
) -> Iterator[Obstacle]:
    """`tests` are those of both runs, the held-out set among them."""
    yield from _absent_tests(old, new)
    for test in tests:
        for kind, problem in (*_differences(test), *_gaps(test)):
            yield Obstacle(kind, test.new.spec.name, f"“{test.new.spec.name}” {problem}.")
    for check in thresholds:
        if check.met is None:
            message = f"“{check.name}” has a max_fail_rate, but none of its cases was judged."
            yield Obstacle(rules.SKIPPED, check.name if check.scope == "test" else None, message)
    if not any(_judged_in_both(test) for test in tests):
        yield Obstacle(
            rules.NO_EVIDENCE, None, "No case was judged in both runs. Run one suite on both models."
        )


def _judged_in_both(test: PairedTest) -> bool:
    """A case that passed and is now an error is evidence too."""
    old, new = test.statuses(test.compared)
    return bool(((old == Status.PASSED) | ((old == Status.FAILED) & (new != Status.ERROR))).any())


def _absent_tests(old: Run, new: Run) -> Iterator[Obstacle]:
    ran_old, ran_new = ([test.spec.name for test in run.tests] for run in (old, new))
    has_old, has_new = ({test.name for test in run.suite.tests} for run in (old, new))
    for name in ran_old:
        if name not in has_new:
            yield Obstacle(rules.MISSING_TESTS, name, f"“{name}” is missing from the new suite.")
        elif name not in ran_new:
            yield Obstacle(rules.INCOMPLETE, name, f"“{name}” was not run on the new model.")
    for name in ran_new:
        if name in has_old and name not in ran_old:
            yield Obstacle(rules.INCOMPLETE, name, f"“{name}” was not run on the old model.")
    if old.held_out is not None and new.held_out is None:
        kind = rules.MISSING_TESTS if new.suite.held_out is None else rules.INCOMPLETE
        yield Obstacle(kind, old.held_out.spec.name, "The held-out set was not run on the new model.")


def _differences(test: PairedTest) -> Iterator[tuple[str, str]]:
    old, new = test.old, test.new
    if _judging(old.spec) != _judging(new.spec) or _meta_changed(test):
        yield rules.CHANGED_EXPECTATION, "is judged by another expectation than before"
    if len(old.cases) == len(new.cases) == len(test.shared):
        return
    gone, added = len(np.setdiff1d(*test.ids)), len(np.setdiff1d(test.ids[1], test.ids[0]))
    if not gone and not added:
        return
    if old.cases.has_inputs_of(new.cases):
        yield (
            rules.CHANGED_EXPECTATION,
            f"expects other labels than before, in {max(gone, added):,} of its cases",
        )
    elif _is_sampled(old, new) and set(old.spec.cases.ids) == set(new.spec.cases.ids):
        sizes = f"{len(old.cases):,} and {len(new.cases):,} of its {len(new.spec.cases):,} cases"
        yield rules.INCOMPLETE, f"was run on different samples: {sizes}"
    else:
        yield (
            rules.DIFFERENT_CASES,
            f"has different cases: {gone:,} gone, {added:,} new, {len(test.shared):,} in both",
        )


def _gaps(test: PairedTest) -> Iterator[tuple[str, str]]:
    old, new = test.statuses(test.shared)
    had = old != Status.SKIPPED
    lost = had & (new == Status.SKIPPED)
    if 2 * lost.sum() >= had.sum() > 0:
        why = _commonest(test.new.verdicts.take(test.shared.new[lost]), Status.SKIPPED)
        yield rules.SKIPPED, f"now skips {lost.sum():,} of the {had.sum():,} cases that it judged: {why}"
    # Where the old model passed, an error is evidence: the case is newly failing.
    blind = (old == Status.ERROR) | ((old == Status.FAILED) & (new == Status.ERROR))
    if 2 * blind.sum() >= had.sum() > 0:
        why = _commonest((test.old if test.old.counts.errors else test.new).verdicts, Status.ERROR)
        yield rules.ERRORS, f"has errors in {blind.sum():,} of {had.sum():,} cases: {why}"


def _commonest(verdicts: Verdicts, status: Status) -> str:
    return next((reason.rstrip(".") for reason, _ in verdicts.reason_counts(status)), "no reason was saved")


def _is_sampled(*results: TestResult) -> bool:
    return any(result.sampled is not None for result in results)


def _judging(spec: TestSpec) -> tuple[object, ...]:
    rule = spec.aggregation
    return spec.expectation.fingerprint(), rule.digest if isinstance(rule, UserCode) else rule


def _meta_changed(test: PairedTest) -> bool:
    """A user's function may take what it expects from a case's meta, which is no part of the id."""
    if not any(isinstance(part, UserFunction) for part in test.new.spec.expectation.parts()):
        return False
    old, new = test.old.cases.meta, test.new.cases.meta
    if old is None or new is None:
        return old is not new
    before, after = (
        {
            (code, value_key(meta[case]))
            for code, case in zip(ids[cases].tolist(), cases.tolist(), strict=True)
        }
        for meta, ids, cases in zip((old, new), test.ids, (test.shared.old, test.shared.new), strict=True)
    )
    return before != after
