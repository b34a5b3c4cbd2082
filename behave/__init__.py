"""Behavioural testing for NLP models.

The public names load on first use, so that importing behave costs next to nothing.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

from behave._version import __version__

if TYPE_CHECKING:
    from behave.core.errors import BehaveError as BehaveError

_MODULE_OF = {
    "BehaveError": "behave.core.errors",
}

__all__ = ["__version__", *_MODULE_OF]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'behave' has no attribute {name!r}")
    return getattr(importlib.import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return sorted(__all__)
