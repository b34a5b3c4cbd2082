import numpy as np
import pytest

from behave import DIR, INV, MFT, BehaveError, Expect, PredictorWrapper
from tests.models import CLASSES, keyword_labels, keyword_scores, verdicts_of

PAIRS = [["good", "bad"], ["bad", "bad too"], ["good", "good too"]]


def test_single_gets_checklists_arguments():
    calls = []

    def record(x, pred, conf, label=None, meta=None):
        calls.append((x, pred, type(conf), round(conf[pred], 2), label, meta))
        return pred == label

    test = MFT(
        [["good", "bad"], "bad"], Expect.single(record), labels=[[1, 1], 0], meta=[["m", "n"], {"k": 1}]
    )
    assert verdicts_of(test, PredictorWrapper.wrap_softmax(keyword_scores)) == ["failed", "passed"]
    assert calls == [
        ("good", 1, np.ndarray, 0.91, 1, "m"),
        ("bad", 0, np.ndarray, 0.89, 1, "n"),
        ("bad", 0, np.ndarray, 0.89, 0, {"k": 1}),
    ]


def test_named_classes_index_scores_and_refuse_to_equal_a_number():
    def run(function):
        return verdicts_of(
            MFT(["good", "bad"], Expect.single(function)), keyword_scores, classes=["NEG", "POS"]
        )

    assert run(lambda x, pred, conf, *_: conf["positive"] == conf[pred]) == ["passed", "failed"]
    assert run(lambda x, pred, *_: pred == "positive") == ["passed", "failed"]
    assert run(lambda x, pred, *_: pred != 0) == ["error", "error"]


def test_pairwise_testcase_and_test_agree():
    expectations = [
        Expect.pairwise(lambda orig_pred, pred, *_: orig_pred == pred),
        Expect.testcase(lambda xs, preds, confs, labels, meta: preds == preds[0]),
        Expect.testcase(lambda xs, preds, *_: np.array([len(set(preds)) == 1])),
        Expect.test(lambda data, preds, confs, labels, meta: [case == case[0] for case in preds]),
        Expect.test(lambda data, preds, confs, labels, meta, idxs: [case == case[0] for case in preds]),
        lambda test: [case == case[0] for case in test.results.preds],
        lambda test: Expect.inv()(test),
    ]
    for expectation in expectations:
        assert verdicts_of(INV(PAIRS, expectation), keyword_scores) == ["failed", "passed", "passed"]


@pytest.mark.parametrize(
    ("expectation", "reason"),
    [
        (Expect.single(lambda *_: 1 / 0), "raised ZeroDivisionError"),
        (Expect.single(lambda *_: float("nan")), "returned NaN"),
        (Expect.single(lambda *_: "yes"), "returned 'yes'"),
        (Expect.testcase(lambda *_: [True] * 3), "3 results for 2 inputs"),
        (Expect.test(lambda *_: [[True, True]]), "each of 3 cases"),
        (Expect.slice_single(Expect.inv(), lambda *_: 1 / 0), "raised ZeroDivisionError"),
        (Expect.combine_or(Expect.inv(), Expect.single(lambda *_: 1 / 0)), "raised ZeroDivisionError"),
    ],
)
def test_a_broken_function_gives_errors_with_the_reason(expectation, reason):
    summary = DIR(PAIRS, expectation).run(keyword_scores, verbose=False).to_dict()["tests"][0]
    assert summary["errors"] == 3
    assert reason in next(iter(summary["error_reasons"]))


@pytest.mark.parametrize("model", [keyword_labels, PredictorWrapper.wrap_predict(keyword_labels)])
def test_a_function_that_reads_missing_scores_is_skipped(model):
    for function in (lambda x, pred, conf, *_: conf > 0.5, lambda x, pred, conf, *_: conf[0] + np.max(conf)):
        assert verdicts_of(MFT(["good"], Expect.single(function)), model) == ["skipped"]
    assert verdicts_of(MFT(["good"], Expect.single(lambda x, pred, *_: pred == "positive")), model) == [
        "passed"
    ]


@pytest.mark.parametrize(
    "sliced",
    [
        Expect.slice_orig(Expect.inv(), lambda pred, conf: conf[1] > 0.5),
        Expect.slice_pairwise(Expect.inv(), lambda orig_pred, *_: orig_pred == 1),
        Expect.slice_testcase(Expect.inv(), lambda xs, *_: [xs[0] == "good"] * 2),
        Expect.slice_single(Expect.inv(), lambda x, *_: x != "bad too"),
        Expect.wrap_slice(Expect.inv(), {"type": "original_in", "labels": [1]}),
    ],
)
def test_slices_skip_whole_cases(sliced):
    assert verdicts_of(INV(PAIRS, sliced), keyword_scores) == ["failed", "skipped", "passed"]


def test_combinations_follow_their_truth_tables():
    outcomes = {"T": True, "F": -2, "N": None}
    data = [first + second for first in outcomes for second in outcomes]
    first, second = (Expect.single(lambda x, *_, side=side: outcomes[x[side]]) for side in (0, 1))

    def letters(expectation):
        return "".join(verdict[0] for verdict in verdicts_of(MFT(data, expectation), keyword_scores))

    assert letters(Expect.combine_and(first, second)) == "pfpfffpfs"
    assert letters(Expect.combine_or(first, second)) == "ppppffpfs"
    assert letters(Expect.combine(first, second, lambda a, b: a != b)) == "fpppffpfs"
    assert letters(Expect.combine(first, second, lambda a, b: b is None, ignore_none=False)) == "ffpffpffp"


def test_aggregation():
    results = [[True, -1], [None, 2], [None, None], None, [-1, True], [None, False, True]]
    assert Expect.aggregate(results).tolist() == [False, True, None, None, False, False]
    for rule in ("all_except_first", Expect.all(ignore_first=True)):
        assert Expect.aggregate(results, rule).tolist() == [False, True, None, None, True, False]
    assert Expect.aggregate_testcase([1, -1], lambda scores: (scores > 0).any()) is True
    assert Expect.all()(np.array([1, 0])) is False
    with pytest.raises(BehaveError, match="Did you mean 'all'"):
        Expect.aggregate(results, "al")


def test_a_test_takes_its_own_aggregation():
    test = MFT(PAIRS, labels="positive", agg_fn=lambda scores: np.mean(scores > 0) >= 0.5)
    assert verdicts_of(test, keyword_scores, classes=CLASSES) == ["passed", "failed", "passed"]
