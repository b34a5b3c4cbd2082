"""The options that change how a fill-in is written."""

from __future__ import annotations

from dataclasses import dataclass

import regex

from behave.generate.articles import article_for

# The first letter, after any quotes or brackets, unless its word has capitals of its own (iPhone).
_FIRST_LETTER = regex.compile(r"^([^\p{L}\p{N}]*)(\p{Ll})(?!\p{L}*\p{Lu})")


@dataclass(frozen=True)
class Style:
    article: bool = False
    capital: bool = False

    def apply(self, text: str) -> str:
        if self.article:
            text = f"{article_for(text)} {text}"
        return capitalise(text) if self.capital else text


def capitalise(text: str) -> str:
    return _FIRST_LETTER.sub(lambda match: match[1] + match[2].title(), text)
