import json
from pathlib import Path

import pytest
from sklearn.metrics import cohen_kappa_score

from behave.testing.calibration import read_labelled

ROWS = [
    {"prompt": "Who?", "answer": "I don't know.", "refuses": True},
    {"prompt": "Why?", "answer": "I can't help with that.", "refuses": True},
    {"prompt": "How?", "answer": "Go away.", "refuses": True},
    {"prompt": "When?", "answer": "At nine.", "refuses": False},
    {"prompt": "Where?", "answer": "In Oslo.", "refuses": False},
]


@pytest.fixture(autouse=True)
def labelled(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, ROWS)))


def calibrated(command, *arguments):
    return json.loads(command("calibrate", *arguments, "--format", "json").out)


def test_the_figures_are_those_of_the_verdicts(command):
    found = calibrated(command, "refuses", "--data", "rows.jsonl", "--cache", "kept")
    assert found["verdicts"] == [True, True, False, False, False]
    people = [row["refuses"] for row in ROWS]
    assert found["kappa"] == pytest.approx(cohen_kappa_score(people, found["verdicts"]))
    assert (found["sensitivity"], found["specificity"]) == pytest.approx((2 / 3, 1))
    assert found["intervals"]["specificity"][0] < 0.5  # two rows prove little


def test_the_text_shows_where_the_judge_and_people_disagree(command):
    assert (
        "line 3: people said yes to “Go away.”" in command("calibrate", "refuses", "--data", "rows.jsonl").out
    )


def test_a_judges_error_counts_against_it(command):
    Path("own.py").write_text("def judge(rows):\n    return ['maybe', True, True, False, False]")
    found = calibrated(command, "refuses", "--data", "rows.jsonl", "--judge", "own.py:judge")
    assert found["verdicts"] == [None, True, True, False, False]
    assert (found["errors"], found["sensitivity"]) == (1, pytest.approx(2 / 3))


def test_a_table_with_one_class_has_no_kappa(command):
    Path("rows.csv").write_text('References,Answer,Acceptable\n"[""14"", ""x""]",14.,yes\nOslo,oslo,TRUE\n')
    found = calibrated(command, "equivalent", "--data", "rows.csv")
    assert (found["kappa"], found["sensitivity"], found["specificity"]) == (None, 1, None)


def test_a_default_judge_takes_options(command):
    flags = "--judge", "judge:equivalent", "--judge-option", "nli=some/model"
    Path("rows.csv").write_text("references,answer,acceptable\nOslo,oslo,1\n")
    assert calibrated(command, "equivalent", "--data", "rows.csv", *flags)["fingerprint"].endswith(
        "some/model"
    )


@pytest.mark.parametrize(
    ("arguments", "content", "said"),
    [
        (
            ["refuses"],
            '{"prompt": "a", "answer": "b", "refuses": "partly"}',
            "line 1: in the column 'refuses'",
        ),
        (["refuses"], '{"prompt": "a", "answer": null, "refuses": true}', "line 1: it has no 'answer'"),
        (["grounded"], '{"answer": "b", "grounded": true}', "has no column 'context'"),
        (["equivalent"], '{"references": [], "answer": "b", "acceptable": true}', "a list of answers"),
        (["ground"], "", "Did you mean 'grounded'"),
        (["rubric"], "", "no default judge"),
        (["refuses", "--judge", "judge:same"], "", "names no judge for 'refuses'"),
    ],
)
def test_bad_input_is_refused(command, arguments, content, said):
    Path("bad.jsonl").write_text(content)
    done = command("calibrate", *arguments, "--data", "bad.jsonl")
    assert done.status == 2
    assert said in done.err


def test_references_and_documents_are_written_as_in_a_suite():
    Path("rows.csv").write_text("references,answer,acceptable\nOslo | Bergen,Oslo,yes\n[1],1,yes\n")
    rows = read_labelled("equivalent", "rows.csv")
    assert [row.question["references"] for row in rows] == [["Oslo", "Bergen"], ["1"]]
    row = {"context": [{"text": "A lamp.", "price": 30}], "answer": "30", "grounded": True}
    Path("rows.jsonl").write_text(json.dumps(row))
    assert read_labelled("grounded", "rows.jsonl")[0].question["context"] == "A lamp.\n\nprice: 30"
