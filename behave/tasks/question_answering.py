"""The built-in question answering suite."""

from __future__ import annotations

from typing import Any

from behave.tasks.definitions import definition_of
from behave.tasks.task_suite import TaskSuite
from behave.testing.suite import TestSuite


@TaskSuite.register("question-answering")
class QuestionAnsweringSuite(TaskSuite):
    """Finding the answer to a question in a passage. An input is `(context, question)`.

    Args:
        context_key, question_key: their keys in dict rows of `data`, and in calls of `predict_batch_json`.
        answer_key: where `predict_batch_json` puts the answer's text.
    """

    definition = definition_of("question-answering")

    def __init__(
        self,
        suite: TestSuite | None = None,
        context_key: str = "context",
        question_key: str = "question",
        answer_key: str = "best_span_str",
        **kwargs: Any,
    ) -> None:
        self._input_keys, self._output_key = (context_key, question_key), answer_key
        super().__init__(suite, **kwargs)
