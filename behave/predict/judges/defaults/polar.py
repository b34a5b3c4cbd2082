"""Questions that ask for yes or no, and their answers."""

from __future__ import annotations

import re

from behave.kinds.written.terms import absent, content, plain, terms
from behave.kinds.written.units import sentences
from behave.predict.judges.defaults.judging import Asking
from behave.predict.judges.defaults.support import contradiction, is_copied, pieces, support

_SHORT_REPLY = r"(?:it|they|you|we|there) (?:is|are|was|were|do|does|did|can|ca|will|wo)"
_REPLY = re.compile(
    rf"\W*(?:answer\W+(?:is\W+)?)?(?:(?P<yes>yes|yep|true|{_SHORT_REPLY}(?=[,.!]|$))"
    rf"|no|nope|false|{_SHORT_REPLY}(?: ?not|n['’]t))\s*(?:[,.!:;—]|- |$)\s*",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"(?:question: *)?(?:do|does|did|(?P<verb>is|are|was|were|can|could|will|would|should|must|has|have))"
    r" (?P<subject>(?-i:(?:(?:the|an?|my|our|your|this|that) )?\S+(?: [A-Z]\S*)*)) (?P<rest>[^?]+)\??",
    re.IGNORECASE,
)
_LONGEST_QUESTION = 300  # characters


def reply(answer: str) -> tuple[bool | None, str]:
    """The yes or no that an answer begins with, and the rest of it."""
    found = _REPLY.match(answer)
    return (found["yes"] is not None, answer[found.end() :]) if found else (None, answer)


def asked(question: str) -> str:
    """The sentence that asks, since a prompt may hold instructions and documents too."""
    own = sentences(question) or [""]
    return next((sentence for sentence in reversed(own) if "?" in sentence), own[-1])[-_LONGEST_QUESTION:]


def statement(question: str) -> str | None:
    """What "yes" would claim, in rough grammar; None if the question asks for something else."""
    found = _QUESTION.fullmatch(plain(asked(question)))
    if found is None:
        return None
    words = " ".join(filter(None, (found["subject"], (found["verb"] or "").lower(), found["rest"])))
    return f"{words[0].upper()}{words[1:]}."


def agrees(says_yes: bool, question: str, text: str) -> Asking[bool]:
    """Whether a text gives that reply to the question."""
    claim, sources = statement(question), pieces(text)
    if claim is None:
        return False
    if contradiction(claim, sources):
        return not says_yes
    if is_copied(claim, sources):
        return says_yes
    inference = yield from support(claim, sources)
    # NLI models take a text about something else for a contradiction.
    is_on_topic = len(absent(content(claim), terms(text))) < len(content(claim))
    return inference.entailment > 0.5 if says_yes else inference.contradiction > 0.5 and is_on_topic
