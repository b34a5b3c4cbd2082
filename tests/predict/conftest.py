import pytest

from behave.predict.judges.defaults.inference import InferenceModel


@pytest.fixture
def rules_only(monkeypatch):
    monkeypatch.setattr(InferenceModel, "_predictor", property(lambda _: pytest.fail("the model was loaded")))
