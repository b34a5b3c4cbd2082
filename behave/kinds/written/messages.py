"""The records in which chat APIs, chains and pipelines wrap what a model wrote."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from behave.core.answer import early_end

_ENDING_KEYS = ("finish_reason", "stop_reason", "done_reason")
_CALL_TYPES = ("tool_use", "function_call")
_BLOCK_TYPES = (*_CALL_TYPES, "text", "message", "thinking", "redacted_thinking", "reasoning")


def record_of(written: Any) -> Mapping[str, Any]:
    """The fields of a dict or an object. A pipeline puts each input's record in a list of one."""
    is_wrapped = isinstance(written, list) and len(written) == 1 and isinstance(written[0], Mapping)
    record = written[0] if is_wrapped else written
    return record if isinstance(record, Mapping) else getattr(record, "__dict__", {})


def is_reply(record: Mapping[str, Any]) -> bool:
    """Whether it is a message of the model's, as chat APIs or LangChain give it."""
    is_models = record.get("role") == "assistant" or record.get("type") == "ai"
    return is_models and bool(record.keys() & {"content", "tool_calls"})


def early_ends(records: Sequence[Mapping[str, Any]]) -> dict[int, str]:
    """By row, why each answer that is not whole ended."""
    return {
        row: ending
        for row, record in enumerate(records)
        for fields in (record, record_of(record.get("response_metadata")))
        for key in _ENDING_KEYS
        if (ending := early_end(fields.get(key)))
    }


def text_of(content: Any) -> Any:
    """Of a message's content, which may be a list of blocks. Thinking and tool calls are left out."""
    if not _are_blocks(content):
        return content
    return "".join(block.get("text", "") for block in map(record_of, content) if block["type"] == "text")


def calls_in(content: Any) -> list[Any]:
    """The blocks that call a tool."""
    return [own for own in content if record_of(own)["type"] in _CALL_TYPES] if _are_blocks(content) else []


def _are_blocks(content: Any) -> bool:
    items = content if isinstance(content, list) else ()
    return bool(items) and all(record_of(own).get("type") in _BLOCK_TYPES for own in items)
