"""How often INV fails with repeats, on models that sample: `python -m benchmarks.repeats`.

Each model draws around a usual answer. An edit that "changes" it moves that answer, and keeps the spread.
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from behave import INV, TestSuite

Draw = Callable[[random.Random, bool], Any]  # an answer, given whether the edit has changed the model
_CHANGED = "changed"


def among(options: Sequence[Any], usual: float) -> Draw:
    """The first option with the chance `usual`, or after the change the second; otherwise any other."""

    def draw(rng: random.Random, is_changed: bool) -> Any:
        others = [own for place, own in enumerate(options) if place != is_changed]
        return options[is_changed] if rng.random() < usual else rng.choice(others)

    return draw


def number(spread: float, shift: float) -> Draw:
    return lambda rng, is_changed: rng.gauss(shift * is_changed, spread)


def record(noisy: int, values: int) -> Draw:
    """The edit changes one field, and each of the `noisy` others takes any of so many `values`."""
    return lambda rng, is_changed: (
        {"city": "Bergen" if is_changed else "Oslo"}
        | {f"field {place}": rng.randrange(values) for place in range(noisy)}
    )


def models() -> Iterator[tuple[str, str, Draw]]:
    for usual in (0.6, 0.7, 0.8, 0.9):
        yield f"2 classes, the usual in {usual:.0%}", "class", among(["yes", "no"], usual)
    for usual in (0.5, 0.7, 0.9):
        yield f"5 classes, the usual in {usual:.0%}", "class", among(list("abcde"), usual)
    yield "sets of classes, the usual in 70%", "multilabel", among([["a"], ["b"], ["a", "b"], []], 0.7)
    yield (
        "rankings, the usual in 70%",
        "ranking",
        among([list("abc"), list("bac"), list("cab"), list("dab")], 0.7),
    )
    for usual in (0.5, 0.7, 0.9):
        days = [f"It takes {count} days." for count in (14, 30, 7, 60, 90)]
        yield f"5 texts, the usual in {usual:.0%}", "free_text", among(days, usual)
    for spread, shift in ((0.05, 0.3), (0.3, 0.6), (0.3, 1.5), (1, 5)):
        yield f"numbers, SD {spread}, moved by {shift}", "number", number(spread, shift)
    for noisy, values in ((1, 2), (2, 2), (3, 3), (1, 10**9)):
        yield f"JSON, {noisy} other fields of {values:,} values", "json", record(noisy, values)


def same_words(questions: Sequence[dict[str, str]]) -> list[bool]:
    return [asked["first"] == asked["second"] for asked in questions]


def verdicts(output: str, draw: Draw, changed: int, cases: int, variants: int, repeats: int) -> list[str]:
    """The edit of one variant changes the model, in each of the first `changed` cases."""
    rng, suite = random.Random(f"{output} {changed} {variants}"), TestSuite(output=output)
    marks = ["", *(f" {'!' * (place + 1)}" for place in range(variants))]
    data = [[f"text {case}{mark}" for mark in marks] for case in range(cases)]
    for inputs in data[:changed]:
        inputs[1] += _CHANGED
    suite.add(INV(data), "test", "Robustness")
    results = suite.run(
        lambda texts: [draw(rng, _CHANGED in text) for text in texts],
        repeats=repeats,
        judge=same_words,
        verbose=False,
        warn=False,
    )
    return list(results.verdicts("test"))


def _failed(own: Sequence[str]) -> str:
    skipped = own.count("skipped") / len(own)
    return f"{own.count('failed') / len(own):.1%}" + (f" ({skipped:.0%} skipped)" if skipped else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=500)
    parser.add_argument("--variants", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=8)
    given = parser.parse_args()
    tenth = given.cases // 10
    print("| model | no case changed | every case changed | a tenth changed: those | the others |")
    print("|---|---|---|---|---|")
    for name, output, draw in models():
        none, every, some = (
            verdicts(output, draw, changed, given.cases, given.variants, given.repeats)
            for changed in (0, given.cases, tenth)
        )
        print(
            f"| {name} | {' | '.join(map(_failed, (none, every, some[:tenth], some[tenth:])))} |", flush=True
        )


if __name__ == "__main__":
    main()
