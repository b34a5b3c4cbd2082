"""Tables with a token and its entity tag on each row. Read as any other, each token would pass for a text."""

from __future__ import annotations

from collections.abc import Sequence

from behave.core.entities import POSITIONS, is_tag
from behave.core.errors import FileError, brief
from behave.files.tables.table import Table

_SAMPLE_ROWS = 2000


def refuse_token_rows(table: Table) -> None:
    rows = table.rows[not table.has_header : _SAMPLE_ROWS]  # the first may be a header of unknown names
    columns = list(zip(*(row.cells for row in rows), strict=True))
    if (tag := next(filter(None, map(_entity_tag, columns)), None)) and not any(map(_has_sentences, columns)):
        raise FileError(
            f"{table.path} has a token on each row, with tags such as {brief(tag)}, but behave reads a row "
            "as a whole text. Save it as CoNLL: a .conll file without a header, with a token, a tab and its "
            "tag on each line, and a blank line after each sentence."
        )


def _entity_tag(column: Sequence[str]) -> str | None:
    """One from a column of tags. Without types it takes B, I and O, since classes may be letters too."""
    tags = [cell for cell in column if is_tag(cell) or cell in tuple(POSITIONS)]
    if "O" not in tags or len(tags) < 0.9 * sum(map(bool, column)):
        return None
    return next((tag for tag in tags if len(tag) > 1), "B" if {"B", "I"} <= set(tags) else None)


def _has_sentences(column: Sequence[str]) -> bool:
    """One for most rows, and not one that is repeated for each of its tokens."""
    return 2 * len({cell for cell in column if " " in cell}) > len(column)
