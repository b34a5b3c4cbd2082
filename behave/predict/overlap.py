"""Doing the next piece of work while the last is still being used."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def one_behind(items: Iterable[Item]) -> Iterator[Item]:
    """Gives each item only once the next has been made."""
    held: list[Item] = []
    for item in items:
        yield from held
        held = [item]
    yield from held


def prefetched(prepare: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map`, with the next result being prepared in another thread."""
    with ThreadPoolExecutor(1, "behave-prefetch") as thread:
        for future in one_behind(thread.submit(prepare, item) for item in items):
            yield future.result()
