"""Where two sentences in much the same words say different things. NLI models often miss just these."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise

from behave.kinds.written.base import quoted
from behave.kinds.written.terms import Term, absent, content, terms, word_set

# Between two things, these give neither a role that the other lacks.
_MUTUAL = word_set("and or nor with be is are was were meet marry versus vs border equal")
_FORMS_OF_BE = word_set("be is are was were been being")
_AUXILIARIES = _FORMS_OF_BE | word_set("has have had will")
_ARTICLES = ("a", "an", "the")
_SLIGHT = word_set("a an the my your our his her its their also")
_DOUBT = re.compile(r"\b(?:(?:may|might|could) have|allegedly)\b", re.IGNORECASE)
_LONGEST_LINK = 4  # words between two roles
_SHORTEST_COPY = 5  # words with content
_LONGEST_CHANGE, _FEWEST_KEPT = 2, 3


def closest(claim: str, sources: Sequence[str]) -> list[str]:
    """Those of `sources` that have most of the claim's words; none, if none has any."""
    own = [term for term in content(claim) if not term.denies]
    missing = [len(absent(own, terms(source))) for source in sources]
    fewest = min([len(own) - 1, *missing])
    return [source for source, count in zip(sources, missing, strict=True) if count == fewest]


def conflict(claim: str, source: str) -> str | None:
    """How the claim differs from the source, as the end of a sentence about the claim."""
    checks = flipped_negation, _swapped_roles, _replaced_fact, _dropped_doubt
    return next(filter(None, (check(claim, source) for check in checks)), None)


def flipped_negation(claim: str, source: str) -> str | None:
    own, theirs = terms(claim), terms(source)
    if absent([term for term in content(claim) if not term.denies], theirs):
        return None
    if negation := _negation_lacking(own, theirs):
        return f"adds the negation {quoted(negation)}"
    if negation := _negation_lacking(theirs, own):
        return f"drops the negation {quoted(negation)}"
    return None


def _negation_lacking(one: Sequence[Term], other: Sequence[Term]) -> str | None:
    """A negation of `one`, whose word `other` has only in clauses that deny nothing."""
    for negation, head in _negations(one):
        denying = {term.clause for term in other if term.denies}
        twins = [term for term in other if term.matches(head)]
        is_also_affirmed = any(term.matches(head) and not term.is_negated for term in one)
        if is_also_affirmed:  # "open on Mondays, but not open on Sundays"
            denied = [term for term in one if term.clause == head.clause and term.is_content]
            twins = [] if absent(denied, other) else twins
        if twins and not any(term.clause in denying for term in twins):
            return f"{negation.text} {head.text}"
    return None


