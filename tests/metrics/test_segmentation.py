import json
import re

import numpy as np
import pytest
import torch
from PIL import Image

from behave.core.errors import BehaveWarning, FileError, PredictionError, UsageError
from behave.metrics import CitysMetric, IoUMetric

ROAD, SKY, CAR = 7, 23, 26
TRUTH = np.array([[ROAD, ROAD, SKY, SKY], [ROAD, CAR, CAR, SKY]], np.uint8)
PERFECT = [[0, 0, 10, 10], [0, 13, 13, 10]]


def test_uint8_masks_do_not_overflow():
    mask = torch.full((1, 40, 40), 19, dtype=torch.uint8)
    with pytest.warns(BehaveWarning, match="undefined and left out"):
        scores = IoUMetric(num_classes=20).compute(predictions=[mask], references=[mask.numpy()])
    assert scores == {"aAcc": 100.0, "mIoU": 100.0, "mAcc": 100.0}


def test_every_rate_of_a_small_mask():
    metric = IoUMetric(255, ["mIoU", "mDice", "mFscore"], num_classes=2)
    metric.process(None, [{"prediction": [[0, 1, 1, 0]], "reference": [[0, 0, 1, 255]]}])
    assert metric.per_class()["Precision"] == [1.0, 0.5]
    thirds, quarters = ("aAcc", "mDice", "mFscore"), ("mAcc", "mPrecision", "mRecall")
    assert metric.evaluate(1) == {"mIoU": 50} | dict.fromkeys(thirds, 66.67) | dict.fromkeys(quarters, 75)


def test_pixels_outside_the_classes_warn():
    with pytest.warns(BehaveWarning, match="true pixels are outside the classes 0 to 1"):
        IoUMetric(num_classes=2).compute(predictions=[[[0, 1, 1]]], references=[[[0, 1, 2]]])


def test_format_only_saves_masks(tmp_path):
    metric = IoUMetric(output_dir=tmp_path / "out", format_only=True)
    metric.process(None, [{"pred_sem_seg": {"data": [PERFECT]}, "img_path": "images/street.jpg"}])
    assert metric.evaluate(1) == {}
    assert np.array(Image.open(tmp_path / "out/street.png")).tolist() == PERFECT


@pytest.mark.parametrize(
    ("options", "predicted", "error", "message"),
    [
        ({}, [[0, 1]], UsageError, "needs its classes"),
        ({"num_classes": 2}, [[0], [1]], PredictionError, r"Sample 0 .* \(2, 1\) but a true one of \(1, 2\)"),
        ({"num_classes": 2}, [[0.2, 0.8]], PredictionError, "argmax"),
        ({"iou_metrics": "miou"}, [[0, 1]], KeyError, "Did you mean 'mIoU'"),
    ],
)
def test_bad_masks_are_named(options, predicted, error, message):
    with pytest.raises(error, match=message):
        IoUMetric(**options).compute(predictions=[predicted], references=[[[0, 1]]])


def city_samples(root, truth, predictions):
    folder = root / "evaluation/gtFine/val/town"
    folder.mkdir(parents=True, exist_ok=True)
    instances = np.where(truth >= 24, truth.astype(np.uint16) * 1000, truth)
    samples = []
    for frame, predicted in enumerate(predictions):
        stem = f"town_000000_{frame:06}"
        Image.fromarray(truth).save(folder / f"{stem}_gtFine_labelIds.png")
        Image.fromarray(instances).save(folder / f"{stem}_gtFine_instanceIds.png")
        samples.append(
            {
                "pred_sem_seg": {"data": torch.tensor([predicted])},
                "img_path": f"leftImg8bit/val/town/{stem}_leftImg8bit.png",
                "seg_map_path": str(folder / f"{stem}_gtFine_labelTrainIds.png"),
            }
        )
    return samples


def test_the_cityscapes_example(reference_data, tmp_path):
    example = (reference_data / "reference/metrics/SPEC.md").read_text("utf-8").split("\nExample: ")[1]
    example = example.split("\n")[0]
    truth, *predictions = map(json.loads, re.findall(r"`(\[\[.*?\]\])`", example))
    metric = CitysMetric(citys_metrics="cityscapes", suffix=tmp_path / "maps")
    metric.process(None, city_samples(tmp_path, np.array(truth, np.uint8), predictions))
    scores = metric.evaluate(2)
    expected = map(float, re.findall(r"0\.\d{10}", example))
    assert list(scores) == ["averageScoreCategories", "averageScoreInstCategories"]
    assert list(scores.values()) == pytest.approx(list(expected), abs=1e-9)


def test_cityscapes_streams_computes_and_bootstraps(tmp_path):
    predictions = [PERFECT, [[0, 0, 10, 10], [0, 0, 0, 10]]]
    metric = CitysMetric(suffix=tmp_path / "maps")
    metric.process(None, city_samples(tmp_path, TRUTH, predictions))
    assert np.array_equal(Image.open(tmp_path / "maps/town_000000_000000_leftImg8bit.png"), TRUTH)
    scores = metric.evaluate(2)
    assert list(scores.values()) == pytest.approx([(6 / 8 + 1 + 2 / 4) / 3, 0.5])
    columns = {"predictions": predictions, "references": sorted(tmp_path.rglob("*labelIds.png"))}
    assert metric.compute(**columns) == scores
    assert metric.bootstrap(**columns, n_resamples=50)["averageScoreInstCategories"][
        "confidence_interval"
    ] == (0, 1)


def test_files_of_an_earlier_run_do_not_stand_in_for_predictions(tmp_path):
    metric, samples = CitysMetric(suffix=tmp_path / "maps"), city_samples(tmp_path, TRUTH, [PERFECT] * 2)
    metric.process(None, samples)
    metric.evaluate(2)
    metric.process(None, samples[:1])
    with pytest.raises(PredictionError, match="no prediction for 'town_000000_000001"):
        metric.evaluate(2)


def test_a_problem_in_the_scripts_is_an_error_and_not_an_exit(tmp_path, capsys):
    metric = CitysMetric(suffix=tmp_path / "maps")
    metric.process(None, city_samples(tmp_path, TRUTH, [[[0]]]))
    with pytest.raises(FileError, match="widths"):
        metric.evaluate(1)
    assert capsys.readouterr().out == ""
    with pytest.raises(PredictionError, match="26, which are not Cityscapes train ids"):
        metric.process(None, city_samples(tmp_path, TRUTH, [TRUTH.tolist()]))
