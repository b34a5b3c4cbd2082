"""Running a checkpoint's model on batches of tokens, as fast as its device allows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch

from behave.core.arrays import IntArray
from behave.predict.batching import Batcher
from behave.predict.overlap import one_behind
from behave.predict.transformer.checkpoint import PRECISIONS, Checkpoint
from behave.predict.transformer.devices import fetch, free_memory, token_budget
from behave.predict.transformer.tokens import Tokens, can_pad, pad, tokenize
from behave.predict.transformer.tuned import Tuned, tune

# Unequal lengths, a pair, and a repeated length: whatever an optimisation could get wrong.
_PROBE = [("Who left the door open?", "Nobody knows, but Ada has a key."), "It is not bad.", "No.", "So."]

Pick = Callable[[Any], torch.Tensor]  # from a model's output, what the predictor reads


def tuned_for(checkpoint: Checkpoint) -> Tuned | None:
    if checkpoint.device.type != "cpu" or not can_pad(checkpoint) or not checkpoint.is_torch:
        return None
    probe = pad(checkpoint, tokenize(checkpoint, _PROBE))
    with checkpoint.inference(autocast=False):
        return tune(checkpoint.model, probe, PRECISIONS[checkpoint.precision])


@dataclass
class Engine:
    checkpoint: Checkpoint
    tuned: Tuned | None
    batch_size: int | None

    def __post_init__(self) -> None:
        device, model = self.checkpoint.device, self.checkpoint.model
        max_size = self.batch_size if can_pad(self.checkpoint) else 1
        self._batcher = Batcher(token_budget(device, model.config), max_size, partial(free_memory, device))

    def run(self, tokens: Sequence[Tokens], pick: Pick) -> Iterator[tuple[IntArray, torch.Tensor]]:
        """The rows of each batch, and the picked output on the CPU."""
        lengths = np.array([len(sequence) for sequence in tokens])
        started = self._batcher.run(lengths, lambda rows: self._start([tokens[row] for row in rows], pick))
        # A GPU works on one batch while the last is read.
        for rows, result in one_behind(started) if self.checkpoint.device.type == "cuda" else started:
            yield rows, result()

    def _start(self, batch: Sequence[Tokens], pick: Pick) -> Callable[[], torch.Tensor]:
        model = self.checkpoint.model if self.tuned is None else self.tuned.model
        with self.checkpoint.inference(autocast=self.tuned is None or not self.tuned.sets_precision):
            return fetch(pick(model(**pad(self.checkpoint, batch))))
