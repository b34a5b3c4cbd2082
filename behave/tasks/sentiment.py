"""The built-in sentiment suite."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from behave.core.specs import SuiteSpec, as_band
from behave.tasks.columns import classes_by_index
from behave.tasks.definitions import definition_of
from behave.tasks.task_suite import TaskSuite
from behave.testing.suite import TestSuite


@TaskSuite.register("sentiment-analysis")
class SentimentAnalysisSuite(TaskSuite):
    """Negative, neutral or positive, for two-class and three-class models.

    Args:
        positive, negative, neutral: the score column of each class, for a model that does not name them.
        neutral_band: lets a two-class model take the neutral tests, by answering neutral when the
            probability of positive lies in this band: `(low, high)`, a width, or True for the middle third.
    """

    definition = definition_of("sentiment-analysis")

    def __init__(
        self,
        suite: TestSuite | None = None,
        positive: int | None = None,
        negative: int | None = None,
        *,
        neutral: int | None = None,
        neutral_band: Any = None,
        **kwargs: Any,
    ) -> None:
        indexes = {"negative": negative, "positive": positive}
        if neutral is not None or 2 in indexes.values():
            indexes["neutral"] = neutral
        self._classes = classes_by_index(indexes, "positive, negative and neutral")
        self._neutral_band = as_band(neutral_band)
        super().__init__(suite, **kwargs)

    def _adjusted(self, suite: SuiteSpec) -> SuiteSpec:
        return replace(super()._adjusted(suite), neutral_band=self._neutral_band)

    def _run_options(self) -> dict[str, Any]:
        return {"classes": self._classes, "neutral_band": self._neutral_band}
