import math

import numpy as np
import pytest
from scipy import stats

from behave.analysis.explain.tables import design_effect, search_cost, surprise


@pytest.mark.parametrize(("size", "all_hits", "marked"), [(12, 4, 4), (200, 30, 20), (10**6, 5000, 20_000)])
def test_the_p_value_is_close_to_fishers_and_not_below_it(size, all_hits, marked):
    hits = np.arange(min(all_hits, marked, 300) + 1.0)
    ours = -surprise(hits, np.full(len(hits), float(marked)), all_hits, size)
    exact = np.log(stats.hypergeom.sf(hits - 1, size, all_hits, marked))
    assert (ours > exact - 0.003).all()
    small = exact < math.log(0.005)
    assert small.any()
    assert (ours[small] < exact[small] + 0.12).all()


@pytest.mark.parametrize("offered", [1, 2, 3, 10, 41])
def test_all_sets_together_spend_no_more_than_the_error_allowed(offered):
    chosen = np.arange(1, offered + 1)
    shares = np.exp(-search_cost(offered)) * [math.comb(offered, count) for count in chosen.tolist()]
    assert shares.sum() <= 1


def test_copies_of_a_row_count_as_one():
    failed, marked = np.array([True, False, False, True]), np.array([True, False, True, False])
    assert design_effect(failed, marked, np.arange(4)) == 1
    assert design_effect(*(np.repeat(each, 5) for each in (failed, marked, np.arange(4)))) == pytest.approx(5)
