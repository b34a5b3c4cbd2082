"""The whole words that a model can offer as one token."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
import regex

from behave.core.arrays import BoolArray, FloatArray
from behave.generate.articles import article_for
from behave.generate.templates.gaps import UNSPACED_WORD

_WORD = regex.compile(r"[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}]*")


class Vocabulary:
    """A word has a token that follows a space, and may have another for when none comes before it."""

    def __init__(self, tokenizer: Any) -> None:
        special = set(tokenizer.all_special_ids)
        anchor = tokenizer.mask_token
        spaced: dict[str, int] = {}
        joined: dict[str, int] = {}
        for token, number in sorted(tokenizer.get_vocab().items(), key=lambda item: item[1]):
            # Tokenizers mark word starts in their own ways; decoding after another token gives a space.
            text = tokenizer.convert_tokens_to_string([anchor, token]).removeprefix(anchor)
            word = text.removeprefix(" ")
            if number not in special and _WORD.fullmatch(word):
                (joined if word == text else spaced).setdefault(word, number)
        spaced = {word: number for word, number in joined.items() if UNSPACED_WORD.fullmatch(word)} | spaced
        self.words = list(spaced)
        self.position_of = {word: position for position, word in enumerate(spaced)}
        self._spaced = np.array(list(spaced.values()))
        self._joined = np.array([joined.get(word, number) for word, number in spaced.items()])

    @cached_property
    def takes_an(self) -> BoolArray:
        return np.array([article_for(word) == "an" for word in self.words])

    def scores(self, token_scores: FloatArray, *, after_space: bool) -> FloatArray:
        """A score for each word, from one for each token."""
        spaced = token_scores[self._spaced]
        return np.asarray(spaced if after_space else np.maximum(spaced, token_scores[self._joined]))
