"""The texts in an input or an answer, and how long they are."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from behave.kinds.written.json_values import is_broken

# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_][^\s—{_UNSPACED}]*")
_SENTENCE_END = re.compile(r"""(?<=[.!?…])["'”’)\]*]*\s+(?=[^\sa-z])|(?<=[。！？])|\s*\n\s*""")
# A title, an initial or the number of a list's item ends in a full stop, and ends no sentence.
_GOES_ON = re.compile(r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Gen|Sen|Rep|Gov|vs|e\.g|i\.e|[A-Z])|\A\W*\d+)\.\Z")


def as_text(answer: Any) -> str:
    """An answer of any kind, as it would be written."""
    if is_broken(answer):
        return str(answer[1])
    return answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False, default=str)


def texts_in(value: Any) -> Iterator[str]:
    """Those of an input, however deep. A message's role is none."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping):
        yield from texts_in([item for key, item in value.items() if key != "role"])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)


def sentences(text: str) -> list[str]:
    found: list[str] = []
    for piece in filter(None, map(str.strip, _SENTENCE_END.split(text))):
        if found and (_GOES_ON.search(found[-1]) or (found[-1].endswith("No.") and piece[0].isdigit())):
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    return [sentence for sentence in found if re.search(r"\w", sentence)]


UNITS: dict[str, Callable[[str], int]] = {
    "words": lambda text: len(_WORD.findall(text)),
    "sentences": lambda text: len(sentences(text)),
    "lines": lambda text: sum(1 for line in text.splitlines() if line.strip()),
    "characters": lambda text: len(text.strip()),
}
