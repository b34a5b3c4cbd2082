"""What every transformers predictor shares: batching, the device and provenance."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from behave.core.arrays import IntArray
from behave.core.edits import text_fields
from behave.core.errors import BehaveError, ModelError, one_line
from behave.core.predictions import Output, Predictions
from behave.predict.batching import Batcher
from behave.predict.predictor import Batch, ModelInfo, Predictor, gather
from behave.predict.texts import texts_of
from behave.predict.transformer.checkpoint import Checkpoint
from behave.predict.transformer.devices import free_memory, token_budget
from behave.predict.transformer.fingerprint import fingerprint
from behave.predict.transformer.tokens import Tokens, can_pad, tokenize

# Inputs are tokenised this many at a time, so that memory does not grow with the suite.
_CHUNK = 8192


class TransformerPredictor(Predictor):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint

    @property
    def name(self) -> str:
        return self.checkpoint.name

    def info(self) -> ModelInfo:
        checkpoint = self.checkpoint
        return ModelInfo(fingerprint(checkpoint), str(checkpoint.device), checkpoint.precision)

    def check_inputs(self, inputs: Sequence[Any]) -> None:
        for value in inputs:
            texts_of(value)

    def predict_batch(self, inputs: list[Any]) -> Predictions:
        return gather(list(self.batches(inputs)), len(inputs))

    def batches(self, inputs: Sequence[Any], output: Output | None = None) -> Iterator[Batch]:
        return self._in_chunks(inputs)

    def _in_chunks(self, inputs: Sequence[Any]) -> Iterator[tuple[IntArray, Any]]:
        characters = [sum(map(len, text_fields(value).values())) for value in inputs]
        order = np.argsort(-np.array(characters), kind="stable")
        try:
            for start in range(0, len(order), _CHUNK):
                chunk = order[start : start + _CHUNK]
                for rows, result in self._predict_chunk([inputs[row] for row in chunk]):
                    yield chunk[rows], result
        except BehaveError:
            raise
        except Exception as error:
            raise ModelError(f"The model {self.name} raised {one_line(error)}") from error

    def _predict_chunk(self, inputs: Sequence[Any]) -> Iterator[tuple[IntArray, Any]]:
        return self._run(self._tokenize(inputs))

    def _tokenize(self, inputs: Sequence[Any]) -> list[Tokens]:
        return tokenize(self.checkpoint, inputs)

    def _run(self, tokens: Sequence[Tokens]) -> Iterator[tuple[IntArray, Any]]:
        """What `_predict` gives for each batch of these sequences, with the batch's rows."""
        device = self.checkpoint.device
        max_size = self.batch_size if can_pad(self.checkpoint) else 1
        batcher = Batcher(token_budget(device), max_size, partial(free_memory, device))
        lengths = np.array([len(sequence) for sequence in tokens])
        return batcher.run(lengths, partial(self._predict_rows, tokens))

    def _predict_rows(self, tokens: Sequence[Tokens], rows: IntArray) -> Any:
        with self.checkpoint.inference():
            return self._predict([tokens[row] for row in rows])

    @abstractmethod
    def _predict(self, batch: Sequence[Tokens]) -> Any:
        """One forward pass. Gives `Predictions`, unless the subclass finishes the result itself."""
