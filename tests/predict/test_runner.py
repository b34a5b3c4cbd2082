import numpy as np
import pandas as pd
import pytest

from behave import INV, MFT, BehaveError, Predictor, TestSuite, load_predictor
from behave.predict.batching import Batcher
from tests.models import keyword_labels, keyword_scores, verdicts_of


def suite_of(**tests):
    suite = TestSuite()
    for name, test in tests.items():
        suite.add(test, name, "Vocabulary")
    return suite


def recording(batches):
    def model(inputs):
        batches.append(inputs)
        return [0] * len(inputs)

    return model


def test_each_distinct_input_is_predicted_once_in_batches():
    batches = []
    suite = suite_of(a=MFT(["x", "y", "x"], labels=0), b=INV([["y", "z"], [("p", "q"), {"k": 1}, {"k": 1}]]))
    assert suite.run(recording(batches), verbose=False, batch_size=2).to_dict()["passed"] == 5
    assert batches == [["x", "y"], ["z", ("p", "q")], [{"k": 1}]]


def test_objects_that_cannot_be_saved_still_run(tmp_path):
    suite = suite_of(odd=MFT([object(), object()], labels=0))
    assert suite.run(recording([]), verbose=False).verdicts("odd") == ["passed"] * 2
    with pytest.raises(BehaveError, match=r"In the test 'odd'.*cannot be saved"):
        suite.save(tmp_path / "suite.pkl")
    assert not list(tmp_path.iterdir())


def test_a_sample_depends_on_the_seed_and_the_test_alone():
    def sample(seed, **others):
        suite = suite_of(**others, numbers=MFT(list(range(100)), labels=0))
        assert (
            suite.run(recording([]), verbose=False, max_examples=5, seed=seed).to_dict()["tests"][-1]["cases"]
            == 5
        )
        return suite.tests["numbers"].run_idxs.tolist()

    assert sample(0) == sample(0, first=MFT(list("abcdefgh"), labels=0)) != sample(1)


def test_progress_goes_to_standard_error(capsys):
    MFT(["a", "b"], labels=0).run(recording([]))
    printed = capsys.readouterr()
    assert not printed.out
    assert "Predicting: 2/2" in printed.err


@pytest.mark.parametrize("count", [3, 5])
@pytest.mark.parametrize(
    "answer",
    [lambda n: [0] * n, lambda n: np.full((n, 2), 0.5), lambda n: ([0] * 4, np.full((n, 2), 0.5))],
)
def test_too_few_or_too_many_predictions(count, answer):
    with pytest.raises(BehaveError, match=f"returned {count} .* for 4 inputs"):
        verdicts_of(MFT(list("abcd"), labels=0), lambda texts: answer(count))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "returned None for 2 inputs"),
        ("ab", "returned 'ab' for 2 inputs"),
        ({"a": 0, "b": 1}, "Return a list of labels"),
        ([[0.5], [0.9]], "always answer the same class"),
        ([[0.5, 0.5], [1.0]], "rows of one length"),
        ([{"x": 0.5, "y": 0.5}, {"x": 1.0}], "must score every class"),
    ],
)
def test_answers_in_no_known_form(answer, message):
    with pytest.raises(BehaveError, match=message):
        verdicts_of(MFT(["a", "b"], labels=0), lambda texts: answer)


def as_tensor(scores):
    import torch

    return torch.tensor(scores, dtype=torch.bfloat16, requires_grad=True)


@pytest.mark.parametrize(
    "model",
    [
        keyword_labels,
        lambda texts: tuple(keyword_labels(texts)),
        lambda texts: iter(keyword_labels(texts)),
        lambda texts: np.array(keyword_labels(texts)),
        lambda texts: pd.Series(keyword_labels(texts), index=[7, 3]),
        lambda texts: (keyword_labels(texts), None),
        lambda texts: [{"label": label, "score": 0.9} for label in keyword_labels(texts)],
        lambda texts: [
            [{"label": "POS", "score": p}, {"label": "NEG", "score": n}] for n, p in keyword_scores(texts)
        ],
        lambda texts: pd.DataFrame(keyword_scores(texts), columns=["negative", "positive"]),
        load_predictor(keyword_scores, label_mapping={0: "negative", 1: "positive"}),
        pytest.param(
            load_predictor(
                lambda texts: as_tensor(keyword_scores(texts)), label_mapping={0: "neg", 1: "pos"}
            ),
            id="torch",
        ),
    ],
)
def test_every_usual_form_of_answer_reads_alike(model):
    assert verdicts_of(MFT(["good", "bad"], labels="positive"), model) == ["passed", "failed"]


def test_a_missing_answer_is_an_error_case():
    for answer in ([1, None], [1.0, float("nan")], [[0.1, 0.9], None]):
        assert verdicts_of(MFT(["a", "b"], labels=1), lambda texts, answer=answer: answer) == [
            "passed",
            "error",
        ]


def test_a_model_that_changes_form_between_batches_is_refused():
    with pytest.raises(BehaveError, match="one form throughout"):
        verdicts_of(
            MFT(["a", "b"], labels=0), lambda texts: [0] if texts == ["a"] else [[0.5, 0.5]], batch_size=1
        )


def test_a_predictor_that_loses_a_batch_is_refused():
    class Forgetful(Predictor):
        batch_size = 1

        def predict_batch(self, inputs):
            return [0]

        def batches(self, inputs, output=None):
            first, *_ = super().batches(inputs, output)
            return iter([first, first])

    with pytest.raises(BehaveError, match="not one for each"):
        verdicts_of(MFT(["a", "b"], labels=0), Forgetful())


def test_the_models_own_exception_is_kept_as_the_cause():
    with pytest.raises(BehaveError, match="raised ZeroDivisionError") as raised:
        verdicts_of(MFT(["a"], labels=0), lambda texts: 1 / 0)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_batches_are_sorted_by_length_within_the_token_budget():
    lengths = np.array([2, 10, 3, 30, 9, 2])
    batches = [lengths[rows].tolist() for rows, _ in Batcher(20).run(lengths, len)]
    assert batches == [[30], [10, 9], [3, 2, 2]]


def test_a_batch_is_halved_until_it_fits_in_memory():
    tried, freed = [], []

    def predict(rows):
        tried.append(len(rows))
        if len(rows) > 2:
            raise RuntimeError("CUDA out of memory. Tried to allocate 2.00 GiB")

    done = [
        rows.tolist() for rows, _ in Batcher(80, None, lambda: freed.append(1)).run(np.full(8, 10), predict)
    ]
    assert tried == [8, 4, 2, 2, 2, 2]
    assert done == [[0, 1], [2, 3], [4, 5], [6, 7]]
    assert len(freed) == 2


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("MPS backend out of memory", "out of memory on a single input of 10 tokens"),
        ("shape mismatch", "shape"),
    ],
)
def test_what_halving_cannot_cure_is_raised(message, expected):
    def predict(rows):
        raise RuntimeError(message)

    with pytest.raises(RuntimeError, match=expected):
        list(Batcher(80).run(np.full(4, 10), predict))
