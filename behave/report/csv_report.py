"""Every failing case as a row of CSV."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress
from typing import Any

import numpy as np

from behave.analysis.answering import answer_columns
from behave.analysis.examples import confidences, expected_labels
from behave.analysis.thresholds import acceptance_reasons
from behave.core.arrays import IntArray
from behave.core.exposure import EXPOSURE_NAMES, Exposure
from behave.core.origins import GROUP, TEMPLATE
from behave.core.results import TestResult
from behave.core.verdicts import Status
from behave.files.tables.writing import table_text
from behave.report.model.changes import TestChangeReport
from behave.report.model.comparison import ComparisonReport
from behave.report.model.examples import label_text
from behave.report.model.summary import SummaryReport
from behave.report.wording import as_json, visible

_CASE = ("test", "capability", "type", "id", "input", "original", "expected", "template", "group")
_ANSWER = ("status", "prediction", "confidence", "original_prediction", "original_confidence", "reason")
_TRAINING = ("seen_in_training", "training")
_OF_TEST = ("test_usual_low", "test_usual_high", "test_new_rate", "test_verdict")

_Row = list[Any]


class _Cells:
    """The cells for any case of one result. `row` is that of the input to show."""

    def __init__(self, result: TestResult) -> None:
        self.result, self.cases = result, result.cases
        self.failing = np.flatnonzero(result.verdicts.status >= Status.FAILED)
        self.known = acceptance_reasons(result)
        self._scores = confidences(result.shown)
        self.further = answer_columns(result)
        self._origins = [self.cases.origins.column(name) for name in (TEMPLATE, GROUP)]
        # For each case, the row of its worst input. Among equals a variant comes before the original.
        verdicts = result.input_verdicts
        is_original = ~self.cases.is_variant & result.spec.has_originals
        order = np.lexsort((is_original, verdicts.margin, -verdicts.status, self.cases.case_of_input))
        self.worst = order[self.cases.offsets[:-1]]

    def case(self, case: int, row: int) -> _Row:
        spec, cases, original = self.result.spec, self.cases, self._original(case, row)
        inputs = [cases.inputs[row], None if original is None else cases.inputs[original]]
        expected = self._label(expected_labels(self.result, [row])[0], row)
        origins = [column[case] for column in self._origins]
        return [spec.name, spec.capability, spec.type, cases.ids[case], *inputs, expected, *origins]

    def answer(self, case: int, row: int, further: Sequence[str]) -> _Row:
        """The cells under `_ANSWER`, and under the `further` columns."""
        original, status = self._original(case, row), Status(self.result.verdicts.status[case])
        predictions = [*self._prediction(row), *self._prediction(original)]
        own = self.result.input_verdicts
        is_own = status is Status.FAILED and own.status[row] == Status.FAILED
        reason = (own.reasons[row] if is_own else None) or self.result.verdicts.reasons[case]
        cells = [self._further(name, row, original) for name in further]
        return [status.name.lower(), *predictions, reason, *cells]

    def alone(
        self, cases: IntArray, further: Sequence[str], old_answer: Sequence[None] = ()
    ) -> Iterator[_Row]:
        for case, row in zip(cases.tolist(), self.worst[cases].tolist(), strict=True):
            yield [*self.case(case, row), *old_answer, *self.answer(case, row, further), *self.marks(case)]

    def marks(self, case: int) -> _Row:
        """The cells under `known_failure` and `_TRAINING`."""
        if self.result.exposure is None:
            return [self.known[case], None, None]
        exposure = self.result.exposure[case]
        return [self.known[case], str(exposure >= Exposure.NEARLY).lower(), EXPOSURE_NAMES[exposure]]

    def _further(self, name: str, row: int, original: int | None) -> Any:
        column = self.further.get(name.removeprefix("original_"))
        place = original if name.startswith("original_") else row
        return None if column is None or place is None else column[place]

    def _original(self, case: int, row: int) -> int | None:
        first = int(self.cases.offsets[case])
        return first if first != row and self.result.spec.has_originals else None

    def _prediction(self, row: int | None) -> _Row:
        if row is None:
            return [None, None]
        return [self._label(self.result.shown.labels[row], row), round(float(self._scores[row]), 6)]

    def _label(self, label: Any, row: int) -> str | None:
        return None if label is None else label_text(self.result, label, row)


def render_summary(report: SummaryReport) -> str:
    run, view = report.run, report.view
    held_out = [run.held_out] if run.held_out and view.capabilities is None and view.types is None else []
    tests = list(map(_Cells, [*(test.result for test in report.tests), *held_out]))
    further = _further_columns(tests)
    rows = (row for cells in tests for row in cells.alone(cells.failing, further))
    return _csv([*_CASE, *_ANSWER, *further, "known_failure", *_TRAINING], rows, _unknown(tests))


def render_comparison(report: ComparisonReport) -> str:
    """The cases that fail in either run. With several baselines, each row also has its test's usual range."""
    rows: list[_Row] = []
    sides = {ruling: (_Cells(ruling.change.old), _Cells(ruling.change.new)) for ruling in report.every_test}
    added = list(map(_Cells, report.comparison.added))
    further = _further_columns([*(cells for both in sides.values() for cells in both), *added])
    for ruling, (old, new) in sides.items():
        test = ruling.change
        figures = [*(test.usual_range or (None, None)), test.new_rate, test.verdict]
        rows += [row + figures for row in _changes(ruling, old, new, further)]
    for cells in added:
        rows += [row + [None] * len(_OF_TEST) for row in _unpaired(cells, cells.failing, further)]
    answers = [f"{side}_{name}" for side in ("old", "new") for name in (*_ANSWER, *further)]
    left_out = _unknown([*(new for _, new in sides.values()), *added])
    if len(report.comparison.baselines) == 1:
        left_out += _OF_TEST
    return _csv(["change", *_CASE, *answers, "known_failure", *_TRAINING, *_OF_TEST], rows, left_out)


