"""The forms of a person's name: Bill Gates, William H. Gates, W. H. Gates."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from behave.kinds.written.terms import terms
from behave.predict.judges.defaults.equivalent.phrases import LINKS, WORD, groups, listed

_NAME_PART = r"[A-Z]\.|[^\W\d_a-z](?:[^\W\d_]|['-](?=\w))*"
_PERSON = re.compile(rf"(?:(?:{_NAME_PART}) ?)+(?<=[ .])(?:{_NAME_PART})")
_MOST_FIRST_NAMES = 3
# Ways to write one sound, as in Yevgenia and Evgenia, or Dostoyevsky and Dostoevski.
_SOUNDS = {"y": "i", "ie(?!$)": "e", "ph": "f", "kh|ck": "k", "w": "v", "t?sch|tch": "ch", r"(.)\1": r"\1"}


def with_people_of(reference: str, asked: str, answer: str) -> str:
    """First names may be short or initials, and middle names left out. Any name may be spelled otherwise."""
    is_who = re.search(r"\bwho(?:m|se)?\b", asked, re.IGNORECASE) is not None
    for person in _PERSON.findall(re.sub(r",? (?:Jr|Sr|[IVX]{2,})\b\.?", "", reference)):
        *first_names, surname = _without_titles(re.findall(_NAME_PART, person)) or [""]
        if first_names and (is_who or "." in person or _full_names(first_names[0])):
            answer = _with_person(" ".join([*first_names, surname]), first_names, surname, answer)
    return answer


def _without_titles(name: Sequence[str]) -> list[str]:
    """The last word is never one, since King is a surname too."""
    titles = set(map(str.lower, listed("titles")))
    return [*(part for part in name[:-1] if part.lower() not in titles), *name[-1:]]


def _with_person(person: str, first_names: Sequence[str], surname: str, answer: str) -> str:
    words = list(re.finditer(rf"{WORD}(?:['-]{WORD})*", answer))
    for end in reversed(range(len(words))):
        if _sound(words[end][0]) != _sound(surname):
            continue
        starts = (
            start
            for start in range(max(end - _MOST_FIRST_NAMES, 0), end)
            if _is_one_name(words[start : end + 1], answer)
            and are_same_first_names([word[0] for word in words[start:end]], first_names)
        )
        start = next(starts, end)
        written = surname if start == end else person
        answer = answer[: words[start].start()] + written + answer[words[end].end() :]
    return answer


def _is_one_name(words: Sequence[re.Match[str]], text: str) -> bool:
    is_joined = all(text[one.end() : other.start()] in (" ", ".", ". ") for one, other in pairwise(words))
    is_written_so = text.islower() or all(word[0][0].isupper() for word in words)
    return is_joined and is_written_so and not any(word[0] in LINKS for word in words)


def are_same_first_names(own: Sequence[str], theirs: Sequence[str]) -> bool:
    """Middle names count only where both have some: George W. is not George H. W."""
    if len(own) != len(theirs) and min(len(own), len(theirs)) > 1:
        return False
    return all(
        _is_same_first_name(one.rstrip("."), other.rstrip("."))
        for one, other in zip(own, theirs, strict=False)
    )


def _is_same_first_name(one: str, other: str) -> bool:
    if 1 in (len(one), len(other)):
        return one[0].lower() == other[0].lower()
    return _sound(one) == _sound(other) or not _full_names(one).isdisjoint(_full_names(other))


def _full_names(name: str) -> set[str]:
    return {group[0] for group in groups("first_names") if name.title() in group}


def _sound(name: str) -> str:
    sound = "".join(term.key if term.is_fact else term.text for term in terms(name.upper())).lower()
    for spelling, usual in _SOUNDS.items():
        sound = re.sub(spelling, usual, sound)
    return sound
