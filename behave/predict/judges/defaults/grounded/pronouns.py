"""Who "she" is, and what "it" is, where an answer names them and the documents' sentence does not."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from behave.kinds.written.terms import absent, content, terms, word_set

_PRONOUN = re.compile(r"^(?P<lead>(?:In|By|Since) \d{4},? )?(?P<pronoun>[Ii]t|[Ss]?[Hh]e|[Tt]hey) (?=[a-z])")
_AUXILIARIES = word_set("is are was were has have had can will may must does do did")
_LONGEST_SUBJECT = 5  # words


def with_subjects_named(sentences: Iterable[str], answer: str) -> Iterator[str]:
    """A pronoun that begins a sentence is taken for the subject of the one before."""
    subject = ""
    for sentence in sentences:
        found = _PRONOUN.match(sentence)
        if found is None:
            subject = _subject(sentence)
        elif _is_named(subject, found["pronoun"], answer):
            sentence = f"{found['lead'] or ''}{subject} {sentence[found.end() :]}"
        yield sentence


def _subject(sentence: str) -> str:
    """The words before the verb, if there are few, and no preposition or pronoun among them."""
    words = re.sub(r"^\[[^\]]*\] *", "", sentence).split()[: _LONGEST_SUBJECT + 1]
    end = next((place for place, word in enumerate(words) if place and _is_verb(word)), 0)
    own = " ".join(words[:end])
    is_plain = all(term.is_content or term.key == "the" for term in terms(own)) and not re.search("[,:]", own)
    return own if is_plain else ""


def _is_verb(word: str) -> bool:
    from lemminflect import getAllLemmas  # slow to import

    return word in _AUXILIARIES or (word.islower() and word not in getAllLemmas(word).get("VERB", (word,)))


def _is_named(subject: str, pronoun: str, answer: str) -> bool:
    own = content(subject)
    names = [term for term in own if term.sort == "name"]
    if pronoun.lower() in ("he", "she") and not names:
        return False
    return len(absent(names or own, terms(answer))) < len(names or own)
