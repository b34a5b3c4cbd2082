"""What the NLI model makes of an answer to a question. It reads them in three ways, as each has slips."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean

from behave.kinds.written.terms import absent, content, terms
from behave.predict.judges.defaults.inference import Inference, Pair, log_odds
from behave.predict.judges.defaults.judging import Asking
from behave.predict.judges.defaults.support import pieces

_WITH_AUXILIARY = re.compile(
    r"(?P<preposition>(?:in|at|on|to|from) )?(?P<word>who|what|which|when|where|why|how many|how much|how)"
    r"(?P<noun>(?: \S+){0,5}?) "
    r"(?:(?P<verb>is|are|was|were|has|have)|do|does|did|can|will|should) (?P<rest>.+)",
    re.IGNORECASE,
)
_OF_THE_SUBJECT = re.compile(r"(?:who|(?:what|which) \S+) (?P<rest>.+)", re.IGNORECASE)
_PREPOSITIONS = {"when": "in ", "where": "in ", "why": "because of "}
_MOST_READ = 3  # mentions, and rivals of each


def gives(asked: str, reference: str, known: str, answer: str) -> Asking[bool]:
    """Whether an answer that mentions the reference gives it for what was asked. `known` has no rival."""
    for passage in _passages(reference, answer):
        own = yield _readings(asked, reference, passage)
        mean = Inference(*map(fmean, zip(*own, strict=True)))
        if max(own).entailment <= 0.5 or mean.entailment <= mean.contradiction:
            continue
        # The model is quick to find entailed what is only mentioned, so a rival must do no better.
        for rival in _rivals(reference, known, passage):
            if _outdoes((yield _readings(asked, rival, passage)), own):
                break
        else:
            return True
    return False


def _readings(asked: str, candidate: str, passage: str) -> list[Pair]:
    question, claim = f"{asked.rstrip('?')}? ", _statement(asked.rstrip("?. "), candidate)
    return [(question + passage, claim), (question + passage, question + candidate), (passage, claim)]


def _outdoes(rival: Sequence[Inference], own: Sequence[Inference]) -> bool:
    """Clearly in the first reading, which is the best, and also in all together."""
    leads = [
        log_odds(one.entailment) - log_odds(other.entailment) for one, other in zip(rival, own, strict=True)
    ]
    return leads[0] > 1 and sum(leads) > 0


def _rivals(reference: str, known: str, passage: str) -> list[str]:
    """In its sentence: other names where the reference is a name, other dates for a date, and so on."""
    facts, theirs = [term for term in terms(reference) if term.is_fact], terms(known)
    sentence = min(pieces(passage), key=lambda piece: len(absent(facts, terms(piece))))
    runs = (list(run) for _, run in groupby(terms(sentence), lambda term: (term.is_fact, term.clause)))
    return [
        " ".join(term.text for term in run)
        for run in runs
        if {term.sort for term in run} == {term.sort for term in facts}
        and run[-1].unit == facts[-1].unit
        and absent(run, theirs) == run
        and not run[0].is_negated
    ][:_MOST_READ]


def _passages(reference: str, answer: str) -> list[str]:
    """Each sentence with most of the reference's words, and one beside it."""
    own = pieces(answer)
    missing = [len(absent(content(reference), terms(piece))) for piece in own]
    places = [place for place, count in enumerate(missing) if count == min(missing)][:_MOST_READ]
    starts = dict.fromkeys(max(place - 1, 0) for place in places)
    return [" ".join(own[start : start + 2]) for start in starts]


def _statement(question: str, reference: str) -> str:
    """The question with the reference in the place of its "who" or "when", in rough grammar."""
    if found := _WITH_AUXILIARY.fullmatch(question):
        word = found["word"].lower()
        preposition = found["preposition"] or _PREPOSITIONS.get(word, "")
        phrase = f"{preposition}{reference}{found['noun'] if word == 'how many' else ''}"
        if found["verb"] is None:
            return f"{found['rest']} {phrase}."
        is_subject = word in ("who", "what", "which", "how many") and not preposition
        first, last = (phrase, found["rest"]) if is_subject else (found["rest"], phrase)
        return f"{first} {found['verb']} {last}."
    found = _OF_THE_SUBJECT.fullmatch(question)
    return f"{reference} {found['rest']}." if found else f"{question}: {reference}."
