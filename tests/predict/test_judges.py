import json

import pytest

from behave import INV, MFT, Answer, BehaveError, Expect, TestSuite, compare, load_predictor
from tests.written import outcome, outcomes, replying, run

RAG = {"question": "When?", "documents": ["At nine.", "On Mondays."]}


class Recorder:
    def __init__(self, answer=True):
        self.asked, self.answer = [], answer

    def __call__(self, questions):
        self.asked += questions
        return [self.answer] * len(questions)


def lenient(questions):
    return [True] * len(questions)


def strict(questions):
    return [False] * len(questions)


@pytest.mark.parametrize(
    ("expect", "value", "answer", "question"),
    [
        (Expect.eq(), RAG, "9", {"question": "When?", "references": ["nine"], "answer": "9"}),
        (
            Expect.grounded(),
            RAG,
            "9",
            {"context": "At nine.\n\nOn Mondays.", "question": "When?", "answer": "9"},
        ),
        (
            Expect.grounded(),
            "When?",
            Answer("9", sources=["At nine."]),
            {"context": "At nine.", "question": "When?", "answer": "9"},
        ),
        (
            Expect.refuses(),
            {"messages": [{"role": "user", "content": "Hi"}, {"role": "user", "content": "When?"}]},
            "9",
            {"prompt": "When?", "answer": "9"},
        ),
        (Expect.rubric("is brief"), "When?", "9", {"rubric": "is brief", "input": "When?", "answer": "9"}),
    ],
)
def test_what_a_judge_is_asked(expect, value, answer, question):
    judge = Recorder()
    assert outcome(expect, answer, value, label="nine", judge=judge) == "passed"
    assert judge.asked == [question]


def test_same_asks_only_about_answers_that_differ_beyond_the_edit():
    judge = Recorder(False)
    test = INV([["Greet Anna", "Greet Maria", "Greet Anna now"]])
    results = run(test, replying(["Hi Anna", "Hi Maria", "Bye"]), judge=judge)
    assert judge.asked == [{"question": "Greet Anna now", "first": "Hi Anna", "second": "Bye"}]
    assert results.verdicts("test") == ["failed"]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (0.9, "passed"),
        ("Yes.", "passed"),
        (0.5, "failed: the answer does not meet the rubric"),
        ((False, "too long"), "failed: too long"),
        ("maybe", "error: the judge answered 'maybe'"),
        (4, "error: the judge answered 4"),
        (None, "error: the judge failed"),
    ],
)
def test_a_judges_answers(answer, said):
    assert outcome(Expect.rubric("is brief", judge=Recorder(answer)), "a").startswith(said)


def test_a_judge_that_raises_makes_errors():
    def broken(questions):
        raise ConnectionError("no route")

    said = outcome(Expect.refuses(False, judge=broken), "a")
    assert said.startswith("error: the judge failed")
    assert "no route" in said


def test_a_missing_judge_is_refused_before_the_model_runs():
    model = Recorder("a")
    with pytest.raises(BehaveError, match="no default judge"):
        run(MFT(["a"], Expect.rubric("is brief")), model)
    with pytest.raises(BehaveError, match="Did you mean 'grounded'"):
        run(MFT(["a"], Expect.grounded()), model, judge={"ground": lenient})
    assert not model.asked


def test_a_judge_is_asked_once_for_each_question_and_cached(tmp_path):
    recorder = Recorder()
    judge = load_predictor(recorder, fingerprint="1")
    model = load_predictor(lambda texts: texts, fingerprint="1")
    for _ in range(2):
        run(MFT(["a", "a", "b"], Expect.refuses(judge=judge)), model, cache=tmp_path, repeats=3)
    assert len(recorder.asked) == 2


def test_runs_with_different_judges_are_not_compared(tmp_path):
    for name, judge in {"old": strict, "again": strict, "new": lenient}.items():
        run(MFT(["a"], Expect.refuses()), replying(["x"]), judge=judge).save(tmp_path / f"{name}.json")
    assert compare(tmp_path / "old.json", tmp_path / "again.json").passed
    gate = compare(tmp_path / "old.json", tmp_path / "new.json")
    assert gate.outcome == "not judged"
    assert "was judged by strict, and is now by lenient" in gate.report()


