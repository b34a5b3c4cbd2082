import io

import pytest

from behave import MFT, BehaveError, TaskSuite, TestSuite
from tests.models import keyword_scores

DATA = ["I don't think the room was good.", "It is a bad hotel."]


def sentiment(**arguments):
    return TaskSuite.constructor("sentiment-analysis", extra_args={"num_test_cases": 4, **arguments})


def originals(task):
    tests = [
        test for test in task.suite.tests.values() if test.capability == "Robustness" and test.type == "INV"
    ]
    return {case[0] for test in tests for case in test.data}


def test_robustness_tests_perturb_the_users_texts_or_else_templates():
    assert originals(sentiment(data=DATA)) >= set(DATA)
    assert len(originals(sentiment())) > len(DATA)


def test_run_summary_and_describe():
    task = sentiment(positive=1, negative=0)
    summary = task.run(keyword_scores, ["Negation"], 2, verbose=False, warn=False).to_dict()
    assert {(test["capability"], test["cases"]) for test in summary["tests"]} == {("Negation", 2)}
    task.summary(["Negation"], file := io.StringIO(), n=0)
    task.describe(file)
    assert "Failure rate" in file.getvalue()
    assert all(name in file.getvalue() for name in task.suite.tests)


def test_column_arguments_name_the_models_scores():
    def verdicts(**arguments):
        task = sentiment(add_default_tests=False, **arguments)
        task.add_test(MFT(["good", "bad"], labels="positive", name="mine", capability="Vocabulary"))
        return task.run(keyword_scores, verbose=False).verdicts("mine")

    assert verdicts(positive=1, negative=0) == verdicts(positive=1) == ["passed", "failed"]
    assert verdicts(positive=0, negative=1) == ["failed", "passed"]
    with pytest.raises(BehaveError, match="has the classes 0, 1"):
        verdicts()
    with pytest.raises(BehaveError, match="each once"):
        verdicts(positive=1, negative=1)


def test_the_neutral_band_lets_a_two_class_model_take_the_neutral_tests(tmp_path):
    def lacking(suite, **options):
        tests = suite.run(keyword_scores, verbose=False, warn=False, **options).to_dict()["tests"]
        return sum(test["skip_reasons"].get("the model has no class 'neutral'", 0) for test in tests)

    assert lacking(sentiment(positive=1)) > 0
    sentiment(neutral_band=(0.4, 0.6)).save_suite(tmp_path / "s.pkl")
    assert lacking(TestSuite.from_file(tmp_path / "s.pkl"), classes=["negative", "positive"]) == 0


def test_a_suite_from_a_file_is_frozen(tmp_path):
    task = sentiment()
    task.suite.remove(next(iter(task.suite.tests)))
    task.save_suite(tmp_path / "s.pkl")
    for name in (None, "sentiment-analysis"):
        loaded = TaskSuite.constructor(name, tmp_path / "s.pkl")
        assert type(loaded) is type(task)
        assert list(loaded.suite.tests) == list(task.suite.tests)
    with pytest.raises(BehaveError, match="is frozen"):
        TaskSuite.constructor(suite_file=tmp_path / "s.pkl", extra_args={"data": DATA})


def test_default_tests_join_an_existing_suite():
    mine = TestSuite()
    mine.add(MFT(["good"], labels="positive"), "mine", "Vocabulary")
    assert sentiment(suite=mine).suite is mine
    assert list(mine.tests) == ["mine", *sentiment().suite.tests]


def test_a_subclass_registers_and_overrides_the_perturbations(registries_restored):
    @TaskSuite.register("shouting")
    class Shouting(TaskSuite):
        @classmethod
        def typos(cls):
            return lambda example, *args, typos=1, **kwargs: [example + "!" * typos]

        @classmethod
        def contractions(cls):
            usual = super().contractions()
            return lambda example: [text.upper() for text in usual(example)]

    suite = TaskSuite.constructor("shouting", extra_args={"data": DATA}).suite
    assert suite.name == "shouting"
    assert suite.tests["two typos"].data[1] == [DATA[1], DATA[1] + "!!"]
    assert suite.tests["contractions"].data[1] == [DATA[1], "IT'S A BAD HOTEL."]
    assert suite.tests["punctuation"].data[1] == [DATA[1], "It is a bad hotel"]
    assert not Shouting().suite.tests


def test_the_perturbation_functions_keep_the_type_of_the_example():
    (variant,) = TaskSuite.contractions()({"text": "I do not know.", "id": 7})
    assert variant == {"text": "I don't know.", "id": 7}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: TaskSuite.constructor("sentiment"), "Did you mean 'sentiment-analysis'"),
        (lambda: TaskSuite.constructor(), "name or a suite_file"),
        (lambda: sentiment(neutral_bnad=True), "Did you mean 'neutral_band'"),
        (lambda: sentiment(neutral_band=(0.6, 0.9)), "low < 0.5 < high"),
        (lambda: sentiment(data=[]).suite, "is empty"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(BehaveError, match=message):
        mistake()
