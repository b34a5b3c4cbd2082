"""How much independent evidence a set of flipped cases holds, each way.

Flips that crowd on one fill-in or source row become a single vote. The rest vote singly, discounted by
however much they still lean together. Swapping the two runs swaps the votes and changes nothing else.
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from behave.analysis.comparison.pairing import BETTER, WORSE
from behave.analysis.comparison.traits import Traits
from behave.analysis.comparison.types import Cause, CauseKind
from behave.core.arrays import BoolArray, FloatArray
from behave.core.encoding import value_key
from behave.core.origins import FILL

# Roughly bounds the chance that scattered flips are given a cause, which costs a little power.
_CHANCE_CAUSE = 0.2
# The spread between a slot's values is half believed when it has this many: with fewer it is mostly noise.
_HALF_BELIEVED = 10


@dataclass(frozen=True, eq=False)
class Votes:
    scattered: BoolArray  # for each case that is evidence, whether it has none of `blocs`
    worse: float = 0.0
    better: float = 0.0
    blocs: tuple[Cause, ...] = ()  # the causes whose flips make one vote
    causes: tuple[Cause, ...] = ()  # those, and the ones that only explain


def count_votes(traits: Traits, parts: Sequence[Votes] = ()) -> Votes:
    """For a pool of tests, `parts` are each test's votes.

    A fill-in that breaks in one test is diluted in the pool, where it would pass for scattered flips.
    """
    scattered = np.concatenate([part.scattered for part in parts] or [np.ones(len(traits.flips), bool)])
    own, scattered = _take_causes(traits, scattered)
    causes = _merged([*(cause for part in parts for cause in part.blocs), *own])
    rest = traits.among(scattered)
    leanings = [cause.newly_failing - cause.fixed for cause in causes]
    discount = _design_effect(rest)
    found = causes + _template_causes(rest) + _main_causes(rest)
    shown = sorted(found, key=lambda cause: (-cause.newly_failing, -cause.fixed))
    return Votes(
        scattered=scattered,
        blocs=tuple(causes),
        worse=sum(net > 0 for net in leanings) + int((rest.flips == WORSE).sum()) / discount,
        better=sum(net < 0 for net in leanings) + int((rest.flips == BETTER).sum()) / discount,
        causes=tuple(shown),
    )


def _merged(causes: Sequence[Cause]) -> list[Cause]:
    """One cause for each value, in however many tests it was found."""
    merged: dict[Hashable, Cause] = {}
    for cause in causes:
        if (first := merged.setdefault(value_key(cause.value), cause)) is not cause:
            merged[value_key(cause.value)] = replace(
                first,
                cases=first.cases + cause.cases,
                newly_failing=first.newly_failing + cause.newly_failing,
                fixed=first.fixed + cause.fixed,
            )
    return list(merged.values())


def _take_causes(traits: Traits, scattered: BoolArray) -> tuple[list[Cause], BoolArray]:
    """The traits on which the marked cases' flips crowd, strongest first, and the cases that have none."""
    causes: list[Cause] = []
    traits, scattered = traits.among(scattered), scattered.copy()
    bar = math.log(max(len(np.unique(traits.codes)), 1) / _CHANCE_CAUSE)
    blocs_in = np.zeros(len(traits.columns.values), int)
    while len(traits.codes) and traits.flips.any():
        # Once several of a slot's values have flipped in blocs, less is asked of its others.
        bars = np.where(blocs_in[traits.columns.codes] > 1, -math.log(_CHANCE_CAUSE), bar)
        crowding = _crowding(traits) * ~traits.is_main
        crowding *= crowding > bars
        if not crowding.any():
            break
        # One slot a round: what crowds on another may be the same flips, seen from the side.
        in_slot = traits.columns.codes == traits.columns.codes[crowding.argmax()]
        chosen = np.flatnonzero(in_slot & (crowding > 0))
        blocs_in[traits.columns.codes[chosen[0]]] += len(chosen)
        chosen = chosen[np.argsort(-crowding[chosen], kind="stable")]
        rank = np.full(len(traits.values), len(chosen))
        rank[chosen] = np.arange(len(chosen))
        owner = np.full(len(traits.flips), len(chosen))
        np.minimum.at(owner, traits.cases, rank[traits.codes])
        tallies = zip(chosen.tolist(), _tallies(owner, traits), strict=False)
        causes += [_cause(traits.columns[code], traits.values[code], tally) for code, tally in tallies]
        traits = traits.among(owner == len(chosen))
        scattered[np.flatnonzero(scattered)] = owner == len(chosen)
    return [cause for cause in causes if cause.newly_failing or cause.fixed], scattered


