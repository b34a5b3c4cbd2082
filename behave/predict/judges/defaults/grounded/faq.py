"""A question in the documents claims nothing. With its answer, it does."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from behave.predict.judges.defaults import polar

_LABEL = re.compile(r"^(?:Q|A|Question|Answer) ?\d*: *", re.IGNORECASE)
_ADDITION = re.compile(
    r"(?:for|from|up to|at|in|on|with|within|if|as long as|but only|only|provided|until)\b"
)
_ASSENT = re.compile(r"^(?:Absolutely|Of course|Sure|Certainly|Definitely)(?=[,.!]|$)")
# Beside any other answer, the NLI model takes the question's words for a claim.
_NEEDS_ITS_QUESTION = re.compile(r"(?:It|This|That|They|There|Only)\b")
_USUALLY_NOT = re.compile(r"(?:(\w+ly) not|not (\w+ly))\W*", re.IGNORECASE)


def with_questions_answered(sentences: Sequence[str]) -> Iterator[str]:
    question = ""
    for sentence in (_LABEL.sub("", own) for own in sentences):
        if sentence.endswith("?"):
            question = sentence
        elif sentence:
            yield from _answered(question, sentence) if question else [sentence]
            question = ""


def _answered(question: str, answer: str) -> list[str]:
    says_yes, rest = polar.reply(_ASSENT.sub("Yes", answer))
    if mostly := _USUALLY_NOT.fullmatch(answer):
        says_yes, rest = False, ""
    elif says_yes is None and answer.startswith("Not ") and _ADDITION.match(answer, len("Not ")):
        says_yes, rest = False, answer.removeprefix("Not ")
    to_ourselves = re.sub(r"\byour\b", "our", re.sub(r"\byou\b", "we", question))
    claim = polar.statement(to_ourselves, is_denied=says_yes is False)
    if claim is None:  # it asks what, when or how; or else its words, if denied, must not stand as a claim
        return [answer if says_yes is False else f"{question} {answer}"]
    claim = claim.removesuffix(".")
    if mostly:
        claim = claim.replace(" not ", f" {(mostly[1] or mostly[2]).lower()} not ", 1)
    if says_yes is None:
        if answer.startswith("Only ") and _ADDITION.match(answer, len("Only ")):
            return [f"{claim} o{answer[1:]}"]
        in_full = f"Asked whether {claim[0].lower()}{claim[1:]}, we say: {answer}"
        return [answer, in_full] if _NEEDS_ITS_QUESTION.match(answer) else [answer]
    if _ADDITION.match(rest) and (says_yes or answer.startswith("Not ")):
        return [f"{claim} {rest}"]
    return [f"{claim}.", rest[0].upper() + rest[1:]] if rest else [f"{claim}."]
