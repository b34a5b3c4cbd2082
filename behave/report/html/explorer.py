"""The list of tests, with its search and filters. Each test opens to its details and cases."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from behave.analysis.summary import View
from behave.core.results import Run, TestResult
from behave.core.specs import TEST_TYPES, in_report_order
from behave.report.html.case_lists import CaseList, Room, fill
from behave.report.html.markup import Content, Html, tag
from behave.report.wording import counted


@dataclass(frozen=True, eq=False)
class Entry:
    """One test of the list."""

    result: TestResult
    states: Sequence[str]  # what the "Show" filter finds it under
    severity: tuple[float, ...]  # the higher, the earlier in the list
    headline: Content  # beside its name
    details: Content
    lists: Sequence[CaseList]
    columns: Sequence[str]  # the headings of a case's predictions


def explorer(
    run: Run, entries: Sequence[Entry], header: Content, leading: str, view: View, room: Room
) -> tuple[Html, list[dict[str, Any]]]:
    """The section, and the cases of each entry for the page's script. `leading` names what matters most."""
    lists = [one for entry in entries for one in entry.lists]
    fill(lists, run.suite.fields, view, room)
    rows = [_row(run, entries[place], place, len(entries) == 1) for place in worst_first(entries)]
    section = tag(
        "section.card.explorer",
        tag("h2", "Tests", id="tests", tabindex=-1),
        _left_out(lists, leading, view),
        tag("noscript", tag("p.hint", "Search, filters and the cases themselves need JavaScript.")),
        _toolbar(run, entries),
        tag("div.columns", tag("span", id="matches", role="status"), header),
        tag("div", rows, id="list"),
    )
    data = [{"columns": entry.columns, "lists": [one.data() for one in entry.lists]} for entry in entries]
    return section, data


def worst_first(entries: Sequence[Entry]) -> list[int]:
    return sorted(range(len(entries)), key=lambda place: entries[place].severity, reverse=True)


def link(text: str, **filters: str | int) -> Html:
    """A button that opens the test at `data_open`, or shows those of `data_capability`."""
    return tag("button.link", text, type="button", **filters)


def _row(run: Run, entry: Entry, place: int, is_open: bool) -> Html:
    spec, is_held_out = entry.result.spec, entry.result is run.held_out
    about = "labelled data" if is_held_out else f"{spec.capability} · {spec.type}"
    return tag(
        "details.test",
        tag(
            "summary",
            tag("span.title", tag("b", spec.name), tag("small", about, tag("span.hits"))),
            entry.headline,
        ),
        tag("div.details", entry.details, tag("div.cases")),
        data_place=place,
        data_capability=spec.capability,
        data_type="" if is_held_out else spec.type,
        data_states="|".join(entry.states),
        open=is_open,
    )


def _toolbar(run: Run, entries: Sequence[Entry]) -> Html:
    specs = [entry.result.spec for entry in entries]
    kinds = {entry.result.spec.type for entry in entries if entry.result is not run.held_out}
    states = dict.fromkeys(state for place in worst_first(entries) for state in entries[place].states)
    search = tag("input", id="search", type="search", placeholder="Test, text, label or case id")
    order = [tag("option", "Worst first", value=""), tag("option", "As in the suite", value="suite")]
    return tag(
        "div.toolbar.scripted",
        tag("label.search", tag("span", "Search"), search),
        _choice("Capability", "capability", in_report_order(spec.capability for spec in specs)),
        _choice("Type", "type", [kind for kind in TEST_TYPES if kind in kinds]),
        _choice("Show", "state", states),
        tag("label", tag("span", "Order"), tag("select", order, id="order")),
        tag("button.quiet", "Reset", id="reset", type="button"),
        role="search",
    )


def _choice(name: str, id: str, values: Iterable[str]) -> Html:
    options = [tag("option", "All", value=""), [tag("option", value, value=value) for value in values]]
    return tag("label", tag("span", name), tag("select", options, id=id))


def _left_out(lists: Sequence[CaseList], leading: str, view: View) -> Html | None:
    shown, missing = sum(len(one.shown) for one in lists), sum(one.left_out for one in lists)
    if not missing:
        return None
    lost = sum(one.left_out for one in lists if one.is_leading)
    among = f"{f'{lost:,}' if lost else 'none'} of them {leading}"
    searched = f", and the search covers the {shown:,} that are here" * bool(view.examples)
    text = (
        f"This page leaves out {counted(missing, 'case')}, {among}. The figures count every case{searched}."
    )
    return tag("p.hint", text, id="left-out")
