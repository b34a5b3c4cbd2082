"""What the inputs and answers of each standard task look like."""

from __future__ import annotations

from dataclasses import dataclass

from behave.core.errors import UnknownNameError, brief, suggestion
from behave.core.predictions import Output


@dataclass(frozen=True)
class TaskShape:
    output: Output | None = None  # None where one class or several are both possible
    fields: tuple[str, ...] | None = None
    classes: tuple[str, ...] | None = None


TASKS = {
    "sentiment-analysis": TaskShape("class", None, ("negative", "neutral", "positive")),
    "textual-entailment": TaskShape(
        "class", ("premise", "hypothesis"), ("entailment", "neutral", "contradiction")
    ),
    "question-answering": TaskShape("text", ("context", "question")),
    "paraphrase": TaskShape("class", ("question1", "question2"), ("not_paraphrase", "paraphrase")),
    "named-entity-recognition": TaskShape("entities"),
    "text-classification": TaskShape(),
}


# What transformers calls them.
_OTHER_NAMES = {
    "ner": "named-entity-recognition",
    "token-classification": "named-entity-recognition",
    "sentence-similarity": "paraphrase",
}


def task_name(name: str) -> str:
    """A task's name in `TASKS`, from that or the one that transformers uses."""
    name = _OTHER_NAMES.get(name, name)
    task_shape(name)
    return name


def task_shape(name: str) -> TaskShape:
    if name not in TASKS:
        raise UnknownNameError(f"There is no task {brief(name)}. {suggestion(name, TASKS)}")
    return TASKS[name]
