"""The forms of a person's name: Bill Gates, William H. Gates, W. H. Gates."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from behave.predict.judges.defaults.equivalent.phrases import LINKS, WORD, asks_who, groups, listed

_NAME_PART = re.compile(rf"{WORD}(?:['-]{WORD})*")
_SUFFIX = re.compile(r"Jr|Sr|[IVX]+")
_MOST_FIRST_NAMES = 3
_SHORTEST_SPELLED_OTHERWISE = 6  # letters; Reed is not Red
# Ways to write one sound, as in Yevgenia and Evgenia, or Dostoyevsky and Dostoevski.
_SOUNDS = {"y": "i", "ie(?!$)": "e", "ph": "f", "kh|ck": "k", "w": "v", "t?sch|tch": "ch", r"(.)\1": r"\1"}


def with_people_of(reference: str, asked: str, answer: str) -> str:
    """First names may be short or initials, and middle names left out. Any name may be spelled otherwise."""
    for name in _names(reference):
        *first_names, surname = _without_titles(name[:-1] if _SUFFIX.fullmatch(name[-1]) else name) or [""]
        if first_names and (
            asks_who(asked) or min(map(len, first_names)) == 1 or _full_names(first_names[0])
        ):
            written = " ".join(own if len(own) > 1 else f"{own}." for own in [*first_names, surname])
            answer = _with_person(written, first_names, surname, answer)
    return answer


def _names(text: str) -> list[list[str]]:
    """Each run of words with a capital."""
    names: list[list[str]] = []
    previous = None
    for word in (word for word in _NAME_PART.finditer(text) if word[0][0].isupper()):
        if previous is None or not _is_one_name([previous, word], text):
            names.append([])
        names[-1].append(word[0])
        previous = word
    return names


def _without_titles(name: Sequence[str]) -> list[str]:
    """The last word is never one, since King is a surname too."""
    titles = set(map(str.lower, listed("titles")))
    return [*(part for part in name[:-1] if part.lower() not in titles), *name[-1:]]


def _with_person(person: str, first_names: Sequence[str], surname: str, answer: str) -> str:
    words = list(_NAME_PART.finditer(answer))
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
    shorter, longer = sorted((own, theirs), key=len)
    is_known_by_initials = all(len(name) == 1 for name in longer)  # C. S. Lewis is not Carl Lewis
    if len(shorter) < len(longer) and (len(shorter) > 1 or is_known_by_initials):
        return False
    return all(_is_same_first_name(one, other) for one, other in zip(own, theirs, strict=False))


def _is_same_first_name(one: str, other: str) -> bool:
    if 1 in (len(one), len(other)):
        return one[0].lower() == other[0].lower()
    return _sound(one) == _sound(other) or not _full_names(one).isdisjoint(_full_names(other))


def _full_names(name: str) -> set[str]:
    return {group[0] for group in groups("first_names") if name.title() in group}


def _sound(name: str) -> str:
    sound = "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name.casefold())))
    if len(sound) < _SHORTEST_SPELLED_OTHERWISE:
        return sound
    for spelling, usual in _SOUNDS.items():
        sound = re.sub(spelling, usual, sound)
    return sound
