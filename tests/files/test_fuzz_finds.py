"""Damaged files that once opened, and then crashed a report or the next save."""

import csv
import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from behave import BehaveError, TestSuite

FIXTURE = Path(__file__).parent / "fixtures" / "version-1.json"


def opened_with(folder, place, value):
    document = json.loads(FIXTURE.read_bytes())
    reduce(getitem, place[:-1], document)[place[-1]] = value
    (path := folder / "s.json").write_text(json.dumps(document))
    return TestSuite.from_file(path)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (("suite", "capability_max_fail_rates", "Vocabulary"), None),
        (("suite", "tests", 0, "known_failures", 0, "cases"), [[]]),
        (("suite", "tests", 3, "aggregation", "source"), float("nan")),
        (("run", "capability_metrics", "Vocabulary"), None),
        (("run", "tests", 0, "classes", 0), []),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_on_opening(tmp_path, place, value):
    with pytest.raises(BehaveError, match="is damaged"):
        opened_with(tmp_path, place, value)


def test_a_prediction_that_is_no_class_is_shown_without_a_confidence(tmp_path):
    suite = opened_with(tmp_path, ("run", "tests", 0, "results", 1, "predictions"), [["odd"]])
    (row, *_) = csv.DictReader(suite.results.report("csv").splitlines())
    assert "odd" in row["prediction"]
    assert not row["confidence"]
