"""A comparison for the terminal."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TextIO

from rich.console import Console
from rich.text import Text

from behave.analysis.comparison import Change, Comparison, TestComparison
from behave.analysis.summary import View
from behave.report import gate_wording as words
from behave.report.case_lines import flipped_lines
from behave.report.terminal import console_for, print_line, print_table, rendered, styled
from behave.report.text_examples import input_text
from behave.report.wording import threshold_text

_OUTCOME_STYLES = {"passed": "bold green", "failed": "bold red", "not judged": "bold yellow"}
_VERDICT_STYLES = {"regressed": "bold red", "changed": "yellow", "improved": "green"}
_SECTIONS = {"regressed": "Regressed", "changed": "Changed, within the gate", "improved": "Improved"}
_NUMERIC = range(1, len(words.FIGURES) + 1)


def render_comparison(comparison: Comparison, view: View) -> str:
    return rendered(partial(print_comparison, comparison, view))


def print_comparison(comparison: Comparison, view: View, file: TextIO) -> None:
    console = console_for(file)
    headline = styled((words.headline(comparison), _OUTCOME_STYLES[comparison.outcome]))
    _print_overview(console, comparison, headline)
    _print_changes(console, comparison, view)
    if still := [test for test in comparison.tests if test.verdict not in _SECTIONS]:
        rows = [
            [styled(test.name), styled(words.rate_text(test.new_rate)), _verdict(test)]
            for test in words.worst_first(still)
        ]
        console.print()
        print_table(console, ["Other tests", "Old and new", ""], rows, numeric=[1])
    _print_list(
        console, "Added tests, not compared", [styled(words.added_text(new)) for new in comparison.added]
    )
    checks = [
        (threshold_text(check), "green" if check.met else "bold red") for check in comparison.thresholds
    ]
    _print_list(console, "Thresholds", list(map(styled, checks)))
    if comparison.history:
        header = ["History", *(styled(release.name).plain for release in comparison.history)]
        rows = [list(map(styled, row)) for row in words.history_rows(comparison.history)]
        console.print()
        print_table(console, header, rows, numeric=range(1, len(header)))
    console.print()
    print_line(console, headline)  # again, where a long report leaves the reader


def _print_overview(console: Console, comparison: Comparison, headline: Text) -> None:
    print_line(console, headline)
    print_line(console, styled(("old: ", "dim"), comparison.old_name))
    print_line(console, styled(("new: ", "dim"), comparison.new_name))
    if comparison.collapse:
        print_line(console, styled((comparison.collapse, "bold red")))
    for obstacle in comparison.obstacles:
        print_line(console, styled((words.obstacle_text(obstacle), "dim" if obstacle.allowed else "yellow")))
    if changes := [*comparison.capabilities, *filter(None, [comparison.held_out])]:
        rows = [
            [styled(change.name), *map(styled, words.figures(change)), _verdict(change)] for change in changes
        ]
        console.print()
        print_table(console, ["Failure rate", *words.FIGURES, ""], rows, numeric=_NUMERIC)
    console.print()
    print_line(console, styled(words.totals_text(comparison)))
    for change in changes:
        if any(metric.change for metric in change.metrics) or (
            change is comparison.held_out and change.metrics
        ):
            print_line(console, styled(f"{change.name}: ", (words.metric_changes_text(change), "dim")), 2)
    for note in comparison.notes:
        print_line(console, styled(("Note: ", "bold yellow"), note))


def _print_changes(console: Console, comparison: Comparison, view: View) -> None:
    explanations = words.explanations(comparison)
    tests = words.worst_first(words.every_test(comparison))
    # A capability has its own entry if it regressed, or if its tests' flips share something.
    pooled = [
        capability
        for capability in comparison.capabilities
        if len(capability.tests) > 1 and (capability.verdict == "regressed" or explanations[capability])
    ]
    for verdict, title in _SECTIONS.items():
        changes = [change for change in (*tests, *pooled) if change.verdict == verdict]
        if changes:
            console.print()
            print_line(console, styled((title, "bold underline")))
        for change in changes:
            console.print()
            _print_change(console, change, explanations[change])
            if isinstance(change, TestComparison):
                _print_examples(console, change, view, comparison.new.suite.fields)


def _print_change(console: Console, change: Change, explanations: Sequence[str]) -> None:
    is_test = isinstance(change, TestComparison)
    kind = (
        f"{change.capability}, {change.type}" if isinstance(change, TestComparison) else "its tests together"
    )
    print_line(console, styled((change.name, "bold"), (f" ({kind})", "dim")), 2)
    print_line(console, styled((words.change_text(change), _VERDICT_STYLES[change.verdict])), 4)
    print_line(console, styled(change.reason), 4)
    if is_test and change.metrics:
        print_line(console, styled((words.metric_changes_text(change), "dim")), 4)
    for sentence in explanations:
        print_line(console, styled((sentence, "yellow")), 4)


def _print_examples(console: Console, test: TestComparison, view: View, names: Sequence[str] | None) -> None:
    colour = console.is_terminal and console.color_system is not None
    fewer = replace(view, examples=math.ceil(view.examples / 3))
    for title, style, flipped, amount in (
        ("Newly failing", "red", test.newly_failing, view if test.verdict == "regressed" else fewer),
        ("Fixed", "green", test.fixed, fewer),
    ):
        if lines := flipped_lines(test, flipped, amount):
            print_line(console, styled((f"{title}:", "dim")), 4)
        for line in lines:
            text = input_text(line.case, line.row, names, colour=colour)
            print_line(
                console, styled((line.marker, style), " ", text, "  ", (f"[{line.answer}]", "cyan")), 6
            )


def _print_list(console: Console, title: str, lines: Sequence[Text]) -> None:
    if lines:
        console.print()
        print_line(console, styled((title, "bold underline")))
    for line in lines:
        print_line(console, line, 2)


def _verdict(change: Change) -> Text:
    text = words.verdict_text(change)
    return styled((text, "bold red" if "regressed" in text else _VERDICT_STYLES.get(change.verdict, "dim")))
