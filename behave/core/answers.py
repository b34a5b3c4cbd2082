"""When two answers to a question count as the same."""

from __future__ import annotations

import re
import string

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(a|an|the)\b")


def normalise_answer(answer: str) -> str:
    """SQuAD's normal form: lower case, without ASCII punctuation, articles or extra whitespace."""
    return " ".join(_ARTICLE.sub(" ", answer.lower().translate(_NO_PUNCTUATION)).split())
