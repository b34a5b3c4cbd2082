"""`precision="fast"`: predict roughly, then exactly wherever the rough error could change a verdict."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from behave.core.arrays import BoolArray, FloatArray, IntArray
from behave.core.cases import Cases
from behave.core.expectations import Expectation
from behave.core.expectations.base import verdicts_of
from behave.core.factor import Factor
from behave.core.predictions import Predictions
from behave.core.seeding import Rng
from behave.core.specs import TestSpec
from behave.predict.plan import PlannedTest

# The error is measured on a sample and on every input that is rechecked. Others may have a larger one.
SAFETY_FACTOR = 2
_SAMPLE_SIZE = 32
_CLOSEST = 32  # inputs with the least margins, which are always rechecked
# Of the sample. With more, predicting twice costs more than the lower precision saves, and int8 saves least.
_MOST_IN_DOUBT, _MOST_IN_DOUBT_IN_INT8 = 0.5, 0.25
_SMALLEST_ERROR = 0.01
_EXTREME = 1e-6  # beyond this, the odds of a score say more about its rounding than about the model
_WIDEST_MARGIN = -math.log(_EXTREME)

Predict = Callable[[IntArray], Predictions]  # for these rows of the inputs
Read = Callable[[Predictions], Predictions]  # the classes as the suite names them


@dataclass(frozen=True)
class RecheckScope:
    """What must come out as it would in fp32: every label, and the verdicts of these tests."""

    tests: Sequence[tuple[PlannedTest, IntArray]] = ()  # each with its rows of the inputs
    read: Read = lambda predictions: predictions
    seed: int = 0


@dataclass(frozen=True)
class Rechecked:
    predictions: Predictions
    rough: int  # inputs that were predicted in the lower precision
    again: int  # those of them that were predicted again
    error: float  # the largest that was seen, in logits
    forgone: int = 0  # inputs that were only predicted exactly, because the sample left too many in doubt


def predict_with_recheck(
    count: int, scope: RecheckScope, rough: Predict, exact: Predict, precision: str | None
) -> Rechecked:
    is_exact = np.zeros(count, bool)
    for test, rows in scope.tests:
        is_exact[rows] |= not _is_understood(test.spec)
    candidates = np.flatnonzero(~is_exact)
    if not len(candidates):
        return Rechecked(exact(np.arange(count)), 0, 0, 0.0)

    drawn = islice(Rng(scope.seed, "recheck").permutation(len(candidates)), _SAMPLE_SIZE)
    sample = np.sort(candidates[list(drawn)])
    trial, truth = rough(sample), exact(sample)
    error, others = _largest_error(trial, truth), np.setdiff1d(candidates, sample)
    limit = _MOST_IN_DOUBT_IN_INT8 if precision == "int8" else _MOST_IN_DOUBT
    pays = _is_close(trial, _reach(error)).mean() <= limit
    is_exact[sample if pays else candidates] = True
    rough_rows, exact_rows = np.flatnonzero(~is_exact), np.setdiff1d(np.flatnonzero(is_exact), sample)
    parts = [predict(rows) for predict, rows in ((rough, rough_rows), (exact, exact_rows)) if len(rows)]
    order = np.argsort(np.concatenate([sample, rough_rows, exact_rows]))
    current = Predictions.concatenate([truth, *parts]).take(order)
    current, error, is_exact = _settled(scope, current, error, is_exact, exact)
    rechecked, forgone = int(is_exact[rough_rows].sum()), len(others) - len(rough_rows)
    return Rechecked(current, len(sample) + len(rough_rows), len(sample) + rechecked, error, forgone)


def _settled(
    scope: RecheckScope, current: Predictions, error: float, is_exact: BoolArray, exact: Predict
) -> tuple[Predictions, float, BoolArray]:
    """Rechecks until nothing is in doubt. Returns `current`, `error` and `is_exact` as they are then."""
    # A model errs most where it is least sure, and a random sample may hold no such input.
    rough_rows, is_doubtful = np.flatnonzero(~is_exact), _is_close(current, _reach(error))
    is_doubtful[rough_rows[np.argsort(_margins(current)[rough_rows], kind="stable")[:_CLOSEST]]] = True
    is_judged = False
    while len(doubtful := np.flatnonzero(is_doubtful & ~is_exact)):
        again, before = exact(doubtful), current
        found = _largest_error(before.take(doubtful), again)
        current, is_exact = _replacing(before, doubtful, again), is_exact | is_doubtful
        # Judging is dear, and finds no new doubt if each answer has only moved within its range.
        if is_judged and found <= error and _same_labels(scope.read(before), scope.read(current)):
            break
        error, is_judged = max(error, found), True
        is_doubtful = _in_doubt(scope, current, np.where(is_exact, 0, _reach(error)))
    return current, error, is_exact


def _same_labels(first: Predictions, second: Predictions) -> bool:
    return not _differ(first.labels, second.labels).any() and first.errors.keys() == second.errors.keys()


def _reach(error: float) -> float:
    return SAFETY_FACTOR * max(error, _SMALLEST_ERROR)


def _margins(predictions: Predictions) -> FloatArray:
    return np.zeros(len(predictions)) if predictions.margins is None else predictions.margins


def _is_close(predictions: Predictions, reach: FloatArray | float) -> BoolArray:
    """An overflow in the lower precision has no margin, and is close."""
    return ~(_margins(predictions) > reach)


def _is_understood(spec: TestSpec) -> bool:
    declared = [part.declared_reads() for part in spec.expectation.parts()]
    return "anything" not in declared and isinstance(spec.aggregation, str)


def _largest_error(rough: Predictions, exact: Predictions) -> float:
    errors: list[FloatArray] = [np.zeros(1)]
    if rough.scores is not None and exact.scores is not None:
        errors.append(np.abs(_log_odds(rough.scores) - _log_odds(exact.scores)).ravel())
    if rough.margins is not None and exact.margins is not None:
        # Where the label changed, the margin went through zero.
        sign = np.where(_differ(rough.labels, exact.labels), -1, 1)
        before, after = np.minimum([rough.margins, exact.margins], _WIDEST_MARGIN)
        errors.append(np.abs(before - sign * after))
    return float(np.nanmax(np.concatenate(errors)))


def _replacing(current: Predictions, rows: IntArray, new: Predictions) -> Predictions:
    source = np.arange(len(current))
    source[rows] = len(current) + np.arange(len(rows))
    return Predictions.concatenate([current, new]).take(source)


def _in_doubt(scope: RecheckScope, raw: Predictions, reach: FloatArray) -> BoolArray:
    """The inputs whose label, or whose verdict in some test, could change if each moved by its `reach`."""
    doubtful = _is_close(raw, reach)
    doubtful[list(raw.errors)] = True
    if raw.scores is None or doubtful.all():
        return doubtful
    current = scope.read(raw)
    # A neutral band makes labels from scores, and its own score is highest at one half.
    low, high = _moved(raw.scores, -reach), _moved(raw.scores, reach)
    readings = [scope.read(replace(raw, scores=scores)) for scores in (low, high, np.clip(0.5, low, high))]
    for reading in readings:
        doubtful |= _differ(current.labels, reading.labels)
    possible = np.array([reading.scores for reading in (current, *readings)], np.float64)
    lowest, highest = possible.min(axis=0), possible.max(axis=0)
    for test, rows in scope.tests:
        for part in test.spec.expectation.parts():
            if part.declared_reads() == "one_score":
                cases = test.cases
                unsure = _could_change(part, cases, current.take(rows), lowest[rows], highest[rows])
                doubtful[rows[unsure]] = doubtful[rows[cases.original_of_input[unsure]]] = True
    return doubtful


def _could_change(
    expectation: Expectation, cases: Cases, predictions: Predictions, low: FloatArray, high: FloatArray
) -> BoolArray:
    assert predictions.scores is not None
    status = verdicts_of(expectation, cases, predictions).status
    changed = np.zeros(len(status), bool)
    for scores in _extremes(cases, predictions.scores, low, high):
        changed |= verdicts_of(expectation, cases, replace(predictions, scores=scores)).status != status
    return changed


def _extremes(cases: Cases, scores: FloatArray, low: FloatArray, high: FloatArray) -> Iterator[FloatArray]:
    """An original and its variants at either end of their ranges; then the least change between them."""
    is_variant = cases.is_variant.reshape(-1, *[1] * (low.ndim - 1))
    for original in (low, high):
        for variant in (low, high):
            yield np.where(is_variant, variant, original)
    # In every class at once, though one may have risen and another fallen.
    first = cases.original_of_input
    yield scores[first] + np.clip(0, low - high[first], high - low[first])


def _differ(first: Factor, second: Factor) -> BoolArray:
    codes = Factor.concatenate([first, second]).codes
    return np.asarray(codes[: len(first)] != codes[len(first) :])


def _log_odds(scores: FloatArray) -> FloatArray:
    inside = np.clip(scores, _EXTREME, 1 - _EXTREME)
    return np.asarray(np.log(inside) - np.log1p(-inside))


def _moved(scores: FloatArray, by: FloatArray) -> FloatArray:
    """Scores whose log-odds have moved. A score that does not move stays exactly as it is."""
    by = by.reshape(-1, *[1] * (scores.ndim - 1))
    factor = np.exp(np.clip(by, -50, 50))
    return np.where(by == 0, scores, scores * factor / (1 - scores + scores * factor))
