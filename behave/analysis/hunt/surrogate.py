"""A Gaussian process that guesses, from one input's attempts so far, how well other attempts would do."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from behave.core.arrays import FloatArray, IntArray

_OWN_VARIANCE = 0.36  # of a move, where that of its word is 1
_JOINT_VARIANCE = 0.6  # of what moves do only together
_JOINT_REACH = 3.0
_NOISE = 0.05
_OPTIMISM = 1.5  # standard deviations


class Surrogate:
    """Attempts are alike as far as they touch the same words, and more so if they make the same moves.

    Args:
        words: for each move, a number for the word that it touches.
        strengths: for each move, how much its kind matters to the model, from 0 to 1.
        attempts, progress: the moves of each attempt, and how near it came.
    """

    def __init__(
        self,
        words: IntArray,
        strengths: FloatArray,
        attempts: Sequence[Sequence[int]],
        progress: Sequence[float],
    ) -> None:
        made, touched = np.zeros((len(words), len(attempts))), np.zeros((words.max() + 1, len(attempts)))
        for column, moves in enumerate(map(list, attempts)):
            made[moves, column] = 1
            touched[words[moves], column] = strengths[moves]
        self._most = max(map(len, attempts))
        self._size_of_move = (1 + _OWN_VARIANCE) * strengths**2
        self._overlap = strengths[:, None] * (touched[words] + _OWN_VARIANCE * strengths[:, None] * made)
        self._sizes = self._size_of_move @ made
        covariance = self._covariance(made.T @ self._overlap, self._sizes)
        self._inverse = np.linalg.inv(covariance + _NOISE * np.eye(len(attempts)))
        self._weights = self._inverse @ _normal_scores(progress)

    def hopes(self, kept: Sequence[int], added: IntArray) -> FloatArray:
        """An optimistic guess for the kept moves together with each of the added ones."""
        sizes = self._size_of_move[added] + self._size_of_move[list(kept)].sum()
        known = self._covariance(self._overlap[added] + self._overlap[list(kept)].sum(axis=0), sizes)
        variance = sizes / self._most + _JOINT_VARIANCE - (known @ self._inverse * known).sum(axis=1)
        return np.asarray(known @ self._weights + _OPTIMISM * np.sqrt(np.maximum(variance, 0)))

    def _covariance(self, overlap: FloatArray, sizes: FloatArray) -> FloatArray:
        distance = sizes[:, None] + self._sizes - 2 * overlap
        return np.asarray(overlap / self._most + _JOINT_VARIANCE * np.exp(-distance / _JOINT_REACH))


def _normal_scores(values: Sequence[float]) -> FloatArray:
    """Only the order counts: a confident model's scores barely move until it is about to give way."""
    ordered = np.sort(values)
    ranks = np.searchsorted(ordered, values) + np.searchsorted(ordered, values, side="right")
    return np.array([NormalDist().inv_cdf(rank / (2 * len(values))) for rank in ranks])
