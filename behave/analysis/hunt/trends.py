"""What a hunt learns across inputs about which moves lead away from an answer."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from behave.analysis.hunt.moves import Move
from behave.analysis.hunt.surrogate import Evidence
from behave.core.arrays import FloatArray

_DOUBT = 20.0  # the ridge penalty, which keeps a few attempts from setting a trend
_LONG_WORD = 8


class Trends:
    """A regression of progress on the traits of moves, shared by the inputs that have the same answer.

    An edit can have a direction: a URL that drags praise towards "negative" only entrenches a complaint.
    """

    def __init__(self, kinds: Iterable[str]) -> None:
        self._kinds = list(dict.fromkeys(kinds))
        width = len(self._kinds) + 2
        self._together, self._moved = _DOUBT * np.eye(width), np.zeros(width)
        self._evidence: dict[Hashable, Evidence] = {}

    def traits(self, moves: Sequence[Move]) -> FloatArray:
        """For each move: its kind, how late in its word it falls, and how long that word is."""
        traits = np.zeros((len(moves), len(self._moved)))
        for row, move in zip(traits, moves, strict=True):
            _, start, end = move.sites[0]
            row[self._kinds.index(move.kind)] = 1
            row[-2] = min((move.edits[0].start - start) / max(end - start - 1, 1), 1)
            row[-1] = min((end - start) / _LONG_WORD, 1)
        return traits

    def learn(self, source: Hashable, evidence: Evidence) -> None:
        """An input's evidence covers all its attempts, so it replaces what that input gave before."""
        together, moved = self._evidence.get(source, (0.0, 0.0))
        self._together += evidence[0] - together
        self._moved += evidence[1] - moved
        self._evidence[source] = evidence

    def promise(self, traits: FloatArray) -> FloatArray:
        return np.asarray(traits @ np.linalg.solve(self._together, self._moved))
