"""The gate: two runs and the rules in, a comparison out."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from behave.analysis.comparison.collapse import find_collapse
from behave.analysis.comparison.obstacles import find_obstacles
from behave.analysis.comparison.pairing import BETTER, WORSE, PairedTest
from behave.analysis.comparison.rules import ONE_ANSWER, Rules
from behave.analysis.comparison.types import (
    CapabilityComparison,
    Comparison,
    MetricChange,
    Release,
    TestComparison,
)
from behave.analysis.comparison.verdicts import Claim, Ruling, rule_on
from behave.analysis.summary import notes
from behave.analysis.thresholds import check_thresholds
from behave.core.errors import UsageError
from behave.core.results import Run
from behave.core.specs import in_report_order
from behave.core.verdicts import Counts, Status


def compare_history(
    runs: Sequence[Run], rules: Rules | None = None, files: Sequence[str | None] | None = None
) -> Comparison:
    """The last run against the one before; with more than two, every step is kept as its `history`.

    `files` tell apart runs whose models have one name.
    """
    if len(runs) < 2:
        raise UsageError("A comparison needs two runs or more, the oldest first.")
    names = _release_names(runs, files or [None] * len(runs))
    steps = [
        compare_runs(old, new, rules, both)
        for (old, new), both in zip(pairwise(runs), pairwise(names), strict=True)
    ]
    history = map(Release, names, runs, [None, *steps])
    return steps[-1] if len(runs) == 2 else replace(steps[-1], history=tuple(history))


def compare_runs(
    old: Run, new: Run, rules: Rules | None = None, names: Sequence[str] | None = None
) -> Comparison:
    rules = rules or Rules()
    old_name, new_name = names or _release_names([old, new], [None, None])
    before = {result.spec.name: result for result in old.tests}
    tests = [
        PairedTest(before[result.spec.name], result) for result in new.tests if result.spec.name in before
    ]
    held_out = [PairedTest(old.held_out, new.held_out)] if old.held_out and new.held_out else []
    single = {test: Claim([test]) for test in tests + held_out}
    pooled = {}
    for name in in_report_order(test.new.spec.capability for test in tests):
        own = [test for test in tests if test.new.spec.capability == name]
        pooled[name] = Claim(own, [single[test] for test in own]) if len(own) > 1 else single[own[0]]
    rulings = rule_on(list(dict.fromkeys([*single.values(), *pooled.values()])), rules)
    compared = {test: _test_comparison(claim, rulings[claim]) for test, claim in single.items()}
    thresholds = check_thresholds(new)
    return Comparison(
        old=old,
        new=new,
        old_name=old_name,
        new_name=new_name,
        rules=rules,
        tests=tuple(compared[test] for test in tests),
        capabilities=tuple(
            CapabilityComparison(
                name=name,
                tests=tuple(compared[test] for test in claim.tests),
                metrics=_metric_changes(*(run.capability_metrics.get(name, {}) for run in (old, new))),
                **_change_fields(claim, rulings[claim]),
            )
            for name, claim in pooled.items()
        ),
        held_out=compared[held_out[0]] if held_out else None,
        added=tuple(result for result in new.tests if result.spec.name not in before),
        obstacles=tuple(
            replace(obstacle, allowed=obstacle.kind in rules.allow)
            for obstacle in find_obstacles(old, new, tests + held_out, thresholds)
        ),
        collapse=None if ONE_ANSWER in rules.allow or not tests else find_collapse(old, new),
        thresholds=tuple(thresholds),
        notes=tuple(_notes(old, new, tests + held_out)),
    )


def _test_comparison(claim: Claim, ruling: Ruling) -> TestComparison:
    (test,) = claim.tests
    return TestComparison(
        name=test.new.spec.name,
        old=test.old,
        new=test.new,
        pairs=test.compared,
        newly_failing=test.compared.take((test.flips == WORSE) & test.is_gated),
        fixed=test.compared.take(test.flips == BETTER),
        accepted=test.compared.take((test.flips == WORSE) & ~test.is_gated),
        metrics=_metric_changes(test.old.metrics, test.new.metrics),
        **_change_fields(claim, ruling),
    )


def _change_fields(claim: Claim, ruling: Ruling) -> dict[str, Any]:
    old, new = map(np.concatenate, zip(*(test.statuses(test.compared) for test in claim.tests), strict=True))
    return {
        "old_counts": Counts.of(old),
        "new_counts": Counts.of(new),
        "newly_failing_count": claim.count(WORSE, gated=True),
        "fixed_count": claim.count(BETTER, gated=True) + claim.count(BETTER, gated=False),
        "accepted_count": claim.count(WORSE, gated=False),
        "verdict": ruling.verdict,
        "reason": ruling.reason,
        "evidence": ruling.evidence,
        "causes": claim.votes.causes,
    }


def _metric_changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> tuple[MetricChange, ...]:
    def is_number(value: Any) -> bool:
        return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)

    shared = [name for name in new if is_number(old.get(name)) and is_number(new[name])]
    return tuple(MetricChange(name, float(old[name]), float(new[name])) for name in shared)


def _release_names(runs: Sequence[Run], files: Sequence[str | None]) -> list[str]:
    """The models' names, if they tell the runs apart."""
    models = [run.provenance.model for run in runs]
    places = ["old", "new"] if len(runs) == 2 else [f"release {place + 1}" for place in range(len(runs))]
    if len(set(models)) == len(runs):
        return models
    labels = files if all(files) and len(set(files)) == len(runs) else places
    return [f"{model} ({label})" for model, label in zip(models, labels, strict=True)]


def _notes(old: Run, new: Run, tests: Sequence[PairedTest]) -> Iterator[str]:
    before, after = notes(old), notes(new)
    yield from (note if note in before else f"New run: {note}" for note in after)
    yield from (f"Old run: {note}" for note in before if note not in after)
    if old.provenance.settings.get("neutral_band") != new.provenance.settings.get("neutral_band"):
        yield "The runs used different neutral bands, which alone can change verdicts."
    same_model = old.provenance == new.provenance and old.provenance.fingerprint is not None
    if same_model and not any(test.flips.any() for test in tests):
        yield "Both runs are of one model with the same settings. Check that the new file is the new release."
    if new.held_out is not None and old.held_out is None:
        yield "Only the new run has a held-out set, so it is not compared."
    skips = [[status == Status.SKIPPED for status in test.statuses(test.shared)] for test in tests]
    if lost := sum(int((now & ~was).sum()) for was, now in skips):
        yield f"Cases that only the new run skipped, and that are not compared: {lost:,}."
    if gained := sum(int((was & ~now).sum()) for was, now in skips):
        yield f"Cases that only the old run skipped, and that are not compared: {gained:,}."
