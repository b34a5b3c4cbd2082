"""An example as lines: one for each input, with what the model answered."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from behave.analysis.examples import Example, ExampleInput
from behave.core.aggregation import ALL_EXCEPT_FIRST
from behave.core.fields import is_nested
from behave.core.kind import Kind, Shown
from behave.core.predictions import Label
from behave.core.results import TestResult
from behave.core.verdicts import Status
from behave.report.model.answering import cost_text, source_texts
from behave.report.model.excerpts import answer_against, counterparts, excerpt
from behave.report.model.highlight import Piece, highlighted
from behave.report.model.input_parts import input_parts
from behave.report.wording import shortened

FIRST, VARIANT, ANOTHER = "•", "→", " "
_LONGEST_TEXT, _LONGEST_ANSWER, _LONGEST_REASON, _LONGEST_SOURCE = 240, 300, 400, 60
_MOST_LISTED, _MOST_LINES, _MOST_SOURCES = 5, 6, 3

# A result and its example: one side in a summary; the old and the new in a comparison.
Side = tuple[TestResult, Example]


class Entry(NamedTuple):
    """A titled part of an input, an answer, or something that is said of an answer."""

    title: str
    lines: Sequence[Sequence[Piece]]
    role: Literal["input", "answer", "fault", "remark"]
    is_before: bool = False  # its edits are what was taken away, and not what was written


@dataclass(frozen=True)
class CaseLine:
    """A short answer stands on its input's line. A written one, or a nested input, takes a block."""

    case: Example
    row: ExampleInput
    kind: Kind
    fields: Sequence[str] | None  # the names of the input's parts
    marker: str  # `FIRST`, `VARIANT` or `ANOTHER`
    is_block: bool
    answer: str  # of the one model, or of the old and the new; in a block it is among `below`
    below: Sequence[Entry]
    latest_answer: str  # of the one model, or of the new

    def input_entries(self, width: int = _LONGEST_TEXT) -> list[Entry]:
        if self.is_block:
            parts = input_parts(self.case, self.row, self.kind, self.fields, width, _MOST_LISTED)
        else:
            named = highlighted(self.case, self.row, self.fields, width)
            parts = [(name or "", pieces) for name, pieces in named]
        return [Entry(name, [pieces], "input", self.row.is_original) for name, pieces in parts]


def case_lines(sides: Sequence[Side], fields: Sequence[str] | None) -> list[CaseLine]:
    result, shown = sides[-1]
    later, lines = VARIANT if result.spec.has_originals else ANOTHER, []
    is_block = takes_a_block(result, shown)
    for position, row in enumerate(shown.inputs):
        answer = latest_answer = _answer(result, shown, row)
        for old, before in sides[:-1]:
            # An original's text leaves out what was expected, which is said once, at the end.
            was = _answer(old, before, replace(before.inputs[position], is_original=True))
            answer = f"was {was}, now {answer}"
        below = [
            *(_answer_entries(sides, position) if is_block else ()),
            *_faults(sides, position, with_errors=is_block),
            *_details([own.inputs[position] for _, own in sides]),
        ]
        lines.append(
            CaseLine(
                shown,
                row,
                result.predictions.kind,
                fields,
                later if position else FIRST,
                is_block,
                answer,
                below,
                latest_answer,
            )
        )
    return lines


def takes_a_block(result: TestResult, shown: Example) -> bool:
    return result.predictions.kind.marks_changes or is_nested(shown.inputs[0].value)


def compared_answers(sides: Sequence[Side], position: int) -> list[Shown]:
    """Each side's answer to one input. Releases are held against each other, or else a case's inputs."""
    rows = [own.inputs[position] for _, own in sides]
    if len(sides) == 1:
        return [answer_against(sides[0][0], rows[0], counterparts(sides[0][1], rows[0]))]
    return [answer_against(sides[side][0], rows[side], [rows[1 - side]]) for side in (0, 1)]


def label_text(result: TestResult, label: Label, row: int) -> str:
    """An answer or an expected label for one of the test's inputs, as its kind shows it."""
    return result.predictions.show(label, result.cases.inputs[row]).text


