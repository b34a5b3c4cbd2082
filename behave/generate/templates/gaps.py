"""A sentence with gaps, as a masked language model is asked about it."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from behave.generate.templates.styles import Style

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
UNSPACED_WORD = regex.compile(_UNSPACED + "+")


class Gap(NamedTuple):
    word: int  # which word of a suggestion goes here
    style: Style = Style()


@dataclass(frozen=True)
class Gapped:
    """The gaps stand between the literals, of which there is one more."""

    literals: tuple[str, ...]
    gaps: tuple[Gap, ...]

    @classmethod
    def around(cls, word: str, text: str, *, english: bool) -> Gapped:
        """`text` with a gap at each whole `word`. An English "a" or "an" before it is chosen anew."""
        edge = rf"[\w--{_UNSPACED}]"
        spellings = "|".join(regex.escape(unicodedata.normalize(form, word)) for form in ("NFC", "NFD"))
        whole = rf"(?<!{edge})(?:{spellings})(?!{edge}|['’]t\b)"
        # A capital A is an article only at the start of a sentence: "vitamin A tablets".
        article = r"(?<![\w'’/-])an?|(?<=(?:^|[.!?:]\s)\W*)An?" if english else "(?!)"
        pieces = regex.split(rf"(?V1)(?:({article}) )?{whole}", text)
        styles = [Style(article=bool(found), capital=found in ("A", "An")) for found in pieces[1::2]]
        return cls(tuple(pieces[::2]), tuple(Gap(0, style) for style in styles))

    def filled(self, words: Sequence[str]) -> str:
        return self.join([gap.style.apply(words[gap.word]) for gap in self.gaps])

    def join(self, contents: Sequence[str]) -> str:
        """The text up to the gap that follows these contents; all of it, given one for each gap."""
        return self.literals[0] + "".join(map(str.__add__, contents, self.literals[1:]))


class Suggestion(NamedTuple):
    words: list[str]
    sentence: str  # one of the sentences, with the words in its gaps
    score: float  # log-probability for each word

    @property
    def fill_in(self) -> str | tuple[str, ...]:
        return self.words[0] if len(self.words) == 1 else tuple(self.words)


# Given sentences and a count, the best words for all of them, best first.
Suggester = Callable[[Sequence[Gapped], int], list[Suggestion]]
