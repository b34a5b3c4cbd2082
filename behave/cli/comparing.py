"""`behave compare`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from behave.analysis.comparison import ALLOWANCES, Comparison, Rules, compare_history
from behave.analysis.summary import View
from behave.cli import options
from behave.cli.output import emit, refuse_to_overwrite, show
from behave.cli.status import DONE, GATE_FAILED, NOT_DONE, tell
from behave.core.errors import UsageError
from behave.core.specs import check_rate
from behave.files.atomic import check_writable
from behave.report.formats import choose_format, render_comparison

_STATUSES = {"passed": DONE, "failed": GATE_FAILED, "not judged": NOT_DONE}
_MOST_TOLD = 5


def compare(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="OLD NEW...",
            help="Results that runs saved, the oldest first. More than two give a history.",
            show_default=False,
        ),
    ],
    alpha: Annotated[
        float, typer.Option(metavar="RATE", help="The chance of a false alarm, over all tests together.")
    ] = Rules.alpha,
    min_effect: Annotated[
        float, typer.Option(metavar="RATE", help="A smaller rise in a failure rate passes, however sure.")
    ] = Rules.min_effect,
    max_rise: Annotated[
        float, typer.Option(metavar="RATE", help="This rise in a test's failure rate fails, however unsure.")
    ] = Rules.max_rise,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on any newly failing case.")] = False,
    allow: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B,...", help=f"Go on in spite of: {', '.join(ALLOWANCES)}."),
    ] = None,
    max_fail_rate: options.MaxFailRate = None,
    format: options.Format = None,
    output: options.ReportFile = None,
    examples: options.Examples = 3,
) -> None:
    """The release gate: is the new release worse than the old, and where?

    Exits 0 if it is not, 1 if it is, and 2 if the runs cannot be compared.
    """
    from behave.testing.comparing import run_of

    if len(files) < 2:
        raise UsageError("Give two files of results, the old one first: behave compare old.pkl new.pkl")
    format = choose_format(format, output)
    allowed = tuple(options.names(allow) or ())
    rules = Rules(alpha=alpha, min_effect=min_effect, max_rise=max_rise, strict=strict, allow=allowed)
    check_rate(max_fail_rate, "--max-fail-rate")
    if output is not None:
        check_writable(output)
        refuse_to_overwrite(output, *files)
    runs = list(map(run_of, files))
    if max_fail_rate is not None:
        runs[-1] = replace(runs[-1], suite=replace(runs[-1].suite, max_fail_rate=max_fail_rate))
    comparison, view = compare_history(runs, rules, list(map(str, files))), View(examples=examples)
    is_on_screen = format == "text" and output is None
    if is_on_screen:
        from behave.report.text_comparison import print_comparison

        show(partial(print_comparison, comparison, view))
    else:
        emit(render_comparison(comparison, format, view), output)
    if not is_on_screen or comparison.outcome == "not judged":
        _tell_outcome(comparison)
    raise typer.Exit(_STATUSES[comparison.outcome])


def _tell_outcome(comparison: Comparison) -> None:
    """So that a CI log says why the step failed, wherever the report went."""
    from behave.report.gate_wording import headline, obstacle_text

    tell(headline(comparison))
    for obstacle in [obstacle for obstacle in comparison.obstacles if not obstacle.allowed][:_MOST_TOLD]:
        tell(obstacle_text(obstacle))
