"""The kind `free_text`: an answer is whatever a model writes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from behave.core.answer import Answer
from behave.core.arrays import BoolArray, FloatArray
from behave.core.cases import Cases
from behave.core.expectations.base import as_expectation, verdicts_of
from behave.core.expectations.changes import Invariant
from behave.core.expectations.labels import Equal
from behave.core.factor import Factor
from behave.core.kind import Kind, Rename
from behave.core.predictions import Classes, Label, Predictions
from behave.core.verdicts import Status, Verdicts
from behave.kinds.text_answers import expected_answer
from behave.kinds.written import fidelity, wording  # noqa: F401 - they register their expectations
from behave.kinds.written.base import WrittenKind
from behave.kinds.written.messages import early_ends, record_of, text_of

# Where transformers' pipelines, chat messages and RAG chains put the text, and its sources.
_TEXT_KEYS = ("answer", "generated_text", "summary_text", "translation_text", "content", "text", "result")
_SOURCE_KEYS = ("sources", "source_documents", "documents", "context")


@Kind.register("free_text")
class FreeText(WrittenKind):
    """Two texts seldom have the same words, so judges say whether they mean the same."""

    description = "a text for each input"
    rule_in_words = "its answer is equivalent to an expected one"
    same_in_words = "its answer has the original's numbers, names, polarity and claims"
    is_text = True
    notation = "answers"
    judged_as: ClassVar[Mapping[type, str]] = {Equal: "equivalent", Invariant: "same"}
    json_keys = _TEXT_KEYS
    prompt = "{text}"

    def parse(self, written: Any) -> str:
        record = record_of(written)
        written = text_of(next((record[key] for key in _TEXT_KEYS if key in record), written))
        if isinstance(written, list) and written and all(isinstance(turn, Mapping) for turn in written):
            written = written[-1].get("content")  # a pipeline gives a chat back with the reply as its end
        if not isinstance(text := text_of(getattr(written, "content", written)), str):
            raise ValueError("it is not a text")
        return text

    def read(
        self, answers: Sequence[Any] | None, scores: FloatArray | None, classes: Classes | None
    ) -> Predictions:
        given = [] if answers is None else list(answers)
        predictions = super().read(given, scores, classes)
        records = list(map(record_of, given))
        predictions = predictions.with_details(list(map(_details, records))).failing(early_ends(records))
        return self.with_empty_as_errors(predictions, predictions.labels.tolist())

    def expected_label(self, written: Any, classes: Classes | None, rename: Rename | None = None) -> Label:
        """A list holds every answer that is accepted."""
        label = rename(written) if rename else written
        return tuple(map(str, label)) if isinstance(label, list | tuple) else str(label)

    def matches(self, cases: Cases, predictions: Predictions, label: Label | None = None) -> Verdicts:
        return verdicts_of(as_expectation({"type": "equivalent", "label": label}), cases, predictions)

    def expected_of(self, cases: Cases, row: int, label: Label | None = None) -> Label | None:
        return expected_answer(cases, row, in_own_words=True) if label is None else label

    def unchanged(self, cases: Cases, predictions: Predictions, tolerance: float) -> Verdicts:
        return verdicts_of(as_expectation("same"), cases, predictions)

    def same(self, cases: Cases, predictions: Predictions) -> BoolArray:
        return self.unchanged(cases, predictions, 0.0).has(Status.PASSED)

    def wrong_answers(self, model: Predictions, expected: Factor, seen: Sequence[Any]) -> Factor:
        return Factor.constant("\0", len(expected))  # a word that no answer holds


def _details(record: Mapping[str, Any]) -> dict[str, Any]:
    sources = next((record[key] for key in _SOURCE_KEYS if isinstance(record.get(key), list | tuple)), None)
    return Answer("", sources=sources).details
