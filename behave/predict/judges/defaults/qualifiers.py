"""Words that limit a statement, and that NLI models overlook: "up to", "per item", "may", "not prove"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from behave.kinds.written.base import quoted
from behave.kinds.written.numerals import NUMBER
from behave.kinds.written.terms import Term, absent, content, plain, terms, word_set

_BEFORE_A_NUMBER = {
    "most": r"up to|at most|max(?:imum)?(?: of)?|under|below|within|(?:less|fewer|younger|not? more) than",
    "least": r"over|above|at least|min(?:imum)?(?: of)?|(?:more|older|greater|not? less|no fewer) than",
    "before": r"before",
    "after": r"after",
    "opens": r"opens? at",
    "closes": r"closes? at",
    "by": r"(?:rose|fell|grew|dropped|climbed|increased|decreased|risen|fallen|up|down|cut|raised) by",
    "to": r"(?:rose|fell|grew|dropped|climbed|increased|decreased|risen|fallen|down|cut|raised) to",
}
_AFTER_A_NUMBER = {
    "most": r"(?:or|and) (?:less|fewer|under|below|younger|lower|earlier|older(?= versions))",
    "least": r"(?:or|and) (?:more|over|above|older|higher|later|newer|up)",
}
_OPPOSITES = ({"most", "least"}, {"before", "after"}, {"opens", "closes"}, {"by", "to"})
_RATE = re.compile(
    r"\b(?:(?:per|for each|for every) (?P<thing>[a-z]+)"
    r"|(?:an?|each|every) (?P<time>minute|hour|day|night|week|month|year)"
    r"|(?P<adverb>hourly|daily|nightly|weekly|monthly|yearly|annually))\b"
)
_PERIODS = {"daily": "day", "annually": "year", "annum": "year", "night": "day", "nightly": "day"}
_PEOPLE = word_set("person user seat head member guest adult passenger employee customer")
_STARTING_POINT = re.compile(
    r"(?:within (?=\w+ \w+ of )|\b(?=\w+ \w+ (?:from|after|before) ))"
    r"(?P<period>\w+ (?:hour|day|week|month|year)s?) \w+ "
    r"(?P<start>(?:\w+ ){0,4}?\w+)(?=[,.;:]|$| (?:if|and|but|or|to|unless|provided|as|by|with|for|in)\b)"
)
_UNCERTAIN = re.compile(
    r"\b(?P<hedge>will|may|might|could|(?:hop|plan|aim|intend|want|expect|propos)(?:e|es|s|ed|ned)? to)"
    r"(?: (?:also|instead|still|soon|\w+ly))? (?P<verb>[a-z]+)\b"
)
_HEDGES = word_set(
    """will may might can could would if possible possibly potential potentially perhaps likely probably hope
    plan aim intend want expect propose consider estimate believe think suspect allow able"""
)
_UNPROVEN = re.compile(
    r"\b(?:(?:not|never) (?:\w+ ){0,2}?(?:prove|proven|mean|show|shown|establish|confirm|imply)\w{0,2}"
    r"|no (?:\w+ )?(?:evidence|proof|sign)|denie[sd]|(?:unclear|not known|unknown) (?:whether|if))\b",
    re.IGNORECASE,
)


class Amount(NamedTuple):
    number: Term
    bound: str | None
    rates: frozenset[str]
    words: str
    is_denied: bool


def changed_qualifier(claim: str, sources: Sequence[str]) -> str | None:
    """Against every one of `sources` that has the claim's number."""
    theirs = [(amount, source) for source in sources for amount in _amounts(source)]
    for own in _amounts(claim):
        like = [(amount, source) for amount, source in theirs if amount.number.matches(own.number)]
        if like and all(_differs(own, amount, source) for amount, source in like):
            return f"has {quoted(own.words)} in the place of {quoted(like[0][0].words)}"
    return None


def _differs(own: Amount, other: Amount, source: str) -> bool:
    if {own.bound, other.bound} in _OPPOSITES and own.is_denied == other.is_denied:
        return True
    return bool(other.rates and own.rates - set(map(_rate, _RATE.finditer(source))))


