"""AllenNLP's way of naming a model's score columns: an index for each class."""

from __future__ import annotations

from collections.abc import Mapping

from behave.core.errors import UsageError


def classes_by_index(indexes: Mapping[str, int | None], arguments: str) -> list[str] | None:
    """The classes in column order; None if no index is given.

    A single unnamed column goes to the single class without an index, as in `positive=1` alone.
    """
    given = {name: index for name, index in indexes.items() if index is not None}
    if not given:
        return None
    missing = [name for name in indexes if name not in given]
    free = set(range(len(indexes))) - set(given.values())
    if len(missing) == 1 and len(free) == 1 and (len(given) == 1 or free != {len(given)}):
        given[missing[0]] = free.pop()
    if (
        len(given) < 2
        or not all(type(index) is int for index in given.values())
        or sorted(given.values()) != list(range(len(given)))
    ):
        raise UsageError(f"{arguments} must number the model's score columns from 0, each once; got {given}.")
    return sorted(given, key=given.__getitem__)
