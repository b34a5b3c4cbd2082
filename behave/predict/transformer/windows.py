"""Reading texts of any length, through overlapping windows."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from behave.core.errors import ModelError, UsageError, brief
from behave.core.predictions import Predictions
from behave.predict.predictor import Batch
from behave.predict.texts import valid_text
from behave.predict.transformer.base import TransformerPredictor
from behave.predict.transformer.checkpoint import Checkpoint
from behave.predict.transformer.engine import Engine
from behave.predict.transformer.tokens import Tokens, features_of, unpad


@dataclass(frozen=True)
class Window:
    """`tokens` holds the tokens `part` of the long text, starting at the position `at`."""

    tokens: Tokens
    part: range
    at: int


@dataclass(frozen=True)
class Document:
    """An input whose `text` is read through windows. `offsets` and `word_ids` are of that text's tokens."""

    value: Any
    text: str
    offsets: Sequence[tuple[int, int]]
    word_ids: Sequence[int | None]
    windows: Sequence[Window]


class WindowedPredictor(TransformerPredictor):
    """Windows of all inputs are batched together; an input is decoded once its last has come back."""

    def __init__(self, checkpoint: Checkpoint, max_seq_len: int | None, doc_stride: int) -> None:
        super().__init__(checkpoint)
        if not getattr(checkpoint.tokenizer, "is_fast", False):
            raise ModelError(f"The tokenizer of {self.name} gives no offsets. Pass a fast one as tokenizer=.")
        limits = [limit for limit in (checkpoint.max_length, max_seq_len) if limit is not None]
        self.max_seq_len = checked_count("max_seq_len", min(limits, default=512), 8)
        self.doc_stride = checked_count("doc_stride", doc_stride, 0)

    @abstractmethod
    def _prepare(self, inputs: Sequence[Any]) -> list[Document]: ...

    @abstractmethod
    def _decode(self, documents: Sequence[Document], outputs: Sequence[Sequence[Any]]) -> Predictions:
        """From what `_read` gave for each window of each document."""

    def _read(self, batch: Sequence[Tokens], picked: torch.Tensor) -> list[Any]:
        return unpad(self.checkpoint, batch, picked.double().numpy())

    def _run(self, engine: Engine, documents: Sequence[Document]) -> Iterator[Batch]:
        places = [(row, n) for row, document in enumerate(documents) for n in range(len(document.windows))]
        outputs: dict[int, dict[int, Any]] = {}
        for rows, results in super()._run(engine, [documents[row].windows[n].tokens for row, n in places]):
            done = []
            for place, result in zip(rows.tolist(), results, strict=True):
                row, n = places[place]
                outputs.setdefault(row, {})[n] = result
                if len(outputs[row]) == len(documents[row].windows):
                    done.append(row)
            if done:
                ordered = [[own[n] for n in sorted(own)] for own in map(outputs.pop, done)]
                yield np.array(done), self._decode([documents[row] for row in done], ordered)

    def _encode(self, *columns: Sequence[str]) -> Iterator[tuple[Any, Mapping[str, list[int]]]]:
        """Each text or pair, whole: its encoding and the model's features."""
        texts = [list(map(valid_text, column)) for column in columns]
        encoded = self.checkpoint.tokenizer(
            *texts, truncation=False, verbose=False, return_attention_mask=False
        )
        return zip(encoded.encodings, features_of(encoded), strict=True)

    def _windows(self, features: Mapping[str, list[int]], long: range, cut: range = range(0)) -> list[Window]:
        """Windows over the positions `long`. Each repeats all the other positions, except those `cut`."""
        length = len(features["input_ids"])
        if length <= self.max_seq_len and not cut:
            return [Window(Tokens(features), range(len(long)), long.start)]
        head = [position for position in range(long.start) if position not in cut]
        tail = [position for position in range(long.stop, length) if position not in cut]
        room = self.max_seq_len - len(head) - len(tail)
        overlap = min(self.doc_stride, room // 2)
        windows = []
        for start in range(0, max(len(long) - overlap, 1), room - overlap):
            part = range(start, min(start + room, len(long)))
            positions = [*head, *long[part.start : part.stop], *tail]
            kept = {name: [values[position] for position in positions] for name, values in features.items()}
            windows.append(Window(Tokens(kept), part, len(head)))
        return windows


def positions_of(encoding: Any, sequence: int) -> range:
    """Where the first or second text lies among the special tokens."""
    owners = encoding.sequence_ids
    start = owners.index(sequence) if sequence in owners else 0
    return range(start, start + owners.count(sequence))


def checked_count(name: str, value: Any, least: int) -> int:
    if type(value) is not int or value < least:
        raise UsageError(f"{name} is a number of tokens from {least} up, not {brief(value)}.")
    return value
