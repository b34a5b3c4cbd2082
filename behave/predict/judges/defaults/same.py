"""Whether two answers say the same. The verdict does not depend on which comes first."""

from __future__ import annotations

import re
from collections.abc import Sequence

from behave.kinds.text_answers import answer_key
from behave.kinds.written.base import quoted
from behave.kinds.written.fidelity import LINK
from behave.kinds.written.terms import absent, absent_facts, completes_a_name, content, terms
from behave.predict.judges.defaults import polar
from behave.predict.judges.defaults.abstentions import claims, is_abstention
from behave.predict.judges.defaults.amounts import with_plain_amounts
from behave.predict.judges.defaults.judging import YES, Asking, Finding, no
from behave.predict.judges.defaults.qualifiers import changed_qualifier
from behave.predict.judges.defaults.support import (
    LONGEST_PHRASE,
    contradiction,
    is_copied,
    pieces,
    substitution,
    support,
)

_BEYOND = re.compile(r"(?<!no )(?<!not )\b(?:more|less|fewer) than ", re.IGNORECASE)
_SURELY_ENTAILED = 0.8
_LONGEST_READ_WHOLE = 250  # characters
_LONGEST_QUESTION = 100  # characters, of an input without a question mark


def judge(question: str, first: str, second: str) -> Asking[Finding]:
    if answer_key(first) == answer_key(second):
        return YES
    if is_abstention(first) or is_abstention(second):
        abstaining, other = (first, second) if is_abstention(first) else (second, first)
        return (
            YES if is_abstention(other) else no(f"{quoted(abstaining)} abstains, and {quoted(other)} answers")
        )
    (one_reply, one), (other_reply, other) = polar.reply(first), polar.reply(second)
    if None not in (one_reply, other_reply) and one_reply != other_reply:
        return no("“yes” became “no”" if one_reply else "“no” became “yes”")
    one, other = ("\n".join(claims(with_plain_amounts(own))) for own in (one, other))
    if not (one or other) and one_reply is other_reply is None and claims(question):
        one, other = first, second  # the courtesy is what was asked for, and no reply to a "thanks"
    if one and other:
        # Either may repeat what the question names; but an input that asks nothing is the answers' material.
        asked = polar.asked(question)
        is_question = "?" in asked or len(question) <= min(len(asked), _LONGEST_QUESTION)
        return (yield from _compare(one, other, asked if is_question else ""))
    if one_reply == other_reply and (one_reply is not None or one == other):
        return YES
    says_yes = other_reply if one else one_reply
    if says_yes is not None and (yield from polar.agrees(says_yes, question, one or other)):
        return YES
    return no(f"{quoted(first)} became {quoted(second)}")


def _compare(one: str, other: str, given: str) -> Asking[Finding]:
    """Each must support all that the other claims."""
    checks = _changed_link, _replaced_fact, _changed_conjunction, _exceeded_number
    if changed := next(filter(None, (check(one, other) for check in checks)), None):
        return no(changed)
    sides = (one, other), (other, one)
    unclear = [
        (own, theirs) for text, theirs in sides for own in pieces(text) if not is_copied(own, pieces(theirs))
    ]
    for claim, theirs in unclear:
        if found := contradiction(claim, pieces(theirs)):
            return no(found)
        if how := changed_qualifier(claim, pieces(theirs)):
            return no(f"{quoted(claim, 100)} {how}")
    difference = _unmatched_fact(one, other, given)
    if difference is None and any(_is_short_for(short, long, given) for short, long in sides):
        return YES
    for claim, theirs in unclear:
        if found := (yield from substitution(claim, pieces(theirs))):
            return no(difference or found)
    is_terse = all(len(content(text)) <= LONGEST_PHRASE for text in (one, other))
    difference = difference or (yield from _unsupported(unclear, given, is_terse))
    return YES if difference is None or (yield from _are_paraphrases(one, other, given)) else no(difference)


