"""What a language model is asked where its answer is written out: a chat, documents, tools."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from behave.core.errors import ModelError, UsageError, brief, listing
from behave.core.fields import is_prose_key
from behave.core.kind import Kind
from behave.core.tasks import Task
from behave.kinds.written.units import as_text
from behave.predict.language_models.prompts import SLOT, Prompt
from behave.predict.language_models.reply import Chat
from behave.predict.texts import valid_text

_DOCUMENT_TEXTS = ("title", "text", "content", "page_content")
_ASKING = ("question", "text", "query", "input")  # the slots that a chat's last message can fill


@dataclass(frozen=True)
class WritingPrompt(Prompt):
    """With an empty `template`, the input is sent as it is. Any key of an input can be a slot."""

    tools: Sequence[Mapping[str, Any]] = ()

    @classmethod
    def for_task(
        cls, task: Task, kind: Kind, template: str | None, system: str | None, limit: int, tools: Any
    ) -> WritingPrompt:
        template = (task.prompt or "") if template is None else template
        slots = tuple(dict.fromkeys(SLOT.findall(template)))
        if template and not slots:
            raise UsageError(
                "The prompt has no slot, such as {text} or {question}, so every input would get the same "
                "answer. For an instruction alone, use system= (--system)."
            )
        return cls(template, system, slots, kind.name, None, limit, _checked_tools(tools))

    def messages(self, value: Any) -> Chat:
        """A chat keeps its turns. The prompt is put around its last message, if the input fills the slots."""
        own = value if isinstance(value, Mapping) else {}
        turns = _checked_turns(own["messages"]) if "messages" in own else []
        fills = self.texts(value)
        asked = SLOT.sub(lambda slot: fills[slot[1]], self.template) if fills else None
        if not turns:
            turns = [{"role": "user", "content": _plain(value) if asked is None else asked}]
        elif asked is not None:
            turns[-1] = {**turns[-1], "content": asked}
        elif material := {key: item for key, item in own.items() if key not in ("messages", "tools")}:
            turns = _with_system(_plain(material), turns)
        return Chat(_with_system(self.system, turns), _checked_tools(own.get("tools", self.tools)))

    def texts(self, value: Any) -> dict[str, str]:
        """The text for each of the prompt's slots; none where the input is sent as it is."""
        known: Mapping[str, Any] = {}
        if isinstance(value, Mapping) and "messages" in value:
            last = _checked_turns(value["messages"])[-1]
            known = {**dict.fromkeys(_ASKING, last.get("content")), **value}
            if last["role"] != "user" or not (
                known.keys() >= set(self.fields) and set(_ASKING) & set(self.fields)
            ):
                return {}
        elif isinstance(value, Mapping):
            known = value
        elif len(parts := value if isinstance(value, tuple) else (value,)) == len(self.fields):
            known = dict(zip(self.fields, parts, strict=True))
        if not known.keys() >= set(self.fields):
            raise ModelError(
                f"The prompt has the slots {listing(self.fields)}, which do not fit {brief(value)}. Name "
                "each after a key of the input."
            )
        return {field: _written(known[field]) for field in self.fields}

    def passage(self, value: Any) -> str:
        return ""


def _plain(value: Any) -> str:
    """A whole input. Its question comes last, where a model expects it."""
    if isinstance(value, tuple):
        return "\n\n".join(map(_written, value))
    if not isinstance(value, Mapping):
        return _written(value)
    keys = sorted((key for key in value if key != "tools"), key=lambda key: key in ("question", "query"))
    if len(keys) == 1 and isinstance(value[keys[0]], str):
        return _written(value[keys[0]])
    return "\n\n".join(f"{str(key).capitalize()}:\n{_written(value[key])}" for key in keys)


def _written(value: Any) -> str:
    """Documents are paragraphs, and anything else that is not a text is JSON.

    They get no numbers: a small model answers with one, and a cited one changes when documents are shuffled.
    """
    if isinstance(value, list) and None not in (documents := list(map(_document, value))):
        value = "\n\n".join(map(str, documents)) or "(none)"
    return valid_text(as_text(value))


def _document(value: Any) -> str | None:
    """Its title and text, and then a line for each other field, such as a price. Ids are left out."""
    if not (isinstance(value, Mapping) and value.keys() & set(_DOCUMENT_TEXTS[1:])):
        return value if isinstance(value, str) else None
    text = ": ".join(str(value[key]) for key in _DOCUMENT_TEXTS if value.get(key))
    others = [key for key in value if key not in _DOCUMENT_TEXTS and is_prose_key(key)]
    return "\n".join(
        [text, *(f"{key}: {as_text(value[key])}" for key in others if value[key] not in ("", None))]
    )


def _with_system(text: str | None, turns: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Many chat templates take only one system message."""
    if text and turns[0]["role"] == "system" and isinstance(turns[0].get("content"), str):
        return [{"role": "system", "content": f"{text}\n\n{turns[0]['content']}"}, *turns[1:]]
    return [{"role": "system", "content": text}, *turns] if text else turns


def _checked_turns(turns: Any) -> list[dict[str, Any]]:
    if not (
        turns and isinstance(turns, list) and all(isinstance(own, Mapping) and "role" in own for own in turns)
    ):
        raise ModelError(f"`messages` is a list of dicts with a role and content, not {brief(turns)}.")
    return list(map(dict, turns))


def _checked_tools(tools: Any) -> list[Mapping[str, Any]]:
    """In OpenAI's form, of which the outer layer may be left out."""
    listed: list[Any] = list(tools or ()) if isinstance(tools, list | tuple | None) else [None]
    if not all(isinstance(tool, Mapping) and tool.keys() & {"name", "type"} for tool in listed):
        raise UsageError(f"`tools` is a list of dicts with a name and parameters, not {brief(tools)}.")
    return [tool if "type" in tool else {"type": "function", "function": tool} for tool in listed]
