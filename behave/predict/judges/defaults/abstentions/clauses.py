"""A sentence as clauses, so that an abstention hides nothing that stands beside it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from behave.kinds.written.terms import statements
from behave.predict.judges.defaults.abstentions.evidence import SAID
from behave.predict.judges.defaults.abstentions.sources import ANY_TEXT, NOUN
from behave.predict.judges.defaults.abstentions.wording import any_of, one_of, words


class Clause(NamedTuple):
    text: str
    sentence: int
    is_contrast: bool  # it comes after "but" or "however"
    is_conclusion: bool  # it comes after "so" or "therefore"


_SUBJECT = one_of("i, it, they, there, the, that, this, we, you, none, neither")
_AUXILIARY = one_of("can, could, do, does, did, is, are, was, am, have, has, wo, will")
_DENYING_VERB = one_of(
    f"""{_AUXILIARY}(?:n['’]t|['’]t| ?not), (?:says?|found|gives?|contains?|has|have|makes?) no(?:thing)?,
    never, (?:was|am) unable, can only"""
)
_BUT = one_of("but, however, though, although, that said, still, nevertheless")
_BOUNDARY = any_of(
    rf"[,;]? (?:but|although|(?:even )?though)(?! {_DENYING_VERB}\b) ",
    r"[,;] however, |; | ?— ?| [-–] |, (?:so|which means) | \((?=not\b)",
    rf"(?:,? (?:and|so)|,|(?<!answer):) (?={_SUBJECT}\b)",
    r", (?:maybe|perhaps|probably|possibly|however|while|whereas|yet) (?=\S)",
    r", (?=(?:typically|usually|generally) \w|(?:around|roughly|approximately) \W?\d)",
    rf"(?:, | \()(?=(?:which|this|that) (?:is|was)(?: not|n['’]t) {words(1)}{SAID})",
    rf",? because (?=\D{{0,200}}\d|(?:the|we|our) (?!{words(2)}(?:{NOUN}|question|request)))",
)
# The subject is repeated where the second clause leaves it out: "I looked, but [I] found nothing."
_SHARED_SUBJECT = re.compile(
    rf"^((?:[^,]{{1,60}}, )?(?P<subject>\bI\b|{ANY_TEXT}|^(?:it|they|the \w+)\b)"
    rf"(?:[^;]{{1,200}}? but|(?! says| states)[^;]{{1,200}}? and)) (?={_DENYING_VERB}\b)",
    re.IGNORECASE,
)
_CONCESSION = any_of(r"^(?:although|while|(?:even )?though) ([^,]{1,200}), ")
_PREPOSITION = one_of(
    """based on, according to, as, for, from, in, without, after, having, regarding, given, with, due to, on,
    looking, to, at, if, when, unless, since, because, despite"""
)
_CONNECTIVE = one_of(
    """however, still, that said, that being said, therefore, thus, hence, so, but, and, also, again, overall,
    otherwise, nevertheless, furthermore, moreover, beyond that, right now"""
)
_LEAD_IN = any_of(
    rf"^(?:(?:I(?:['’]m| am) sorry|I apologi[sz]e|\w+), )?{_PREPOSITION}\b[^,]*$|^as an? ",
    rf"^\W*(?:(?:{_CONNECTIVE}|\w+ly|sorry|hmm+|well|note|response)\b\W*){{1,3}}$",
)
_CONTRAST = any_of(rf"^\W*(?:even )?{_BUT}\b")
_CONCLUSION = any_of(r"^\W*(?:and )?(?:so|therefore|thus|which means|as a result)\b")
_QUOTED = re.compile(r'["“][^"”]{0,400}["”]')


def clauses(answer: str, is_marked: Callable[[str], bool]) -> list[Clause]:
    """Only a sentence with a marked clause is split."""
    found = []
    for place, sentence in enumerate(statements(answer)):
        own = _split(sentence, place)
        is_split = any(is_marked(clause.text) for clause in own)
        found += own if is_split else [_clause("", sentence, place)]
    return found


def _split(sentence: str, place: int) -> list[Clause]:
    sentence = _SHARED_SUBJECT.sub(r"\1 \g<subject> ", " ".join(sentence.split()))
    sentence = _CONCESSION.sub(r"\1, but ", sentence)
    unquoted = _QUOTED.sub(lambda quotation: "_" * len(quotation[0]), sentence)
    found, start, joint = [], 0, ""
    for boundary in _BOUNDARY.finditer(unquoted):
        text = sentence[start : boundary.start()]
        if boundary[0] not in (", ", ": ") or not _LEAD_IN.search(text):
            found.append(_clause(joint, text, place))
            start, joint = boundary.end(), boundary[0]
    return [*found, _clause(joint, sentence[start:], place)]


def _clause(joint: str, text: str, place: int) -> Clause:
    joined = joint + text
    return Clause(text, place, bool(_CONTRAST.search(joined)), bool(_CONCLUSION.search(joined)))
