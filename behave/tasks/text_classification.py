"""The built-in suite for any text classifier."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from behave.core.errors import UsageError
from behave.core.specs import SuiteSpec
from behave.tasks.definitions import definition_of
from behave.tasks.task_suite import TaskSuite
from behave.testing.suite import TestSuite


@TaskSuite.register("text-classification")
class TextClassificationSuite(TaskSuite):
    """Tests made from your own texts, for any set of classes.

    Args:
        multi_label: whether an input can have several classes. Only needed for a function that returns
            bare scores: other models say so themselves, and so do labels in `data` that are lists.
    """

    definition = definition_of("text-classification")

    def __init__(self, suite: TestSuite | None = None, *, multi_label: bool = False, **kwargs: Any) -> None:
        self._multi_label = multi_label
        super().__init__(suite, **kwargs)

    def _adjusted(self, suite: SuiteSpec) -> SuiteSpec:
        _, labels = self._examples
        has_sets = any(isinstance(label, list | tuple | set | frozenset) for label in labels or ())
        adjusted = super()._adjusted(suite)
        return replace(adjusted, output="multilabel") if self._multi_label or has_sets else adjusted

    def _add_default_tests(self, suite: TestSuite) -> None:
        if self._data is None:
            raise UsageError(
                "The text-classification suite is made from your own texts. Pass a list or a file of them "
                "as data= (--data FILE)."
            )
        super()._add_default_tests(suite)
