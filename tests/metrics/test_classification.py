import math

import numpy as np
import pandas as pd
import pytest
import torch
from hypothesis import example, given
from hypothesis import strategies as st
from sklearn import metrics as sk

from behave.core.errors import BehaveWarning, ClassMismatchError, PredictionError, UsageError
from behave.metrics import load

RANDOM = np.random.RandomState(0)
CLASSES = RANDOM.randint(3, size=60)
TAGS = RANDOM.randint(2, size=(60, 3))
TAGS[:, 2] = 1 - TAGS[:, 1]
PROBABILITIES = RANDOM.multinomial(8, [0.3, 0.3, 0.4], size=60) / 8  # coarse, so that scores tie
WEIGHTS = RANDOM.rand(60)

classes = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(1, 3)), min_size=1)
bits = st.lists(st.integers(0, 1), min_size=3, max_size=3)
tags = st.lists(st.tuples(bits, bits, st.integers(1, 3)), min_size=1)


def value(name, predictions, references, **options):
    (score,) = load(name).compute(predictions=predictions, references=references, **options).values()
    return score


@given(
    rows=classes | tags,
    average=st.sampled_from(["micro", "macro", "weighted", "samples", None]),
    zero_division=st.sampled_from([0, 1]),
    labels=st.sampled_from([None, [2, 0]]),
)
@example(rows=[(0, 1, 1)], average="weighted", zero_division=0, labels=[2, 0])
def test_label_metrics_match_scikit_learn(rows, average, zero_division, labels):
    predicted, true, weights = map(list, zip(*rows, strict=True))
    if average == "samples" and isinstance(true[0], int):
        average = "macro"
    options = {"average": average, "zero_division": zero_division, "labels": labels, "sample_weight": weights}
    for name in ("precision", "recall", "f1"):
        expected = getattr(sk, f"{name}_score")(true, predicted, **options)
        assert value(name, predicted, true, **options) == pytest.approx(expected)
    accuracy = sk.accuracy_score(true, predicted, sample_weight=weights)
    assert value("accuracy", predicted, true, sample_weight=weights) == pytest.approx(accuracy)


@pytest.mark.filterwarnings("ignore:A single label", "ignore:.*no class is in both")
@given(classes)
def test_mcc_matches_scikit_learn(rows):
    predicted, true, weights = zip(*rows, strict=True)
    expected = sk.matthews_corrcoef(true, predicted, sample_weight=weights)
    assert value("mcc", predicted, true, sample_weight=weights) == pytest.approx(expected, abs=1e-9)


def test_multilabel_mcc_is_by_class():
    expected = [sk.matthews_corrcoef(TAGS[:, column], TAGS[::-1, column]) for column in range(3)]
    assert value("mcc", TAGS[::-1], TAGS) == pytest.approx(expected)
    assert value("mcc", TAGS[::-1], TAGS, average="macro") == pytest.approx(np.mean(expected))


@pytest.mark.parametrize(
    ("true", "scores", "options"),
    [
        (TAGS[:, 0], PROBABILITIES[:, 0], {}),
        (TAGS[:, 0], PROBABILITIES[:, 0], {"max_fpr": 0.3, "sample_weight": WEIGHTS}),
        *[(CLASSES, PROBABILITIES, {"multi_class": "ovr", "average": a}) for a in ("macro", "micro", None)],
        *[(CLASSES, PROBABILITIES, {"multi_class": "ovo", "average": a}) for a in ("macro", "weighted")],
        *[(TAGS, PROBABILITIES, {"average": a}) for a in ("micro", "macro", "weighted", "samples", None)],
    ],
)
def test_roc_auc_matches_scikit_learn(true, scores, options):
    expected = sk.roc_auc_score(true, scores, **options)
    assert value("roc_auc", None, true, prediction_scores=scores, **options) == pytest.approx(expected)


def test_score_columns_are_named_and_never_guessed():
    scores, true = [[0.9, 0.1], [0.2, 0.8]], ["spam", "ham"]
    assert value("roc_auc", scores, true, labels=["spam", "ham"]) == 1.0
    assert value("roc_auc", scores, true, labels=["ham", "spam"]) == 0.0
    with pytest.raises(ClassMismatchError, match="labels="):
        value("roc_auc", scores, true)
    with pytest.raises(UsageError, match="needs 'prediction_scores'"):
        value("roc_auc", [0, 1], [0, 1])


