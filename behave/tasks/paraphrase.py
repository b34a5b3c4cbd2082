"""The built-in paraphrase suite."""

from __future__ import annotations

from typing import Any

from behave.predict.similarity import checked_threshold
from behave.tasks.definitions import definition_of
from behave.tasks.task_suite import TaskSuite
from behave.testing.suite import TestSuite


@TaskSuite.register("paraphrase")
class ParaphraseSuite(TaskSuite):
    """Whether two questions ask the same thing, for pair classifiers and embedding models.

    Args:
        threshold: the cosine similarity from which an embedding model answers "paraphrase".
    """

    definition = definition_of("paraphrase")

    def __init__(
        self, suite: TestSuite | None = None, *, threshold: float | None = None, **kwargs: Any
    ) -> None:
        self._threshold = None if threshold is None else checked_threshold(threshold)
        super().__init__(suite, **kwargs)

    def _run_options(self) -> dict[str, Any]:
        return {} if self._threshold is None else {"model_options": {"threshold": self._threshold}}
