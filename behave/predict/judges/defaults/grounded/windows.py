"""The few sentences of a context of any length that the NLI model reads for a claim."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from behave.kinds.written.terms import content

_STEM = 5  # letters, so that "injured" finds "injuries"
_FEWEST_JOINED, _MOST_JOINED = 3, 8  # the first if they are long, the second if they are short
_LONGEST_OF_MANY = 500  # characters


class Windows(NamedTuple):
    """Each is the places of its sentences."""

    best: tuple[int, ...]  # the sentence with most of the claim's words
    covering: tuple[int, ...]  # that one, and those that have the other words
    others: list[tuple[int, ...]]


def windows(claim: str, question: str, sources: Sequence[str]) -> Windows:
    own, asked = _stems(claim), _stems(question)
    shared = [own & _stems(source) for source in sources]
    on_topic = [len(asked & _stems(source)) for source in sources]
    if not any(shared) and not any(on_topic):
        return Windows((0,), (0,), [(place,) for place in range(1, len(sources))])
    best, *ranked = sorted(range(len(sources)), key=lambda place: (-len(shared[place]), -on_topic[place]))
    covering, left = [best], own - shared[best]
    while ranked and _has_room([sources[place] for place in covering]):
        place = max(
            ranked, key=lambda place: (len(left & shared[place]), len(shared[place]), -abs(place - best))
        )
        if not left & shared[place]:
            break
        covering, left = [*covering, place], left - shared[place]
    # The sentence before says who "she" is; the next best may say the same in other words.
    more = [best - 1, *ranked[:1]] if best else ranked[:1]
    wider = [tuple(sorted({*covering[:2], place})) for place in more]
    return Windows((best,), tuple(sorted(covering)), [*wider, *((place,) for place in ranked[:1])])


def read(window: Sequence[int], sources: Sequence[str]) -> str:
    """The items under one heading make one sentence."""
    sentences = []
    for heading, own in groupby((sources[place] for place in window), _heading):
        items = [sentence.removeprefix(heading) for sentence in own]
        sentences += [heading + ", ".join(items)] if heading else items
    return " ".join(re.sub(r"(?<=[\w)])$", ".", sentence) for sentence in sentences)


def _heading(sentence: str) -> str:
    found = re.match(r"[^:]+: (?=(?:[^ :]+ ){0,5}[^ :]*[^.!]$)", sentence)
    return found[0] if found else ""


def _has_room(joined: Sequence[str]) -> bool:
    is_short = len(joined) < _MOST_JOINED and sum(map(len, joined)) < _LONGEST_OF_MANY
    return len(joined) < _FEWEST_JOINED or is_short


@lru_cache(maxsize=2**14)
def _stems(text: str) -> frozenset[str]:
    return frozenset(term.key if term.is_fact else term.key[:_STEM] for term in content(text))
