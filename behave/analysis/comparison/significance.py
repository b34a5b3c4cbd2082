"""The sign test, and Holm's correction for making many of them."""

from __future__ import annotations

import math
from collections.abc import Sequence

_PRECISION = 1e-14


def sign_test(worse: float, better: float) -> float:
    """The chance of at least `worse` heads in `worse + better` fair tosses: exact one-sided McNemar.

    It is the regularised incomplete beta function at one half, which extends it to fractional counts.
    """
    if worse <= 0:
        return 1.0
    a, b = worse, better + 1
    return _beta_tail(a, b) if a >= b else 1 - _beta_tail(b, a)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted p-values, which hold the chance of any false alarm under any dependence between the tests."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, position in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, p_values[position] * (len(p_values) - rank))
        adjusted[position] = min(highest, 1.0)
    return adjusted


def _beta_tail(a: float, b: float) -> float:
    """I(1/2; a, b) for a >= b, by its hypergeometric series, whose terms then only shrink."""
    total, term, step = 1.0, 1.0, 0
    while term > _PRECISION * total:
        term *= (a + b + step) / (a + 1 + step) / 2
        total += term
        step += 1
    return total * math.exp(math.lgamma(a + b) - math.lgamma(a + 1) - math.lgamma(b) - (a + b) * math.log(2))
