"""A predictor that asks the store first, and the model for the rest."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from behave._version import __version__
from behave.core.encoding import UnencodableError, canonical_text, encode
from behave.core.predictions import Output
from behave.predict.cache.rows import dump_rows, load_rows
from behave.predict.cache.store import Store
from behave.predict.predictor import Batch, ModelInfo, Predictor


class CachedPredictor:
    """`info` must have a fingerprint, taken for this run: a model object can be trained between runs."""

    def __init__(self, predictor: Predictor, info: ModelInfo, store: Store) -> None:
        assert info.fingerprint is not None
        self._predictor, self._store = predictor, store
        self._identity = [
            __version__,
            info.fingerprint,
            info.precision,
            dict(info.settings),
            predictor.classes,
        ]
        self.hits = 0

    def batches(self, inputs: Sequence[Any], output: Output | None = None) -> Iterator[Batch]:
        model = canonical_text([*self._identity, self._predictor.output or output]).encode()
        secret = hashlib.blake2b(model).digest()
        keys = [_key(secret, value) for value in inputs]
        stored = self._store.get([key for key in keys if key is not None])
        known = {row: stored[key] for row, key in enumerate(keys) if key in stored}
        self.hits += len(known)
        try:
            batches = list(load_rows(known))
        except (ValueError, TypeError, AttributeError) as error:
            raise self._store.damaged(error) from error
        yield from batches

        missing = np.array([row for row in range(len(inputs)) if row not in known], np.int64)
        if not len(missing):
            return
        for rows, predictions in self._predictor.batches([inputs[row] for row in missing], output):
            own = missing[rows]
            if len(own) == len(predictions):  # the runner refuses the batch otherwise
                lines = ((keys[own[row]], line) for row, line in dump_rows(predictions))
                self._store.put([(key, line) for key, line in lines if key is not None])
            yield own, predictions


def _key(model: bytes, value: Any) -> bytes | None:
    """The order of a dict's fields counts here, because a model may read them in that order."""
    try:
        text = json.dumps(encode(value))
    except UnencodableError:
        return None
    return hashlib.blake2b(text.encode(), digest_size=20, key=model).digest()
