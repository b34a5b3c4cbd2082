"""Reading JSON answers and tool calls, and finding where two values differ."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from behave.kinds.written.messages import calls_in

# An answer that is not JSON is kept as (NOT_JSON, its text, why). JSON itself never gives a tuple.
NOT_JSON = "not JSON"
ABSENT = object()

Path = tuple[str, ...]
Difference = tuple[Path, Any, Any]  # where, what was wanted, and what is there; either may be `ABSENT`

_FENCE = re.compile(r"\A```(?:json)?\s*(.*?)\s*```\Z", re.DOTALL | re.IGNORECASE)
_DEEPEST = 100
# By the type of a tool call: OpenAI's two, Anthropic's and LangChain's.
_ARGUMENTS_KEYS = {
    "function": "arguments",
    "function_call": "arguments",
    "tool_use": "input",
    "tool_call": "args",
}


class _BrokenCallError(Exception):
    """The record of a tool call is JSON, but what the model wrote into it is not."""


def is_broken(answer: Any) -> bool:
    return isinstance(answer, tuple) and len(answer) == 3 and answer[0] == NOT_JSON


def is_fenced(written: Any) -> bool:
    return isinstance(written, str) and _FENCE.match(written.strip()) is not None


def read_answer(written: Any) -> Any:
    """From JSON's text, alone or in a code fence, or from its parsed value."""
    if is_broken(written):
        return written
    try:
        value = _loads(_FENCE.sub(r"\1", written.strip())) if isinstance(written, str) else written
        return _as_tool_calls(value := _plain(value, 0))
    except _BrokenCallError as error:
        return NOT_JSON, json.dumps(value, ensure_ascii=False), str(error)
    except (ValueError, RecursionError) as error:
        if not isinstance(written, str):
            raise ValueError(str(error)) from None
        return (
            NOT_JSON,
            written,
            "it is nested too deeply" if isinstance(error, RecursionError) else str(error),
        )


def as_path(written: str) -> Path:
    """`items.0.price`, `items[0].price` and `$.items[0].price` are one path."""
    return tuple(re.findall(r"[^.\[\]]+", written.removeprefix("$.").removeprefix("$[")))


def show_path(path: Path) -> str:
    return ".".join(path) or "the answer"


def without(value: Any, paths: Sequence[Path]) -> Any:
    """`*` in a path stands for any one key or position."""
    if not paths or not isinstance(value, dict | list):
        return value
    kept = {}
    for key, item in _entries(value).items():
        rests = [path[1:] for path in paths if path[0] in (key, "*")]
        if () not in rests:
            kept[key] = without(item, rests)
    return kept if isinstance(value, dict) else list(kept.values())


def is_under(path: Path, paths: Sequence[Path]) -> bool:
    """Whether it is one of `paths`, or lies within one."""
    return any(
        len(path) >= len(other) and all(step in (key, "*") for key, step in zip(path, other, strict=False))
        for other in paths
    )


def differences(
    wanted: Any, found: Any, agree: Callable[[Any, Any], bool], *, allow_more: bool, path: Path = ()
) -> Iterator[Difference]:
    """`agree` compares two plain values. With `allow_more`, an object may have keys that are not wanted."""
    if not any(isinstance(wanted, shape) and isinstance(found, shape) for shape in (dict, list)):
        is_plain = not any(isinstance(side, dict | list) or side is ABSENT for side in (wanted, found))
        if not (is_plain and agree(wanted, found)):
            yield path, wanted, found
        return
    left, right = _entries(wanted), _entries(found)
    for key in left if allow_more and left and isinstance(wanted, dict) else {**left, **right}:
        sides = left.get(key, ABSENT), right.get(key, ABSENT)
        yield from differences(*sides, agree, allow_more=allow_more, path=(*path, key))


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each plain value, and each empty list or object, with its path."""
    if isinstance(value, dict | list) and value:
        for key, item in _entries(value).items():
            yield from leaves(item, (*path, key))
    else:
        yield path, value


def value_at(value: Any, path: Path) -> Any:
    for key in path:
        value = _entries(value).get(key, ABSENT) if isinstance(value, dict | list) else ABSENT
    return value


def are_equal(one: Any, other: Any) -> bool:
    """As JSON sees it: 1 is 1.0, and is not true."""
    return bool(one == other) and isinstance(one, bool) == isinstance(other, bool)


def show_value(value: Any, longest: int | None = 50) -> str:
    text = "absent" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if longest is None or len(text) <= longest else text[: longest - 1] + "…"


def _entries(value: dict[str, Any] | list[Any]) -> dict[str, Any]:
    return value if isinstance(value, dict) else {str(place): item for place, item in enumerate(value)}


def _loads(text: str) -> Any:
    def distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        entries = dict(pairs)
        if len(entries) < len(pairs):  # parsers disagree on which one counts
            raise ValueError("an object has a key twice")
        return entries

    return json.loads(text, object_pairs_hook=distinct)


def _plain(value: Any, depth: int) -> Any:
    if depth > _DEEPEST:
        raise RecursionError
    if hasattr(value, "model_dump"):  # pydantic's
        value = value.model_dump(mode="json")
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    if not isinstance(value, str | int | float | None) or (
        isinstance(value, float) and not math.isfinite(value)
    ):
        raise ValueError(f"JSON has no {value!r:.40}")
    return value


def _as_tool_calls(value: Any) -> Any:
    """A call in a chat API's form becomes `{"name", "arguments"}`, and several a list of those."""
    calls = value.get("tool_calls") if isinstance(value, dict) and "role" in value else None
    calls = calls or calls_in(value) or (value if isinstance(value, list) else [value])
    read = list(map(_tool_call, calls)) if isinstance(calls, list) else []
    if not read or None in read:
        return value
    return read[0] if len(read) == 1 else read


def _tool_call(call: Any) -> dict[str, Any] | None:
    if not isinstance(call, dict) or (key := _ARGUMENTS_KEYS.get(str(call.get("type")))) is None:
        return None
    function = call.get("function") if call["type"] == "function" else call
    if not isinstance(function, dict) or not {"name", key} <= function.keys():
        return None
    arguments = function[key]
    if isinstance(arguments, str) and is_broken(arguments := read_answer(arguments or "{}")):
        raise _BrokenCallError(f"in the arguments of {function['name']}, {arguments[2]}")
    return {"name": function["name"], "arguments": arguments}