@pytest.mark.parametrize(("norm", "expected"), [("l1", 0.3), ("l2", math.sqrt(0.1)), ("max", 0.4)])
def test_calibration_error(norm, expected):
    # Half of the answers are right, both at a confidence of 0.9 and at 0.7.
    scores = [[0.9, 0.1], [0.1, 0.9], [0.7, 0.3], [0.3, 0.7]]
    assert value("calibration_error", scores, [0, 0, 0, 0], norm=norm, n_bins=5) == pytest.approx(expected)


def test_calibration_of_one_score_is_that_of_the_positive_class():
    assert value("calibration_error", [0.25, 0.25, 1.0, 1.0], [0, 1, 1, 1]) == pytest.approx(0.125)


def test_accuracy_and_macro_f1_of_three_classes():
    scores = load(["accuracy", "f1"]).compute(predictions=[0, 1, 1], references=[0, 1, 2], average="macro")
    assert scores == pytest.approx({"accuracy": 0.667, "f1": 0.556}, abs=0.001)


def test_a_class_missing_from_the_sample_is_undefined():
    with pytest.warns(BehaveWarning, match="The f1 of 2 divides by zero"):
        each = value("f1", [0, 1], [0, 1], labels=[0, 1, 2], average=None)
    assert each[:2] == [1.0, 1.0]
    assert math.isnan(each[2])
    with pytest.warns(BehaveWarning, match="undefined"):
        assert math.isnan(value("roc_auc", [0.1, 0.9], [1, 1]))


@pytest.mark.parametrize(
    "predicted",
    [
        ["1", "0", "0"],
        ["LABEL_1", "LABEL_0", "LABEL_0"],
        [True, False, False],
        np.array([[1.0], [0.0], [0.0]]),
        torch.tensor([1, 0, 0]),
        list(torch.tensor([1, 0, 0])),
        pd.Series([1, 0, 0], index=[7, 8, 9]),
        iter([1, 0, 0]),
    ],
)
def test_every_spelling_of_a_column_gives_one_result(predicted):
    scores = load(["accuracy", "recall"]).compute(predictions=predicted, references=[1, 1, 0])
    assert scores == {"accuracy": 2 / 3, "recall": 0.5}


def test_names_and_sets_of_names_are_labels():
    assert value("precision", ["POS", "POS"], ["positive", "negative"], pos_label="pos") == 0.5
    assert value("micro_f1", [["b", "a"], []], [{"a", "b"}, {"a"}]) == 0.8


@pytest.mark.parametrize(
    ("name", "predicted", "true", "error", "message"),
    [
        ("accuracy", [0, 1, 1], [0, 1], PredictionError, "3 predictions but 2 references"),
        ("accuracy", [], [], PredictionError, "no samples"),
        ("accuracy", "ab", "ab", PredictionError, "must be a list"),
        ("accuracy", [0, None], [0, 1], PredictionError, "Row 1 of predictions is None"),
        ("accuracy", [1, 0.7], [0, 1], PredictionError, "Row 1 of predictions is 0.7"),
        ("accuracy", [1, 1], [0, math.nan], PredictionError, "Row 1 of references is nan"),
        ("accuracy", [[0.2, 0.8]], [1], PredictionError, "Turn scores into labels"),
        ("accuracy", [[0, 1], [1]], [[0, 1], [1, 0]], PredictionError, "Row 1 of predictions"),
        ("accuracy", [[0, 1, 1]], [[0, 1]], PredictionError, "2 columns a row, but the predictions 3"),
        ("accuracy", ["pos", "neg"], [1, 0], ClassMismatchError, "'neg', 'pos', and the references 0, 1"),
        ("f1", [0, 1, 2], [0, 1, 2], UsageError, "needs an average"),
        ("f1", ["a", "b"], ["a", "b"], UsageError, "pos_label"),
        ("f1", ["a", "a"], ["a", "a"], UsageError, "pos_label"),
        ("roc_auc", [0.1, math.nan], [0, 1], PredictionError, "Row 1 of prediction_scores"),
        ("calibration_error", [[2.0, -1.0]], [0], PredictionError, "softmax"),
    ],
)
def test_bad_input_names_the_row_and_the_rule(name, predicted, true, error, message):
    with pytest.raises(error, match=message):
        value(name, predicted, true)
