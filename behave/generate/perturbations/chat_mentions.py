"""A swap in the parts of a chat that are no prose: its speakers' names, and its tool calls' arguments."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from behave.core.edit_tracking import IN_NUMBER
from behave.core.fields import MESSAGES, is_nested

_ARGUMENTS = ("arguments", "args", "input")


def with_swap_in_chat(value: Any, new_for: Mapping[str, str]) -> Any:
    """`new_for` has what replaced each word or phrase in the input's texts."""
    if not is_nested(value) or MESSAGES not in value:
        return value
    phrases = "|".join(map(re.escape, sorted(new_for, key=len, reverse=True)))
    whole = re.compile(rf"(?<!\w)(?!{IN_NUMBER})(?:{phrases})(?!\w|{IN_NUMBER})")

    def swapped(part: Any, is_mention: bool) -> Any:
        if isinstance(part, Mapping):
            is_speaker = part.get("role") in ("user", "assistant")
            return {
                key: swapped(item, is_mention or key in _ARGUMENTS or (is_speaker and key == "name"))
                for key, item in part.items()
            }
        if isinstance(part, list | tuple):
            return type(part)(swapped(item, is_mention) for item in part)
        if is_mention and type(part) is int and new_for.get(str(part), "").isdecimal():
            return int(new_for[str(part)])
        return whole.sub(lambda old: new_for[old[0]], part) if is_mention and isinstance(part, str) else part

    return {**value, MESSAGES: swapped(value[MESSAGES], False)}