def _negations(own: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    """Each with the first word that it denies."""
    for word, after in pairwise(term for term in own if term.sort != "filler"):
        if word.denies and after.is_content and after.clause == word.clause:
            yield word, after


def _swapped_roles(claim: str, source: str) -> str | None:
    theirs = set(_links(source))
    for first, link, second in _links(claim):
        if (second, link, first) in theirs and (first, link, second) not in theirs:
            written = {term.key: term.text for term in terms(claim)}
            one, other = (" ".join(map(written.__getitem__, own.split(" "))) for own in (first, second))
            return f"swaps the roles of {quoted(one)} and {quoted(other)}"
    return None


def _links(sentence: str) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """Two things of one clause, and the words between them. A name of several words is one thing."""
    for _, clause in groupby(terms(sentence), lambda term: term.clause):
        things: list[tuple[str, bool]] = []
        kept = (term for term in clause if term.key not in _ARTICLES)
        for is_name, run in groupby(kept, lambda term: term.sort == "name"):
            if is_name:
                things.append((" ".join(term.key for term in run), True))
            else:
                things += [(term.key, term.is_content) for term in run]
        for start, (first, is_thing) in enumerate(things):
            for end in range(start + 2, min(start + 2 + _LONGEST_LINK, len(things))):
                link = tuple(word for word, _ in things[start + 1 : end])
                if is_thing and things[end][1] and first != things[end][0] and not _MUTUAL.issuperset(link):
                    yield _active(first, link, things[end][0])


def _active(first: str, link: tuple[str, ...], second: str) -> tuple[str, tuple[str, ...], str]:
    """Where one was bought by another, the other bought the one."""
    verb = tuple(word for word in link if word not in _AUXILIARIES)
    is_passive = len(verb) > 1 and verb[-1] == "by" and not _FORMS_OF_BE.isdisjoint(link)
    return (second, verb[:-1], first) if is_passive else (first, verb or link, second)


def _replaced_fact(claim: str, source: str) -> str | None:
    """The claim has the source's words, but another number or name in the place of one."""
    own, theirs = content(claim), content(source)
    missing = absent(own, theirs)
    if not all(term.is_fact for term in missing) or len(missing) == len(own):
        return None
    for new, old in _replacements(own, theirs):
        if len({term.sort for term in (*new, *old)}) > 1:
            continue
        is_same_unit = new[0].unit is not None and new[0].unit == old[0].unit
        if new[0].is_fact and absent(new, old) and (is_same_unit or absent(old, own)):
            return f"has {_shown(new)} in the place of {_shown(old)}"
    return None


def replaced_word(claim: str, source: str) -> tuple[Term, Term] | None:
    """The claim has the source's words but for one: that word, and the one whose place it takes."""
    own, theirs = content(claim), content(source)
    missing = absent(own, theirs)
    if len(missing) != 1 or len(own) < _SHORTEST_COPY:
        return None
    return next(((new[0], old[0]) for new, old in _replacements(own, theirs) if list(new) == missing), None)


def replaced_phrase(claim: str, source: str) -> tuple[str, str] | None:
    """The claim has the source's wording but for a word or two: those, and the ones whose place they take."""
    own, theirs = ([term for term in terms(text) if term.key not in _SLIGHT] for text in (claim, source))
    missing = absent(content(claim), theirs)
    if not 0 < len(missing) <= min(_LONGEST_CHANGE, len(content(claim)) - _FEWEST_KEPT):
        return None
    for change, start, end, their_start, their_end in _changes(own, theirs):
        new, old = own[start:end], theirs[their_start:their_end]
        if change == "replace" and [term for term in new if term.is_content] == missing:
            if start == 0 or end == len(own):  # the source may begin before the claim, or go on after it
                old = old[: len(new)] if start else old[-len(new) :]
                if new != missing or not absent(old, own):
                    return None
            is_like = all(new[side].is_content == old[side].is_content for side in (0, -1))
            if is_like and 0 < sum(term.is_content for term in old) <= _LONGEST_CHANGE:
                return " ".join(term.text for term in new), " ".join(term.text for term in old)
    return None


def _replacements(
    own: Sequence[Term], theirs: Sequence[Term]
) -> Iterator[tuple[Sequence[Term], Sequence[Term]]]:
    """Each run of own words that stands in the place of as many of theirs."""
    for change, start, end, their_start, their_end in _changes(own, theirs):
        if change == "replace" and end - start == their_end - their_start:
            yield own[start:end], theirs[their_start:their_end]


def _changes(own: Sequence[Term], theirs: Sequence[Term]) -> Sequence[tuple[str, int, int, int, int]]:
    keys = [term.key for term in own], [term.key for term in theirs]
    return SequenceMatcher(None, *keys, autojunk=False).get_opcodes()


def _dropped_doubt(claim: str, source: str) -> str | None:
    doubt = _DOUBT.search(source)
    if doubt is None or _DOUBT.search(claim) or absent(content(claim), terms(source)):
        return None
    doubted = content(source[doubt.end() :])[:1]
    return f"drops {quoted(doubt[0])}" if doubted and not absent(doubted, terms(claim)) else None


def misattribution(claim: str, sources: Sequence[str]) -> str | None:
    """The claim has one name do what every source that tells of it has another name do."""
    own = terms(claim)
    for name, verb in _subjects(own):
        after = [term for term in own[own.index(verb) :] if term.is_content]
        # In "Sales rose, Berg said", what she said comes first.
        deed = after if len(after) > 1 else absent([term for term in own if term.is_content], name)
        telling = [terms(source) for source in sources if len(deed) > 1 and not absent(deed, terms(source))]
        others = [
            next((other for other, did in _subjects(theirs) if did.matches(verb)), None) for theirs in telling
        ]
        if others and others[0] and all(others) and all(absent(name, theirs) == name for theirs in telling):
            return f"has {_shown(name)} in the place of {_shown(others[0])}"
    return None


def _subjects(own: Sequence[Term]) -> Iterator[tuple[list[Term], Term]]:
    """Each name, with the word that follows it directly."""
    runs = [list(run) for _, run in groupby(own, lambda term: term.sort == "name")]
    for run, (after, *_) in pairwise(runs):
        if run[0].sort == "name" and after.sort == "word" and after.clause == run[-1].clause:
            yield run, after


def rival(fact: Term, question: str, text: str) -> Term | None:
    """A like number or name that the text gives for what was asked, while it gives `fact` for another thing.

    The rival's clause has all the words of the question that the fact's has, and more.
    """
    topic, own = content(question), terms(text)
    clauses = {number: list(clause) for number, clause in groupby(own, lambda term: term.clause)}
    shared = {number: set(topic) - set(absent(topic, clause)) for number, clause in clauses.items()}
    leads = {term: before.key for before, term in pairwise(own) if before.sort == "filler"}
    mentions = [term for term in own if term.matches(fact) and term.is_fact]

    def outranks(other: Term, mention: Term) -> bool:
        if other.sort != mention.sort or other.unit != mention.unit:
            return False
        is_parallel = mention.unit is not None or leads.get(other) == leads.get(mention)
        own_words = absent([term for term in clauses[mention.clause] if term.is_content], [*topic, fact])
        has_common_word = len(absent(own_words, clauses[other.clause])) < len(own_words)
        is_about_another = bool(own_words) and (has_common_word or bool(shared[mention.clause]))
        return is_parallel and is_about_another and shared[mention.clause] < shared[other.clause]

    others = absent([term for term in own if term.is_fact and not term.is_negated], [fact, *topic])
    return next(
        (other for other in others if mentions and all(outranks(other, own) for own in mentions)), None
    )


def _shown(run: Sequence[Term]) -> str:
    return quoted(" ".join(term.text for term in run))
