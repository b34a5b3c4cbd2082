"""Single cases with what the model said about them, picked out for reports."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from behave.core.answer import DETAILS
from behave.core.arrays import BoolArray, FloatArray, IntArray
from behave.core.cases import Cases
from behave.core.edits import Edit
from behave.core.factor import MISSING
from behave.core.origins import TEMPLATE
from behave.core.predictions import Predictions
from behave.core.results import TestResult
from behave.core.verdicts import Status

# Examples are picked among this many of the worst cases.
_CANDIDATES = 2000


@dataclass(frozen=True)
class ExampleInput:
    row: int  # among the inputs of `TestResult.cases`
    value: Any
    is_original: bool  # the first input of a case that compares its inputs
    expected: Any
    prediction: Any
    confidence: float | None  # the score of the predicted label
    scores: dict[Any, float] | None  # by class
    status: Status
    edits: Sequence[Edit]  # from the original
    reason: str | None  # for its own status
    details: Mapping[str, Any]  # its answer's latency, tokens and sources, where known


@dataclass(frozen=True)
class Draw:
    """One of the answers to an input that was asked for several times."""

    prediction: Any
    confidence: float | None
    error: str | None
    details: Mapping[str, Any]
    is_shown: bool  # it got the input's verdict, and is the one that reports show


@dataclass(frozen=True)
class Example:
    case: int  # its position in `TestResult.cases`
    id: str
    status: Status
    reason: str | None
    inputs: Sequence[ExampleInput]


def worst_cases(result: TestResult, count: int, without: BoolArray | None = None) -> list[int]:
    """Distinct failing cases, worst first. Each template gets a turn before any gets a second."""
    has_failed = result.verdicts.has(Status.FAILED)
    failed = np.flatnonzero(has_failed if without is None else has_failed & ~without)
    margins = result.verdicts.margin[failed]
    picks = np.sort(pick_varied(result.cases, failed, margins, count))
    return list(failed[picks[np.argsort(margins[picks], kind="stable")]].tolist())


def pick_varied(cases: Cases, among: IntArray, margins: FloatArray, count: int) -> IntArray:
    """Places in `among` of distinct cases: each template's worst, then each one's next, and so on."""
    templates = cases.origins.column(TEMPLATE).codes
    picks: dict[str, tuple[int, int]] = {}
    turns: Counter[int] = Counter()
    for place in np.argsort(margins, kind="stable")[: max(_CANDIDATES, count)].tolist() if count else ():
        case = among[place]
        if cases.ids[case] not in picks:
            picks[cases.ids[case]] = turns[templates[case]], place
            turns[templates[case]] += 1
    return np.array([place for _, place in sorted(picks.values(), key=lambda pick: pick[0])[:count]], np.intp)


def example(result: TestResult, case: int, most_inputs: int | None = None) -> Example:
    """A case with all its inputs; with `most_inputs`, only its original and its worst failing inputs."""
    rows: Sequence[int] = result.cases.rows(case)
    compares = _compares(result, case)
    if most_inputs is not None:
        kept, others = (list(rows[:1]), rows[1:]) if compares else ([], rows)
        verdicts = result.input_verdicts
        failing = [row for row in others if verdicts.status[row] == Status.FAILED] or list(others)
        rows = kept + sorted(failing, key=lambda row: verdicts.margin[row])[: max(most_inputs - len(kept), 1)]
    return Example(
        case=case,
        id=result.cases.ids[case],
        status=Status(result.verdicts.status[case]),
        reason=result.verdicts.reasons[case],
        inputs=[_input(result, row, compares) for row in rows],
    )


def draws_of(result: TestResult, row: int) -> list[Draw]:
    """Empty for a run without repeats."""
    if result.repeats is None:
        return []
    return [
        Draw(
            draw.labels[row],
            _confidence(draw, row),
            draw.errors.get(row),
            _details(draw, row),
            is_shown=bool(number == result.repeats.shown[row]),
        )
        for number, draw in enumerate(result.repeats.draws)
    ]


def expected_labels(result: TestResult, rows: Sequence[int]) -> list[Any]:
    """What these inputs' answers were held against: the expectation's own label comes before the case's."""
    cases, kind = result.cases, result.predictions.kind
    labels = cases.input_labels.take(np.asarray(rows)).tolist()
    part = next((part for part in result.spec.expectation.parts() if part.uses_labels), None)
    if part is None:
        return labels
    own = named[0] if len(named := part.named_classes()) == 1 else None
    for place, row in enumerate(rows):
        if own is None:
            may_differ = labels[place] is not None and cases.is_variant[row]
        else:
            may_differ = cases.is_variant[row] or not _compares(result, cases.case_of_input[row])
        if may_differ:
            labels[place] = kind.expected_of(cases, row, own)
    return labels


def confidences(predictions: Predictions) -> FloatArray:
    """`ExampleInput.confidence` for every row at once; NaN where there is none."""
    found = np.full(len(predictions), np.nan)
    if predictions.scores is not None and not predictions.has_class_scores:
        found[:] = predictions.scores
    elif predictions.scores is not None and predictions.kind.is_one_class:
        rows = np.flatnonzero(predictions.label_columns != MISSING)
        found[rows] = predictions.scores[rows, predictions.label_columns[rows]]
    found[list(predictions.errors)] = np.nan
    return found


def _compares(result: TestResult, case: int) -> bool:
    return result.spec.has_originals and len(result.cases.rows(case)) > 1


def _input(result: TestResult, row: int, compares: bool) -> ExampleInput:
    cases, predictions = result.cases, result.shown
    scores = None
    if predictions.scores is not None and predictions.has_class_scores and row not in predictions.errors:
        scores = dict(zip(predictions.classes or (), predictions.scores[row].tolist(), strict=True))
    return ExampleInput(
        row=row,
        value=cases.inputs[row],
        is_original=compares and not cases.is_variant[row],
        expected=expected_labels(result, [row])[0],
        prediction=predictions.labels[row],
        confidence=_confidence(predictions, row),
        scores=scores,
        status=Status(result.input_verdicts.status[row]),
        edits=cases.edits(row) if compares else (),
        reason=result.input_verdicts.reasons[row],
        details=_details(predictions, row),
    )


def _confidence(predictions: Predictions, row: int) -> float | None:
    if predictions.scores is None or row in predictions.errors:
        return None
    if not predictions.has_class_scores:
        return float(predictions.scores[row])
    if predictions.kind.is_one_class and (column := predictions.label_columns[row]) != MISSING:
        return float(predictions.scores[row, column])
    return None


def _details(predictions: Predictions, row: int) -> dict[str, Any]:
    """A kind may keep others for its own use."""
    return {name: value for name, value in predictions.details_of(row).items() if name in DETAILS}
