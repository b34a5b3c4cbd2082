"""Splitting CSV and TSV text into records: which separator, and whether quote marks quote.

The csv module cannot tell which cells were quoted, and swallows the rows below a stray quote mark.
"""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from itertools import islice

from behave.core.errors import BehaveWarning, FileError, brief
from behave.files.tables.formulas import unguard
from behave.files.tables.header import Record, find_header
from behave.files.text_file import LINE_BREAK, line_at

SEPARATORS = ",\t;|"

_STATED = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_LINE = re.compile(r"([^\r\n]*)(?:\r*\n|\r|\Z)")
_NO_SEPARATOR = "\0"  # a text file never holds one
_SAMPLE_ROWS = 200


@dataclass
class _Quotes:
    """The cells that hold a quote mark, each with its line."""

    quoted: list[tuple[int, str]] = field(default_factory=list)
    bare: list[tuple[int, str]] = field(default_factory=list)


def read_records(text: str, path: str, usual: str, known: Set[str]) -> list[Record]:
    """`usual` is the separator that the file's name suggests."""
    stated = _STATED.match(text)
    if stated:
        text = text[stated.end() :]
    separator = stated[1] if stated else find_separator(text, usual, known)
    quotes = _Quotes()
    records = list(_split(text, separator, quotes))
    if separator == "\t" or (separator == _NO_SEPARATOR and usual == "\t"):
        return _choose_quoting(text, path, separator, records, quotes)
    _refuse_broken_quotes(path, quotes)
    return records


def find_separator(text: str, usual: str, known: Set[str]) -> str:
    """The separator that gives the best header and the most even rows; none, for a single column."""
    best, best_score = _NO_SEPARATOR, (0, 0.0)
    for separator in dict.fromkeys(_NO_SEPARATOR + usual + SEPARATORS):
        records = sample_records(text, separator)
        if not records:
            continue
        header = find_header(records, known)
        sizes = [len(record.cells) for record in records[header.position :]]
        # Rows that merely lack the separator must not pass for titles, unless a blank row sets them apart.
        counted = len(sizes) if records[header.position].after_blank else len(records)
        is_split = sizes[0] > 1 and (header.known_names or sum(size > 1 for size in sizes) * 2 > counted)
        score = (header.known_names, sizes.count(sizes[0]) / len(records) if is_split else 0.0)
        if (is_split or separator == _NO_SEPARATOR) and score > best_score:
            best, best_score = separator, score
    return best


def sample_records(text: str, separator: str) -> list[Record]:
    return list(islice(_split(text, separator, _Quotes()), _SAMPLE_ROWS))


def _split(text: str, separator: str, quotes: _Quotes | None) -> Iterator[Record]:
    """With `quotes`, quote marks quote where they can, and are noted there; without, they are text."""
    mark = re.escape(separator)
    cell_pattern = re.compile(
        rf'(?: *"([^"]*(?:""[^"]*)*)" *|([^{mark}\r\n]*))(?:({mark})|\r*\n|\r|\Z)',
    )
    position, line, after_blank = 0, 1, False
    while position < len(text):
        start, match = line, _LINE.match(text, position)
        assert match is not None
        if quotes is None or '"' not in match[1]:
            cells, position = match[1].split(separator), match.end()
        else:
            cells, position, line = _quoted_row(text, position, line, cell_pattern, quotes)
        line += 1
        is_blank = not "".join(cells).strip()
        if not is_blank:
            yield Record(start, [unguard(cell) for cell in cells], after_blank)
        after_blank = is_blank


def _quoted_row(
    text: str, position: int, line: int, cell_pattern: re.Pattern[str], quotes: _Quotes
) -> tuple[list[str], int, int]:
    cells = []
    while True:
        match = cell_pattern.match(text, position)
        assert match is not None
        quoted, bare, separator = match.groups()
        position = match.end()
        if quoted is None:
            cells.append(bare)
            if '"' in bare:
                quotes.bare.append((line, bare))
        else:
            cells.append(quoted.replace('""', '"'))
            quotes.quoted.append((line, cells[-1]))
            if "\n" in quoted or "\r" in quoted:
                line += line_at(quoted) - 1
        if not separator:
            return cells, position, line


def _refuse_broken_quotes(path: str, quotes: _Quotes) -> None:
    for line, cell in quotes.bare:
        text = cell.strip()
        if text.startswith('"') and (text.count('"') % 2 or text.endswith('"')):
            raise FileError(
                f"{path}, line {line}: cannot tell where the quoted cell {brief(text)} ends. "
                'Close its quote, and write each quote mark inside it twice ("").'
            )


def _choose_quoting(
    text: str, path: str, separator: str, records: list[Record], quotes: _Quotes
) -> list[Record]:
    """Spreadsheets quote the cells of a TSV file, while data sets such as GLUE leave quote marks as text."""
    if not quotes.quoted or not records:
        return records
    literal = list(_split(text, separator, None))
    line, cell = quotes.quoted[0]
    spans_lines = len(literal) != len(records) and _unevenness(literal) > _unevenness(records)
    doubled = sum('"' in cell for _, cell in quotes.quoted)
    if spans_lines or (quotes.bare and doubled >= len(quotes.bare)):  # bare ones were added by hand
        _refuse_broken_quotes(path, quotes)
        return records
    if quotes.bare:  # a program that quotes would have quoted these too
        return literal
    if line == records[0].line or _unevenness(literal) > _unevenness(records):
        return records
    for start, content in quotes.quoted:
        if "\t" in content and LINE_BREAK.search(content):
            raise FileError(
                f"{path}, line {start}: the quote mark may open a cell of several lines, or be part of the "
                "text. Save the table as CSV, xlsx or JSON Lines."
            )
    is_habit = len(quotes.quoted) >= len(records) - 1 > 1
    if not is_habit and not any(re.search('[",\n]', cell) for _, cell in quotes.quoted):
        warnings.warn(
            f"{path}, line {line}: the quote marks around {brief(cell)} may be part of the text; they were "
            "dropped. To keep them, save the table as CSV, xlsx or JSON Lines.",
            BehaveWarning,
            stacklevel=2,
        )
    return records


def _unevenness(records: list[Record]) -> int:
    """How many rows differ in length from the commonest."""
    sizes = [len(record.cells) for record in records]
    return len(sizes) - max(map(sizes.count, set(sizes)), default=0)
