"""Reading what a language model wrote. What is not certain is an error that keeps the text."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from behave.core.classes import ClassIndex
from behave.core.entities import Entity, match_types
from behave.core.factor import Factor
from behave.core.following import occurrences
from behave.core.predictions import Predictions
from behave.predict.language_models.prompts import NO_ANSWER, NOTHING, Prompt, spoken

_THINKING = re.compile(r"\s*<think>.*?</think>", re.DOTALL)
_WRAPPING = " \t\r\n\"'`*“”‘’"
_FIRST_SENTENCE = re.compile(r"[.!](?:\s|$)|\n")
_LEAD_IN = re.compile(
    r"\A\W*(the )?(answer|class|label|sentiment)( of (the|this) \w+)?( is\b|\W*:)", re.IGNORECASE
)
_ENTITY_LINE = re.compile(r"[-*•\d.\s]*(?P<type>[^:]+):(?P<name>.+)")

# For each token that was written: that token, and the likeliest ones there with their log-probabilities.
Steps = Sequence[tuple[str, Sequence[tuple[str, float]]]]


@dataclass(frozen=True)
class Reply:
    text: str = ""
    is_cut_off: bool = False
    steps: Steps | None = None
    error: str | None = None


def read_replies(
    prompt: Prompt, inputs: Sequence[Any], replies: Sequence[Reply], *, scored: bool
) -> Predictions:
    """With `scored`, every row must have log-probabilities."""
    labels: list[Any] = []
    errors: dict[int, str] = {}
    scores = np.full((len(replies), len(prompt.classes or ())), np.nan)
    for row, (value, reply) in enumerate(zip(inputs, replies, strict=True)):
        label = None if reply.error else _label(prompt, value, reply)
        if label is None:
            errors[row] = reply.error or _complaint(prompt, reply)
        elif scored:
            found = class_probabilities(prompt.classes or (), reply.steps or ())
            if found is None:
                errors[row] = f"the server gave no log-probabilities for its answer {reply.text!r}"
            else:
                scores[row] = found
        labels.append(None if row in errors else label)
    return Predictions(Factor.of(labels), scores if scored else None, prompt.classes, prompt.output, errors)


def class_probabilities(classes: Sequence[Any], steps: Steps) -> list[float] | None:
    """Follows the written tokens until they can only be one class. The total is scaled to 1.

    A rival token that could begin several names was not followed, so these share its probability.
    """
    names = [spoken(name).casefold() for name in classes]
    mass, written, likelihood = np.zeros(len(names)), "", 1.0
    for chosen, rivals in steps[_first_step_of_answer([token for token, _ in steps]) :]:
        chances = dict(rivals)
        for token in chances.keys() - {chosen}:
            fitting = _begun(written + token, names) or _named(written, names)
            if fitting and (written + token).strip(_WRAPPING):
                mass[fitting] += likelihood * math.exp(chances[token]) / len(fitting)
        likelihood *= math.exp(chances.get(chosen, 0.0))
        if not _begun(written + chosen, names):
            break
        written += chosen
        if len(_begun(written, names)) == 1:
            break
    answer = _named(written, names) or _begun(written, names)
    if len(answer) != 1:
        return None
    mass[answer] += likelihood
    return list((mass / mass.sum()).tolist())


def _first_step_of_answer(tokens: Sequence[str]) -> int:
    """Past any thinking, and any words such as "The answer is"."""
    text = "".join(tokens)
    start = thinking.end() if (thinking := _THINKING.match(text)) else 0
    start += lead_in.end() if (lead_in := _LEAD_IN.match(text[start:])) else 0
    return sum(end <= start for end in accumulate(map(len, tokens)))


def _begun(text: str, names: Sequence[str]) -> list[int]:
    start = spoken(text).lstrip(_WRAPPING).casefold()
    return [column for column, name in enumerate(names) if name.startswith(start)] or _named(text, names)


def _named(text: str, names: Sequence[str]) -> list[int]:
    return [column for column, name in enumerate(names) if name == _bare(spoken(text)).casefold()]


def _label(prompt: Prompt, value: Any, reply: Reply) -> Any:
    text = _THINKING.sub("", reply.text, count=1).strip()
    if prompt.output == "class":
        return _class(_LEAD_IN.sub("", text).strip(), prompt.classes or ())
    if reply.is_cut_off or not text:
        return None
    bare = _bare(text).casefold()
    if prompt.output == "text":
        return "" if bare == NO_ANSWER else text
    if prompt.output == "entities":
        return (
            ()
            if bare == NOTHING
            else _entities(text, prompt.texts(value)[prompt.fields[0]], prompt.classes or ())
        )
    index = ClassIndex(prompt.classes or ())
    names = [name for name in map(_bare, re.split(r"[,;\n]", text)) if name]
    if names and all(name in index for name in names):
        return frozenset(map(index.spelling, names))
    return frozenset() if bare == NOTHING else None


def _class(text: str, classes: Sequence[Any]) -> Any:
    """The whole answer is a class; or its first sentence is, and the rest names no other."""
    index = ClassIndex(classes)
    first, *rest = [text] if _bare(text) in index else _FIRST_SENTENCE.split(text, maxsplit=1)
    if _bare(first) not in index:
        return None
    label = index.spelling(_bare(first))
    others = [spoken(name) for name in classes if name != label]
    return None if any(occurrences(name, words) for name in others for words in rest) else label


def _entities(reply: str, text: str, types: Sequence[Any]) -> tuple[Entity, ...] | None:
    named = []
    for line in filter(str.strip, reply.splitlines()):
        match = _ENTITY_LINE.fullmatch(line)
        if match is None:
            return None
        kind, name = _bare(match["type"]), match["name"].strip(_WRAPPING)
        spans, known = occurrences(name, text), match_types([kind], types)
        if not spans or not known:
            return None
        named += [(*span, str(known[kind])) for span in spans]
    entities: list[Entity] = []
    for start, end, kind in sorted(named, key=lambda span: span[0] - span[1]):  # "Ann Lee" before "Ann"
        if all(end <= other[0] or other[1] <= start for other in entities):
            entities.append((start, end, kind))
    return tuple(sorted(entities))


def _bare(text: str) -> str:
    return text.strip(_WRAPPING).rstrip(_WRAPPING + ".!")


def _complaint(prompt: Prompt, reply: Reply) -> str:
    if reply.is_cut_off and prompt.output != "class":
        return f"the model was cut off by max_new_tokens after {reply.text!r}"
    problem = {"text": "is empty", "entities": "does not list names of the text"}.get(prompt.output)
    return f"the model answered {reply.text!r}, which {problem or 'names no class for certain'}"
