from types import SimpleNamespace

import numpy as np
import pytest
import torch
from sklearn.metrics import recall_score

from behave.core.errors import BehaveWarning, PredictionError, UnknownNameError, UsageError
from behave.metrics import Metric, load

COLUMNS = {"predictions": [1, 1, 0, 0, 0], "references": [1, 0, 1, 1, 0]}


class Agreement(Metric):
    default_prefix = "mine"

    def __init__(self, scale=1, collect_device="cpu", prefix=None):
        super().__init__(collect_device=collect_device, prefix=prefix)
        self.scale = scale

    def process(self, data_batch, data_samples):
        self.results += [sample["predictions"] == sample["references"] for sample in data_samples]

    def compute_metrics(self, results):
        return {"agreement": self.scale * sum(results) / len(results)}


def test_streaming_gives_what_compute_gives_and_starts_afresh():
    metric = load(["accuracy", {"type": "recall", "prefix": "val"}])
    metric.process(
        None, [{"prediction": 1, "reference": 1}, {"pred_label": torch.tensor([1])[0], "gt_label": 0}]
    )
    assert metric.compute(predictions=[1], references=[1]) == {"accuracy": 1.0, "val/recall": 1.0}
    metric.process({"labels": torch.tensor([1, 1, 0])}, {"predictions": torch.tensor([0, 0, 0])})
    assert metric.evaluate(5) == metric.compute(**COLUMNS) == {"accuracy": 0.4, "val/recall": 1 / 3}
    with pytest.raises(PredictionError, match="no samples"):
        metric.evaluate(5)


def test_a_size_that_drops_samples_warns():
    metric = load("accuracy")
    metric.process(None, COLUMNS)
    with pytest.warns(BehaveWarning, match="first 1 of 5"):
        assert metric.evaluate(1) == {"accuracy": 1.0}


def test_a_bad_batch_adds_nothing_and_loses_nothing():
    metric = load("accuracy")
    metric.process(None, COLUMNS)
    with pytest.raises(PredictionError, match="Sample 6 has no references"):
        metric.process(None, [{"prediction": 1, "reference": 1}, {"prediction": 1}])
    assert metric.evaluate() == {"accuracy": 0.4}


def test_a_streaming_subclass_gets_the_rest_of_the_protocol(monkeypatch):
    Metric.list_available()
    monkeypatch.setattr(Metric.registry, "_factories", dict(Metric.registry._factories))
    Metric.register("agreement")(Agreement)
    metric = load({"type": "agreement", "scale": 100})
    assert metric.compute(**COLUMNS) == {"mine/agreement": 40.0}
    assert metric.bootstrap(**COLUMNS, n_resamples=50)["mine/agreement"]["score"] == 40.0
    assert load(metric, prefix="other").compute(**COLUMNS) == {"other/agreement": 40.0}


def test_functions_get_their_columns_by_name():
    def first(a, b, /):
        return {"first": (a[1], b[1])}

    assert load(first).compute(**COLUMNS) == {"first": (1, 0)}
    assert load(recall_score).compute(**COLUMNS) == {"recall_score": 1 / 3}
    assert load({"type": recall_score, "pos_label": 0}).compute(**COLUMNS) == {"recall_score": 0.5}
    assert load(lambda gold, guess: sum(gold) - sum(guess), prefix="p").compute(**COLUMNS) == {"p/score": 1}
    with pytest.raises(UsageError, match="takes `predictions` and `references`"):
        load(lambda predictions: 0)


def test_an_evaluate_module_is_called_with_its_own_columns():
    module = SimpleNamespace(
        name="top",
        features={"prediction_scores": None, "references": None},
        compute=lambda prediction_scores, references, scale=1: {"top": scale * max(prediction_scores)},
    )
    metric = load([load(module, scale=2), "accuracy"])
    assert metric.inputs == ("prediction_scores", "references", "predictions")
    assert metric.compute(**COLUMNS, prediction_scores=[0, 1, 2, 3, 4]) == {"top": 8, "accuracy": 0.4}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: load("sqad"), UnknownNameError, "Did you mean 'squad'"),
        (lambda: load("f1", avrage="macro"), UsageError, "Did you mean 'average'"),
        (lambda: load("f1", average="mean"), UsageError, "average is one of"),
        (lambda: load("f1").compute(**COLUMNS, avrage="macro"), UsageError, "Did you mean 'average'"),
        (lambda: load("f1").compute(predictions=[1]), UsageError, "needs 'references'"),
        (lambda: load(["f1", "mcc"], colour=1), UsageError, "None of the metrics"),
        (lambda: load(["f1", "f1"]).compute(**COLUMNS), ValueError, "both report 'f1'"),
        (lambda: load([]), UsageError, "empty"),
        (lambda: load(3), UsageError, "A metric is a name"),
        (lambda: load("accuracy", collect_device="tpu"), NotImplementedError, "'cpu', 'gpu' or 'npu'"),
    ],
)
def test_mistakes_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("metric", "option", "value"),
    [
        ("roc_auc", "max_fpr", "x"),
        ("roc_auc", "labels", 2),
        ("roc_auc", "average", np.arange(2)),
        ("f1", "labels", "ab"),
        ("accuracy", "normalize", "false"),
        ("accuracy", "prefix", ["val"]),
        ("seqeval", "suffix", "no"),
        ("squad_v2", "no_answer_threshold", "0.5"),
        ("iou", "ignore_index", "255"),
        ("iou", "iou_metrics", None),
        ("iou", "nan_to_num", "0"),
        ("iou", "beta", None),
        ("iou", "output_dir", 3),
        ("iou", "format_only", "no"),
        ("cityscapes", "citys_metrics", 1),
        ("cityscapes", "to_label_id", "no"),
        ("cityscapes", "suffix", 1),
    ],
)
def test_an_option_of_a_wrong_type_is_named(metric, option, value):
    with pytest.raises(UsageError, match=f"^{option} is .*, not "):
        load(metric, **{option: value})