def _unsupported(unclear: Sequence[tuple[str, str]], given: str, is_terse: bool) -> Asking[str | None]:
    lead = f"{given} " if given and is_terse else ""
    for claim, theirs in unclear:
        inference = yield from support(lead + claim, [lead + own for own in pieces(theirs)])
        has_no_new_word = not absent(content(claim), terms(f"{theirs}\n{given}"))
        if inference.entailment <= 0.5 and not (has_no_new_word and inference.contradiction < 0.5):
            return f"only one of the answers says {quoted(claim, 120)}"
    return None


def _are_paraphrases(one: str, other: str, given: str) -> Asking[bool]:
    """Read whole and after the question, which says what "it" is, and which an answer may repeat.

    Only for short answers in other words: among many shared words, the NLI model overlooks one that differs.
    """
    own, theirs = content(one), content(other)
    is_reworded = bool(absent(own, theirs)) and bool(absent(theirs, own))
    if not is_reworded or max(len(one), len(other)) > _LONGEST_READ_WHOLE:
        return False
    inferences = yield [(f"{given} {one}".strip(), other), (f"{given} {other}".strip(), one)]
    return min(inferences).entailment > _SURELY_ENTAILED


def _changed_link(first: str, second: str) -> str | None:
    own, theirs = ({link.lower(): link for link in LINK.findall(text)} for text in (first, second))
    changed = [link for key, link in (own | theirs).items() if (key in own) != (key in theirs)]
    return f"only one of the answers has {quoted(changed[0])}" if changed else None


def _exceeded_number(first: str, second: str) -> str | None:
    """One answer is a bare "$50", and the other says "more than $50"."""
    for bare, other in ((first, second), (second, first)):
        own, found = terms(bare), _BEYOND.search(other)
        if len(own) == 1 and found and not absent(own, terms(other[found.end() :])[:1]):
            return f"only one of the answers says {quoted(found[0].strip())}"
    return None


def _changed_conjunction(first: str, second: str) -> str | None:
    """Whether two things are needed, or one of them."""
    own, theirs = (_conjunctions(text) for text in (first, second))
    for things in own.keys() & theirs.keys():
        if (
            own[things] != theirs[things] and " can " not in f" {first} {second} "
        ):  # "can pay by card and cash"
            return f"{quoted(own[things])} became {quoted(theirs[things])}"
    return None


def _conjunctions(text: str) -> dict[frozenset[str], str]:
    own = [term for term in terms(text) if term.is_content or term.key in ("and", "or")]
    triples = zip(own, own[1:], own[2:], strict=False)
    return {frozenset((one.key, other.key)): link.key for one, link, other in triples if not link.is_content}


def _replaced_fact(first: str, second: str) -> str | None:
    gone, new = absent_facts(first, second), absent_facts(second, first)
    for sort in ("number", "name"):
        before, after = ([term for term in side if term.sort == sort] for side in (gone, new))
        if before and after:
            return f"the {sort} {quoted(before[0].text)} became {quoted(after[0].text)}"
    return None


def _unmatched_fact(first: str, second: str, given: str) -> str | None:
    for text, other, happened in ((first, second, "is gone"), (second, first, "is new")):
        facts = absent_facts(text, other)
        for term in absent(facts, terms(given)):
            if not completes_a_name(term, terms(text), facts):
                return f"the {term.sort} {quoted(term.text)} {happened}"
    return None


def _is_short_for(short: str, long: str, given: str) -> bool:
    """As "14" is for "You have 14 days": a phrase, and one sentence that puts it in the question's frame."""
    own, theirs = content(short), content(long)
    if not 0 < len(own) <= LONGEST_PHRASE or len(pieces(long)) > 1 or absent(own, theirs):
        return False
    if any(term.denies for term in terms(short)) != any(term.denies for term in terms(long)):
        return False
    # "Berg" is seen to be a name only where it stands in a sentence.
    is_fact = not absent(own, [term for term in theirs if term.is_fact]) and len(terms(short)) <= len(own) + 1
    if len(own) == len(theirs):  # "to Oslo" is not short for "from Oslo"
        return is_copied(short, [long])
    return is_fact or not absent(theirs, terms(f"{short}\n{given}"))
