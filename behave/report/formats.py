"""Choosing a report's format, by name or by the ending of the file it goes to."""

from __future__ import annotations

import importlib
from pathlib import Path
from typing import Any

from behave.analysis.summary import View
from behave.core.errors import UsageError, suggestion
from behave.core.results import Run

# Each module has `render_summary(run, view)`, and loads only when its format is asked for.
_MODULES = {"text": "text", "json": "json_report"}
_ENDINGS = {".txt": "text", ".json": "json"}

FORMATS = tuple(_MODULES)


def choose_format(name: str | None, path: Path | None = None) -> str:
    if name is None:
        return _ENDINGS.get(path.suffix.lower(), "text") if path else "text"
    if name.lower() not in FORMATS:
        raise UsageError(f"There is no format {name!r}. {suggestion(name, FORMATS)}")
    return name.lower()


def render_summary(run: Run, format: str, view: View | None = None) -> str:
    return str(_module(format).render_summary(run, view or View()))


def _module(format: str) -> Any:
    return importlib.import_module(f"behave.report.{_MODULES[choose_format(format)]}")
