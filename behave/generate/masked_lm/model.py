"""The adapter over a transformers masked language model and its tokenizer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import regex

from behave.core.arrays import BoolArray, FloatArray
from behave.core.errors import ModelError, UsageError, brief, one_line
from behave.generate.articles import article_for
from behave.generate.templates.masks import UNSPACED_WORD

if TYPE_CHECKING:
    from transformers import PreTrainedModel, PreTrainedTokenizerBase

_TOKENS_PER_BATCH = 1024
_WORD = regex.compile(r"[\p{L}\p{Nd}][\p{L}\p{M}\p{Nd}]*")


class Query(NamedTuple):
    """Asks what stands at one masked position."""

    tokens: tuple[int, ...]
    position: int


class MaskedLM:
    """Runs on the CPU in full precision, so that the machine's hardware does not choose the words."""

    def __init__(self, model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase) -> None:
        self._model = model.eval()
        self._tokenizer = tokenizer
        self.mask: str = tokenizer.mask_token
        self.mask_id: int = tokenizer.mask_token_id
        self.unknown_id: int | None = tokenizer.unk_token_id
        positions = getattr(model.config, "max_position_embeddings", tokenizer.model_max_length)
        self._longest: int = min(tokenizer.model_max_length, positions)

    @staticmethod
    @lru_cache(maxsize=2)
    def load(name: str) -> MaskedLM:
        import torch
        import transformers

        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()  # its report lists the pooler that is never used
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            model, report = transformers.AutoModelForMaskedLM.from_pretrained(
                name, dtype=torch.float32, return_dict=True, output_loading_info=True, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            raise ModelError(
                f"Cannot load {name!r} as a masked language model ({one_line(error)}). Check model_name."
            ) from error
        finally:
            transformers.logging.set_verbosity(verbosity)
        if report["missing_keys"] or tokenizer.mask_token is None:
            raise ModelError(
                f"{name!r} has no trained head for masked words, so its suggestions would be random. "
                "Use a pretrained model such as FacebookAI/roberta-base."
            )
        return MaskedLM(model, tokenizer)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self._tokenizer)

    def tokenize(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """The tokens of a text, and the characters that each covers."""
        encoded = self._tokenizer(text, return_offsets_mapping=True, verbose=False)
        if len(encoded["input_ids"]) > self._longest:
            raise UsageError(
                f"{brief(text)} has {len(encoded['input_ids'])} tokens, and the language model reads at most "
                f"{self._longest}. Shorten it to the sentences around the word."
            )
        return encoded["input_ids"], encoded["offset_mapping"]

    def query(self, before: str, after: str) -> Query:
        """The question of which token stands between two texts, which may hold masks of their own."""
        tokens, _ = self.tokenize(before + self.mask + after)
        masks = [position for position, token in enumerate(tokens) if token == self.mask_id]
        return Query(tuple(tokens), masks[before.count(self.mask)])

    def answers(self, queries: Sequence[Query]) -> Iterator[FloatArray]:
        """For each query, the log-probability of every token. Only one batch is held at a time."""
        longest = max((len(query.tokens) for query in queries), default=1)
        size = max(1, _TOKENS_PER_BATCH // longest)
        for start in range(0, len(queries), size):
            yield from self._run(queries[start : start + size])

    def _run(self, batch: Sequence[Query]) -> FloatArray:
        import torch

        inputs = self._tokenizer.pad(
            {"input_ids": [list(query.tokens) for query in batch]}, padding_side="right", return_tensors="pt"
        )
        asked = torch.arange(len(batch)), torch.tensor([query.position for query in batch])

        def keep_asked(_module: Any, _inputs: Any, output: Any) -> None:
            # Scoring a large vocabulary at every position would cost more than the rest of the model.
            output.last_hidden_state = output.last_hidden_state[asked].unsqueeze(1)

        with torch.inference_mode(), self._model.base_model.register_forward_hook(keep_asked):
            logits = self._model(**inputs).logits
        return np.asarray((logits[:, 0] if logits.shape[1] == 1 else logits[asked]).log_softmax(-1))


class Vocabulary:
    """A word has a token that follows a space, and may have another for when none comes before it."""

    def __init__(self, tokenizer: PreTrainedTokenizerBase) -> None:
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
