"""Which of a reference's words an answer lacks in every form."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from behave.kinds.written.terms import Term, absent

_SHORTEST_STEM, _SHORTEST_TERM = 5, 7  # letters
_ENDINGS_OF_WORDS = ("ing", "tion", "ism", "ity", "ness", "ment")
_CHEMICAL = re.compile(r"(?:ate|ite|ide|ane|ene|yne|ose|ase|ic|ous)$")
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
    """They begin alike for most of their length, as "painter" and "painting" do."""
    if len(one) >= _SHORTEST_STEM and _american(one) == _american(other):
        return True
    stem = max(_SHORTEST_STEM, len(one) - 3, len(other) - 3)
    is_opposite = one.endswith("less") != other.endswith("less")
    is_other_substance = all(map(_CHEMICAL.search, (one, other)))  # nitrate and nitrite
    is_one_stem = min(len(one), len(other)) >= stem and one[:stem] == other[:stem]
    return is_one_stem and not is_opposite and not is_other_substance


def _american(word: str) -> str:
    for british, american in _SPELLINGS.items():
        word = re.sub(british, american, word)
    return word
