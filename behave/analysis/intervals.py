"""How sure a failure rate is."""

from __future__ import annotations

import math

import numpy as np

from behave.core.factor import Factor
from behave.core.results import TestResult
from behave.core.verdicts import Status

_Z_95 = 1.959963984540054


def wilson_interval(rate: float, size: float) -> tuple[float, float]:
    """The 95% Wilson score interval of a share observed in `size` independent trials."""
    weight = _Z_95**2 / size
    centre = (rate + weight / 2) / (1 + weight)
    reach = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return (0.0 if rate == 0 else centre - reach), (1.0 if rate == 1 else centre + reach)


def fail_rate_interval(result: TestResult) -> tuple[float, float] | None:
    """The 95% Wilson interval of a test's failure rate, or None if nothing was judged.

    Repeats of a case are no new evidence. They weigh on the rate, so the sample size is Kish's
    effective one: the number of distinct cases when all repeat equally often, and less otherwise.
    """
    rate = result.counts.fail_rate
    if rate is None:
        return None
    judged = result.verdicts.has(Status.PASSED) | result.verdicts.has(Status.FAILED)
    repeats = np.bincount(Factor.of(result.cases.ids).codes[judged]).astype(np.float64)
    return wilson_interval(rate, float(repeats.sum() ** 2 / (repeats**2).sum()))
