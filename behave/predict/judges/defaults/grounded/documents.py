"""A context as the sentences that an answer's claims are checked against."""

from __future__ import annotations

import re

from behave.predict.judges.defaults.grounded.faq import with_questions_answered
from behave.predict.judges.defaults.grounded.layout import in_sentences
from behave.predict.judges.defaults.grounded.pronouns import with_subjects_named
from behave.predict.judges.defaults.grounded.spellings import as_written_in, plainly
from behave.predict.judges.defaults.support import in_parts

_OPENS_OR_CLOSES = re.compile(r"\b(?:open|close)s? at \d")
_HOURS = re.compile(r"\b(?:from )?([\d:]{1,5} [ap]m) (?:to|until) ([\d:]{1,5} [ap]m)\b")
_SUPERLATIVE = re.compile(r"\b(?:\w{3,}est|best|worst|most|least)\b")


def sources_for(answer: str, context: str) -> list[str]:
    """With numbers written as the answer writes them, and with its names for pronouns."""
    text = as_written_in(answer, plainly(context))
    if _OPENS_OR_CLOSES.search(answer):
        text = _HOURS.sub(r"(it opens at \1 and closes at \2)", text)
    sentences = in_sentences(text, with_extremes=_SUPERLATIVE.search(answer) is not None)
    named = with_subjects_named(with_questions_answered(sentences), answer)
    return [part for sentence in named for part in in_parts(sentence)]
