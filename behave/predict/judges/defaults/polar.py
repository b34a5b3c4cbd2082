"""Questions that ask for yes or no, and their answers."""

from __future__ import annotations

import re
from collections.abc import Sequence

from behave.kinds.written.terms import absent, content, plain, statements, terms, word_set
from behave.predict.judges.defaults.judging import Asking
from behave.predict.judges.defaults.support import contradiction, is_copied, pieces, support

_SHORT_REPLY = r"(?:it|they|you|we|there) (?:is|are|was|were|do|does|did|can|ca|will|wo)"
_REGRET = r"(?:(?:i(?:['’]m| am) )?(?:sorry|afraid)|unfortunately|sadly)"
_REPLY = re.compile(
    rf"\W*(?:answer\W+(?:is\W+)?)?(?:{_REGRET},? (?:but )?)?"
    rf"(?:(?P<yes>yes|yep|true|{_SHORT_REPLY}(?=[,.!]|$))"
    rf"|no|nope|false|{_REGRET},? not|not (?:yet|at all|at the moment|currently)"
    rf"|{_SHORT_REPLY}(?: ?not|n['’]t))\s*(?:[,.!:;—]|- |$)\s*",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"(?:question: *|(?:hi|hello|hey|and|so|also|ok|okay),? )?"
    r"(?P<verb>do|does|did|am|is|are|was|were|can|could|may|will|would|should|must|has|have)"
    r" (?P<subject>(?-i:(?:(?:the|an?|any|my|our|your|this|that) )?\S+(?: [A-Z\d]\S*)*)) (?P<rest>[^?]+)\??",
    re.IGNORECASE,
)
_FORMS_OF_DO, _FORMS_OF_BE = word_set("do does did"), word_set("am is are was were has have")
_TO_THE_ASKER = {"i am": "you are", "i": "you", "me": "you", "my": "your"}
_PRONOUNS = word_set("i you he she it we they there this that")
_ONLY_ASKS = re.compile(r"\?\W*$|\b(?:ask\w*|wonder\w*|know|question is) (?:if|whether)\b", re.IGNORECASE)
_LONGEST_QUESTION = 300  # characters


def reply(answer: str) -> tuple[bool | None, str]:
    """The yes or no that an answer begins with, and the rest of it."""
    found = _REPLY.match(answer)
    return (found["yes"] is not None, answer[found.end() :]) if found else (None, answer)


def asked(question: str) -> str:
    """The sentence that asks, since a prompt may hold instructions and documents too."""
    own = statements(question) or [""]
    return next((sentence for sentence in reversed(own) if "?" in sentence), own[-1])[-_LONGEST_QUESTION:]


def statement(question: str, *, is_denied: bool = False) -> str | None:
    """What "yes" would claim, or "no", in rough grammar; None if the question asks for something else."""
    found = _QUESTION.fullmatch(plain(asked(question)))
    if found is None:
        return None
    verb, rest = found["verb"].lower(), found["rest"].split()
    start = 0 if found["subject"].lower() in _PRONOUNS else _start_of_predicate(verb, rest)
    verbs = [verb, "not"] if is_denied else [] if verb in _FORMS_OF_DO else [verb]
    own = [found["subject"], *rest[:start], *verbs, *rest[start:]]
    words = re.sub(
        r"^[Ii](?: am)?\b|\b(?:me|my)\b", lambda word: _TO_THE_ASKER[word[0].lower()], " ".join(own)
    )
    return f"{words[0].upper()}{words[1:]}."


def _start_of_predicate(verb: str, words: Sequence[str]) -> int:
    """The subject may go on, as in "Is gift wrapping free?" and "Can sale items be returned?"."""
    from lemminflect import getAllLemmas  # slow to import

    for place, word in enumerate(words):
        lemmas = getAllLemmas(word.lower())
        if verb in _FORMS_OF_BE:
            is_predicate = "NOUN" not in lemmas or "ADJ" in lemmas or not content(word)
        else:
            is_predicate = word in lemmas.get("VERB", ())
        if is_predicate:
            return place
    return 0


def agrees(says_yes: bool, question: str, text: str) -> Asking[bool]:
    """Whether a text gives that reply to the question."""
    claim, sources = statement(question), [own for own in pieces(text) if not _ONLY_ASKS.search(own)]
    if claim is None or not sources:
        return False
    if contradiction(claim, sources):
        return not says_yes
    if is_copied(claim, sources):
        return says_yes
    inference = yield from support(claim, sources)
    # NLI models take a text about something else for a contradiction.
    is_on_topic = len(absent(content(claim), terms("\n".join(sources)))) < len(content(claim))
    return inference.entailment > 0.5 if says_yes else inference.contradiction > 0.5 and is_on_topic