def _template_causes(traits: Traits) -> list[Cause]:
    """Main templates on which flips crowd. They explain a change to the reader, and discount nothing."""
    if not traits.flips.any():
        return []
    tallies = _tallies(traits.templates.codes + 1, traits)
    sizes, *flipped = np.array(tallies, np.float64).T
    crowding = np.max(
        [
            _surprise(hits, sizes * hits.sum() / sizes.sum(), sizes, hits.sum(), sizes.sum())
            for hits in flipped
        ],
        0,
    )
    bar = math.log(len(sizes) / _CHANCE_CAUSE**2)
    return [
        _cause("template", template, tally)
        for template, tally, surprise in zip(
            (None, *traits.templates.values), tallies, crowding, strict=False
        )
        if template is not None and surprise > bar
    ]


def _main_causes(traits: Traits) -> list[Cause]:
    """The same for main groups and fill-ins."""
    if not traits.is_main.any() or not traits.flips.any():
        return []
    bar = math.log(traits.is_main.sum() / _CHANCE_CAUSE**2)
    marks = (np.ones(len(traits.flips)), traits.flips == WORSE, traits.flips == BETTER)
    tallies = np.array([traits.total(mark) for mark in marks], int).T
    return [
        _cause(traits.columns[code], traits.values[code], tallies[code].tolist())
        for code in np.flatnonzero(traits.is_main & (_crowding(traits) > bar)).tolist()
    ]


def _tallies(groups: np.ndarray[Any, Any], traits: Traits) -> list[list[int]]:
    """For each group of cases: how many it has, how many got worse and how many better."""
    marks = (None, traits.flips == WORSE, traits.flips == BETTER)
    return cast(list[list[int]], np.array([np.bincount(groups, mark) for mark in marks], int).T.tolist())


def _cause(column: str, value: Any, tally: list[int]) -> Cause:
    if column.startswith(FILL):
        return Cause("fill", column.removeprefix(FILL), value, *tally)
    return Cause(cast(CauseKind, column), None, value, *tally)


def _crowding(traits: Traits) -> FloatArray:
    """For each trait, how far its flips either way exceed those of other cases from the same templates."""
    crowding, sizes = np.zeros(len(traits.values)), traits.total(np.ones(len(traits.flips)))
    for direction in (WORSE, BETTER):
        flipped = (traits.flips == direction).astype(np.float64)
        hits, expected = traits.total(flipped), traits.total(traits.stratum_mean(flipped))
        several = hits > 1
        surprise = _surprise(hits[several], expected[several], sizes[several], flipped.sum(), len(flipped))
        crowding[several] = np.maximum(crowding[several], surprise)
    return crowding


def _surprise(hits: FloatArray, expected: FloatArray, sizes: FloatArray, all_hits: float, size: float) -> Any:
    """The log likelihood ratio of a two-by-two table; zero unless there are more hits than expected."""
    seen, due = (
        np.array([inside, sizes - inside, all_hits - inside, size - sizes - all_hits + inside])
        for inside in (hits, expected)
    )
    ratio = (seen * np.log(np.maximum(seen, 1e-12) / np.maximum(due, 1e-12))).sum(axis=0)
    return np.where(hits > expected, ratio, 0.0)


def _design_effect(traits: Traits) -> float:
    """By what factor related cases widen the spread of the net change, as in Rao and Scott's correction."""
    residuals = traits.flips - traits.stratum_mean(traits.flips.astype(np.float64))
    squares = residuals**2
    if not len(traits.codes) or not squares.any():
        return 1.0
    # Centring makes unrelated cases of a stratum lean slightly apart; `apart` adds that back.
    strata = int(traits.strata.max()) + 1
    cells, members = np.unique(
        traits.codes.astype(np.int64) * strata + traits.strata[traits.cases], return_counts=True
    )
    sizes = np.bincount(traits.strata)
    per_pair = np.bincount(traits.strata, squares) / np.maximum(sizes * (sizes - 1.0), 1)
    apart = np.bincount(
        cells // strata, members * (members - 1.0) * per_pair[cells % strata], len(traits.values)
    )
    together = (traits.total(residuals) ** 2 - traits.total(squares) + apart) * ~traits.is_main
    levels = np.bincount(traits.columns.codes, np.bincount(traits.codes, minlength=len(traits.values)) > 0)
    excess = np.bincount(traits.columns.codes, together) / squares.sum()
    return 1 + max(float((excess * _weight(excess, levels.astype(np.float64))).sum()), 0.0)


def _weight(excess: FloatArray, levels: FloatArray) -> FloatArray:
    return levels / (levels + _HALF_BELIEVED)
