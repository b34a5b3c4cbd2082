"""An answer's names, written as the reference writes them: "Bill" as "William", "the UN" in full."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from behave.kinds.written.terms import absent, content, terms
from behave.predict.judges.defaults.equivalent.people import with_people_of
from behave.predict.judges.defaults.equivalent.phrases import LINKS, WORD, groups, has, listed, whole

_ADJECTIVE = re.compile(r"\w{3,}(?:an|ese|ish|i)")


def with_names_of(reference: str, asked: str, answer: str) -> str:
    for rewrite in (_other_names, _states, _acronyms, with_people_of, _adjectives, _compounds):
        answer = rewrite(reference, asked, answer)
    return answer


def _replaced(answer: str, names: Sequence[str], by: str) -> str:
    """In lower case an acronym may be a word, as "us" is; so there it must be the whole answer."""

    def replacement(found: re.Match[str]) -> str:
        if found[0].lower() not in map(str.lower, names) and found[0].title() in listed("other_places"):
            return found[0]
        is_acronym = found[0].replace(".", "").upper() in names
        is_alone = answer.strip(" .").lower().removeprefix("the ") == found[0].lower()
        return found[0] if is_acronym and not found[0].isupper() and not is_alone else by

    return re.sub(whole(*names, *listed("other_places")), replacement, answer, flags=re.IGNORECASE)


def _other_names(reference: str, asked: str, answer: str) -> str:
    for group in groups("same_names"):
        own = re.search(whole(*group), reference, re.IGNORECASE)
        # "What was Beijing called?" asks for the other name itself.
        if own and _replaced(reference, group, "") != reference and _replaced(asked, group, "") == asked:
            answer = _replaced(answer, group, own[0])
    return answer


def _states(reference: str, asked: str, answer: str) -> str:
    """As "Austin, TX" has it."""
    for code in re.findall(r"(?<=, )[A-Z]{2}\b", answer):
        if (state := _state(code)) and has(reference, state):
            answer = _replaced(answer, [code], state)
    for code in re.findall(r"(?<=, )[A-Z]{2}\b", reference):
        if state := _state(code):
            answer = _replaced(answer, [state], code)
    return answer


@cache
def _state(code: str) -> str | None:
    import pycountry

    return next((own.name for own in pycountry.subdivisions if own.code == f"US-{code}"), None)


def _acronyms(reference: str, asked: str, answer: str) -> str:
    """Neither way where the question has the acronym, since then it asks what that stands for."""
    for acronym in _acronyms_in(answer.upper() if len(answer.split()) == 1 else answer):
        full = _spelled_out(acronym, reference)
        is_part_of_a_name = re.search(rf"\b{acronym} (?!{whole(*reference.split())})[A-Z][a-z]", answer)
        if full and not has(asked, acronym) and not is_part_of_a_name:
            answer = _replaced(answer, [acronym], full)
    for acronym in _acronyms_in(reference):
        if not has(asked, acronym) and (full := _spelled_out(acronym, answer)):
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
    """ "The French" for "France", if that is the answer's only name and the question is about countries."""
    names = [term.text for term in absent(content(answer), terms(asked)) if term.is_fact or answer.islower()]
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
    """ "Steam ship" for "steamship", and the other way."""
    own, theirs = (re.findall(WORD, text) for text in (answer, reference))
    for words, others, is_split in ((own, theirs, True), (theirs, own, False)):
        whole = {word.lower(): word for word in others}
        for one, other in pairwise(words):
            if min(len(one), len(other)) > 2 and (joined := whole.get((one + other).lower())):
                old, new = (rf"{one}[ -]{other}", joined) if is_split else (joined, f"{one} {other}")
                answer = re.sub(rf"\b{old}\b", new, answer)
    return answer