def expected_text(result: TestResult, row: ExampleInput) -> str | None:
    """None unless the test held this answer against a label."""
    uses_labels = any(part.uses_labels for part in result.spec.expectation.parts())
    if row.is_original or not uses_labels or row.expected is None:
        return None
    return label_text(result, row.expected, row.row)


def _answer(result: TestResult, case: Example, row: ExampleInput) -> str:
    """The label and its score, then whatever else the test turned on."""
    if case.status is Status.ERROR:
        return f"error: {case.reason}"
    text = label_text(result, row.prediction, row.row) + _scores_text(result, row)
    expected = expected_text(result, row)
    return text if expected is None else f"{text}; expected {expected}"


def _scores_text(result: TestResult, row: ExampleInput) -> str:
    text = "" if row.confidence is None else f" {row.confidence:.2f}"
    for name in _followed_classes(result):
        if row.scores and name != row.prediction:
            text += f", {name} {row.scores[name]:.2f}"
    return text


def _followed_classes(result: TestResult) -> list[object]:
    """The classes whose scores the test reads."""
    predictions = result.predictions
    parts = [part for part in result.spec.expectation.parts() if part.needs_scores]
    columns = {predictions.column(name) for part in parts for name in part.named_classes()}
    return [name for column, name in enumerate(predictions.classes or ()) if column in columns]


def _answer_entries(sides: Sequence[Side], position: int) -> Iterator[Entry]:
    result, row = sides[-1][0], sides[-1][1].inputs[position]
    if (expected := expected_text(result, row)) is not None:
        yield Entry("expected", excerpt(Shown(expected), _LONGEST_ANSWER, _MOST_LINES), "input")
    answers = _scored_answers(sides, position)
    if len(answers) == 1:
        titled = [("answer", answers[0], row.is_original)]
    elif answers[0].text == answers[1].text:
        titled = [("was and is", _scored_answers(sides[1:], position)[0], row.is_original)]
    else:
        titled = [("was", answers[0], True), ("now", answers[1], False)]
    for title, answer, is_before in titled:
        yield Entry(title, excerpt(answer, _LONGEST_ANSWER, _MOST_LINES), "answer", is_before)


def _scored_answers(sides: Sequence[Side], position: int) -> list[Shown]:
    return [
        replace(answer, text=answer.text + _scores_text(result, own.inputs[position]))
        for answer, (result, own) in zip(compared_answers(sides, position), sides, strict=True)
    ]


def _faults(sides: Sequence[Side], position: int, *, with_errors: bool) -> Iterator[Entry]:
    """An input's own reason stands beside it, and one of the whole case after the last input."""
    for side, (result, case) in enumerate(sides, 1):
        reasons = [_failure_reason(result, row) for row in case.inputs]
        is_error = case.status is Status.ERROR
        if case.reason not in reasons and (case.status is Status.FAILED or (is_error and with_errors)):
            reasons[-1] = case.reason or reasons[-1]
        if reason := reasons[position]:
            titles = ("error", "erred") if is_error and reason == case.reason else ("fails", "failed")
            yield Entry(titles[side < len(sides)], [[Piece(shortened(reason, _LONGEST_REASON))]], "fault")


def _failure_reason(result: TestResult, row: ExampleInput) -> str | None:
    is_yardstick = row.is_original and result.spec.aggregation == ALL_EXCEPT_FIRST
    return row.reason if row.status is Status.FAILED and not is_yardstick else None


def _details(rows: Sequence[ExampleInput]) -> Iterator[Entry]:
    """Of one input's answer, or of the old and the new."""
    for title, written in (("took", cost_text), ("sources", _sources_text)):
        texts = [written(row.details) for row in rows]
        if any(texts):
            yield Entry(title, [[Piece(" → ".join(text or "-" for text in dict.fromkeys(texts)))]], "remark")


def _sources_text(details: Mapping[str, Any]) -> str:
    texts = [shortened(text, _LONGEST_SOURCE) for text in source_texts(details)]
    if rest := texts[_MOST_SOURCES:]:
        texts[_MOST_SOURCES:] = [f"and {len(rest):,} more"]
    return "; ".join(texts)
