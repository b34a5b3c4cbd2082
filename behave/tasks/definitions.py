"""Where the built-in suites' YAML files are."""

from __future__ import annotations

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def definition_of(name: str) -> Path:
    """A wheel holds `suites` inside the package; a checkout has it beside the package."""
    shipped = _PACKAGE / "suites"
    return (shipped if shipped.is_dir() else _PACKAGE.parent / "suites") / name / "suite.yaml"
