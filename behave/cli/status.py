"""What the command tells the shell, and how it speaks on standard error."""

from __future__ import annotations

import sys

from behave.report.wording import visible

DONE = 0
GATE_FAILED = 1
NOT_DONE = 2  # the job could not be done, or a gate could not be judged


def tell(message: object) -> None:
    print(visible(message), file=sys.stderr)
