"""The lists of `languages/en/other_names.yaml`, and finding their phrases in a text."""

from __future__ import annotations

import re
from functools import cache

from behave.languages import ENGLISH, language_of_code
from behave.languages.folder import as_words

WORD = r"[^\W\d_]+"
LONGEST_NAME = 4  # words with content
LINKS = ("of", "and", "the", "for", "on")  # initials leave these out


@cache
def listed(topic: str) -> tuple[str, ...]:
    return language_of_code(ENGLISH).words(topic)


@cache
def groups(topic: str) -> tuple[tuple[str, ...], ...]:
    return tuple(map(as_words, listed(topic)))


def asks_who(asked: str) -> bool:
    return re.search(r"\bwho(?:m|se)?\b", asked, re.IGNORECASE) is not None


def has(text: str, phrase: str) -> bool:
    return re.search(whole(phrase), text, re.IGNORECASE) is not None


def whole(*phrases: str) -> str:
    """The longest that fits. An acronym may have full stops."""
    patterns = (
        r"\.?".join(phrase) if phrase.isupper() and phrase.isalnum() else re.escape(phrase)
        for phrase in sorted(phrases, key=len, reverse=True)
    )
    return rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)"
