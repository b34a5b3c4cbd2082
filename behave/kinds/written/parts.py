"""Which part of an input is the question, and which the material to answer it from."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from behave.core.errors import listing
from behave.core.fields import MESSAGES, is_prose_key, items_of
from behave.kinds.written.base import CannotJudgeError
from behave.kinds.written.json_values import ABSENT, as_path, value_at
from behave.kinds.written.units import as_text, sentences, texts_in

_QUESTION_KEYS = ("question", "query", "prompt", "instruction", "input")
_CONTEXT_KEYS = ("documents", "context", "contexts", "passages", "document", "article", "source", "text")
_SYSTEM = "system"
_IDS = "the answer's sources are ids, which ground nothing; return their texts, or give the input `documents`"


def question_of(value: Any, path: str | None = None) -> str:
    """A text itself, the last of a tuple, the user's last message, or a key such as `question`."""
    if path is not None:
        return all_of(_at(value, path))
    if isinstance(value, Mapping):
        asked = [turn.get("content") for turn in _turns(value) if turn.get("role") == "user"]
        return all_of(next((value[key] for key in _QUESTION_KEYS if key in value), asked[-1:]))
    return all_of(value[-1:] if isinstance(value, tuple) else value)


def context_of(value: Any, sources: Any = None, path: str | None = None) -> str:
    """The input's documents; or else the `sources` that the model gave; or else the whole input."""
    if path is not None:
        return all_of(_at(value, path))
    if (material := _material(value)) is not None:
        return all_of(material)
    if sources and not re.search(
        r"[^!-~]", "".join(texts_in(sources))
    ):  # a passage has spaces, or another script
        raise CannotJudgeError(_IDS)
    return all_of(value if sources is None else sources)


def prose_of(value: Any) -> str:
    """What a rewrite must keep: the input's material or else all of it, without ids and system prompts."""
    return "\n\n".join(_statements(_material(value) or value, only_prose=True))


def all_of(value: Any) -> str:
    """Every text and number in it."""
    return "\n\n".join(_statements(value))


def transcript_of(value: Any) -> str:
    """All of an input, with a chat's turns under their roles."""
    if not isinstance(value, Mapping) or not (turns := _turns(value)):
        return all_of(value)
    spoken = [f"{turn.get('role')}: {all_of(turn)}" for turn in turns]
    return all_of({**value, MESSAGES: spoken})


def copies(answer: str, material: str, references: Sequence[str]) -> bool:
    """Whether an answer has every one of the material's several sentences, where far less was expected."""
    own, written = sentences(material), " ".join(answer.split())
    is_less_expected = all(2 * len(reference) < len(material) for reference in references)
    return len(own) > 1 and is_less_expected and all(" ".join(one.split()) in written for one in own)


def _at(value: Any, path: str) -> Any:
    found = value_at(list(value) if isinstance(value, tuple) else value, as_path(str(path)))
    if found is ABSENT:
        keys = f", only {listing(value)}" if isinstance(value, Mapping) else ""
        raise CannotJudgeError(f"the input has no {path}{keys}")
    return found


def _turns(value: Mapping[Any, Any]) -> list[Mapping[str, Any]]:
    return [turn for _, turn in items_of(value.get(MESSAGES)) if isinstance(turn, Mapping)]


def _material(value: Any) -> Any:
    """None if no part of the input is set apart as that."""
    if isinstance(value, Mapping):
        return [value[key] for key in _CONTEXT_KEYS if key in value] or None
    return value[:-1] if isinstance(value, tuple) and len(value) > 1 else None


def _statements(value: Any, key: Any = None, *, only_prose: bool = False) -> Iterator[str]:
    """A number or a flag means nothing without its key."""
    role = value.get("role") if isinstance(value, Mapping) and "content" in value else None
    if only_prose and (not is_prose_key(key) or _SYSTEM in (key, role)):
        return
    if isinstance(value, str):
        yield value
    elif isinstance(value, int | float):
        yield as_text(value) if key is None else f"{key}: {as_text(value)}"
    is_document = only_prose and isinstance(value, Mapping) and bool(value.keys() & {"text", "content"})
    for name, item in items_of(value):
        is_form = name == "role" or (name, item) == ("type", "text")  # of a message
        if not is_form and not (is_document and isinstance(item, int | float)):  # its page, or its score
            yield from _statements(item, name if isinstance(value, Mapping) else key, only_prose=only_prose)
