"""The kind `text`: an answer is a few words, usually taken from a passage."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from behave.core.arrays import BoolArray
from behave.core.cases import Cases
from behave.core.edits import text_fields
from behave.core.factor import Factor
from behave.core.kind import Kind, Rename, Separated, Shown
from behave.core.predictions import Classes, Label, Predictions
from behave.core.verdicts import Verdicts
from behave.kinds.replies import bare, short_answer
from behave.kinds.scored_answers import score_array
from behave.kinds.text_answers import expected_answer, expected_answers, gives_answer, same_answers

NO_ANSWER = "unanswerable"


@Kind.register("text")
class Text(Kind):
    """A short answer, compared without regard to case, articles or the punctuation around it."""

    description = "the text of an answer"
    default_metrics = ("answer_match",)
    default_task = "question-answering"
    is_text = True
    format_version = 1
    json_keys = ("best_span_str", "answer")
    prompt = (
        "Passage: {context}\n\nQuestion: {question}\n\nAnswer with as few words from the passage as you can. "
        f'If it does not say, answer "{NO_ANSWER}".'
    )
    reply_tokens = 48
    reply_problem = "is empty"

    def parse(self, written: Any) -> str:
        answer = written.get("answer") if isinstance(written, Mapping) else written
        if not isinstance(answer, str | int | np.integer):
            raise ValueError("it is not a text")
        return str(answer)

    def separate(self, answers: Sequence[Any], classes: Classes | None) -> Separated:
        is_scored = all(isinstance(answer, Mapping) and "score" in answer for answer in answers)
        return answers, score_array([answer["score"] for answer in answers]) if is_scored else None, classes

    def expected_label(self, written: Any, classes: Classes | None, rename: Rename | None = None) -> Label:
        """A list holds every answer that is accepted."""
        label = rename(written) if rename else written
        return (tuple(label) or "") if isinstance(label, list) else label

    def parse_reply(self, reply: str, classes: Classes, text: str) -> str | None:
        answer = short_answer(reply, text)
        return "" if bare(answer).casefold() == NO_ANSWER else answer or None

    def resolve(self, predictions: Predictions, label: Label) -> Label:
        return label

    def matches(self, cases: Cases, predictions: Predictions, label: Label | None = None) -> Verdicts:
        expected = expected_answers(cases) if label is None else cases.expected(label)
        return Verdicts.judged(self.equals(predictions, expected), self.shortfall(predictions, expected))

    def expected_of(self, cases: Cases, row: int, label: Label | None = None) -> Label | None:
        return expected_answer(cases, row, in_own_words=False) if label is None else label

    def equals(self, predictions: Predictions, expected: Factor) -> BoolArray:
        return gives_answer(predictions.labels, expected)

    def same(self, cases: Cases, predictions: Predictions) -> BoolArray:
        return same_answers(cases, predictions.labels)

    def wrong_answers(self, model: Predictions, expected: Factor, seen: Sequence[Any]) -> Factor:
        return Factor.constant("\0", len(expected))  # a word that no answer holds

    def show(self, label: Label, value: Any = None) -> Shown:
        """An answer that occurs twice in the passage has no known place."""
        shown, passage = super().show(label, value), next(iter(text_fields(value).values()), "")
        if not (label and isinstance(label, str) and passage.count(label) == 1):
            return shown
        start = passage.index(label)
        return replace(shown, spans={passage: [(start, start + len(label), "")]})
