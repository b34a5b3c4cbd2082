"""What CSV, JSON and the data frame give as expected, and as answered."""

import csv
import io
import json

import pytest

from behave import DIR, MFT, Expect
from behave.core.encoding import json_ready
from tests.written import replying, run

COUNTED, MOVED = ["Ana has 12 cats.", "Ana has 15 cats."], ["Ana left.", "Oh well, Ana left."]


def only_row(results):
    (row,) = csv.DictReader(io.StringIO(results.report("csv")))
    return row


@pytest.mark.parametrize(
    ("output", "expect", "inputs", "label", "followed", "shown"),
    [
        ("text", None, COUNTED, "12", "15", "15"),
        ("free_text", Expect.contains(), COUNTED, "has 12", "has 15", "has 15"),
        (
            "json",
            None,
            COUNTED,
            {"n": [12], "of": "Ana"},
            {"n": [15], "of": "Ana"},
            '{"n": [15], "of": "Ana"}',
        ),
        ("entities", None, MOVED, ((0, 3, "PER"),), ((9, 12, "PER"),), "Ana (PER)"),
    ],
)
def test_the_expected_label_follows_the_edit(output, expect, inputs, label, followed, shown):
    results = run(MFT([inputs], expect, [label]), replying([label, label]), output)
    assert results.to_pandas().expected.tolist() == [label, followed]
    assert only_row(results)["expected"] == shown
    assert shown in results.report()
    (example,) = results.to_dict()["tests"][0]["examples"]
    assert example["inputs"][-1]["expected"] == json_ready(followed)


def test_the_expectations_own_label_is_expected_of_variants():
    results = run(DIR([COUNTED], Expect.eq("many")), replying(["many", "few"]), "class")
    assert results.to_pandas().expected.fillna("").tolist() == ["", "many"]
    assert only_row(results)["expected"] == "many"


def test_classes_that_an_expectation_only_mentions_are_not_expected():
    expect = {"type": "checklist_neutral_allowed", "labels": ["negative", "neutral"]}
    results = run(MFT(["Fine."], expect, "positive"), replying(["neutral"]), "class")
    assert only_row(results)["expected"] == "positive"
    assert "expected positive" in results.report()


def test_broken_json_is_the_text_that_the_model_wrote():
    broken = '{"n": 12'
    results = run(MFT(["a"], labels=[{"n": 12}]), replying([broken, broken]), "json", repeats=2)
    frame, row = results.to_pandas(), only_row(results)
    assert frame.prediction[0] == row["prediction"] == broken
    assert frame.draws[0] == json.loads(row["draws"]) == [broken, broken]
