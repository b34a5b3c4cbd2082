"""Reading a label from a reply. What is not certain is an error that keeps the text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from behave.core.errors import ModelError, brief
from behave.core.factor import Factor
from behave.core.predictions import Label, Predictions
from behave.kinds.replies import WRAPPING, spoken, stated
from behave.kinds.written.json_values import read_answer
from behave.kinds.written.units import as_text
from behave.predict.language_models.prompts import Prompt
from behave.predict.language_models.reply import Reply
from behave.predict.language_models.token_scores import class_probabilities

_MOST_EMPTY = 3
_NO_SCORES = (
    "the server gave no usable log-probabilities for {label!r}, as it did for other answers; "
    'request={{"logprobs": null}} runs without scores'
)


@dataclass(frozen=True)
class Answer:
    """A label, or else an error."""

    label: Label | None = None
    scores: Sequence[float] | None = None
    error: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)


@dataclass
class ReplyReader:
    """Reads one model's replies, and stops a run in which the limit on tokens lets none of them through.

    Args:
        limit: that limit, under the name that the user can change it by.
        patience: how many replies may be cut off before one is read. Three that hold no answer are enough.
    """

    model: str
    prompt: Prompt
    limit: str
    patience: int | None = None
    _has_read: bool = False
    _cut_off: int = 0
    _empty: int = 0

    def read(self, value: Any, reply: Reply) -> Answer:
        if reply.error is not None:
            return Answer(error=reply.error)
        if reply.tool_calls and (self.prompt.kind.notation == "json" or not reply.text):
            calls = reply.tool_calls[0] if len(reply.tool_calls) == 1 else reply.tool_calls
            reply = replace(reply, text=as_text(read_answer(calls)))  # without the ids, which are random
        label = self._label(value, reply)
        if label is None:
            self._watch_limit(reply)
            return Answer(error=self._complaint(reply))
        self._has_read = True
        if self.prompt.kind.is_written:
            return Answer(reply.text, details=reply.details)
        has_scores = self.prompt.kind.is_one_class and reply.steps is not None
        return Answer(label, class_probabilities(self._classes, label, reply) if has_scores else None)

    def predictions(self, answers: Sequence[Answer], *, scored: bool) -> Predictions:
        """With `scored`, a label without scores is an error."""
        scores = np.full((len(answers), len(self._classes)), np.nan)
        errors = {row: answer.error for row, answer in enumerate(answers) if answer.error is not None}
        for row, answer in enumerate(answers):
            if answer.scores is not None:
                scores[row] = answer.scores
            elif scored and row not in errors:
                errors[row] = _NO_SCORES.format(label=answer.label)
        labels = Factor.of(None if row in errors else answer.label for row, answer in enumerate(answers))
        if self.prompt.kind.is_written:
            written = self.prompt.kind.read(labels.tolist(), None, None)
            detailed = written.with_details([answer.details for answer in answers])
            return replace(detailed, errors={**written.errors, **errors})
        return Predictions(
            labels, scores if scored else None, self.prompt.classes, self.prompt.output, errors
        )

    @property
    def _classes(self) -> tuple[Any, ...]:
        return self.prompt.classes or ()

    def _label(self, value: Any, reply: Reply) -> Label | None:
        if not reply.text or (reply.is_cut_off and not self._survives_a_cut(reply.text)):
            return None
        prompt = self.prompt
        return prompt.kind.parse_reply(reply.text, self._classes, prompt.passage(value))

    def _survives_a_cut(self, text: str) -> bool:
        """A class is named at the start, so the rest may be missing; but "spam" may have been "spam ad"."""
        start = spoken(stated(text)).lstrip(WRAPPING).casefold()
        begun = [name for name in self._classes if spoken(name).casefold().startswith(start)]
        return self.prompt.kind.is_one_class and len(begun) < 2

    def _complaint(self, reply: Reply) -> str:
        if not reply.is_cut_off:
            return f"the model answered {reply.text!r}, which {self.prompt.kind.reply_problem}"
        if reply.text:
            return f"the model was cut off by {self.limit} after {brief(reply.text)}"
        return f"the model was cut off by {self.limit} while it was still reasoning"

    def _watch_limit(self, reply: Reply) -> None:
        if self._has_read or not reply.is_cut_off:
            return
        self._cut_off, self._empty = self._cut_off + 1, self._empty + (not reply.text)
        if self._empty >= _MOST_EMPTY or (self.patience is not None and self._cut_off >= self.patience):
            is_own_limit = self.limit.startswith("max_new_tokens")
            option = "--model-option max_new_tokens=4000" if is_own_limit else "in request"
            raise ModelError(
                f"{self.model} gave no answer in {self._cut_off} tries: {self._complaint(reply)}. "
                "A reasoning model spends tokens before it answers. Raise that limit to some thousands "
                f"({option}), or turn its reasoning off."
            )
