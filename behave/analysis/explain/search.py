"""Causes, strongest first. Each is set aside before the next is sought, so that its shadows vanish."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from behave.analysis.explain.features import Sample
from behave.analysis.explain.finding import Scope
from behave.analysis.explain.splits import Split, best_split, stands_out
from behave.core.arrays import BoolArray

_MOST_CAUSES = 3
# A second condition joins the first if the rows that it leaves out have less than this share of the excess.
_NEGLIGIBLE_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Cause:
    splits: tuple[Split, ...]  # a row must be marked by all
    scope: Scope
    inside: BoolArray
    outside: BoolArray
    evidence: float


def find_causes(sample: Sample) -> Iterator[Cause]:
    rest = np.ones(len(sample.failed), bool)
    for position in range(_MOST_CAUSES):
        first = best_split(sample, rest, sample.features)
        if first is None:
            return
        broad = rest & first.marked
        others = [feature for feature in sample.features if feature is not first.feature]
        second = best_split(sample, broad, others)
        splits = (first,) if second is None else _narrowed(sample, rest, first, second)
        inside = np.logical_and.reduce([rest, *(split.marked for split in splits)])
        rest = rest & ~inside
        # A slot is tested where it occurs, and may be unremarkable beside the templates that lack it.
        if not stands_out(_rate(sample, inside), _rate(sample, rest)):
            return
        yield Cause(splits, "rest" if position else "all", inside, rest, first.evidence)
        if second is not None and splits == (first,):
            yield Cause((second,), "within", broad & second.marked, broad & ~second.marked, second.evidence)


def _narrowed(sample: Sample, among: BoolArray, first: Split, second: Split) -> tuple[Split, ...]:
    """The conditions that are needed, given that `second` splits the rows that `first` marks."""
    both = _rate(sample, among & first.marked & second.marked)
    base = _rate(sample, among & ~first.marked)
    if _rate(sample, among & first.marked & ~second.marked) - base > _NEGLIGIBLE_SHARE * (both - base):
        return (first,)
    second_alone = among & second.marked & ~first.marked
    if not second_alone.any() or both - _rate(sample, second_alone) < _NEGLIGIBLE_SHARE * (both - base):
        return (second.without_complement(),)  # the first was its shadow
    return first, second


def _rate(sample: Sample, rows: BoolArray) -> float:
    return np.count_nonzero(sample.failed & rows) / np.count_nonzero(rows)
