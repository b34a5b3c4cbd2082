import math

import pytest

from behave.core.errors import BehaveWarning, UsageError
from behave.metrics import MAX_TEST_ATTEMPTS, AttemptEvaluator, load


def test_auccess_weighs_early_solves_more():
    attempts = [[1], [-1, 0, "-1", 3], [-1]]
    log = AttemptEvaluator(["a:1", "a:2", "b:1"])
    for task, statuses in enumerate(attempts):
        for status in statuses:
            assert log.maybe_log_attempt(task, status) == (status != 0)
    expected = (1 + (1 - math.log(3) / math.log(101))) / 3
    assert (len(log), log.get_attempts_for_task(1)) == (5, 3)
    assert log.get_auccess() == pytest.approx(expected)
    assert log.get_aucess(2) == pytest.approx(1 / 3)
    assert load("auccess").compute(predictions=attempts) == pytest.approx({"auccess": expected})


def test_a_task_has_a_limit_of_attempts():
    log = AttemptEvaluator(["a:1"])
    for _ in range(MAX_TEST_ATTEMPTS):
        log.maybe_log_attempt(0, -1)
    with pytest.raises(AssertionError, match="has had its 100 attempts"):
        log.maybe_log_attempt(0, 1)
    assert (len(log), log.get_auccess()) == (MAX_TEST_ATTEMPTS, 0)


def test_false_is_not_taken_for_an_invalid_action():
    with pytest.raises(UsageError, match=r"Row 1 .* not False"):
        load("auccess").compute(predictions=[[1], [False, True]])


def test_repeated_ids_warn():
    with pytest.warns(BehaveWarning, match="repeat"):
        AttemptEvaluator(["a:1", "a:1"])
