"""What cases have in common: their fill-ins, source rows, groups and templates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from behave.analysis.comparison.pairing import PairedTest
from behave.core.arrays import BoolArray, IntArray
from behave.core.cases import Cases
from behave.core.factor import Factor
from behave.core.origins import FILL, GROUP, SOURCE, TEMPLATE

# A template or group with this share of a test is part of what the test claims, so its breaking is no
# accident. A smaller one is one among many, and counts like a fill-in.
MAIN_SHARE = 0.05
# So is a fill-in or an expected label with this share: "he" and "she" are not a sample of anything.
MAIN_FILL_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class Traits:
    """Case `cases[i]` has the trait `codes[i]`. A trait is a value, in whichever slot or test it turns up."""

    flips: IntArray  # for each case
    strata: IntArray  # for each case, its test, main template and main expected label
    templates: Factor  # for each case, its main template
    cases: IntArray
    codes: IntArray
    values: tuple[Any, ...]  # for each trait
    columns: Factor  # for each trait, the origins column in which it first turned up
    is_main: BoolArray  # for each trait, whether it is part of what is claimed: its flips vote singly

    def among(self, kept: BoolArray) -> Traits:
        """Only the marked cases."""
        links = kept[self.cases]
        return replace(
            self,
            flips=self.flips[kept],
            strata=self.strata[kept],
            templates=self.templates.take(kept),
            cases=(np.cumsum(kept) - 1)[self.cases[links]],
            codes=self.codes[links],
        )

    def total(self, per_case: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        """For each trait, the sum over the cases that have it."""
        return np.bincount(self.codes, per_case[self.cases], len(self.values))

    def stratum_mean(self, per_case: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        """For each case, the mean over its stratum."""
        sums, sizes = np.bincount(self.strata, per_case), np.bincount(self.strata)
        return np.asarray(sums[self.strata] / sizes[self.strata])


def traits_of(tests: Sequence[PairedTest]) -> Traits:
    """Of the cases that are evidence, in one test or pooled over several."""
    strata: list[IntArray] = []
    templates: list[Factor] = []
    links: list[tuple[str, IntArray, Factor]] = []
    main_groups: list[BoolArray] = []
    start = 0
    for test in tests:
        rows = test.evidence_rows
        positions = test.compared.new[rows]
        columns = _origin_columns(test, rows)
        main, columns[TEMPLATE] = _split_templates(columns.get(TEMPLATE, Factor.constant(None, len(rows))))
        strata.append(start + _strata(main, test.new.cases.labels.take(positions)))
        templates.append(main)
        for name, column in (*columns.items(), (SOURCE, _first_inputs(test.new.cases, positions))):
            present = column.present
            links.append((name, start + np.flatnonzero(present), column.take(present).compact()))
            main_groups.append(_is_main(column)[present] if name == GROUP else np.zeros(present.sum(), bool))
        start += len(rows)
    merged = Factor.concatenate([column for _, _, column in links])
    cases = np.concatenate([cases for _, cases, _ in links])
    column_of_link = Factor.of([name for name, _, _ in links]).take(
        np.repeat(np.arange(len(links)), [len(column) for _, _, column in links])
    )
    _, first = np.unique(merged.codes, return_index=True)
    _, once = np.unique(cases * len(merged.values) + merged.codes, return_index=True)
    sizes = np.bincount(merged.codes[once], minlength=len(first))
    once = once[sizes[merged.codes[once]] > 1]  # a trait of one case joins none
    columns_of_traits = column_of_link.take(first)
    is_fill = columns_of_traits.lookup([name.startswith(FILL) for name in column_of_link.values], False)
    is_main = is_fill & (sizes >= MAIN_FILL_SHARE * start)
    is_main[merged.codes[np.concatenate(main_groups)]] = True
    return Traits(
        flips=np.concatenate([test.flips[test.evidence_rows] for test in tests]),
        strata=np.unique(np.concatenate(strata), return_inverse=True)[1],
        templates=Factor.concatenate(templates),
        cases=cases[once],
        codes=merged.codes[once],
        values=merged.values,
        columns=columns_of_traits,
        is_main=is_main,
    )


def _origin_columns(test: PairedTest, rows: IntArray) -> dict[str, Factor]:
    """Either run may know where a case came from."""
    pairs = test.compared.take(rows)
    return {
        name: column.take(positions)
        for result, positions in ((test.old, pairs.old), (test.new, pairs.new))
        for name, column in result.cases.origins.columns.items()
    }


def _split_templates(templates: Factor) -> tuple[Factor, Factor]:
    """The main templates, and the minor ones."""
    is_main = _is_main(templates)
    main, minor = (np.where(kept, templates.codes, -1) for kept in (is_main, ~is_main))
    return Factor(main, templates.values).compact(), Factor(minor, templates.values)


def _strata(templates: Factor, labels: Factor) -> IntArray:
    """A shift against one class hits all the words of that class, and is no accident of any of them."""
    main_labels = np.where(_is_main(labels, MAIN_FILL_SHARE), labels.codes + 1, 0).astype(np.int64)
    return np.unique(main_labels * (len(templates.values) + 1) + templates.codes + 1, return_inverse=True)[1]


def _is_main(column: Factor, share: float = MAIN_SHARE) -> BoolArray:
    """Marks the cases whose value has this share of the column."""
    return np.asarray(np.bincount(column.codes + 1)[column.codes + 1] >= share * len(column))


def _first_inputs(cases: Cases, positions: IntArray) -> Factor:
    """Cases that start from one input share a source, even if they were written out by hand."""
    return Factor.of(map(cases.inputs.__getitem__, cases.offsets[positions].tolist()))
