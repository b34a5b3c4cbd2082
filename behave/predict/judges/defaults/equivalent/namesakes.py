"""Answers that share a reference's words, and name something else by them: New York for York."""

from __future__ import annotations

import re
from collections.abc import Sequence

from behave.kinds.written.terms import absent, content, terms
from behave.predict.judges.defaults.equivalent.people import are_same_first_names
from behave.predict.judges.defaults.equivalent.phrases import has, listed

_WORK = re.compile(r"\b(?:film|movie|game|book|novel|album)\b", re.IGNORECASE)
_SEQUEL = r" (?:[2-9]|II|III|IV)\b"
_AFTER = r"[ -]in[ -]law\b| B\.?C\b| State(?= University)"


def namesake(asked: str, reference: str, references: Sequence[str], answer: str) -> str | None:
    """The longer name that holds the reference at its every mention."""
    known = "\n".join([asked, *references])
    words = [re.escape(term.text) for term in content(reference)]
    before = "|".join([*listed("making_another"), *(place.split()[0] for place in listed("other_places"))])
    after = f"{_AFTER}|{_SEQUEL}" if _WORK.search(asked) else _AFTER
    name = rf"(?:{after})?\W+(?:\w+ )??".join(words)
    mentions = re.finditer(rf"\b(?:(?P<before>{before})[ -])?{name}\b(?:{after})?", answer, re.IGNORECASE)
    others = [found[0] if _is_another(found, after, reference, known) else None for found in mentions]
    return others[0] if others and all(others) else _relative(reference, answer)


def _is_another(mention: re.Match[str], after: str, reference: str, known: str) -> bool:
    before = mention["before"] or ""
    # "A new lamp" is a lamp, and South India is in India.
    is_prefix = before.lower() in listed("making_another") and (before != "new" or not reference.islower())
    is_prefix = is_prefix and not (before == "new" and not mention[0].islower())
    is_place = any(has(mention[0], place) and not has(known, place) for place in listed("other_places"))
    suffix = re.search(after, mention[0], re.IGNORECASE)
    is_suffixed = suffix is not None and bool(absent(terms(f"a {suffix[0]}")[1:], terms(known)))
    return is_place or (is_prefix and not has(known, before)) or is_suffixed


def _relative(reference: str, answer: str) -> str | None:
    """One with other middle initials, as George H. W. Bush has beside George W. Bush."""
    name = re.fullmatch(r"(\w+) ((?:[A-Z]\. ?)+)(\w+)", reference)
    found = name and re.search(rf"\b{name[1]} ((?:\w\.? ?){{1,3}}?) ?\b{name[3]}\b", answer, re.IGNORECASE)
    if not name or not found:
        return None
    own, theirs = ([name[1], *re.findall(r"\w+", middle)] for middle in (found[1], name[2]))
    return None if are_same_first_names(own, theirs) else found[0]
