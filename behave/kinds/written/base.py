"""What the kinds of written answers share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from behave.core.cases import Cases
from behave.core.expectations.base import Expectation
from behave.core.kind import Kind, Shown
from behave.core.predictions import Predictions
from behave.core.verdicts import Status, Unjudged, Verdicts
from behave.kinds.written.word_difference import changed_words

EMPTY = "the model's answer is empty"

Fault = str | tuple[int, str]  # in words; after their number, if it is several


class CannotJudgeError(Exception):
    """One input is an error, for this reason."""


class WrittenKind(Kind):
    is_written = True
    marks_changes = True
    reply_has_lines = True
    reply_tokens = 512
    reply_problem = "is empty"

    def resolve(self, predictions: Predictions, label: Any) -> Any:
        return label

    def show_against(self, label: Any, others: Sequence[Any], value: Any = None) -> Shown:
        text = self.show(label, value).text
        changes = [span for other in others for span in changed_words(text, self.show(other).text)]
        return Shown(text, changes=changes)

    def with_empty_as_errors(self, predictions: Predictions, texts: Sequence[Any]) -> Predictions:
        """`texts` has what the model wrote for each row."""
        empty = [row for row, text in enumerate(texts) if isinstance(text, str) and not text.strip()]
        return predictions.failing(dict.fromkeys(empty, EMPTY))


@dataclass(frozen=True)
class OfEachAnswer(Expectation):
    """An expectation that looks at one answer at a time, and says what is wrong with it."""

    format_version = 2

    @abstractmethod
    def fault(self, cases: Cases, row: int, answer: Any) -> str | None: ...

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        return verdicts_by_fault(predictions, lambda row, answer: self.fault(cases, row, answer))


def verdicts_by_fault(predictions: Predictions, fault: Callable[[int, Any], Fault | None]) -> Verdicts:
    """An answer fails for the fault that is found in it, and passes if none is."""

    def result(row: int, answer: Any) -> object:
        if answer is None:
            return None
        try:
            found = fault(row, answer)
        except CannotJudgeError as error:
            return Unjudged(Status.ERROR, str(error))
        if found is None:
            return True
        count, words = (1, found) if isinstance(found, str) else found
        return -count, words

    return Verdicts.from_scores(result(row, answer) for row, answer in enumerate(predictions.labels.tolist()))


def quoted(text: object, longest: int = 60) -> str:
    """For a reason, on one line."""
    line = " ".join(str(text).split())
    return f"“{line}”" if len(line) <= longest else f"“{line[: longest - 1]}…”"
