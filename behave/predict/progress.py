"""Progress on standard error: a bar in a terminal, occasional lines in a log."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 10

Advance = Callable[[int], None]


@contextmanager
def progress(description: str, total: int, *, enabled: bool = True) -> Iterator[Advance]:
    """Yields a function to call with each number of items done."""
    if not enabled:
        yield lambda _: None
    else:
        with (_bar if sys.stderr.isatty() else _lines)(description, total) as advance:
            yield advance


@contextmanager
def _bar(description: str, total: int) -> Iterator[Advance]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(elapsed_when_finished=True),
    )
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda count: bar.advance(task, count)


@contextmanager
def _lines(description: str, total: int) -> Iterator[Advance]:
    started = reported = time.monotonic()
    done = 0

    def advance(count: int) -> None:
        nonlocal done, reported
        done += count
        now = time.monotonic()
        if done >= total or now - reported >= _SECONDS_BETWEEN_LINES:
            print(f"{description}: {done:,}/{total:,} in {now - started:.1f} s", file=sys.stderr, flush=True)
            reported = now

    yield advance
