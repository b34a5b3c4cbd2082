"""Finding one model's predictions in a store, checking that they still hold, and adding to them."""

from __future__ import annotations

import hashlib
import json
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from behave._version import __version__
from behave.core.arrays import IntArray
from behave.core.encoding import UnencodableError, canonical_text, encode
from behave.core.errors import BehaveWarning
from behave.core.predictions import Output, Predictions
from behave.predict.cache.database import damaged
from behave.predict.cache.reuse import Reuse
from behave.predict.cache.rows import dump_rows, load_rows
from behave.predict.cache.spot_check import Ask, sample_size, spot_check
from behave.predict.cache.store import Store
from behave.predict.predictor import Batch, ModelInfo, Predictor

Keys = Sequence[bytes | None]  # of each input; None for one that cannot be stored


class ModelCache:
    """One model's part of a store, in every precision and with any settings: all go stale together."""

    def __init__(self, store: Store, predictor: Predictor, info: ModelInfo) -> None:
        self._store, self._predictor = store, predictor
        self._model = _digest([__version__, info.fingerprint, info.origin], size=12)
        self._seen: set[bytes | None] = set()  # to find one of these again is no reuse of an earlier run
        self._checked = Counter[str | None]()  # by precision
        self.reuse = Reuse()
        self.gave_stale_answers = False  # before a later check showed them to be so
        store.admit(self._model, predictor.name, info)

    def keys(self, info: ModelInfo, output: Output | None, inputs: Iterable[Any], draw: int = 0) -> Keys:
        """They name the model too, in case two runs write one partial file."""
        form = [self._predictor.classes, self._predictor.output or output, *filter(None, [draw])]
        settings = _digest([self._model, info.precision, dict(info.settings), *form], size=32)
        return [_key(settings, value) for value in inputs]

    def load(self, keys: Keys, precision: str | None, ask: Ask) -> list[Batch]:
        """What is stored for these keys; nothing if the model, when asked again, no longer agrees."""
        found = self._store.get(self._model, [key for key in keys if key is not None])
        lines = {row: found[key] for row, key in enumerate(keys) if key is not None and key in found}
        try:
            stored = list(load_rows(lines))
        except (ValueError, TypeError, AttributeError) as error:
            raise damaged(self._store.path, error) from error
        earlier = [] if self.reuse.discarded else [row for row in lines if keys[row] not in self._seen]
        self._seen.update(keys)
        self.reuse.reused += len(earlier)
        size = min(sample_size(self.reuse.reused) - self._checked[precision], len(earlier))
        if size <= 0:
            return stored
        check = spot_check(stored, earlier, size, precision, ask)
        self._checked[precision] += size
        self.reuse.checked += size
        self.reuse.varies |= check.varies
        if not check.is_stale:
            return stored
        self.gave_stale_answers = self.reuse.reused > len(earlier)
        self._discard(check.differing, size)
        return []

    def count_missing(self, keys: Keys) -> int:
        found = self._store.get(self._model, [key for key in keys if key is not None])
        return sum(key not in found for key in keys)

    def save(self, keys: Keys, rows: IntArray, predictions: Predictions) -> None:
        lines = ((keys[rows[row]], line) for row, line in dump_rows(predictions))
        self._store.put(self._model, {key: line for key, line in lines if key is not None})

    def _discard(self, differing: int, asked: int) -> None:
        self._store.discard(self._model)
        self.reuse.reused, self.reuse.discarded = 0, self.reuse.reused
        warnings.warn(
            f"Asked again, {self._predictor.name} now answers {differing} of {asked} inputs otherwise than "
            f"{self._store.path} says. Its stored answers are discarded, and every input is predicted anew.",
            BehaveWarning,
            stacklevel=2,
        )


def _digest(value: Any, size: int) -> bytes:
    return hashlib.blake2b(canonical_text(value).encode(), digest_size=size).digest()


def _key(settings: bytes, value: Any) -> bytes | None:
    """The order of a dict's fields counts here, because a model may read them in that order."""
    try:
        text = json.dumps(encode(value))
    except UnencodableError:
        return None
    return hashlib.blake2b(text.encode(), digest_size=16, key=settings).digest()
