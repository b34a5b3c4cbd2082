"""Words related to a word in WordNet, commonest sense first. No model is involved."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from behave.core.errors import MissingDependencyError, UsageError, brief, suggestion

_VERSION = "3.0"
_INSTALL = "Install it with: python -m nltk.downloader wordnet"
_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

_Synset = Any


@cache
def load_wordnet() -> Any:
    """NLTK's reader of WordNet 3.0. Another version would give other words, and is refused."""
    from nltk.corpus import wordnet

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", message=".*multilingual functions.*")
            version = wordnet.get_version()
    except LookupError as error:
        raise MissingDependencyError(f"WordNet is not installed. {_INSTALL}") from error
    if version != _VERSION:
        raise MissingDependencyError(f"WordNet {_VERSION} is needed, but NLTK found {version}. {_INSTALL}")
    return wordnet


def synonyms(word: str, pos: str | None = None) -> list[str]:
    """Words that share a sense with `word`. `pos` is "NOUN", "VERB", "ADJ" or "ADV"."""
    return _words(_senses(word, pos), word)


def antonyms(word: str, pos: str | None = None) -> list[str]:
    """Opposites of `word`. An adjective without its own takes those of the adjective that it resembles."""
    return _words((opposite for sense in _senses(word, pos) for opposite in _opposites(sense)), word)


def hypernyms(word: str, pos: str | None = None, depth: int | None = None) -> list[str]:
    """More general words, up to `depth` steps away."""
    return _words(_walk(_senses(word, pos), _broader, depth), word)


def hyponyms(word: str, pos: str | None = None, depth: int | None = 3) -> list[str]:
    """More specific words, up to `depth` steps away."""
    return _words(_walk(_senses(word, pos), _narrower, depth), word)


def related_words(word: str, pos: str | None = None, depth: int | None = 3) -> list[str]:
    """Other kinds of what `word` is a kind of: the hyponyms of its nearest hypernyms."""
    return _words(_walk(_walk(_senses(word, pos), _broader, 1), _narrower, depth), word)


def _senses(word: str, pos: str | None) -> list[_Synset]:
    tag = None if pos is None else _PARTS_OF_SPEECH.get(str(pos).upper(), pos)
    if tag is not None and tag not in _PARTS_OF_SPEECH.values():
        raise UsageError(f"{brief(pos)} is not a part of speech. {suggestion(pos, _PARTS_OF_SPEECH)}")
    return list(load_wordnet().synsets(word.strip().replace(" ", "_"), pos=tag))


def _broader(sense: _Synset) -> list[_Synset]:
    return sorted(sense.hypernyms() + sense.instance_hypernyms())


def _narrower(sense: _Synset) -> list[_Synset]:
    return sorted(sense.hyponyms())


def _opposites(sense: _Synset) -> list[_Synset]:
    heads = sense.similar_tos() if sense.pos() == "s" else [sense]
    return sorted(
        opposite.synset() for head in heads for lemma in head.lemmas() for opposite in lemma.antonyms()
    )


def _walk(start: list[_Synset], step: Callable[[_Synset], list[_Synset]], depth: int | None) -> list[_Synset]:
    """Breadth first. Steps are sorted because NLTK keeps its pointers in sets."""
    reached: dict[_Synset, None] = {}
    frontier, steps = start, 0
    while frontier and (depth is None or steps < depth):
        frontier = [found for sense in frontier for found in step(sense) if found not in reached]
        reached |= dict.fromkeys(frontier)
        steps += 1
    return list(reached)


def _words(senses: Iterable[_Synset], word: str) -> list[str]:
    own = {word.casefold(), *(load_wordnet().morphy(word.lower(), tag) for tag in _PARTS_OF_SPEECH.values())}
    names = dict.fromkeys(name.replace("_", " ") for sense in senses for name in sense.lemma_names())
    return [name for name in names if name.casefold() not in own]
