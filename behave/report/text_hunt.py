"""What a hunt found, for the terminal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any, TextIO

from behave.analysis.examples import example, worst_cases
from behave.core.results import Run
from behave.report.terminal import console_for, print_line, styled
from behave.report.text_examples import example_lines
from behave.report.wording import counted, percent


def print_hunt(run: Run, figures: Mapping[str, Any], examples: int, file: TextIO) -> None:
    console, broken, inputs = console_for(file), figures["broken"], figures["inputs"]
    interval = "–".join("?" if edge is None else f"{edge:.3f}" for edge in figures["interval"])
    kinds = Counter(kind for find in figures["finds"] for kind in {edit["kind"]: 0 for edit in find["edits"]})
    lines = [
        styled("Hunt on ", (figures["model"], "bold")),
        styled(),
        styled(
            (f"Broke {broken:,} of {counted(inputs, 'input')} ({percent(broken / inputs)})", "bold"),
            f" in {counted(figures['attempts'], 'attempt')}, at most {figures['budget']} on each.",
        ),
        styled(
            (f"AUCCESS {figures['auccess']:.3f}", "bold"),
            f" (95% interval {interval}). The higher, the more easily the model breaks.",
        ),
        *[
            styled(
                "Finds with each edit: ", ", ".join(f"{kind} {n:,}" for kind, n in kinds.most_common()), "."
            )
        ]
        * bool(kinds),
        *(styled(("Note: ", "bold yellow"), note) for note in run.notes),
    ]
    for line in lines:
        print_line(console, line)
    colour = console.is_terminal and bool(console.color_system)
    for result in run.tests:
        console.print()
        for case in worst_cases(result, examples):
            for line in example_lines(result, example(result, case, 2), run.suite.fields, colour=colour):
                print_line(console, line, 2)
