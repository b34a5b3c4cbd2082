"""The rows of Markdown and CSV tables, as sentences."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from behave.kinds.written.terms import is_common, terms

Row = Sequence[str]

_RULE = re.compile(r"[\s|:+]*-[\s|:+-]*")
_CORNER_OF_A_COMPARISON = re.compile(r"(?:feature|spec|specification|attribute|benefit)s?|", re.IGNORECASE)
_NAMELESS = re.compile(r"name|title|item|id|", re.IGNORECASE)
_YES = re.compile(r"yes|true|included|[✓✔✅]\W*", re.IGNORECASE)
_NO = re.compile(r"no|false|none|not included|[✗✘❌]\W*", re.IGNORECASE)
_CURRENCIES = ("dollar", "euro", "pound", "yen")
_PRICE = re.compile(r"price|cost|fee|fare|rate|rent|^(?:per )?(?:month|year|night)(?:ly)?$", re.IGNORECASE)
_MOST_CELLS = 6  # in one sentence
_LONGEST_HEADER = 4  # words


def with_tables_in_words(lines: Sequence[str], *, with_extremes: bool) -> Iterator[str]:
    """With extremes, a column's highest and lowest number are said to be that."""
    for separator, run in groupby(lines, _separator):
        own = list(run)
        rows = [_cells(line, separator) for line in own if not _RULE.fullmatch(line)] if separator else []
        if _is_table(rows, is_ruled=len(rows) < len(own)):
            yield from _sentences(rows, with_extremes)
        else:
            yield from own


def _separator(line: str) -> str | None:
    found = re.search(r"\|", line) or re.search(r"\t", line.strip()) or re.search(r"[,;](?! )", line)
    return found[0] if found else None


def _cells(line: str, separator: str) -> Row:
    if separator == "|":
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    else:
        cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=separator))
    return [cell.strip() for cell in cells]


def _is_table(rows: Sequence[Row], is_ruled: bool) -> bool:
    if len(rows) < 2 or len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
        return False
    header = rows[0]
    if is_ruled:  # Markdown demands a header even of a list of properties: "Weight | 2 kg"
        return len(header) > 2 or not any(term.unit for term in terms(header[1])[:1])
    names = [cell for cell in header if cell.istitle() and not is_common(cell.split()[0])]
    if len(names) >= len(header) / 2 and not _CORNER_OF_A_COMPARISON.fullmatch(header[0]):
        return False
    return all(len(cell.split()) <= _LONGEST_HEADER and not cell[:1].isdigit() for cell in header)


def _sentences(table: Sequence[Row], with_extremes: bool) -> Iterator[str]:
    if _CORNER_OF_A_COMPARISON.fullmatch(table[0][0]):  # each column is a thing, and each row a property
        table = list(zip(["", *table[0][1:]], *table[1:], strict=True))
    (kind, *headers), *rows = table
    columns = list(zip(*rows, strict=True))[1:]
    remarks = [_extremes(*own) if with_extremes else {} for own in zip(headers, columns, strict=True)]
    for name, *cells in rows:
        subject = name if _NAMELESS.fullmatch(kind) else f"the {_lowered(kind)} {name}"
        told = [
            cell_in_words(header, cell) + remark.get(cell, "")
            for header, cell, remark in zip(headers, cells, remarks, strict=True)
            if cell.strip("-—")
        ]
        for start in range(0, len(told) or 1, _MOST_CELLS):
            yield f"For {subject}, {', '.join(told[start : start + _MOST_CELLS])}."


def cell_in_words(header: str, cell: str) -> str:
    if _YES.fullmatch(cell):
        return f"it has {_lowered(header)}"
    if _NO.fullmatch(cell):
        return f"it has no {_lowered(header)}"
    return f"the {_lowered(header)} is {cell}"


def _lowered(header: str) -> str:
    words = header.replace("_", " ").split()
    return " ".join(word.lower() if word.istitle() and is_common(word) else word for word in words)


def _extremes(header: str, column: Row) -> dict[str, str]:
    numbers = {cell: [term for term in terms(cell) if term.sort == "number"] for cell in column}
    if any(len(own) != 1 or not re.fullmatch(r"-?\d+(\.\d+)?", own[0].key) for own in numbers.values()):
        return {}
    if len(numbers) < 2 or len({own[0].unit for own in numbers.values()}) > 1:
        return {}
    lowest, *_, highest = sorted(numbers, key=lambda cell: float(numbers[cell][0].key))
    if numbers[lowest][0].unit in _CURRENCIES and _PRICE.search(header):
        return {
            lowest: " (so it is the cheapest)",
            highest: " (so it is the most expensive)",
        }
    return {lowest: " which is the lowest", highest: " which is the highest"}
