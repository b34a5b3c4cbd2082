"""A table of predictions, such as an export with a column added."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from behave.core.answer import PROMPT_TOKENS, SECONDS, SOURCES, TOKENS, Answer, early_end
from behave.core.errors import FileError, brief, listing
from behave.core.specs import SuiteSpec
from behave.core.tasks import Task
from behave.files.case_table.notation import SET, SPANS, from_cell, from_json
from behave.files.tables import Row, Table
from behave.files.tables.columns import COMMON_NAMES, TEXT_NAMES, Roles, flat, pair_names
from behave.files.tables.table import column_key, read_number, tidy

_LABEL, _SCORES = COMMON_NAMES["predictions"]["prediction"], COMMON_NAMES["predictions"]["scores"]
# These may be the expected label, with which every case would pass. Only a pipeline puts a score beside them.
_LABEL_BESIDE_SCORE = [["label", "answer"]]
_MARKS_OF_CASES = ("test", "capability", "type", "suite", "functionality")
_CLASS_SCORE = re.compile(r"(?:scores?|probability|probs?|p)[ _.:(\[]+(?P<name>.+?)[)\]]?", re.IGNORECASE)
_KEYS = {role: [[role]] for role in ("input_id", "id", "part")}
_DRAW = [["draw"], ["repeat"]]
# The columns of what is kept beside a written answer.
_DETAILS = {
    SECONDS: ["seconds", "latency_seconds"],
    TOKENS: ["tokens", "completion_tokens", "output_tokens"],
    PROMPT_TOKENS: ["prompt_tokens", "input_tokens"],
    SOURCES: ["sources"],
    "finish_reason": ["finish_reason", "stop_reason"],
}

KNOWN_COLUMNS = [*flat(_LABEL, _LABEL_BESIDE_SCORE, _SCORES, TEXT_NAMES, *_KEYS.values()), *pair_names()]


class PredictionTable:
    def __init__(self, table: Table, suite: SuiteSpec, columns: Mapping[str, str], repeats: int = 1) -> None:
        self.table, self._kind, self._fields = table, suite.kind, suite.fields or ("text",)
        roles = ["prediction", "scores", "text", "draw", *_KEYS, *_DETAILS, *(suite.fields or ())]
        self.roles = Roles(table, columns, roles)
        self._class_columns = self._columns_of_classes(suite)
        self.draw_column = self.roles.find("draw", _DRAW) if repeats > 1 else None
        self._scores = None if self._class_columns else self.roles.find("scores", _SCORES)
        predicted = [name for name in table.header if column_key(name).startswith("predicted")]
        self._label = self.roles.find("prediction", [*_LABEL, predicted])
        named = _DETAILS if self._kind.is_written else {}
        inputs = [value for test in suite.tests for value in test.cases.inputs[:1]]
        exported = {key for value in inputs if isinstance(value, Mapping) for key in value}
        found = {
            detail: self.roles.find(detail, [[name for name in names if name not in exported]])
            for detail, names in named.items()
        }
        self._details = {detail: at for detail, at in found.items() if at is not None}
        self.keys = {role: self.roles.find(role, tiers) for role, tiers in _KEYS.items()}
        first_scores = self._score_cells(table.rows[:1])
        if (
            self._label is None
            and not self._class_columns
            and not any(isinstance(s, list | dict) for s in first_scores)
        ):
            self._label = self._pipelines_label()

    def answers(
        self, rows: Sequence[Row]
    ) -> tuple[list[Any] | None, list[Any] | None, tuple[Any, ...] | None]:
        """Labels, scores, and the classes that the table names."""
        labels = None if self._label is None else [self._answer(row, self._label) for row in rows]
        if self._class_columns:
            matrix = [
                [self._number(row, at, row.raw[at]) for at in self._class_columns.values()] for row in rows
            ]
            if labels is None and self._kind.is_one_class:
                self._refuse_a_missing_class(rows, matrix)
            return labels, matrix, tuple(self._class_columns)
        scores = self._score_cells(rows)
        named = next((score for score in scores if isinstance(score, dict)), None)
        if named is None:
            return labels, scores or None, None
        for row, score in zip(rows, scores, strict=True):
            if score is not None and (not isinstance(score, dict) or score.keys() != named.keys()):
                raise self.table.error(row, f"give a score for each of {listing(named)}, as other rows do.")
        return labels, [score and [score[name] for name in named] for score in scores], tuple(named)

    def _pipelines_label(self) -> int:
        table = self.table
        is_alone = len(table.header) - len(self.roles.taken) <= 1 + len(self._fields)
        is_export = any(table.find(name) is not None for name in _MARKS_OF_CASES)
        could_be = self._scores is not None and is_alone and not is_export
        found = self.roles.find("prediction", _LABEL_BESIDE_SCORE) if could_be else None
        if found is None:
            raise FileError(
                f"{table.path} has no predictions among its columns {listing(table.header)}. Call their "
                "column 'prediction', or name it with --prediction-columns prediction=NAME. Scores go in a "
                "column for each class, such as 'score_positive'."
            )
        return found

    def _refuse_a_missing_class(self, rows: Sequence[Row], matrix: Sequence[Sequence[float]]) -> None:
        """The best of the other classes would pass for the model's answer."""
        if all(min(scores) >= 0 and sum(scores) < 1.02 for scores in matrix if not math.isnan(sum(scores))):
            for row, scores in zip(rows, matrix, strict=True):
                if 1 - sum(scores) > max(scores):
                    raise self.table.error(
                        row,
                        f"the scores of {listing(self._class_columns)} add up to {sum(scores):.2f}, so a "
                        "class is missing. Give every class a column 'score_CLASS', or add a column "
                        "'prediction'.",
                    )

    def _columns_of_classes(self, suite: SuiteSpec) -> dict[str, int]:
        header = list(enumerate(self.table.header))
        found = {match["name"]: at for at, name in header if (match := _CLASS_SCORE.fullmatch(name))}
        classes = suite.classes or Task.of(suite.task).classes or ()
        keys = {column_key(str(name)) for name in classes}
        found = found or {name: at for at, name in header if column_key(name) in keys}
        found = {name: at for name, at in found.items() if at not in self.roles.taken}
        if self.roles.is_given("scores") or len(found) < 2:
            return {}
        self.roles.taken.update(found.values())
        return found

    def _answer(self, row: Row, position: int) -> Any:
        raw, cell = row.raw[position], row.cells[position]
        if self._kind.is_written:
            is_record = isinstance(raw, list | dict) or not self._kind.is_text
            return self._with_details(row, raw if is_record or raw is None else cell)
        if self._kind.is_text:
            return None if raw is None else cell
        if self._kind.ranks_documents and cell:  # `label` would make a set of it
            return self.table.parse(row, position, from_json) if isinstance(raw, str) else raw
        is_written_out = isinstance(raw, str) and cell.startswith("[")
        if self._kind.notation == SPANS or is_written_out:
            value: Any = self.table.parse(row, position, from_json) if cell else None
            is_spans = isinstance(value, list) and all(isinstance(span, list) for span in value)
            return [span[:3] for span in value] if is_spans else value  # an export adds the words
        if self._kind.notation == SET and isinstance(raw, str):
            return from_cell(raw, SET) or frozenset()
        return self.table.label(row, position)

    def _with_details(self, row: Row, answer: Any) -> Answer:
        filled = {detail: at for detail, at in self._details.items() if row.cells[at]}
        reason, sources = filled.pop("finish_reason", None), filled.pop(SOURCES, None)
        details: dict[str, Any] = {name: self.table.parse(row, at, _amount) for name, at in filled.items()}
        if sources is not None:
            details[SOURCES] = self.table.parse(row, sources, _sources)
        return Answer(answer, cut_off=reason is not None and bool(early_end(row.cells[reason])), **details)

    def _score_cells(self, rows: Sequence[Row]) -> list[Any]:
        return [] if self._scores is None else [self._score(row, self._scores) for row in rows]

    def _score(self, row: Row, position: int) -> Any:
        cell = row.cells[position]
        if cell.startswith("{"):
            return {
                name: self._number(row, position, score)
                for name, score in self.table.parse(row, position, from_json).items()
            }
        words: Sequence[str] = cell.split()
        if cell.startswith("["):
            words = cell.strip("[]").replace(",", " ").split()
        numbers = [self._number(row, position, word) for word in words]
        return numbers if len(numbers) > 1 else next(iter(numbers), None)

    def _number(self, row: Row, position: int, value: Any) -> float:
        """A blank is NaN, which makes that row an error."""
        try:
            return math.nan if tidy(value) in ("", "null") else read_number(tidy(value))
        except ValueError:
            column = self.table.header[position]
            raise self.table.error(row, f"{brief(value)} in the column {column!r} is not a number.") from None


def _amount(cell: str) -> float:
    """A comma is refused: 1,200 could be a count of tokens, or a number of seconds."""
    if not re.fullmatch(r"\d+(\.\d*)?(e-?\d+)?", cell, re.IGNORECASE):
        raise ValueError(f"{brief(cell)} is not a number from 0 up, such as 1200 or 0.25.")
    return int(cell) if cell.isdecimal() else float(cell)


def _sources(cell: str) -> list[Any]:
    return list(from_json(cell)) if cell.startswith("[") else [own.strip() for own in cell.split(" | ")]
