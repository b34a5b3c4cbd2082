"""How unlikely a two-by-two table is, for arrays of tables and counts that need not be whole."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import numpy as np

from behave.core.arrays import BoolArray, FloatArray, IntArray, freeze

_HALF_LOG_PI = math.log(math.pi) / 2
_SIGNS = np.array([1.0, 1, 1, 1, -1, -1, -1, -1, -1])


def log_factorial(n: Any) -> FloatArray:
    """Ramanujan's formula, its constant set to make it exact at zero. It is within 0.001 everywhere."""
    series = np.log(((8.0 * n + 4) * n + 1) * n + math.pi**-3) / 6
    return np.asarray(n * (np.log(np.maximum(n, 1e-300)) - 1) + series + _HALF_LOG_PI)


def surprise(hits: FloatArray, sizes: FloatArray, all_hits: float, size: float) -> FloatArray:
    """Minus the log p-value of Fisher's one-sided test, that `hits` of `sizes` is more than the others have.

    The tail's terms shrink ever faster, so a geometric series bounds it: the p-value errs on the high side.
    """
    misses, other_hits = sizes - hits, all_hits - hits
    other_misses = size - sizes - other_hits
    counts = np.empty((9, len(hits)))
    counts[0], counts[1], counts[2], counts[3], counts[4] = (
        sizes,
        size - sizes,
        all_hits,
        size - all_hits,
        size,
    )
    counts[5:] = hits, misses, other_hits, other_misses
    log_first_term = _SIGNS @ log_factorial(np.maximum(counts, 0))
    ratio = misses * other_hits / ((hits + 1) * (other_misses + 1))
    log_tail = log_first_term - np.log(np.maximum(1 - ratio, 1e-12))
    return np.where(ratio < 1, np.maximum(-log_tail, 0.0), 0.0)


@lru_cache(maxsize=64)
def search_cost(offered: int) -> FloatArray:
    """The log of Bonferroni's factor for a set of one value out of `offered`, of two, and so on.

    The error is shared out over all sets. Most goes to those that are short to name, or to name the rest of.
    """
    chosen = np.arange(1, offered + 1)
    factorials = log_factorial(np.arange(offered + 1.0))
    shorter = np.minimum(chosen, offered - chosen + 1.0)
    sets = factorials[offered] - factorials[chosen] - factorials[offered - chosen]
    cost = np.asarray(sets + np.log(2 * shorter * (shorter + 1)))
    freeze(cost)
    return cost


def design_effect(failed: BoolArray, marked: BoolArray, clusters: IntArray) -> float:
    """By what factor rows that fail together widen the spread of the marked rows' excess of failures."""
    leaning = (failed - failed.mean()) * (marked - marked.mean())
    alone = float(leaning @ leaning)
    together = np.bincount(clusters, leaning)
    return max(float(together @ together) / alone, 1.0) if alone else 1.0
