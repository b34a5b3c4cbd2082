"""A table as it was read, whatever its format."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from behave.core.errors import FileError, suggestion
from behave.files.text_file import LINE_BREAK

_NOT_IN_NAMES = re.compile(r"[\W_]+")


class Row(NamedTuple):
    line: int  # where the row starts, counted from 1
    cells: tuple[str, ...]  # text without stray spaces, with "\n" for every line break
    raw: tuple[Any, ...]  # exactly as written; from JSON, values of any type

    @classmethod
    def of(cls, line: int, values: Sequence[Any]) -> Row:
        raw, cells = tuple(values), tuple(map(tidy, values))
        return cls(line, cells, cells if cells == raw else raw)


@dataclass(frozen=True, eq=False)
class Table:
    """Every row has a cell for each name in `header`."""

    path: str
    header: tuple[str, ...]
    rows: Sequence[Row]
    has_header: bool = True  # if not, the columns are named "1", "2" and so on

    def find(self, name: str) -> int | None:
        """The position of a column, whatever its case, spaces and punctuation."""
        matches = self._positions.get(column_key(name), [])
        if len(matches) > 1:
            numbers = " and ".join(str(position + 1) for position in matches)
            raise FileError(f"{self.path}: columns {numbers} are both called {name!r}. Rename one.")
        return matches[0] if matches else None

    def position(self, name: str) -> int:
        """The position of the column with this name, or else with this number (from 1)."""
        found = self.find(name)
        if found is not None:
            return found
        if name.isdecimal() and 1 <= int(name) <= len(self.header):
            return int(name) - 1
        raise FileError(f"{self.path} has no column {name!r}. {suggestion(name, filter(None, self.header))}")

    def column(self, name: str) -> list[str]:
        position = self.position(name)
        return [row.cells[position] for row in self.rows]

    def error(self, row: Row, problem: str) -> FileError:
        return FileError(f"{self.path}, line {row.line}: {problem}")

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for position, name in enumerate(self.header):
            if name:
                positions.setdefault(column_key(name), []).append(position)
        return positions


def column_key(name: str) -> str:
    """Equal for spellings of one column name, such as `Test Case` and `test_case`."""
    return _NOT_IN_NAMES.sub("", unicodedata.normalize("NFKC", name).casefold()) or name.strip()


def tidy(value: Any) -> str:
    if isinstance(value, str):
        text = value.strip()
        return LINE_BREAK.sub("\n", text) if "\r" in text else text
    return "" if value is None else json.dumps(value, ensure_ascii=False)
