"""What a perturbation did to an input, as spans of the original's text."""

from __future__ import annotations

import difflib
import operator
import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, takewhile
from typing import Any, NamedTuple

# Where a text sits in an input: None for a plain string, a tuple's index or a dict's key.
Field = int | str | None

_TOKEN = re.compile(r"\w+|\W")
_MOST_COMPARISONS = 5000**2


class Edit(NamedTuple):
    """`original[start:end]` was replaced by `text`. The edits of one variant never overlap."""

    start: int
    end: int
    text: str
    kind: str = ""  # the perturbation's registered name
    field: Field = None


def text_fields(value: Any) -> dict[Field, str]:
    """The texts of an input: the string itself, or those among a tuple's or dict's items."""
    if isinstance(value, str):
        return {None: value}
    if isinstance(value, Mapping):
        return {key: item for key, item in value.items() if isinstance(item, str)}
    if isinstance(value, tuple):
        return {index: item for index, item in enumerate(value) if isinstance(item, str)}
    return {}


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    """`text` after the edits, which must all belong to its field."""
    pieces, position = [], 0
    for edit in _in_order(edits):
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + text[position:]


def edited_spans(edits: Sequence[Edit]) -> list[tuple[int, int]]:
    """Where each edit of one field lies in the variant, from left to right."""
    spans, shift = [], 0
    for edit in _in_order(edits):
        spans.append((edit.start + shift, edit.start + shift + len(edit.text)))
        shift += len(edit.text) - (edit.end - edit.start)
    return spans


def edits_between(original: Any, variant: Any, recorded: Sequence[Edit] = ()) -> list[Edit]:
    """The edits from one input to another: the recorded ones where they hold, or else a word diff."""
    before = text_fields(original)
    edits: list[Edit] = []
    for field, text in text_fields(variant).items():
        if field not in before or before[field] == text:
            continue
        claimed = _in_order([edit for edit in recorded if edit.field == field])
        holds = apply_edits(before[field], claimed) == text
        edits += claimed if holds else _word_diff(before[field], text, field)
    return edits


def changed_span(original: str, variant: str) -> tuple[int, int]:
    """The shortest span of `variant` outside which it equals `original`."""
    head, tail = _shared_ends(original, variant)
    return head, len(variant) - tail


def _word_diff(original: str, variant: str, field: Field) -> list[Edit]:
    old, new = _TOKEN.findall(original), _TOKEN.findall(variant)
    # Matching is quadratic, so the shared head and tail are set aside first.
    head, tail = _shared_ends(old, new)
    starts = list(accumulate(map(len, old), initial=0))[head:]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_COMPARISONS:
        return [Edit(starts[0], starts[len(old)], "".join(new), field=field)]
    matcher = difflib.SequenceMatcher(str.isspace, old, new, autojunk=False)
    return [
        Edit(starts[old_start], starts[old_end], "".join(new[new_start:new_end]), field=field)
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes()
        if tag != "equal"
    ]


def _shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items two sequences share at the start, and how many of the rest at the end."""
    head = sum(takewhile(bool, map(operator.eq, old, new)))
    return head, sum(takewhile(bool, map(operator.eq, reversed(old[head:]), reversed(new[head:]))))


def _in_order(edits: Sequence[Edit]) -> list[Edit]:
    return sorted(edits, key=lambda edit: (edit.start, edit.end))
