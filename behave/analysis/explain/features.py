"""The things about a case that might explain its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from behave.analysis.explain.finding import Kind
from behave.core.arrays import BoolArray, IntArray
from behave.core.factor import Factor


@dataclass(frozen=True, eq=False)
class Feature:
    """Row `rows[i]` has the value `values[codes[i]]`. A row may have none, or several."""

    kind: Kind
    slot: str | None
    rows: IntArray  # ascending
    codes: IntArray
    values: tuple[Any, ...]

    @classmethod
    def of_column(cls, kind: Kind, column: Factor, slot: str | None = None) -> Feature:
        rows = np.flatnonzero(column.present)
        return cls(kind, slot, rows, column.codes[rows].astype(np.intp), column.values)

    @classmethod
    def of_links(cls, kind: Kind, links: Sequence[tuple[int, Any]]) -> Feature:
        """From `(row, value)` pairs in the order of their rows."""
        distinct = dict.fromkeys(links)
        column = Factor.of([value for _, value in distinct])
        rows = np.array([row for row, _ in distinct], np.intp)
        return cls(kind, None, rows, column.codes.astype(np.intp), column.values)

    def marks(self, codes: IntArray, size: int) -> BoolArray:
        """Which rows have any of these values."""
        chosen, marked = np.zeros(len(self.values), bool), np.zeros(size, bool)
        chosen[codes] = True
        marked[self.rows[chosen[self.codes]]] = True
        return marked


@dataclass(frozen=True, eq=False)
class Sample:
    """The evidence of one test: a row for each distinct case, or for each variant."""

    failed: BoolArray
    features: Sequence[Feature]  # of two that mark the same rows, the earlier is named
    owners: IntArray  # for each row, its case; ascending
    clusters: IntArray | None  # equal for rows that come from one input; None if no two do
