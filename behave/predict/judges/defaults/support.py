"""How well a text of any length supports one claim."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import lru_cache

from behave.kinds.written.base import quoted
from behave.kinds.written.conflicts import closest, conflict, misattribution, replaced_word
from behave.kinds.written.terms import Term, absent, content, statements, terms, word_set
from behave.predict.judges.defaults.inference import Inference
from behave.predict.judges.defaults.judging import Asking

LONGEST_PHRASE = 3  # words with content, in an answer that is no sentence

_LONGEST_PIECE = 400  # characters; three pieces and a claim fit an NLI model's 512 tokens
_MOST_JOINED = 3
# Leaving these out changes what a sentence claims.
_HEDGES = word_set("if unless may might could would allege allegedly claim suspect false falsely whether")


@lru_cache(maxsize=2**10)
def pieces(text: str) -> tuple[str, ...]:
    """Its sentences, and very long ones in parts."""
    return tuple(part for sentence in statements(text) for part in in_parts(sentence))


def in_parts(sentence: str) -> list[str]:
    return textwrap.wrap(sentence, _LONGEST_PIECE)


def is_copied(claim: str, sources: Sequence[str]) -> bool:
    """A source has the claim's words in a row, and nothing before them that denies or doubts them."""
    wanted = _wording(terms(claim))
    for source in sources:
        theirs = _wording(terms(source))
        for start in range(len(theirs) - len(wanted) + 1 if wanted else 0):
            is_doubted = theirs[start].is_negated or any(term.key in _HEDGES for term in theirs[:start])
            if all(map(Term.matches, wanted, theirs[start:])) and not is_doubted:
                return True
    return False


def _wording(own: Sequence[Term]) -> list[Term]:
    return [term for term in own if term.key not in ("a", "an", "the")]


def contradiction(claim: str, sources: Sequence[str]) -> str | None:
    """What rules find wrong with a claim, unless another source that comes as close might support it."""
    if how := misattribution(claim, sources):
        return f"{quoted(claim, 100)} {how}"
    found = {source: conflict(claim, source) for source in closest(claim, sources)}
    against = next(filter(found.get, found), None)
    if against is None or any(_may_support(claim, own, against) for own in found if found[own] is None):
        return None
    return f"{quoted(claim, 100)} {found[against]}, against {quoted(against, 100)}"


def _may_support(claim: str, source: str, against: str) -> bool:
    """Not if it is the other's twin for another thing: "Lamps cost $9" beside "Kettles cost $5"."""
    own, theirs = terms(source), terms(against)
    is_twin = len(own) == len(theirs) and len(absent(own, theirs)) <= 2
    return not (is_twin and absent(content(claim), own))


def substitution(claim: str, sources: Sequence[str]) -> Asking[str | None]:
    """What is wrong with a copied sentence in which one word gave way to another that means something else.

    The NLI model reads the two words alone, since among many shared words it overlooks the one that differs.
    """
    faults = []
    for source in closest(claim, sources):
        if (words := replaced_word(claim, source)) is None:
            return None
        new, old = (term.text for term in words)
        inferences = yield [(old, new), (new, old)]
        if max(inferences).entailment > 0.5:
            return None
        faults.append(f"{quoted(claim, 100)} has {quoted(new)} in the place of {quoted(old)}")
    return next(iter(faults), None)


def support(claim: str, sources: Sequence[str]) -> Asking[Inference]:
    """The inference from the window that supports it best; or else from the one that contradicts it most."""
    first, *others = _windows(claim, sources) or [""]
    inferences = yield [(first, claim)]
    if inferences[0].entailment < 0.9:
        inferences += yield [(window, claim) for window in others]
    best = max(inferences)
    return best if best.entailment > 0.5 else Inference(best.entailment, inferences[0].contradiction)


def _windows(claim: str, sources: Sequence[str]) -> list[str]:
    """Every sentence is searched for the claim's words. The NLI model reads those that have most of them."""
    own = content(claim)
    missing = [absent(own, terms(source)) for source in sources]
    ranked = sorted(range(len(sources)), key=lambda place: len(missing[place]))
    if not ranked or len(missing[ranked[0]]) == len(own):
        return list(sources)
    covering, left = ranked[:1], missing[ranked[0]]
    while left and len(covering) < _MOST_JOINED:
        place = min(ranked, key=lambda place: len(absent(left, terms(sources[place]))))
        if (rest := absent(left, terms(sources[place]))) == left:
            break
        covering, left = [*covering, place], rest
    with_previous = range(max(ranked[0] - 1, 0), ranked[0] + 1)  # which says who "she" is
    chosen = [ranked[:1], sorted(covering), with_previous, ranked[1:2]]
    return list(dict.fromkeys(" ".join(sources[place] for place in places) for places in chosen if places))
