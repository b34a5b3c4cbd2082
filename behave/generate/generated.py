"""What `Editor.template` and `Perturb.perturb` return."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from munch import Munch

from behave.core.errors import UsageError, listing


class Generated(Munch):  # type: ignore[misc]
    """`data`, and perhaps `labels`, `meta` and `templates`. Adds with `+`; spreads into a test with `**`."""

    def __add__(self, other: Mapping[str, Any]) -> Generated:
        if not isinstance(other, Mapping):
            return NotImplemented
        if self.keys() != other.keys():
            raise UsageError(
                f"Only results with the same keys can be added: one has {listing(sorted(self))}, "
                f"the other {listing(sorted(other))}. Make both with the same labels, meta and save options."
            )
        return Generated({key: self[key] + other[key] for key in self})

    def copy(self) -> Generated:
        # Munch's own copy rebuilds every list, which would drop the cases' origins.
        return Generated({key: value.copy() for key, value in self.items()})