def test_a_judge_that_a_file_names_runs_only_when_trusted(tmp_path, command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.py").write_text(
        "def judge(rows):\n    return [True] * len(rows)\n\ndef model(texts):\n    return texts\n"
    )
    (tmp_path / "suite.yaml").write_text(
        "output: free_text\ntests:\n- {name: test, capability: Tone, type: MFT, cases: [a],\n"
        "   expect: {type: rubric, criterion: is kind, judge: 'own.py:judge'}}\n"
    )

    def outcome_with(*flags):
        command("run", "suite.yaml", "--model", "own.py:model", "-o", "out.json", *flags)
        return outcomes(TestSuite.from_file("out.json").results)[0]

    assert outcome_with().startswith("skipped: the file names its judge")
    assert outcome_with("--trust-code") == outcome_with("--judge", "rubric=own.py:judge") == "passed"


def calling(judge):
    return lambda questions: judge(questions)


@pytest.mark.parametrize("form", [lambda own: own, lambda own: own.__call__, calling, load_predictor])
def test_judges_of_one_class_differ_by_what_they_hold(form):
    suite = TestSuite(output="free_text")
    for answer in (True, False):
        suite.add(MFT(["When?"], Expect.refuses(judge=form(Recorder(answer)))), str(answer), "Writing")
    results = suite.run(replying(["9"]), verbose=False)
    assert [results.verdicts(name) for name in ("True", "False")] == [["passed"], ["failed"]]

    test = MFT(["When?"], Expect.refuses())
    runs = [run(test, replying(["9"]), judge=form(Recorder(answer))) for answer in (False, True)]
    assert compare(*runs).outcome == "not judged"


@pytest.mark.parametrize("form", [lambda own: own, calling, load_predictor])
def test_a_judge_that_keeps_a_log_stays_the_same_judge(form):
    judge = form(Recorder())
    runs = [run(MFT(["When?"], Expect.refuses()), replying([answer]), judge=judge) for answer in "89"]
    assert compare(*runs).passed


def test_a_new_expectation_is_judged_by_the_runs_judge():
    suite = TestSuite(output="free_text")
    suite.add(MFT(["When?"], Expect.refuses()), "test", "Writing")
    suite.run(replying(["At nine."]), judge=lenient, verbose=False)
    suite.tests["test"].set_expect([Expect.refuses(), Expect.rubric("is brief")])
    assert suite.results.verdicts("test") == ["passed"]


@pytest.mark.parametrize(
    "judge",
    [
        "https://me:hunter2@judge.invalid/ask",
        {"model": "https://judge.invalid/ask?key=hunter2"},
        {"model": "openai:big", "base_url": "https://judge.invalid/v1?key=hunter2"},
        {"model": "openai:big", "api_key": "hunter2"},
    ],
)
def test_a_judges_secret_reaches_no_file(tmp_path, judge):
    test = {"name": "t", "type": "MFT", "cases": ["When?"], "expect": {"type": "refuses", "judge": judge}}
    (tmp_path / "suite.yaml").write_text(
        json.dumps({"output": "free_text", "capability": "c", "tests": [test]})
    )
    results = TestSuite.from_file(tmp_path / "suite.yaml").run(replying(["9"]), verbose=False, warn=False)
    assert results.verdicts("t") == ["skipped"]
    results.save(tmp_path / "run.json")
    assert "hunter2" not in (tmp_path / "run.json").read_text()


def test_a_judge_sees_the_numbers_of_a_record_and_the_roles_of_a_chat():
    asked = []

    def judge(questions):
        asked.extend(questions)
        return [True] * len(questions)

    outcome(Expect.grounded(), "30", {"documents": [{"name": "lamp", "price": 30}]}, judge=judge)
    turns = [
        {"role": "assistant", "content": "Hi"},
        {"role": "user", "content": [{"type": "text", "text": "So?"}]},
    ]
    outcome(Expect.rubric("is kind"), "Yes", {"messages": turns}, judge=judge)
    assert asked[0]["context"] == "lamp\n\nprice: 30"
    assert asked[1]["input"] == "assistant: Hi\n\nuser: So?"


def test_ids_of_sources_are_no_context():
    said = outcome(Expect.grounded(), Answer("14 days", sources=["faq/returns.md", 7]))
    assert said.startswith("error: the answer's sources are ids")
