"""Answers that have the reference's words, and still do not give it as their answer."""

from __future__ import annotations

import re
from collections.abc import Sequence

from behave.kinds.written.base import quoted
from behave.kinds.written.conflicts import rival
from behave.kinds.written.fidelity import LINK
from behave.kinds.written.terms import Term, absent, content, terms
from behave.kinds.written.units import sentences
from behave.predict.judges.defaults import polar

_SEPARATOR = re.compile(r",(?!\d{3})|[;/\n]|\b(?:or|and)\b", re.IGNORECASE)
_LONGEST_CANDIDATE = 3  # words with content
_VAGUE = ("more", "less", "few", "late", "early", "so")  # as in "14 days or less"


def evasion(question: str, reference: str, references: Sequence[str], answer: str) -> str | None:
    asked = polar.asked(question)
    key_terms = absent(content(reference), terms(asked)) or content(reference)
    known = terms("\n".join(references))
    if _copies(question, answer):
        return "the answer only repeats the input"
    if other := _beside_an_echo(reference, known, asked, answer):
        return f"the answer gives {quoted(other)}, and has {quoted(reference)} only from the question"
    if not any(term.denies for term in terms(f"{reference}\n{asked}")) and _denies(key_terms, asked, answer):
        return f"the answer mentions {quoted(reference)}, but denies it"
    if other := _alternative(key_terms, known, answer) or _listed(known, asked, answer):
        return f"the answer offers {quoted(other)} as well as {quoted(reference)}"
    if (found := rival(key_terms[-1], asked, answer)) and absent([found], known):
        return f"the answer gives {quoted(found.text)} for what was asked, not {quoted(reference)}"
    return None


def _copies(question: str, answer: str) -> bool:
    """All of a question; or all that is stated in an input of several sentences."""
    stated = [own for own in sentences(question) if "?" not in own]
    copied = "\n".join(stated) if len(stated) > 1 else question
    given, theirs = ([term.key for term in content(text)] for text in (answer, copied))
    has_nothing_new = not absent(content(answer), terms(question))
    return (
        bool(theirs)
        and has_nothing_new
        and f" {' '.join(theirs)} " in f" {' '.join(given)} "
        and (len(stated) > 1 or "?" in answer)
    )


def _beside_an_echo(reference: str, known: Sequence[Term], asked: str, answer: str) -> str | None:
    """Where the question has the reference's words, an answer that restates it has them too."""
    own, theirs = content(answer), content(asked)
    mentions = [sum(term.matches(content(reference)[-1]) for term in side) for side in (own, theirs)]
    is_restated = 4 * len(absent(theirs, own)) <= len(theirs)
    if absent(content(reference), theirs) or not is_restated or mentions[0] > mentions[1]:
        return None
    new = [term.text for term in absent(own, [*theirs, *known]) if term.is_fact]
    return " ".join(new) if new and " or " not in asked else None


def _denies(key_terms: Sequence[Term], asked: str, answer: str) -> bool:
    """At every mention: "not in Oslo", "Oslo is not the capital", "Oslo is wrong"."""
    own = terms(answer)

    def is_denied(mention: Term) -> bool:
        rest = [term for term in own[own.index(mention) :] if term.clause == mention.clause]
        after = absent([term for term in rest if term.sort != "filler"], key_terms)
        is_subject = (
            bool(after)
            and after[0].sort == "negation"
            and any(
                term.key in ("is", "was", "are", "were", "does", "did")
                for term in rest[: rest.index(after[0])]
            )
        )
        is_about_question = len(after) < 3 or len(absent(after[1:], terms(asked))) < len(after) - 1
        return (
            mention.is_negated
            or (is_subject and is_about_question)
            or (bool(after) and after[0].key in ("wrong", "incorrect"))
        )

    mentions = [term for term in own if term.matches(key_terms[-1])]
    return bool(mentions) and all(map(is_denied, mentions))


def _alternative(key_terms: Sequence[Term], known: Sequence[Term], answer: str) -> str | None:
    """The other side of "Oslo or Bergen"."""
    own = [term for term in terms(answer) if term.sort != "filler" or term.key == "or"]
    for before, middle, after in zip(own, own[1:], own[2:], strict=False):
        for one, other in ((before, after), (after, before)):
            is_rival = other.sort == one.sort and absent([other], known) and not _is_conversion(one, other)
            if middle.key == "or" and not absent([one], key_terms) and is_rival and other.key not in _VAGUE:
                return other.text
    return None


def _is_conversion(one: Term, other: Term) -> bool:
    return None not in (one.unit, other.unit) and one.unit != other.unit


def _listed(known: Sequence[Term], asked: str, answer: str) -> str | None:
    """A wrong one of many candidates. A date or an address has commas too, and is one answer."""
    unlinked = LINK.sub(lambda link: link[0].replace("/", " "), answer)
    written = [item for item in _SEPARATOR.split(unlinked) if absent(content(item), terms(asked))]
    items = [absent(content(item), terms(asked)) for item in written]
    extra = absent(content(answer), [*known, *terms(asked)])
    is_bare = all(term.is_fact and not term.is_month for term in terms(answer))
    if len(items) == 1 and len(extra) > _LONGEST_CANDIDATE and is_bare:
        return extra[0].text  # a list without commas
    # Only the first candidate has a sentence's beginning before it.
    short = [
        item
        for place, item in enumerate(items)
        if len(item) <= _LONGEST_CANDIDATE and (place == 0 or len(terms(written[place])) <= len(item) + 1)
    ]
    right = [item for item in short if len(absent(item, known)) < len(item)]
    wrong = [item for item in short if item not in right and any(_is_like(item, own) for own in right)]
    # A long sentence has short phrases between its commas too. Those are no names or numbers.
    wrong = [item for item in wrong if len(short) == len(items) or all(term.is_fact for term in item)]
    if len(short) < len(items) - 1 or len(wrong) <= len(right):
        return None
    if len(items) == 3 and _is_country(items[-1]) and not _is_country(items[-2]):
        return None
    return " ".join(term.text for term in wrong[0])


def _is_like(one: Sequence[Term], other: Sequence[Term]) -> bool:
    return one[-1].sort == other[-1].sort and not _is_conversion(one[-1], other[-1])


def _is_country(item: Sequence[Term]) -> bool:
    import pycountry

    try:
        return bool(pycountry.countries.lookup(" ".join(term.text.replace(".", "") for term in item)))
    except LookupError:
        return False
