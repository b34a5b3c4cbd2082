"""The apostrophe that stops a spreadsheet from running a cell of a CSV file as a formula."""

from __future__ import annotations

import re

# Apostrophes that the text already has are looked past, so that guarding can always be undone.
_RISKY = re.compile(r"'*(?!-\d+(\.\d+)?(e[-+]?\d+)?\Z)([\t\r\n]|\s*[-=+@－＝＋＠])")


def guard(cell: str) -> str:
    return "'" + cell if _RISKY.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _RISKY.match(cell) else cell
