"""An answer from the wrong row of a table, or the wrong one of sentences or clauses that are built alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, permutations
from typing import NamedTuple

from behave.kinds.written.base import quoted
from behave.kinds.written.numerals import measure
from behave.kinds.written.terms import Term, absent, content, terms


class Mention(NamedTuple):
    """A number, or a name of one or more words, and the two other words that lead to it."""

    fact: list[Term]
    lead: tuple[str, ...]


def for_another_thing(claim: str, question: str, sources: Sequence[str]) -> str | None:
    """What the sources give for the thing that the question names, if the claim's fact is another thing's."""
    asked = terms(question)
    facts = [own.fact for own in _mentions(f"it is {claim}") if absent(own.fact, asked)]
    if len(facts) != 1:  # with two, the claim says itself what it is about
        return None
    topic = absent([*content(question), *content(claim)], facts[0])
    mentions = [(own, source) for source in sources for own in _mentions(source)]
    given = [(own, source) for own, source in mentions if not absent(facts[0], own.fact)]
    if len({own.lead for own, _ in given}) != 1:
        return None
    for other, theirs in mentions:
        if other.lead == given[0][0].lead and absent(other.fact, [*facts[0], *asked]):
            lacking = set(absent(topic, terms(theirs)))
            if all(lacking < set(absent(topic, terms(own))) and _is_twin(own, theirs) for _, own in given):
                return " ".join(term.text for term in other.fact)
    return None


def from_another_clause(claim: str, source: str) -> str | None:
    """As in "Invoices are kept for 30 days", against "We keep calls for 30 days and invoices for 7 years"."""
    own, theirs = terms(claim), terms(source)
    numbers = [place for place, term in enumerate(theirs) if term.sort == "number"]
    for given, other in permutations(numbers, 2):
        one, two = theirs[given], theirs[other]
        if one.clause == two.clause or _kind(one) != _kind(two) or absent([one, two], own) != [two]:
            continue
        labels = _labels_before(theirs, given, other) or _labels_after(theirs, given, other)
        is_single = sum(term.matches(one) for term in theirs) == 1
        if is_single and labels and absent(labels, own) == [labels[0]]:
            return f"has {quoted(one.text)} in the place of {quoted(two.text)}"
    return None


def _labels_before(own: Sequence[Term], one: int, other: int) -> tuple[Term, Term] | None:
    """Two numbers are led to by the same words, and before those stands what each is for."""
    leads = list(zip(own[:one][::-1], own[:other][::-1], strict=False))
    labels = next((pair for pair in leads if pair[0].key != pair[1].key), None)
    if labels is None or labels == leads[0] or labels[1].clause != own[other].clause:
        return None
    return labels if all(term.is_content for term in labels) else None


def _labels_after(own: Sequence[Term], one: int, other: int) -> tuple[Term, Term] | None:
    """Each number's clause has one more word: "$80 online, or $90 by post"."""
    first, second = (
        [term for term in own[place + 1 :] if term.clause == own[place].clause and term.is_content]
        for place in (one, other)
    )
    return (first[0], second[0]) if len(first) == len(second) == 1 else None


def _kind(number: Term) -> str | None:
    kind = (measure(number.key, number.unit) or [number.unit])[0]
    return {"month": "second", "am": "pm"}.get(str(kind), kind)


def _is_twin(one: str, other: str) -> bool:
    own, theirs = ([term for term in terms(text) if not term.is_fact] for text in (one, other))
    return len(absent(own, theirs)) + len(absent(theirs, own)) <= (len(own) + len(theirs)) / 4


def _mentions(sentence: str) -> Iterator[Mention]:
    before: list[Term] = []
    for (is_fact, _), run in groupby(terms(sentence), lambda term: (term.is_fact, term.clause)):
        own = list(run)
        if is_fact:
            yield Mention(own, tuple(term.key for term in before[-2:]))
        else:
            before += own
