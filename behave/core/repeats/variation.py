"""INV and DIR over several draws: a variant fails only for a change beyond the model's own variation."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from behave.core.arrays import BoolArray, FloatArray, IntArray
from behave.core.cases import Cases
from behave.core.expectations.base import Expectation
from behave.core.factor import Factor
from behave.core.predictions import Predictions
from behave.core.repeats.pairs import DrawPairs
from behave.core.repeats.permutation import least_p_value, level_for, mid_p_values, severities
from behave.core.repeats.tally import Stack, Tally, with_remarks
from behave.core.verdicts import Status, Verdicts

TOO_VARIED = "no draw agrees with one of the original's, but the model differs as much from itself"


def beyond_variation(
    expectation: Expectation, cases: Cases, draws: Sequence[Predictions], by_draw: Tally
) -> Tally:
    """`by_draw` judges each draw of a variant against one of the original. It stands where nothing varies.

    It also stands where the expectation demands a change, since there an edit that does nothing must fail.
    """
    pairs, count, originals = DrawPairs(expectation, cases, draws), len(draws), cases.original_of_input
    is_judged = by_draw.verdicts.has(Status.PASSED) | by_draw.verdicts.has(Status.FAILED)
    varies = _varies(draws)
    rows = np.flatnonzero(cases.is_variant & is_judged & (varies | varies[originals]))
    if len(rows):
        unedited = DrawPairs(expectation, cases, draws).judge(
            originals[rows], originals[rows], [(draw, draw) for draw in range(count)]
        )
        rows = rows[Stack(unedited).has(Status.PASSED).any(axis=0)]
    if not len(rows):
        return by_draw

    across = Stack(pairs.judge_all(originals[rows], rows))
    broken = across.has(Status.FAILED).mean(axis=0)
    firsts, first_of = np.unique(originals[rows], return_inverse=True)
    own_margins = _margins(Stack(pairs.judge_all(firsts, firsts)), count)[first_of]
    p_values = _p_values(pairs, originals[rows], rows, _margins(across, count), own_margins, broken >= 0.5)
    # Any one variant fails its case, so the case's level is shared among them.
    p_values *= cases.sizes[cases.case_of_input[rows]] - 1

    steady = np.where(by_draw.verdicts.has(Status.FAILED) & cases.is_variant, 0.0, 1.0)
    steady[rows] = p_values
    judged_cases = np.unique(cases.case_of_input[is_judged & cases.is_variant])
    level = level_for(np.minimum.reduceat(steady, cases.offsets[:-1])[judged_cases])
    fails = p_values <= level
    verdicts, layers = across.decide(fails)
    verdicts = verdicts.skipping(verdicts.has(Status.FAILED) & ~fails, TOO_VARIED)
    within = own_margins <= 0
    own = (within | within.transpose(0, 2, 1))[:, ~np.eye(count, dtype=bool)].mean(axis=1)
    remarks = {
        place: f"in {broken[place]:.0%} of pairs of draws; the original's own differ in {own[place]:.0%}"
        for place in np.flatnonzero(verdicts.has(Status.FAILED)).tolist()
    }
    errors = {
        place: error
        for place, row in enumerate(rows.tolist())
        if (error := pairs.errors.get(row) or pairs.errors.get(int(originals[row])))
    }
    verdicts = with_remarks(verdicts, remarks).with_errors(errors)
    return _merged(by_draw, cases, rows, verdicts, np.divmod(layers, count), own)


def _p_values(
    pairs: DrawPairs,
    originals: IntArray,
    rows: IntArray,
    across: FloatArray,
    within: FloatArray,
    suspect: BoolArray,
) -> FloatArray:
    """1 unless a variant is `suspect`; 0 where every pair breaks, and no other split of the draws does so.

    That is all that few draws can show, and they must be able to fail a variant.
    """
    p_values, count = np.ones(len(rows)), within.shape[1]
    if not suspect.any():
        return p_values
    originals, rows, forward = originals[suspect], rows[suspect], across[suspect]
    backward = _margins(Stack(pairs.judge_all(rows, originals)), count)
    own = _margins(Stack(pairs.judge_all(rows, rows)), count)
    margins = np.block([[within[suspect], forward], [backward, own]])
    fails = margins <= 0
    is_clear = (forward <= 0).all(axis=(1, 2)) & (mid_p_values(fails) <= least_p_value(count))
    p_values[suspect] = np.where(is_clear, 0.0, mid_p_values(severities(fails, margins)))
    return p_values


def _margins(pairs: Stack, count: int) -> FloatArray:
    """For each row, a table of each draw against each. Only a failure is not above zero."""
    return np.where(pairs.has(Status.FAILED), pairs.margin, 1.0).T.reshape(-1, count, count)


def _varies(draws: Sequence[Predictions]) -> BoolArray:
    """Marks the inputs whose draws are not all the same."""
    codes = Factor.concatenate([draw.labels for draw in draws]).codes.reshape(len(draws), -1)
    varies = (codes != codes[0]).any(axis=0)
    if all(draw.scores is not None for draw in draws):
        scores = np.array([draw.scores for draw in draws]).reshape(*codes.shape, -1)
        varies |= (scores != scores[0]).any(axis=(0, 2))
    return np.asarray(varies)


def _merged(
    by_draw: Tally,
    cases: Cases,
    rows: IntArray,
    verdicts: Verdicts,
    draws: tuple[IntArray, IntArray],
    own: FloatArray,
) -> Tally:
    """`by_draw`, with what was found for `rows`. An original is shown as a variant that failed met it."""
    originals, place_of = cases.original_of_input[rows], np.zeros(len(cases.inputs), np.intp)
    place_of[rows] = np.arange(len(rows))
    shown, disagreement = by_draw.shown.copy(), by_draw.disagreement.copy()
    failed = verdicts.has(Status.FAILED)
    shown[originals], shown[rows] = draws
    shown[originals[failed]] = draws[0][failed]
    disagreement[originals] = own
    is_found = np.isin(np.arange(len(place_of)), rows)
    return Tally(by_draw.verdicts.replacing(is_found, verdicts.take(place_of)), shown, disagreement)