def _unknown(tests: Sequence[_Cells]) -> tuple[str, ...]:
    """The columns about training data, for a run that was not told of any."""
    return () if any(cells.result.exposure is not None for cells in tests) else _TRAINING


def _further_columns(tests: Sequence[_Cells]) -> list[str]:
    """Those that some test has. Of an original they are given where its variant's say too little."""
    names = list(dict.fromkeys(name for cells in tests for name in cells.further))
    return names + [f"original_{name}" for name in ("draws", "self_disagreement") if name in names]


def _changes(ruling: TestChangeReport, old: _Cells, new: _Cells, further: Sequence[str]) -> Iterator[_Row]:
    test = ruling.change
    for change, pairs in (
        ("newly failing", test.newly_failing),
        ("accepted", test.accepted),
        ("fixed", test.fixed),
        ("still failing", ruling.unflipped(passing=False)),
    ):
        for before, after in zip(pairs.old.tolist(), pairs.new.tolist(), strict=True):
            failing, case = (old, before) if change == "fixed" else (new, after)
            within = failing.worst[case] - failing.cases.offsets[case]
            old_row, new_row = old.cases.offsets[before] + within, new.cases.offsets[after] + within
            answers = [*old.answer(before, old_row, further), *new.answer(after, new_row, further)]
            yield [change, *new.case(after, new_row), *answers, *new.marks(after)]
    yield from _unpaired(new, np.setdiff1d(new.failing, test.pairs.new), further)


def _unpaired(cells: _Cells, cases: IntArray, further: Sequence[str]) -> Iterator[_Row]:
    old_answer = [None] * (len(_ANSWER) + len(further))
    return (["not compared", *row] for row in cells.alone(cases, further, old_answer))


def _csv(header: Sequence[str], rows: Iterable[_Row], left_out: Collection[str]) -> str:
    kept = [name not in left_out for name in header]
    return table_text(list(compress(header, kept)), (list(map(_cell, compress(row, kept))) for row in rows))


def _cell(value: Any) -> Any:
    if value is None or isinstance(value, int | float):
        return value
    return visible(value if isinstance(value, str) else as_json(value))
