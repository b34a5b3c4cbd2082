"""What a reader must know before trusting a comparison."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from behave.analysis import summary
from behave.analysis.comparison.excuses import excuse_notes
from behave.analysis.comparison.hypotheses import FEWEST_CASES
from behave.analysis.comparison.lost_classes import classes_lacking
from behave.analysis.comparison.pairing import AlignedTest
from behave.analysis.comparison.spread import same_answers
from behave.analysis.comparison.types import ONLY_WHERE_TRAINED, Comparison
from behave.analysis.comparison.upgrades import upgrade_notes
from behave.core.errors import listing
from behave.core.results import Provenance, Run
from behave.core.verdicts import Status

_WIDE_RANGE = 0.5
_MOST_NAMED = 3
_WORK_DONE = ("fast", "reuse")  # among a run's settings, though nobody sets them


def comparison_notes(comparison: Comparison, tests: Sequence[AlignedTest]) -> Iterator[str]:
    yield from _of_the_runs(comparison)
    yield from upgrade_notes(
        [named.run for named in comparison.baselines], [named.run for named in comparison.candidates]
    )
    yield from _of_skips(comparison, tests)
    yield from excuse_notes(comparison, tests)
    yield from _of_the_rulings(comparison)


def notes_of_runs(runs: Sequence[Run], titles: Sequence[str]) -> Iterator[str]:
    """Their own, each once."""
    own = list(map(summary.notes, runs))
    for note in dict.fromkeys(note for notes in reversed(own) for note in notes):
        having = [title for title, notes in zip(titles, own, strict=True) if note in notes]
        yield note if len(having) == len(runs) else f"{_named(having)}: {note}"
    bands = [run.provenance.settings.get("neutral_band") for run in runs]
    if any(band != bands[0] for band in bands):
        yield "The runs used different neutral bands, which alone can change verdicts."


def _of_the_runs(comparison: Comparison) -> Iterator[str]:
    old, new, runs = comparison.old, comparison.new, [*comparison.baselines, *comparison.candidates]
    titles = ["Old run", "New run"] if comparison.is_one_pair else [named.name for named in runs]
    yield from notes_of_runs([named.run for named in runs], titles)
    if comparison.is_one_pair and old.provenance.model == new.provenance.model and same_answers(old, new):
        if differing := _differing_options(old.provenance, new.provenance):
            yield f"The runs differ in {listing(differing)}, but have the same answers."
        else:
            yield "Both runs are of the same model, with the same answers. Is the new file the new release?"
    if new.held_out is not None and all(named.run.held_out is None for named in comparison.baselines):
        yield "Only the new run has a held-out set, so it is not compared."
    if untested := [name for name in classes_lacking(new, old) if name not in comparison.lost_classes]:
        yield f"The new model lacks classes that the old one had: {listing(untested)}."


def _differing_options(one: Provenance, other: Provenance) -> list[str]:
    """A fingerprint also covers the options that are not recorded by name."""
    old, new = ({**made.settings, "precision": made.precision} for made in (one, other))
    names = [name for name in {**old, **new} if name not in _WORK_DONE and old.get(name) != new.get(name)]
    return names or ([] if one.fingerprint == other.fingerprint else ["fingerprint"])


def _of_skips(comparison: Comparison, tests: Sequence[AlignedTest]) -> Iterator[str]:
    if not comparison.is_one_pair:
        if partly := sum(
            test.new.counts.cases - test.new.counts.skipped - len(test.compared) for test in tests
        ):
            yield f"Cases that another run skipped or lacks, and that are not compared: {partly:,}."
        return
    skips = [[status == Status.SKIPPED for status in test.pairings[0].statuses()] for test in tests]
    if lost := sum(int(np.sum(now & ~was)) for was, now in skips):
        yield f"Cases that only the new run skipped, and that are not compared: {lost:,}."
    if gained := sum(int(np.sum(was & ~now)) for was, now in skips):
        yield f"Cases that only the old run skipped, and that are not compared: {gained:,}."


def _of_the_rulings(comparison: Comparison) -> Iterator[str]:
    changes = (*comparison.tests, *filter(None, [comparison.held_out]), *comparison.pooled)
    if trained := [f"“{change.name}”" for change in changes if change.verdict == ONLY_WHERE_TRAINED]:
        yield f"Improved only where it was trained, and not shown to carry over: {_named(trained)}."
    improved = [
        change
        for change in (*comparison.tests, *comparison.pooled, *comparison.subsets)
        if change.verdict == "improved"
    ]
    if comparison.is_one_pair and comparison.regressions and improved:
        yield (
            "Tests moved beyond chance both ways, which looks like retraining: another seed alone does that. "
            "To ask whether the new model is worse than retraining explains, give several earlier trainings: "
            "behave compare --baseline FOLDER NEW, or compare([a, b, c, d, e], new)."
        )
    wide = [
        f"“{test.name}”"
        for test in comparison.tests
        if test.usual_range
        and test.usual_range[1] - test.usual_range[0] >= _WIDE_RANGE
        and test.compared >= 20
    ]
    if wide:
        yield (
            f"The baselines differ by {_WIDE_RANGE * 100:.0f} points or more on {_named(wide)}, "
            "so little can be caught there. Check that they are all sound trainings of one recipe."
        )
    if excused := [
        f"“{test.name}”"
        for test in comparison.tests
        if test.accepted_count > test.fixed_count and test.new.spec.known_failures
    ]:
        yield f"Known failures grew in {_named(excused)}, unchecked. `up_to` sets a limit on them."
    sliced = {(subset.column or subset.kind).casefold() for subset in comparison.subsets}
    for column in comparison.rules.slices:
        if column.strip().casefold() not in sliced:
            yield f"No value of {column!r} has {FEWEST_CASES} compared cases, so nothing was ruled on by it."


def _named(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")
