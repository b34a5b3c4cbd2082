"""The default judges as a predictor."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from behave.core.errors import UsageError, brief, suggestion
from behave.predict.judges.defaults import equivalent, grounded, refuses, same
from behave.predict.judges.defaults.inference import InferenceModel
from behave.predict.judges.defaults.judging import Doubt, findings
from behave.predict.judges.roles import ROLES
from behave.predict.predictor import ModelInfo, Predictor

RULES_VERSION = 2  # raise it with any change that can move a verdict, so that old runs are not compared
NLI_MODEL = "cross-encoder/nli-deberta-v3-small"

JUDGES: dict[str, Callable[..., Any]] = {
    "equivalent": equivalent.judge,
    "grounded": grounded.judge,
    "refuses": refuses.judge,
    "same": same.judge,
}
WEIGHTS = {"equivalent": equivalent.WEIGHTS, "grounded": grounded.WEIGHTS}


@Predictor.register("judge")
class DefaultJudge(Predictor):
    """The judge of `equivalent`, `grounded`, `refuses` or `same`. It answers with a probability and a reason.

    Args:
        nli: a hub name or a folder, of a classifier with the classes entailment and contradiction.
    """

    output = "json"

    def __init__(self, role: str, *, nli: str = NLI_MODEL, device: str | int | None = None) -> None:
        if role not in JUDGES:
            raise UsageError(f"There is no default judge for {brief(role)}. {suggestion(role, JUDGES)}")
        if not isinstance(nli, str):
            raise UsageError(f"`nli` is the name or the folder of a model, not {brief(nli)}.")
        self.role, self._nli = role, InferenceModel(nli, device=device)

    @property
    def name(self) -> str:
        is_usual = self._nli.model == NLI_MODEL or self.role == "refuses"
        return f"judge:{self.role}" if is_usual else f"judge:{self.role} with {self._nli.model}"

    def info(self) -> ModelInfo:
        rules = f"judge:{self.role}, rules {RULES_VERSION}"
        return ModelInfo(rules if self.role == "refuses" else f"{rules}, {self._nli.identity}")

    def check_inputs(self, inputs: Sequence[Any]) -> None:
        keys = ROLES[self.role].keys
        for value in inputs:
            if not isinstance(value, Mapping) or not value.keys() >= set(keys):
                raise UsageError(f"{self.name} takes a dict of {', '.join(keys)}, not {brief(value)}.")

    def predict_batch(self, inputs: list[Any]) -> list[Any]:
        judgings = [JUDGES[self.role](**{key: own[key] for key in ROLES[self.role].keys}) for own in inputs]
        return [
            list(found.opinion(WEIGHTS[self.role]) if isinstance(found, Doubt) else found)
            for found in findings(judgings, self._nli)
        ]
