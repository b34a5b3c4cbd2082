"""An answer's names, written as the reference writes them: "Bill" as "William", "the UN" in full."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from behave.kinds.written.terms import absent, content, is_common, terms
from behave.predict.judges.defaults.equivalent.people import with_people_of
from behave.predict.judges.defaults.equivalent.phrases import (
    LINKS,
    WORD,
    asks_who,
    groups,
    has,
    listed,
    whole,
)

_AMBIGUOUS = 2  # letters, in an acronym
_NEARBY = 40  # characters
_ADJECTIVE = re.compile(r"\w{3,}(?:an|ese|ish|i)")


def with_names_of(reference: str, asked: str, answer: str) -> str:
    for rewrite in (_short_forms, _other_names, _acronyms, with_people_of, _adjectives, _compounds):
        answer = rewrite(reference, asked, answer)
    return answer


def _replaced(answer: str, names: Sequence[str], by: str) -> str:
    return re.sub(whole(*names), lambda _: by, answer, flags=re.IGNORECASE)


def _mentions(names: Sequence[str], text: str) -> list[re.Match[str]]:
    """Where they are whole names: neither "South America" nor "Bank of America" mentions America."""

    def is_whole(found: re.Match[str]) -> bool:
        before, after = text[: found.start()], text[found.end() :]
        word_before = re.search(r"\b([A-Z][\w']*)(?: of(?: the)?)? $", before[-_NEARBY:])
        follows_a_name = word_before is not None and bool(content(word_before[1]))
        if follows_a_name or re.match(r"\.? [A-Z]" if "." in found[0] else r" [A-Z]", after):
            return False
        # In lower case an acronym may be a word, as "us" is.
        is_alone = before.lower() in ("", "the ") and not after.strip(" .")
        return is_alone or found[0].isupper() or found[0].replace(".", "").upper() not in names

    candidates = re.finditer(whole(*names, *listed("other_places")), text, re.IGNORECASE)
    return [
        found for found in candidates if found[0].title() not in listed("other_places") and is_whole(found)
    ]


def _short_forms(reference: str, asked: str, answer: str) -> str:
    for group in groups("short_forms"):
        if own := re.search(whole(*group), reference, re.IGNORECASE):
            answer = _replaced(answer, group, own[0])
    return answer


def _other_names(reference: str, asked: str, answer: str) -> str:
    for group in groups("same_names"):
        # "What was Beijing called?" asks for the other name itself.
        if (own := _mentions(group, reference)) and not _mentions(group, asked):
            for found in reversed(_mentions(group, answer)):
                answer = answer[: found.start()] + own[0][0] + answer[found.end() :]
    return answer


def with_named_states(text: str) -> str:
    """As "Austin, Texas" for "Austin, TX"."""
    return re.sub(
        r"(\b[A-Z][a-z]+), ([A-Z]{2})\b",
        lambda place: (
            f"{place[1]}, {_state(place[2])}" if content(place[1]) and _state(place[2]) else place[0]
        ),
        text,
    )


@cache
def _state(code: str) -> str | None:
    import pycountry

    return next((own.name for own in pycountry.subdivisions if own.code == f"US-{code}"), None)


def _acronyms(reference: str, asked: str, answer: str) -> str:
    """Neither way where the question has the acronym, since then it asks what that stands for."""
    is_one_long_word = (
        answer.strip(".").isalpha() and len(answer) > _AMBIGUOUS and not is_common(answer.strip("."))
    )
    for acronym in _acronyms_in(answer.upper() if is_one_long_word else answer):
        full = _spelled_out(acronym, reference)
        if not full or has(asked, acronym) or (len(acronym) == _AMBIGUOUS and asks_who(asked)):
            continue
        # Beside other words, it may stand for anything: "a TV actor".
        others = absent(content(answer), terms(f"{asked}\n{reference}\n{acronym}"))
        if not any(term.is_fact or len(acronym) == _AMBIGUOUS for term in others):
            answer = _replaced(answer, [acronym], full)
    known = {name for group in groups("same_names") for name in group}
    for acronym in _acronyms_in(reference):
        is_telling = len(acronym) > _AMBIGUOUS and acronym not in known and not has(asked, acronym)
        if is_telling and (full := _spelled_out(acronym, answer)):
            answer = answer.replace(full, acronym)
    return answer


def _acronyms_in(text: str) -> list[str]:
    return [found.replace(".", "") for found in re.findall(r"\b(?:[A-Z]\.?){1,5}[A-Z]\b", text)]


def _spelled_out(acronym: str, text: str) -> str | None:
    """Two words in lower case have the right initials too often by chance, unless they are all the text."""
    gap = rf"(?:\. ?|{WORD}[ -](?:(?:{'|'.join(LINKS)}) )*)"
    words = rf"\b{gap.join(acronym)}{WORD}"
    if found := re.search(words, text):
        return found[0]
    found = re.search(words, text, re.IGNORECASE)
    is_all = found is not None and len(content(found[0])) == len(content(text)) == len(acronym)
    return found[0] if found and is_all else None


def _adjectives(reference: str, asked: str, answer: str) -> str:
    """As "the French" for "France", if the answer says no more and the question is about countries."""
    names = [term.text for term in absent(content(answer), terms(asked))]
    if len(names) != 1 or not re.search(r"\b(?:who|country|nation|nationality)\b", asked, re.IGNORECASE):
        return answer
    pair = sorted(name.lower().removeprefix("the ") for name in (reference, names[0]))
    is_listed = any(pair == sorted(map(str.lower, group)) for group in groups("peoples"))
    is_regular = any(_is_adjective_of(*order) for order in (pair, pair[::-1]))
    return _replaced(answer, names, reference) if is_listed or is_regular else answer


def _is_adjective_of(adjective: str, country: str) -> bool:
    import pycountry

    stem = country[: max(4, len(country) - 2)]
    is_derived = adjective.startswith(stem) and len(adjective) - len(stem) <= 5
    # Nigerian is not of Niger, nor Australian of Austria.
    is_closer = pycountry.countries.get(name=adjective[:-1]) and adjective[:-1] != country
    is_country = pycountry.countries.get(name=country) is not None
    return is_derived and is_country and not is_closer and _ADJECTIVE.fullmatch(adjective) is not None


def _compounds(reference: str, asked: str, answer: str) -> str:
    """As "steam ship" for "steamship", and the other way."""
    own, theirs = (re.findall(WORD, text) for text in (answer, reference))
    for words, others, is_split in ((own, theirs, True), (theirs, own, False)):
        whole = {word.lower().removesuffix("s"): word for word in others}
        for one, other in pairwise(words):
            if min(len(one), len(other)) > 2 and (
                joined := whole.get((one + other).lower().removesuffix("s"))
            ):
                old, new = (rf"{one}[ -]{other}", joined) if is_split else (joined, f"{one} {other}")
                answer = re.sub(rf"\b{old}\b", new, answer)
    return answer
