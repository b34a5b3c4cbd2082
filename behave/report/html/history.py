"""Failure rates over more than two releases."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from behave.analysis.comparison import Release
from behave.analysis.comparison.types import gate_rate
from behave.analysis.summary import by_capability, total_counts
from behave.core.results import TestResult
from behave.report.html import charts, parts
from behave.report.html.markup import Content, Html, tag
from behave.report.wording import percent


def history_card(history: Sequence[Release], wanted: Collection[str]) -> Html | None:
    """`wanted` names the tests to show."""
    if not history:
        return None
    last = history[-1].run
    tests = [test for test in last.tests if test.spec.name in wanted]
    header = ["", *(release.name for release in history)]
    rows: list[Sequence[Content]] = [["Gate", *map(_outcome, history)]]
    for name, own in by_capability(tests).items():
        rows.append(_tests_row(history, name, {test.spec.name for test in own}, is_capability=True))
    if last.held_out is not None:
        rows.append(["Held-out set", *map(_held_out_cell, history)])
    each = [_tests_row(history, test.spec.name, {test.spec.name}, is_capability=False) for test in tests]
    return parts.card(
        "Release history",
        tag("div.history", parts.table(header, rows), parts.folded("Each test", parts.table(header, each))),
        hint="Failure rates of the newest suite's tests, oldest release first. "
        "An outline marks a regression from the release before.",
    )


def _outcome(release: Release) -> Html:
    if release.step is None:
        return tag("span.muted", "–")
    return parts.badge(release.step.outcome, parts.OUTCOME_TONES[release.step.outcome])


def _tests_row(
    history: Sequence[Release], title: str, names: Collection[str], *, is_capability: bool
) -> list[Content]:
    cells: list[Content] = [title]
    for release in history:
        step = release.step
        verdicts = [test.verdict for test in step.tests if test.name in names] if step else []
        if step and is_capability:
            verdicts += [one.verdict for one in step.capabilities if one.name == title]
        own = [test for test in release.run.tests if test.spec.name in names]
        cells.append(_cell(own, "regressed" in verdicts))
    return cells


def _held_out_cell(release: Release) -> Html:
    change = release.step.held_out if release.step else None
    return _cell(
        [*filter(None, [release.run.held_out])], change is not None and change.verdict == "regressed"
    )


def _cell(results: Sequence[TestResult], regressed: bool) -> Html:
    if not results:
        return tag("span.cell.empty", "–", title="Not in this release")
    rate = gate_rate(total_counts(results))
    shade = charts.rate_shade(rate) + ".flagged" * regressed
    return tag(f"span.cell.{shade}", tag("b", percent(rate)), title="regressed" if regressed else None)
