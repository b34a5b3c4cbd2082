"""What the NLI model makes of an answer to a question. It reads them in three ways, as each has slips."""

from __future__ import annotations

import re
from statistics import fmean

from behave.kinds.written.terms import absent, content, terms
from behave.predict.judges.defaults.inference import Inference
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
_MOST_MENTIONS = 3


def gives(asked: str, reference: str, answer: str) -> Asking[bool]:
    """Whether an answer that mentions the reference gives it for what was asked."""
    question = f"{asked.rstrip('?')}? "
    claim = _statement(asked.rstrip("?. "), reference)
    for passage in _passages(reference, answer):
        found = yield [
            (question + passage, question + reference),
            (question + passage, claim),
            (passage, claim),
        ]
        mean = Inference(*map(fmean, zip(*found, strict=True)))
        if max(found).entailment > 0.5 and mean.entailment > mean.contradiction:
            return True
    return False


def _passages(reference: str, answer: str) -> list[str]:
    """Each sentence with most of the reference's words, and one beside it."""
    own = pieces(answer)
    missing = [len(absent(content(reference), terms(piece))) for piece in own]
    places = [place for place, count in enumerate(missing) if count == min(missing)][:_MOST_MENTIONS]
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
