"""What every transformers predictor shares: batching, precision and provenance."""

from __future__ import annotations

import copy
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from behave.core.arrays import IntArray
from behave.core.edits import text_fields
from behave.core.predictions import Output, Predictions
from behave.predict.overlap import prefetched
from behave.predict.predictor import Batch, ModelInfo, Predictor, gather
from behave.predict.texts import texts_of
from behave.predict.transformer.checkpoint import Checkpoint
from behave.predict.transformer.devices import rough_precision
from behave.predict.transformer.engine import Engine, tuned_for
from behave.predict.transformer.fingerprint import fingerprint
from behave.predict.transformer.tokens import Tokens, tokenize
from behave.predict.transformer.tuned import Tuned

# Inputs are tokenised a chunk at a time, so that the model starts soon and memory stays flat.
_FIRST_CHUNK, _LARGEST_CHUNK = 512, 8192
_WORTH_TUNING = 64  # inputs


class TransformerPredictor(Predictor):
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self._tuned: dict[str, Tuned | None] = {}  # by precision
        self._fingerprint: str | None = None

    @property
    def name(self) -> str:
        return self.checkpoint.name

    def info(self) -> ModelInfo:
        checkpoint = self.checkpoint
        if self._fingerprint is None or not checkpoint.is_private:
            self._fingerprint = fingerprint(checkpoint)
        return ModelInfo(self._fingerprint, str(checkpoint.device), checkpoint.precision)

    def rough(self) -> Predictor | None:
        precision = rough_precision(self.checkpoint.device) if self.checkpoint.is_fast else None
        if precision is None:
            return None
        twin = copy.copy(self)
        twin.checkpoint = replace(self.checkpoint, precision=precision, is_fast=False)
        return twin

    def check_inputs(self, inputs: Sequence[Any]) -> None:
        for value in inputs:
            texts_of(value)

    def predict_batch(self, inputs: list[Any]) -> Predictions:
        return gather(list(self.batches(inputs)), len(inputs))

    def batches(self, inputs: Sequence[Any], output: Output | None = None) -> Iterator[Batch]:
        return self._in_chunks(inputs)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_tuned": {}}  # packed weights cannot be pickled

    def __copy__(self) -> TransformerPredictor:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def _in_chunks(self, inputs: Sequence[Any]) -> Iterator[tuple[IntArray, Any]]:
        def prepare(chunk: IntArray) -> tuple[IntArray, Any]:
            return chunk, self._prepare([inputs[row] for row in chunk.tolist()])

        with self._calling():
            engine = Engine(self.checkpoint, self._tuned_model(len(inputs)), self.batch_size)
            for chunk, prepared in prefetched(prepare, _chunks(inputs)):
                for rows, result in self._run(engine, prepared):
                    yield chunk[rows], result

    def _tuned_model(self, count: int) -> Tuned | None:
        """It holds copies of weights, so it is only kept for a model that nobody else can train."""
        checkpoint = self.checkpoint
        if checkpoint.precision in self._tuned:
            return self._tuned[checkpoint.precision]
        if not checkpoint.may_tune or (count < _WORTH_TUNING and checkpoint.precision == "fp32"):
            return None
        tuned = tuned_for(checkpoint)
        if checkpoint.is_private:
            self._tuned[checkpoint.precision] = tuned
        return tuned

    def _prepare(self, inputs: Sequence[Any]) -> Any:
        """Whatever `_run` needs. This happens in another thread, while the model is busy."""
        return tokenize(self.checkpoint, inputs)

    def _run(self, engine: Engine, prepared: Any) -> Iterator[tuple[IntArray, Any]]:
        for rows, picked in engine.run(prepared, self._pick):
            yield rows, self._read([prepared[row] for row in rows], picked)

    def _pick(self, output: Any) -> torch.Tensor:
        """The part of the model's output that is brought to the CPU."""
        return output.logits

    @abstractmethod
    def _read(self, batch: Sequence[Tokens], picked: torch.Tensor) -> Any:
        """`Predictions`, unless the subclass finishes the result itself."""


def _chunks(inputs: Sequence[Any]) -> Iterator[IntArray]:
    characters = [sum(map(len, text_fields(value).values())) for value in inputs]
    order = np.argsort(-np.array(characters), kind="stable")
    start, size = 0, _FIRST_CHUNK
    while start < len(order):
        yield order[start : start + size]
        start, size = start + size, min(4 * size, _LARGEST_CHUNK)
