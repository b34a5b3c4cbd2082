"""Answers that share a reference's words, and name something else by them: New York for York."""

from __future__ import annotations

import re
from collections.abc import Sequence

from behave.kinds.written.terms import absent, content, is_common, terms
from behave.predict.judges.defaults.equivalent.people import are_same_first_names
from behave.predict.judges.defaults.equivalent.phrases import LONGEST_NAME, has, listed

_WORK = re.compile(r"\b(?:film|movie|game|book|novel|album)\b", re.IGNORECASE)
_SEQUEL = r" (?:[2-9]|II|III|IV|V)\b(?! times)"
_SUFFIXES = (r"[ -]in[ -]law\b", r" State(?= University|\W*$)")
_ERA = r" B\.?C\b"


def namesake(asked: str, reference: str, references: Sequence[str], answer: str) -> str | None:
    """The longer name that holds the reference at its every mention."""
    wanted, known = content(reference), "\n".join([asked, *references])
    if len(wanted) > LONGEST_NAME:
        return None
    prefixes = [prefix if prefix.endswith("-") else f"{prefix}[ -]" for prefix in listed("making_another")]
    prefixes = prefixes if is_common(wanted[0].text) else []  # an assistant called Berg is Berg
    prefixes += ["new "] if wanted[0].sort == "name" else []
    suffixes = [*_SUFFIXES, *[_SEQUEL] * bool(_WORK.search(asked)), *[_ERA] * (wanted[-1].unit == "century")]
    after = f"(?:{'|'.join(suffixes)})"
    name = rf"{after}?\W+".join(re.escape(term.text) for term in wanted)
    places = [
        re.escape(place) for place in listed("other_places") if has(place, reference.removeprefix("the "))
    ]
    pattern = "|".join([*places, rf"(?:{'|'.join(prefixes)})?{name}\b{after}?"])
    mentions = [found[0] for found in re.finditer(rf"\b(?:{pattern})", answer, re.IGNORECASE)]
    if mentions and all(absent(content(mention), terms(known)) for mention in mentions):
        return mentions[0]
    return _relative(reference, answer)


def _relative(reference: str, answer: str) -> str | None:
    """One with other middle initials, as George H. W. Bush has beside George W. Bush."""
    name = re.fullmatch(r"(\w+) ((?:[A-Z]\. ?)+)(\w+)", reference)
    found = name and re.search(rf"\b{name[1]} ((?:\w\.? ?){{1,3}}?) ?\b{name[3]}\b", answer, re.IGNORECASE)
    if not name or not found:
        return None
    own, theirs = ([name[1], *re.findall(r"\w+", middle)] for middle in (found[1], name[2]))
    return None if are_same_first_names(own, theirs) else found[0]
