"""What the command tells the shell, and how it speaks on standard error."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from behave.report.wording import visible

DONE = 0
GATE_FAILED = 1
NOT_DONE = 2  # the job could not be done, or a gate could not be judged


def tell(message: object) -> None:
    with reader_may_leave(sys.stderr):
        print(visible(message), file=sys.stderr)


@contextmanager
def reader_may_leave(stream: TextIO) -> Iterator[None]:
    """Typer answers a closed pipe with status 1, which means a failed gate."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
