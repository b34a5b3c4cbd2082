import numpy as np

from behave.analysis.hunt.surrogate import Surrogate

WORDS = np.array([0, 0, 1, 1, 2, 2, 3, 3])


def hopes(progress, strengths=(1,) * 8):
    return Surrogate(WORDS, np.array(strengths, float), [[0], [2], [4]], progress).hopes([], np.arange(8))


def test_an_untried_move_inherits_the_promise_of_its_word():
    guess = hopes([2.0, 0.1, -1.0])
    assert guess[1] > guess[3] > guess[5]


def test_an_untouched_word_is_worth_more_than_an_indifferent_one():
    guess = hopes([2.0, 0.1, -1.0])
    assert guess[6] > guess[3] > guess[2]


def test_a_kind_that_the_model_ignores_promises_less():
    guess = hopes([2.0, 0.1, -1.0], strengths=(1, 1, 1, 1, 1, 1, 1, 0))
    assert guess[7] < guess[6]


def test_only_the_order_of_the_progress_counts():
    assert np.array_equal(hopes([2.0, 0.1, -1.0]), hopes([3e-4, 2e-4, 1e-4]))
