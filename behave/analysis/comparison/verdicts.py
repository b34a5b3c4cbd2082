"""From the flips of a test, or of a capability's tests together, to its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from behave.analysis.comparison.evidence import Votes, count_votes
from behave.analysis.comparison.pairing import BETTER, WORSE, PairedTest
from behave.analysis.comparison.rules import Rules
from behave.analysis.comparison.significance import holm, sign_test
from behave.analysis.comparison.traits import traits_of
from behave.analysis.comparison.types import Evidence, Verdict
from behave.core.verdicts import Status


@dataclass(frozen=True, eq=False)
class Claim:
    """That the new model is no worse on these tests' cases."""

    tests: Sequence[PairedTest]
    parts: Sequence[Claim] = ()  # of several tests, the claim of each

    @cached_property
    def compared(self) -> int:
        return sum(len(test.compared) for test in self.tests)

    @cached_property
    def gated(self) -> int:
        return sum(int(test.is_gated.sum()) for test in self.tests)

    @cached_property
    def votes(self) -> Votes:
        if not self.count(WORSE, gated=True) and not self.count(BETTER, gated=True):
            return Votes(np.ones(sum(len(test.evidence_rows) for test in self.tests), bool))
        return count_votes(traits_of(self.tests), [part.votes for part in self.parts])

    @cached_property
    def rise(self) -> float:
        """In the failure rate, by the flips that the gate weighs."""
        return (self.count(WORSE, gated=True) - self.count(BETTER, gated=True)) / max(self.compared, 1)

    def count(self, direction: int, *, gated: bool) -> int:
        return sum(int(((test.flips == direction) & (test.is_gated == gated)).sum()) for test in self.tests)


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    reason: str
    evidence: Evidence


def rule_on(claims: Sequence[Claim], rules: Rules) -> dict[Claim, Ruling]:
    """All the claims share one false-alarm rate. One with no case to weigh takes none of it."""
    weighed = [claim for claim in claims if claim.gated]
    worse = [sign_test(claim.votes.worse, claim.votes.better) for claim in weighed]
    better = [sign_test(claim.votes.better, claim.votes.worse) for claim in weighed]
    p_values = dict(zip(weighed, zip(worse, holm(worse), holm(better), strict=True), strict=True))
    rulings = {}
    for claim in claims:
        p_value, adjusted, adjusted_better = p_values.get(claim, (1.0, 1.0, 1.0))
        evidence = Evidence(claim.votes.worse, claim.votes.better, p_value, adjusted)
        rulings[claim] = Ruling(*_verdict(claim, adjusted, adjusted_better, rules), evidence)
    return rulings


def _verdict(claim: Claim, p_worse: float, p_better: float, rules: Rules) -> tuple[Verdict, str]:
    if not claim.compared:
        return "not compared", "No case was judged in both runs."
    size, worse = abs(claim.rise), claim.count(WORSE, gated=True)
    moved = f"Failures {'rose' if claim.rise > 0 else 'fell'} by {_points(size)}"
    if claim.count(WORSE, gated=False) or claim.count(BETTER, gated=False):
        moved += f" ({_set_aside(claim)} aside)"
    p_value = p_worse if claim.rise > 0 else p_better
    is_sure = size > 0 and p_value <= rules.alpha
    is_large = len(claim.tests) == 1 and size > 0 and size >= rules.max_rise
    if is_sure and size >= rules.min_effect:
        found = f"{moved}, more than chance explains ({_p_text(p_value)})."
    elif is_large:
        found = (
            f"{moved}; a rise of {_points(rules.max_rise)} fails outright." if claim.rise > 0 else f"{moved}."
        )
    else:
        found = ""
    if found and claim.rise > 0:
        return "regressed", found
    if rules.strict and worse and len(claim.tests) == 1:
        return "regressed", f"The gate is strict, and {worse:,} of its cases went from passing to failing."
    return ("improved", found) if found else _inconclusive(claim, moved, p_value, rules)


def _inconclusive(claim: Claim, moved: str, p_value: float, rules: Rules) -> tuple[Verdict, str]:
    if not any(test.flips.any() for test in claim.tests):
        return "unchanged", "No case changed its verdict."
    if not claim.count(WORSE, gated=True) and not claim.count(BETTER, gated=True):
        return "changed", f"Only {_set_aside(claim)} changed."
    if not claim.rise:
        return "changed", "As many cases were fixed as are newly failing."
    if p_value <= rules.alpha:
        return "changed", f"{moved}, less than the minimum effect of {_points(rules.min_effect)}."
    flips = claim.count(WORSE if claim.rise > 0 else BETTER, gated=True)
    if 2 * (claim.votes.worse if claim.rise > 0 else claim.votes.better) <= flips:
        return (
            "changed",
            f"{moved}, but in related cases, which chance can flip together ({_p_text(p_value)}).",
        )
    return "changed", f"{moved}, which chance can explain ({_p_text(p_value)})."


def _set_aside(claim: Claim) -> str:
    """What the flips that the gate does not weigh are."""
    kinds: set[bool] = set()
    for test in claim.tests:
        old, _ = test.statuses(test.compared)
        kinds.update((old[(test.flips != 0) & ~test.is_gated] == Status.ERROR).tolist())
    return " and ".join("the old run's errors" if kind else "known failures" for kind in sorted(kinds))


def _points(share: float) -> str:
    number = f"{share * 100:.1f}".removesuffix(".0") if share >= 0.001 else f"{share * 100:.1g}"
    return f"{number} point{'' if number == '1' else 's'}"


def _p_text(p_value: float) -> str:
    return "corrected p < 0.001" if p_value < 0.001 else f"corrected p = {p_value:.2g}"
