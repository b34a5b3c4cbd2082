"""Which of a reference's words an answer lacks in every form."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from behave.kinds.written.terms import Term, absent

_SHORTEST_STEM, _SHORTEST_TERM = 5, 7  # letters
_ENDINGS_OF_WORDS = ("ing", "tion", "ism", "ity", "ness", "ment")
# Two words with endings of one sort mean two things: employer and employee, communism and community.
_ENDINGS = {
    "none": ("", "e"),
    "person": ("er", "or", "ee", "ist", "ian", "ant", "ent"),
    "thing": ("ing", "ion", "ation", "ism", "ity", "ment", "ness", "ance", "ence", "ure", "y"),
    "quality": ("al", "ial", "ic", "ical", "ive", "ous", "ary", "ar", "ed", "ly", "ful", "able"),
}
# British spellings, and the American ones.
_SPELLINGS = {
    "[ao]e(?=\\w\\w)": "e",
    "our": "or",
    "ph": "f",
    "re$": "er",
    "is(?=[ea])": "iz",
    "inium$": "inum",
}


def missing_words(wanted: Sequence[Term], given: Sequence[Term]) -> list[Term]:
    """But for other spellings. Those of a name are other names, since Maria is not Mario."""
    return [
        term
        for term in absent(wanted, given)
        if not (_may_be_a_word(term) and any(_is_alike(term.key, own.key) for own in given))
    ]


def has_lookalike(missing: Sequence[Term], new: Sequence[Term]) -> bool:
    """As "myoglobin" is for "haemoglobin"."""
    pairs = product(
        *([term.key for term in side if len(term.key) >= _SHORTEST_TERM] for side in (missing, new))
    )
    return any(SequenceMatcher(a=one, b=other).ratio() > 0.6 for one, other in pairs)


def _may_be_a_word(term: Term) -> bool:
    """A long word that the dictionary lacks looks like a name at the start of a reference."""
    return term.sort == "word" or (len(term.key) > 8 and term.key.endswith(_ENDINGS_OF_WORDS))


def _is_alike(one: str, other: str) -> bool:
    """They have one stem, as "painter" and "painting" do."""
    one, other = (re.sub(r"(?<![su])s$", "", _american(word)) for word in (one, other))
    if one == other:
        return len(one) >= _SHORTEST_STEM
    return any(
        stem == their_stem and sort != their_sort
        for (stem, sort), (their_stem, their_sort) in product(_stems(one), _stems(other))
    )


def _stems(word: str) -> list[tuple[str, str]]:
    """Each with the sort of the ending that it lacks."""
    return [
        (re.sub(r"(.)\1$", r"\1", word.removesuffix(ending)), sort)
        for sort, endings in _ENDINGS.items()
        for ending in endings
        if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM
    ]


def _american(word: str) -> str:
    for british, american in _SPELLINGS.items():
        word = re.sub(british, american, word)
    return word
