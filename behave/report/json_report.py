"""Reports as JSON."""

from __future__ import annotations

import json
from typing import Any

from behave.analysis.summary import View, summarise
from behave.core.results import Run


def render_summary(run: Run, view: View) -> str:
    return to_json(summarise(run, view))


def to_json(document: Any) -> str:
    """All ASCII, so that it reads the same in any terminal and no text in it can control one."""
    return json.dumps(document, indent=2, allow_nan=False).replace("\x7f", "\\u007f") + "\n"
