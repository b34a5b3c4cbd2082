"""Building HTML so that a string is text unless it was built here."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

from behave.report.wording import visible

_VOID = {"input", "meta", "link"}


class Html(str):
    """Markup, which is not escaped again. Any string operation on it gives plain text."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(selector: str, *content: Content, **attributes: str | float | bool | None) -> Html:
    """An element from `name.class.class`. In an attribute's name, an underscore is a hyphen."""
    name, *classes = selector.split(".")
    attributes = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = "".join(
        f" {key.replace('_', '-')}" + ("" if value is True else f'="{_text(value)}"')
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{joined(content)}</{name}>"))


def joined(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return Html(_text(content))
    return Html("".join(map(joined, content or ())))


def _text(value: object) -> str:
    return escape(visible(value))
