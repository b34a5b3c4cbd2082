"""SQuAD's nested JSON, and the forms that accepted answers take in flat files."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from behave.core.errors import FileError, brief
from behave.files.data_files.dataset import Dataset

FIELDS = ("context", "question")

Answers = tuple[list[str], list[int]]  # the accepted texts, and their offsets if known


def is_squad(value: Any) -> bool:
    articles = value.get("data") if isinstance(value, dict) else None
    return isinstance(articles, list) and any(
        isinstance(item, dict) and "paragraphs" in item for item in articles
    )


def read_squad(document: Any, path: str, fields: tuple[str, ...] | None) -> Dataset:
    """Without `fields`, the texts are the distinct passages."""
    if fields is not None and not set(fields) <= set(FIELDS):
        raise FileError(
            f"{path} is a SQuAD file, with a context and a question; it has no {' and '.join(fields)}. "
            "Use it with question-answering."
        )
    inputs: list[Any] = []
    ids: list[str] = []
    answers: list[Answers | None] = []
    for place, article in _items(document, "data", path):
        for inner, paragraph in _items(article, "paragraphs", place):
            context = _member(paragraph, "context", str, inner)
            if fields is None:
                inputs.append(context)
                continue
            for where, entry in _items(paragraph, "qas", inner):
                texts = {"context": context, "question": _member(entry, "question", str, where).strip()}
                inputs.append(tuple(texts[name] for name in fields))
                ids.append(str(entry.get("id", len(ids))))
                answers.append(([], []) if entry.get("is_impossible") is True else _answers(entry, where))
    if fields is None:
        return Dataset(list(dict.fromkeys(filter(None, map(str.strip, inputs)))))
    return answered_dataset(inputs, answers, ids)


def answered_dataset(
    inputs: list[Any], answers: list[Answers | None], ids: list[str] | None, lines: list[int] | None = None
) -> Dataset:
    if all(entry is None for entry in answers):
        return Dataset(inputs, ids=ids, lines=lines)
    has_starts = all(entry is None or len(entry[0]) == len(entry[1]) for entry in answers)
    starts = [entry[1] if entry else [] for entry in answers] if has_starts else None
    return Dataset(inputs, [entry[0] if entry else None for entry in answers], ids, starts, lines=lines)


def parse_answers(value: Any) -> Answers:
    """From a text, a list of texts, a list of objects, or an object of lists. Raises ValueError."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        if value.lstrip().startswith(("{'", "['", "[{'")):
            raise ValueError(f"the answers {brief(value)} are in Python's notation. Write them as JSON.")
        with suppress(ValueError):
            parsed = json.loads(value)
            if not any(isinstance(item, int | float) for item in parsed):  # "[1]" is a footnote mark
                value = parsed
    if isinstance(value, dict):
        texts, starts = _as_list(value.get("text", [None])), _as_list(value.get("answer_start", []))
    else:
        items = [item if isinstance(item, dict) else {"text": item} for item in _as_list(value)]
        texts = [item.get("text") for item in items]
        starts = [item["answer_start"] for item in items if "answer_start" in item]
    if not all(type(text) in (str, int, float) for text in texts):
        raise ValueError(f"{brief(value)} is not a list of answers. Give each answer a text.")
    starts = [str(start).removesuffix(".0") for start in starts if start is not None]
    if not all(start.lstrip("-").isdecimal() for start in starts):
        raise ValueError(f"an answer_start is a whole number, unlike those in {brief(starts)}.")
    kept = [number for number, text in enumerate(texts) if str(text).strip()]
    offsets = [int(starts[number]) for number in kept] if len(starts) == len(texts) else []
    return [str(texts[number]).strip() for number in kept], offsets


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _answers(entry: dict[str, Any], where: str) -> Answers | None:
    try:
        return parse_answers(entry["answers"]) if "answers" in entry else None
    except ValueError as error:
        raise FileError(f"{where}: {error}") from None


def _items(parent: Any, key: str, where: str) -> Iterator[tuple[str, Any]]:
    for number, item in enumerate(_member(parent, key, list, where)):
        yield f"{where}, {key}[{number}]", item


def _member(parent: Any, key: str, kind: type, where: str) -> Any:
    if not isinstance(parent, dict) or not isinstance(parent.get(key), kind):
        raise FileError(
            f"{where}: SQuAD's format needs {'a list' if kind is list else 'a text'} in {key!r} here."
        )
    return parent[key]
