"""The built-in textual entailment suite."""

from __future__ import annotations

from typing import Any

from behave.tasks.columns import classes_by_index
from behave.tasks.definitions import definition_of
from behave.tasks.task_suite import TaskSuite
from behave.testing.suite import TestSuite


@TaskSuite.register("textual-entailment")
class TextualEntailmentSuite(TaskSuite):
    """Whether a premise entails a hypothesis, contradicts it, or neither. An input is that pair.

    Args:
        entails, contradicts, neutral: the score column of each class, for a model that does not name them.
        premise, hypothesis: their keys in dict rows of `data`, and in calls of `predict_batch_json`.
        probs_key: where `predict_batch_json` puts the probabilities.
    """

    definition = definition_of("textual-entailment")

    def __init__(
        self,
        suite: TestSuite | None = None,
        entails: int | None = None,
        contradicts: int | None = None,
        neutral: int | None = None,
        premise: str = "premise",
        hypothesis: str = "hypothesis",
        probs_key: str = "probs",
        **kwargs: Any,
    ) -> None:
        indexes = {"entailment": entails, "contradiction": contradicts, "neutral": neutral}
        self._classes = classes_by_index(indexes, "entails, contradicts and neutral")
        self._input_keys, self._output_key = (premise, hypothesis), probs_key
        super().__init__(suite, **kwargs)

    def _run_options(self) -> dict[str, Any]:
        return {"classes": self._classes}
