"""Whether a variant's answers differ from the original's by more than the model differs from itself.

If the edit does nothing, the draws for both inputs are exchangeable. The statistic adds up how badly each
pair, one draw from each side, breaks the expectation. For two labels this is Fisher's exact test, and
otherwise the energy test (Székely and Rizzo 2004). P-values are mid-p.
"""

from __future__ import annotations

from functools import cache
from itertools import combinations

import numpy as np

from behave.core.arrays import BoolArray, FloatArray, IntArray
from behave.core.seeding import Rng

# The share of a test's cases that may be expected to fail by chance.
CHANCE_FAILURES = 0.04
_MOST_ENUMERATED = 8  # draws; beyond 12,870 splits, a seeded sample of them stands for all
_SAMPLED_SPLITS = 10_000
_TABLES_AT_ONCE = 16


def severities(fails: BoolArray, margins: FloatArray) -> IntArray:
    """0 for a pass. In each table, a failure's rank gives it up to twice the weight of the mildest.

    Ranks, because margins have any scale; and no more, because noise may be severe where a change is mild.
    """
    from scipy.stats import rankdata

    shortfalls = np.where(fails, -margins, -np.inf).reshape(len(fails), -1)
    ranks = rankdata(shortfalls, "dense", axis=1)
    return np.asarray(fails * (ranks + ranks.max(axis=1, keepdims=True)).reshape(fails.shape), np.int64)


def mid_p_values(breaks: BoolArray | IntArray) -> FloatArray:
    """`breaks[v, a, b]` is how wrong draw b is after draw a. The first half are the original's draws."""
    tables, table_of = np.unique(breaks, axis=0, return_inverse=True)
    sides = _splits(breaks.shape[1] // 2)
    p_values = []
    for start in range(0, len(tables), _TABLES_AT_ONCE):
        weighed = sides @ tables[start : start + _TABLES_AT_ONCE].astype(np.float32)
        totals = np.einsum("vsb,sb->vs", weighed, 1 - sides, dtype=np.float64)
        observed = totals[:, :1]
        p_values.append((totals > observed).mean(axis=1) + (totals == observed).mean(axis=1) / 2)
    return np.asarray(np.concatenate(p_values)[table_of.ravel()])


def least_p_value(draws: int) -> float:
    """That of a split which only its mirror image equals."""
    return 1 / len(_splits(draws))


def level_for(p_values: FloatArray) -> float:
    """The level at which `CHANCE_FAILURES` of all these cases fail wrongly.

    Only cases that the edit did not change can, so the level rises as their share falls. Half of them have a
    p-value above 0.5, which estimates that share (Storey 2002).
    """
    unchanged = min(2 * (1 + np.count_nonzero(p_values >= 0.5)) / max(len(p_values), 1), 1.0)
    return min(CHANCE_FAILURES / unchanged, 0.5)


@cache
def _splits(draws: int) -> np.ndarray[tuple[int, ...], np.dtype[np.float32]]:
    """A row for each way to call half of the draws the original's. The first is the true one."""
    both = range(2 * draws)
    if draws <= _MOST_ENUMERATED:
        halves = list(combinations(both, draws))
    else:
        rng = Rng(draws)
        halves = [tuple(range(draws)), *(tuple(rng.sample(both, draws)) for _ in range(_SAMPLED_SPLITS))]
    sides = np.zeros((len(halves), len(both)), np.float32)
    np.put_along_axis(sides, np.array(halves), 1, axis=1)
    return sides
