"""Flipped cases with both predictions, picked out for reports."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from behave.analysis.comparison.types import Pairs, TestComparison
from behave.analysis.examples import Example, example
from behave.core.origins import TEMPLATE

# Examples are picked among this many of the clearest flips.
_CANDIDATES = 2000


def changed_examples(
    test: TestComparison, flipped: Pairs, count: int, most_inputs: int | None = None
) -> list[tuple[Example, Example]]:
    """Up to `count` distinct cases as `(old, new)`, the clearest first; each template gets a turn.

    Both sides show the same inputs. With `most_inputs`, those are the ones that fail in the run that failed.
    """
    margins = np.minimum(test.old.verdicts.margin[flipped.old], test.new.verdicts.margin[flipped.new])
    ranked = flipped.take(np.argsort(margins, kind="stable")[: max(_CANDIDATES, count)])
    templates = test.new.cases.origins.column(TEMPLATE).codes
    distinct: dict[str, tuple[int, int, int]] = {}
    turns: Counter[int] = Counter()
    for old, new in zip(ranked.old.tolist(), ranked.new.tolist(), strict=True):
        if test.new.cases.ids[new] not in distinct:
            distinct[test.new.cases.ids[new]] = (turns[templates[new]], old, new)
            turns[templates[new]] += 1
    picks = sorted(distinct.values(), key=lambda pick: pick[0])[:count]
    return [_both_sides(test, old, new, most_inputs) for _, old, new in picks]


def _both_sides(test: TestComparison, old: int, new: int, most_inputs: int | None) -> tuple[Example, Example]:
    got_worse = test.new.verdicts.status[new] >= test.old.verdicts.status[old]
    sides = [(test.new, new), (test.old, old)]
    (failing, case), (other, twin) = sides if got_worse else reversed(sides)
    shown = example(failing, case, most_inputs)
    whole, start = example(other, twin), int(failing.cases.offsets[case])
    beside = replace(whole, inputs=[whole.inputs[row.row - start] for row in shown.inputs])
    return (beside, shown) if got_worse else (shown, beside)
