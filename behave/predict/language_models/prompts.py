"""What a language model is asked about an input."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from behave.core.classes import checked_classes, is_numbered
from behave.core.edits import text_fields
from behave.core.encoding import canonical_text
from behave.core.errors import ModelError, UsageError, brief, listing
from behave.core.predictions import Output
from behave.core.tasks import TASKS, TaskShape
from behave.predict.texts import texts_of, valid_text

NO_ANSWER, NOTHING = "unanswerable", "none"

_FOR_TASK = {
    "sentiment-analysis": (
        "Classify the sentiment of the text as {labels}. Reply with that one word and nothing else.\n\n"
        "Text: {text}\nSentiment:"
    ),
    "textual-entailment": (
        "Premise: {premise}\nHypothesis: {hypothesis}\n\nDoes the premise make the hypothesis true "
        "(entailment), make it false (contradiction) or leave it open (neutral)? Answer with one "
        "word: {labels}."
    ),
    "paraphrase": (
        "First: {question1}\nSecond: {question2}\n\nDo the two mean the same? Answer only with {labels}."
    ),
}
_FOR_OUTPUT: dict[Output, str] = {
    "class": 'Text: "{text}"\n\nWhich class is this text: {labels}? Answer with the class alone.',
    "multilabel": (
        'Text: "{text}"\n\nWhich of these classes apply to this text: {labels}? Answer only with all that '
        f'apply, separated by commas, or with "{NOTHING}".'
    ),
    "text": (
        "Passage: {context}\n\nQuestion: {question}\n\nAnswer with as few words from the passage as you can. "
        f'If it does not say, answer "{NO_ANSWER}".'
    ),
    "entities": (
        'Text: "{text}"\n\nList each name in this text that is a {labels}, on a line of its own, in the form '
        f'"type: name". Copy names exactly. If there is no such name, answer "{NOTHING}".'
    ),
}
_LONGEST_ANSWER: dict[Output, int] = {"class": 16, "multilabel": 64, "text": 48, "entities": 256}
_ENTITY_TYPES = ("person", "location", "organisation")
_SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Prompt:
    """In `template`, {labels} and the names of an input's texts are filled in; other braces are text."""

    template: str
    system: str | None
    fields: tuple[str, ...]
    output: Output
    classes: tuple[Any, ...] | None
    max_new_tokens: int

    @classmethod
    def of(
        cls,
        task: str | None,
        labels: Sequence[Any] | None,
        output: Output | None,
        template: str | None,
        system: str | None,
        max_new_tokens: int | None,
    ) -> Prompt:
        shape = TASKS.get(task or "", TaskShape())
        output = output or shape.output or "class"
        if max_new_tokens is not None and (type(max_new_tokens) is not int or max_new_tokens < 1):
            raise UsageError(f"max_new_tokens is a whole number from 1 up, not {brief(max_new_tokens)}.")
        if not isinstance(template, str | None) or not isinstance(system, str | None):
            raise UsageError("A prompt is a text, such as 'Is this review {labels}? {text}'.")
        template = _FOR_TASK.get(task or "", _FOR_OUTPUT[output]) if template is None else template
        fields = _checked_fields(template, shape.fields or (("text",) if task else None))
        classes = _classes(labels or shape.classes, output)
        return cls(template, system, fields, output, classes, max_new_tokens or _LONGEST_ANSWER[output])

    @property
    def digest(self) -> str:
        return hashlib.sha256(canonical_text(vars(self)).encode()).hexdigest()[:16]

    @property
    def settings(self) -> dict[str, Any]:
        return {"prompt": self.template, **({"system": self.system} if self.system else {})}

    def messages(self, value: Any) -> list[dict[str, str]]:
        *others, last = list(map(spoken, self.classes or [""]))
        fills = {"labels": f"{', '.join(others)} or {last}" if others else last, **self.texts(value)}
        asked = _SLOT.sub(lambda slot: valid_text(fills[slot[1]]), self.template)
        system = [{"role": "system", "content": self.system}] if self.system else []
        return [*system, {"role": "user", "content": asked}]

    def texts(self, value: Any) -> dict[str, str]:
        """The text for each of the prompt's slots."""
        own = text_fields(value)
        if isinstance(value, Mapping) and own.keys() >= set(self.fields):
            return {field: own[field] for field in self.fields}
        texts = (texts_of(value) if isinstance(value, Mapping) else own).values()
        if len(texts) != len(self.fields):
            raise ModelError(
                f"The prompt has the slots {listing(self.fields)}, which do not fit {brief(value)}. Name the "
                "task, or pass a prompt with a slot for each text."
            )
        return dict(zip(self.fields, texts, strict=True))


def spoken(name: Any) -> str:
    return str(name).replace("_", " ")


def _checked_fields(template: str, fields: tuple[str, ...] | None) -> tuple[str, ...]:
    """Without a task, a tuple's texts fill the slots from the first to the last."""
    slots = tuple(dict.fromkeys(name for name in _SLOT.findall(template) if name != "labels"))
    fields = fields or next(
        (shape.fields for shape in TASKS.values() if set(shape.fields or ()) == set(slots)), None
    )
    fields = fields or slots or ("text",)
    if set(slots) != set(fields):
        wanted = " and ".join(f"{{{field}}}" for field in fields)
        raise UsageError(
            f"The prompt needs the slots {wanted}, and may have {{labels}}; it has {listing(slots)}."
        )
    return fields


def _classes(labels: Sequence[Any] | None, output: Output) -> tuple[Any, ...] | None:
    if output == "text":
        return None
    if labels is None and output == "entities":
        return _ENTITY_TYPES
    classes = () if labels is None else checked_classes(labels)
    if len(classes) < (2 if output == "class" else 1) or (
        all(map(is_numbered, classes)) and len(classes) < 4
    ):
        raise UsageError(
            "A language model must be told the names of the classes. Pass the task, or labels=[...] "
            "(--labels a,b)."
        )
    return classes
