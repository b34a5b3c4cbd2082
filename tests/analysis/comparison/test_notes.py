import pytest

from behave import MFT, Predictor, compare
from behave.predict.predictor import ModelInfo

QUESTION = "Both runs are of the same model, with the same answers. Is the new file the new release?"


class Steady(Predictor):
    def __init__(self, **info):
        self.info = lambda: ModelInfo(**{"fingerprint": "1", "settings": {"prompt": "Well?"}, **info})

    def predict_batch(self, inputs):
        return inputs


def run(model, **options):
    return MFT(["a", "b"], labels=["a", "b"], name="test").run(model, verbose=False, **options)


@pytest.mark.parametrize(
    ("info", "differing"),
    [
        ({"settings": {"prompt": "And?"}, "fingerprint": "2"}, "prompt"),
        ({"settings": {"prompt": "Well?", "threshold": 0.7}}, "threshold"),
        ({"precision": "bf16"}, "precision"),
        ({"fingerprint": "2"}, "fingerprint"),
    ],
)
def test_runs_with_other_model_options_are_not_taken_for_one_release(info, differing):
    notes = compare(run(Steady()), run(Steady(**info))).to_dict()["notes"]
    assert notes == [f"The runs differ in {differing!r}, but have the same answers."]


def test_a_run_from_the_cache_is_the_same_release(tmp_path):
    assert (
        QUESTION in compare(run(Steady(), cache=tmp_path), run(Steady(), cache=tmp_path)).to_dict()["notes"]
    )
