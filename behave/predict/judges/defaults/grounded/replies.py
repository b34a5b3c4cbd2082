"""Replies that mean something only with their question: a yes, a no, or a phrase."""

from __future__ import annotations

import re
from collections.abc import Sequence

from behave.kinds.written.terms import Term, absent, content, terms
from behave.predict.judges.defaults import polar
from behave.predict.judges.defaults.grounded.windows import read, windows
from behave.predict.judges.defaults.judging import Asking
from behave.predict.judges.defaults.support import contradiction, is_copied

_ASKS_TO_TELL = re.compile(r"\byou (?:know|remember|tell|explain|help|say|heard)\b", re.IGNORECASE)
_ASKS_WHAT = re.compile(r"\b(?:who|whom|what|which|when|where|how (?:many|much|long))\b", re.IGNORECASE)
_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|had|will|can|it|they|we|you|he|she)\b|(?<= )\w+ed\b", re.IGNORECASE
)
_LONGEST_PHRASE = 4  # words with content
_LONGEST_REASON = 400  # characters


def is_quoted_phrase(answer: str, question: str, sources: Sequence[str]) -> bool:
    """Being no sentence, it drops no "if" or "may" that stands before it, nor a "not" that was asked for."""
    own = terms(answer)
    if not _ASKS_WHAT.search(question) or len(content(answer)) > _LONGEST_PHRASE or _VERB.search(answer):
        return False
    may_be_denied = any(term.denies for term in terms(question))
    return any(
        all(map(Term.matches, own, theirs[start:])) and (may_be_denied or not theirs[start].is_negated)
        for theirs in map(terms, sources)
        for start in range(len(theirs) - len(own) + 1)
    )


def is_baseless(says_yes: bool, question: str, reason: str, sources: Sequence[str]) -> Asking[bool]:
    """A true reason may follow a wrong reply, or one to a question that the documents are not about."""
    claim = polar.statement(question)
    if claim is None or not sources or not content(claim) or _ASKS_TO_TELL.search(question):
        return False
    if not says_yes:
        return is_copied(claim, sources)
    if contradiction(claim, sources):
        return True
    if absent(content(claim), [*terms(reason), *terms("\n".join(sources))]) != content(claim):
        return False
    window = read(windows(reason, "", sources).covering, sources)
    return max((yield [(reason[:_LONGEST_REASON], claim), (window, claim)])).entailment < 0.1