@lru_cache(maxsize=2**14)
def _amounts(sentence: str) -> tuple[Amount, ...]:
    text = plain(sentence)
    numbers = list(re.finditer(NUMBER, text))
    is_denied = any(term.denies for term in terms(sentence))
    amounts = []
    for found, end in zip(numbers, [*(own.start() for own in numbers[1:]), len(text)], strict=False):
        before = text[: found.start()]
        after = re.split(r"[,;(]| but ", text[found.end() : end])[0]
        bound, start, stop = _bound(before, after)
        rates = list(_RATE.finditer(" ".join(after.split(" ")[:8])))
        words = text[start : found.end() + max([stop, *(rate.end() for rate in rates)])]
        amounts += [
            Amount(own, bound, frozenset(map(_rate, rates)), words, is_denied) for own in terms(found[0])
        ]
    return tuple(amounts)


def _bound(before: str, after: str) -> tuple[str | None, int, int]:
    """Its kind, where it starts in the words before the number, and where it ends in those after."""
    leading = [
        (found.start(), kind)
        for kind, pattern in _BEFORE_A_NUMBER.items()
        if (found := re.search(rf"\b(?:{pattern}) (?:the |age |age of )*$", before, re.IGNORECASE))
    ]
    if leading:
        return min(leading)[1], min(leading)[0], 0
    for kind, pattern in _AFTER_A_NUMBER.items():
        if found := re.match(rf" (?:old )?(?:{pattern})\b(?! to)", after):
            return kind, len(before), found.end()
    return None, len(before), 0


def _rate(found: re.Match[str]) -> str:
    word = found["thing"] or found["time"] or found["adverb"]
    word = _PERIODS.get(word, word.removesuffix("ly") if found["adverb"] else word)
    return "person" if word in _PEOPLE else word


def other_starting_point(claim: str, source: str) -> tuple[str, str] | None:
    """What each counts one period from, if in other words: "45 days of ordering" and "of delivery"."""
    own, theirs = (_STARTING_POINT.search(plain(text)) for text in (claim, source))
    if own is None or theirs is None or absent(terms(own["period"]), terms(theirs["period"])):
        return None
    is_other = absent(content(own["start"]), terms(theirs["start"])) and absent(
        content(theirs["start"]), terms(claim)
    )
    return (own["start"], theirs["start"]) if is_other else None


def dropped_hedge(claim: str, source: str) -> str | None:
    """The claim tells as a fact what the source only expects, or says is not proven."""
    own = terms(claim)
    if any(term.denies or term.key in _HEDGES for term in own):
        return None
    for found in _UNPROVEN.finditer(source):
        doubted = content(re.split(r"[,;]| but ", source[found.end() :])[0])
        only_doubted = absent(doubted, terms(source[: found.start()]))
        shared = len(only_doubted) - len(absent(only_doubted, own))
        if only_doubted and shared > len(only_doubted) / 2:
            return f"drops {quoted(found[0])}"
    for found in _UNCERTAIN.finditer(source):
        only_expected = absent(content(found["verb"]), terms(source[: found.start()] + source[found.end() :]))
        if any(_is_past(term, claim) for term in own if not absent([term], only_expected)):
            return f"drops {quoted(found['hedge'])}"
    return None


def takes_from_a_denial(claim: str, source: str) -> bool:
    """The claim denies nothing, but has words that the source has only in a clause that does."""
    own, theirs = terms(claim), terms(source)
    denying = {term.clause for term in theirs if term.sort == "negation"}
    affirmed = [term for term in theirs if term.clause not in denying]
    is_taken = len(absent(content(claim), affirmed)) > len(absent(content(claim), theirs))
    return is_taken and bool(affirmed) and not any(term.denies for term in own)


def _is_past(verb: Term, claim: str) -> bool:
    """As in "It opened" and "It has opened", but not "It is opened"."""
    from lemminflect import getAllInflections  # slow to import

    forms = getAllInflections(verb.key, upos="VERB")
    is_passive = re.search(rf"\b(?:(?:is|are|be|get)(?: \w+)?|an?|the) {re.escape(verb.text)}\b", claim)
    is_plain = verb.text == verb.key and re.search(
        rf"\b(?:to|will|you|we|they) {re.escape(verb.text)}\b", claim
    )
    return verb.text in (*forms.get("VBD", ()), *forms.get("VBN", ())) and not is_passive and not is_plain
