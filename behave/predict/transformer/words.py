"""Which tokens make up which word."""

from __future__ import annotations

import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from behave.core.entities import Span


class Word(NamedTuple):
    start: int
    end: int
    tokens: range


def split_words(text: str, offsets: Sequence[Span], word_ids: Sequence[int | None]) -> list[Word]:
    """The tokenizer's words. Some only split at spaces, so punctuation and ideographs are split off too."""
    words: list[Word] = []
    for token, (start, (_, end)) in enumerate(zip(_starts(text, offsets), offsets, strict=True)):
        if words and (start <= words[-1].start or start < words[-1].end):
            continues = True  # another byte of one character, or the letter after a lone word marker
        else:
            touches = bool(words) and start == words[-1].end < len(text)
            continues = touches and word_ids[token] == word_ids[token - 1] and _joins(text, start)
        if continues:
            last = words[-1]
            words[-1] = Word(last.start, max(last.end, end), range(last.tokens.start, token + 1))
        else:
            words.append(Word(start, max(start, end), range(token, token + 1)))
    return [word for word in words if word.start < word.end]


def align_words(text: str, offsets: Sequence[Span], spans: Sequence[Span]) -> list[Word]:
    """Words that the caller chose. One that the tokenizer drops has no tokens."""
    starts = _starts(text, offsets)
    return [
        Word(start, end, range(bisect_left(starts, start), bisect_left(starts, end))) for start, end in spans
    ]


def _starts(text: str, offsets: Sequence[Span]) -> list[int]:
    """A token may take in the space before its word, or be nothing but that space."""
    starts = []
    for start, _ in offsets:
        position = start
        while position < len(text) and text[position].isspace():
            position += 1
        starts.append(position)
    return starts


def _joins(text: str, position: int) -> bool:
    return all(
        unicodedata.category(character)[0] in "LMN" and unicodedata.east_asian_width(character) != "W"
        for character in text[position - 1 : position + 1]
    )
