"""The hunt itself: rounds of attempts on all unbroken inputs at once, and shrinking what they find."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from behave.analysis.hunt.moves import edits_of
from behave.analysis.hunt.strategies import Combination, RandomSearch
from behave.analysis.hunt.trials import Trial, Trials
from behave.core.verdicts import Status
from behave.metrics.attempts import INVALID_INPUT, NOT_SOLVED, SOLVED

# Fewer would be better guided, and more would fill the batches of the last few inputs.
_ATTEMPTS_PER_ROUND = 2


@dataclass
class Quarry:
    """One input's part of the hunt."""

    source: int
    search: RandomSearch
    statuses: list[int] = field(default_factory=list)  # of its attempts, as `AttemptEvaluator` takes them
    found: Combination | None = None

    def trial(self, combination: Combination) -> Trial:
        return self.source, edits_of(self.search.moves[move] for move in sorted(combination))


def pursue(trials: Trials, quarries: Sequence[Quarry], budget: int, advance: Callable[[int], None]) -> None:
    """`advance` is told of each attempt that was made or has become needless."""
    active = list(quarries)
    while active:
        attempts = [
            (quarry, combination)
            for quarry in active
            for _ in range(min(_ATTEMPTS_PER_ROUND, budget - len(quarry.statuses)))
            if (combination := quarry.search.propose()) is not None
        ]
        left = sum(budget - len(quarry.statuses) for quarry in active)
        if attempts:
            _attempt(trials, attempts)
        tried = {quarry.source: quarry for quarry, _ in attempts}.values()
        active = [quarry for quarry in tried if quarry.found is None and len(quarry.statuses) < budget]
        advance(left - sum(budget - len(quarry.statuses) for quarry in active))


def shrink(trials: Trials, quarries: Sequence[Quarry]) -> list[Trial]:
    """For each find, the failing subset of its moves that has the fewest, and then changes the least."""
    smallest = {quarry.source: quarry.trial(quarry.found) for quarry in quarries if quarry.found}
    unsettled: Mapping[int, Quarry] = {quarry.source: quarry for quarry in quarries if quarry.found}
    size = 1
    while unsettled := {row: own for row, own in unsettled.items() if len(own.found or ()) > size}:
        subsets = [
            own.trial(frozenset(subset))
            for own in unsettled.values()
            for subset in combinations(sorted(own.found or ()), size)
        ]
        failed = trials.run(subsets)[0].verdicts.has(Status.FAILED)
        failing = sorted((trial for trial, fails in zip(subsets, failed, strict=True) if fails), key=_extent)
        settled = {trial[0]: trial for trial in reversed(failing)}
        smallest |= settled
        unsettled = {row: own for row, own in unsettled.items() if row not in settled}
        size += 1
    return list(smallest.values())


def _attempt(trials: Trials, attempts: Sequence[tuple[Quarry, Combination]]) -> None:
    result, progress = trials.run([quarry.trial(combination) for quarry, combination in attempts])
    outcomes = zip(attempts, result.verdicts.status.tolist(), progress.tolist(), strict=True)
    for (quarry, combination), status, nearer in outcomes:
        if quarry.found is not None:
            continue
        quarry.statuses.append({Status.FAILED: SOLVED, Status.ERROR: INVALID_INPUT}.get(status, NOT_SOLVED))
        if status == Status.FAILED:
            quarry.found = combination
        elif status == Status.PASSED:
            quarry.search.learn(combination, nearer)


def _extent(trial: Trial) -> int:
    return sum(max(edit.end - edit.start, len(edit.text)) for edit in trial[1])
