"""Values that the original implementations computed."""

import hashlib
import json
import math

import numpy as np
import pytest

from behave import metrics
from behave.core.errors import BehaveError

pytestmark = pytest.mark.filterwarnings("ignore::behave.core.errors.BehaveWarning")


@pytest.fixture
def golden(reference_data):
    return lambda name: json.loads((reference_data / f"reference/metrics/{name}.json").read_text("utf-8"))


def assert_same(actual, expected, where, tolerance=1e-9):
    if isinstance(expected, dict):
        actual = {str(key): value for key, value in actual.items()}
        assert actual.keys() == expected.keys(), where
        for key in expected:
            assert_same(actual[key], expected[key], f"{where} {key}", tolerance)
    elif isinstance(expected, list):
        for mine, theirs in zip(actual, expected, strict=True):
            assert_same(mine, theirs, where, tolerance)
    elif expected is None:
        assert math.isnan(actual), where
    else:
        assert actual == pytest.approx(expected, abs=tolerance, rel=0), where


def assert_gives(expected, where, call, *arguments):
    if isinstance(expected, dict) and "error" in expected:
        with pytest.raises(BehaveError):
            call(*arguments)
    else:
        assert_same(call(*arguments), expected, where)


@pytest.mark.parametrize("family", ["squad", "seqeval"])
def test_squad_and_seqeval(golden, family):
    def compute(case):
        options = dict(case["args"])
        return metrics.load(options.pop("metric", family)).compute(**case["inputs"], **options)

    for case in golden(family):
        assert_gives(case["expected"], case["name"], compute, case)


def processed(case):
    metric = metrics.IoUMetric(**case["args"])
    metric.dataset_meta = {"classes": range(case["inputs"]["num_classes"])}
    for batch in case["inputs"]["batches"]:
        samples = [{"pred_sem_seg": {"data": [s["pred"]]}, "gt_sem_seg": {"data": [s["gt"]]}} for s in batch]
        metric.process(None, samples)
    return metric


def test_iou(golden):
    for case in golden("iou"):
        name, size, expected = case["name"], case["inputs"]["size"], case["expected"]
        if "error" in expected:
            assert_gives(expected, name, lambda c: processed(c).evaluate(c["inputs"]["size"]), case)
            continue
        metric = processed(case)
        kept = metric.results[:size]
        areas = dict(zip(kept[0]._fields, np.sum(kept, axis=0).tolist(), strict=True))
        assert areas == expected["areas"], name
        assert_same(metric.per_class(kept), expected["per_class"], name, 1e-6)
        assert_same(metric.evaluate(size), expected["metrics"], name, 0.011)


def test_auccess(golden):
    errors = {error.__name__: error for error in (ValueError, IndexError, AssertionError)}
    for case in golden("auccess"):
        name, expected = case["name"], case["expected"]
        log = metrics.AttemptEvaluator(case["args"]["task_ids"])
        for (task, status, repeats), outcome in zip(case["inputs"]["log"], expected["returns"], strict=True):
            for _ in range(repeats):
                if outcome in errors:
                    with pytest.raises(errors[outcome]):
                        log.maybe_log_attempt(task, status)
                else:
                    assert log.maybe_log_attempt(task, status) is outcome, name
        assert len(log) == expected["length"], name
        assert list(map(log.get_attempts_for_task, range(len(log.task_ids)))) == expected["attempts_per_task"]
        assert_gives(expected["metrics"], name, log.compute_all_metrics)
        assert_gives(expected["auccess_default"], name, log.get_auccess)
        for attempts, value in expected["auccess"].items():
            assert_gives(value, name, log.get_auccess, int(attempts))


def test_folds(golden):
    ids = golden("phyre_task_ids")
    for case in golden("folds"):
        setup, seed = case["inputs"]["eval_setup"], case["inputs"]["seed"]
        fold = metrics.get_fold(setup, seed, task_ids=ids[metrics.eval_setup_to_action_tier(setup)])
        for name, part in zip(("train", "dev", "test"), fold, strict=True):
            digest = hashlib.sha256("\n".join(part).encode()).hexdigest()
            assert {"size": len(part), "sha256": digest, "first3": list(part[:3])} == case["expected"][name]


def test_a_wnut_submission_scores_its_published_f1(reference_data):
    def tags(name):
        text = (reference_data / "data/wnut17" / name).read_text("utf-8")
        return [[line.split()[-1] for line in block.split("\n")] for block in text.strip().split("\n\n")]

    scores = metrics.load("seqeval").compute(
        predictions=tags("uh_ritual.txt"), references=tags("emerging.test.annotated")
    )
    assert round(100 * scores["overall_f1"], 2) == 41.86
