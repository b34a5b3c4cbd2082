import math

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import recall_score

from behave.core.errors import BehaveWarning, UsageError
from behave.metrics import load
from behave.metrics.tally import numbers_in

RANDOM = np.random.RandomState(0)
ROWS = 40
TRUE = RANDOM.randint(3, size=ROWS)
PREDICTED = np.where(RANDOM.rand(ROWS) < 0.7, TRUE, RANDOM.randint(3, size=ROWS))
SCORES = RANDOM.dirichlet([1, 1, 1], size=ROWS)
WORDS = ["red fox", "fox", "owl"]
TAGS = [["B-PER", "I-PER", "O"], ["B-PER", "O", "B-LOC"], ["O", "B-LOC", "I-LOC"]]
SPANS = [[(0, 1, "PER")], [(0, 1, "PER"), (2, 3, "LOC")], []]


def both(values):
    return {"predictions": [values[n] for n in PREDICTED], "references": [values[n] for n in TRUE]}


DATA = [
    *[(name, both([0, 1, 2])) for name in ("accuracy", "macro_f1", "mcc")],
    ({"type": "precision", "average": None}, both([0, 1, 2])),
    ({"type": "f1", "average": "samples"}, both([{"a"}, {"a", "b"}, {"c"}])),
    *[(name, {"prediction_scores": SCORES, "references": TRUE}) for name in ("roc_auc", "calibration_error")],
    ("answer_match", both(WORDS)),
    ("seqeval", both(TAGS)),
    ("entity_match", both(SPANS)),
    ({"type": "IoUMetric", "num_classes": 2}, both([[[0, 0, 1]], [[0, 1, 1]], [[1, 1, 0]]])),
    ("auccess", {"predictions": [[-1] * n + [1] for n in PREDICTED]}),
]


@pytest.mark.filterwarnings("ignore::behave.core.errors.BehaveWarning")
@pytest.mark.parametrize(("config", "columns"), DATA)
def test_counting_gives_the_intervals_of_scoring_each_resample(config, columns):
    metric = load(config)
    fast = numbers_in(metric.bootstrap(**columns, confidence_level=0.8, n_resamples=4000))
    keys = list(numbers_in(metric.compute(**columns)))

    def statistic(rows):
        scores = metric.compute(**{name: [column[row] for row in rows] for name, column in columns.items()})
        return list(numbers_in(scores).values())

    slow = stats.bootstrap(
        (np.arange(ROWS),), statistic, vectorized=False, n_resamples=600, confidence_level=0.8, random_state=0
    )
    for key, low, high, error in zip(keys, *slow.confidence_interval, slow.standard_error, strict=True):
        assert fast[(*key, "standard_error")] == pytest.approx(error, rel=0.15), key
        assert fast[(*key, "confidence_interval", 0)] == pytest.approx(low, abs=0.5 * error), key
        assert fast[(*key, "confidence_interval", 1)] == pytest.approx(high, abs=0.5 * error), key


def test_a_skewed_statistic_gets_scipys_bca_interval():
    values = np.random.RandomState(1).lognormal(sigma=1.5, size=30)
    metric = load(lambda predictions, references: sum(predictions) / len(predictions))
    mine = metric.bootstrap(predictions=values, references=values, n_resamples=20000)["score"]
    theirs = stats.bootstrap((values,), np.mean, n_resamples=100000, random_state=0)
    uncorrected = np.quantile(theirs.bootstrap_distribution, [0.025, 0.975])
    assert mine["confidence_interval"] == pytest.approx(theirs.confidence_interval, rel=0.03)
    assert mine["confidence_interval"] != pytest.approx(uncorrected, rel=0.06)


@pytest.mark.parametrize("name", ["squad", "squad_v2"])
def test_squad_resamples_questions_although_ids_then_repeat(name):
    columns = {
        "predictions": [
            {"id": row, "prediction_text": WORDS[n], "no_answer_probability": row / ROWS}
            for row, n in enumerate(PREDICTED)
        ],
        "references": [{"id": row, "answers": {"text": [WORDS[n]]}} for row, n in enumerate(TRUE)],
    }
    shares = load("answer_match").bootstrap(**both(WORDS))["f1"]["confidence_interval"]
    percent = load(name).bootstrap(**columns)["f1"]["confidence_interval"]
    assert percent == pytest.approx(100 * np.array(shares), abs=1.5)


@pytest.mark.parametrize("right", [0, 20])
def test_all_right_or_all_wrong_gets_wilsons_interval(right):
    scores = load("accuracy").bootstrap(predictions=[int(right > 0)] * 20, references=[1] * 20)
    wilson = stats.binomtest(right, 20).proportion_ci(method="wilson")
    assert scores["accuracy"]["confidence_interval"] == pytest.approx(wilson)


def test_a_perfect_recall_rests_on_the_positives_alone():
    labels = [1] * 3 + [0] * 997
    scores = load("recall").bootstrap(predictions=labels, references=labels)
    wilson = stats.binomtest(3, 3).proportion_ci(method="wilson")
    assert scores["recall"]["confidence_interval"] == pytest.approx(wilson)


def test_a_constant_function_says_what_range_was_assumed():
    with pytest.warns(BehaveWarning, match="assumes values from 0.0 to 1.0"):
        scores = load(recall_score).bootstrap(predictions=[1] * 20, references=[1] * 20, n_resamples=20)
    assert scores["recall_score"]["confidence_interval"] == pytest.approx((0.839, 1), abs=0.001)


def test_resamples_that_lack_a_class_are_not_misread():
    def hit_rates(predictions, references):
        pairs = list(zip(predictions, references, strict=True))
        return [float(all(p == r for p, r in pairs if r == name)) for name in sorted(set(references))]

    with pytest.warns(BehaveWarning, match="Every resample"):
        scores = load(hit_rates).bootstrap(predictions=[1] * 9, references=[0] + [1] * 8, n_resamples=99)
    assert scores["hit_rates"][0]["standard_error"] == 0


def test_an_undefined_score_has_no_interval():
    scores = load("entity_match").bootstrap(predictions=[[]], references=[SPANS[0]])
    assert all(map(math.isnan, scores["precision"]["confidence_interval"]))
    assert scores["recall"]["confidence_interval"][1] > 0.7


def test_the_seed_alone_decides_the_draws():
    metric = load(["mcc", "accuracy"], prefix="dev")
    first, again, other = (metric.bootstrap(**both([0, 1, 2]), random_state=seed) for seed in (None, 0, 1))
    assert first == again != other
    assert list(first) == ["dev/matthews_correlation", "dev/accuracy"]


@pytest.mark.parametrize("option", [{"confidence_level": 95}, {"n_resamples": 0}, {"random_state": "x"}])
def test_bad_settings_are_refused(option):
    with pytest.raises(UsageError, match=next(iter(option))):
        load("accuracy").bootstrap(**both([0, 1, 2]), **option)
