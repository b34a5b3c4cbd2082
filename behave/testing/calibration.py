"""A judge, measured on rows that people have labelled."""

from __future__ import annotations

from typing import Any

from behave.analysis.calibration import Calibration, Labelled
from behave.core.errors import FileError, ModelError, UsageError, brief, suggestion
from behave.core.predictions import members
from behave.files.atomic import PathLike
from behave.files.case_table.notation import ANSWERS, from_cell, from_json
from behave.files.tables import Row, Table, UserFile
from behave.kinds.written.parts import all_of
from behave.predict.judges.panel import Panel
from behave.predict.judges.roles import ROLES

_YES_OR_NO = {"true": True, "yes": True, "1": True, "1.0": True}
_YES_OR_NO |= {"false": False, "no": False, "0": False, "0.0": False}
_OPTIONAL = "question"


def calibrate(role: str, path: PathLike, panel: Panel, encoding: str | None = None) -> Calibration:
    if role not in ROLES:
        raise UsageError(f"No expectation named {role!r} has a judge. {suggestion(role, ROLES)}")
    if not ROLES[role].has_default and not panel.has_chosen(role):
        raise UsageError(f"`{role}` has no default judge. Give one with --judge MODEL.")
    rows = read_labelled(role, path, encoding)
    judge = panel.judge(role, None)
    opinions = judge.ask([row.question for row in rows])
    if all(isinstance(own, str) for own in opinions):
        raise ModelError(f"{judge.name} judged none of the rows: {opinions[0]}")
    return Calibration(role, judge.name, judge.fingerprint, rows, opinions)


def read_labelled(role: str, path: PathLike, encoding: str | None = None) -> list[Labelled]:
    keys, verdict_key = ROLES[role].keys, ROLES[role].verdict_key
    table = UserFile(path, encoding).table([*keys, verdict_key])
    verdicts = table.position(verdict_key)
    positions = {key: table.find(key) if key == _OPTIONAL else table.position(key) for key in keys}
    if not table.rows:
        raise FileError(f"{path} has no rows.")
    return [
        Labelled(
            row.line,
            {key: _cell(table, row, key, position) for key, position in positions.items()},
            table.parse(row, verdicts, _yes_or_no),
        )
        for row in table.rows
    ]


def _cell(table: Table, row: Row, key: str, position: int | None) -> Any:
    if position is None:
        return ""
    if key == "references":
        return table.parse(row, position, _texts)
    if key == "context" and isinstance(row.raw[position], list):
        return all_of(row.raw[position])
    if key != _OPTIONAL and row.raw[position] is None:
        raise table.error(row, f"it has no {key!r}.")
    return table.text(row, position)


def _texts(cell: str) -> list[str]:
    """As a table of cases writes the accepted answers."""
    is_list = cell.startswith("[") and cell.endswith("]")
    if not (answers := from_cell(from_json(cell) if is_list else cell, ANSWERS)):
        raise ValueError(f"{brief(cell)} is not a text or a list of texts.")
    return list(members(answers))


def _yes_or_no(cell: str) -> bool:
    if cell.lower() not in _YES_OR_NO:
        raise ValueError(f"{brief(cell)} is not true, false, yes, no, 1 or 0.")
    return _YES_OR_NO[cell.lower()]
