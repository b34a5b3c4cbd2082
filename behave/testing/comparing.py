"""`compare`: the release gate."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TextIO

from behave.analysis.comparison import Comparison, Rules, compare_history
from behave.analysis.summary import View
from behave.core.errors import UsageError, brief
from behave.core.results import Run
from behave.files.suite_source import read_results
from behave.report.formats import render_comparison


@dataclass(frozen=True, eq=False, repr=False)
class GateResult:
    """What `compare` returns. It is true only if the gate passed, so `assert compare(old, new)` is safe."""

    _comparison: Comparison

    @property
    def passed(self) -> bool:
        """False both when the new release is worse and when the gate could not be judged."""
        return self._comparison.passed

    @property
    def outcome(self) -> str:
        """One of "passed", "failed" and "not judged": the command's exit statuses 0, 1 and 2."""
        return self._comparison.outcome

    def to_dict(self) -> dict[str, Any]:
        """The comparison as `--format json` gives it."""
        from behave.report.json_report import comparison_document

        return comparison_document(self._comparison, View())

    def report(self, format: str = "text", *, n: int = 3) -> str:
        """The comparison in any format of `behave compare`, with `n` flipped cases of a test each way."""
        return render_comparison(self._comparison, format, View(examples=n))

    def summary(self, *, n: int = 3, file: TextIO | None = None) -> None:
        """Print the comparison, with `n` flipped cases of a test each way."""
        from behave.report.text_comparison import print_comparison

        print_comparison(self._comparison, View(examples=n), file or sys.stdout)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        from behave.report.gate_wording import headline

        compared = self._comparison
        return f"<Comparison of {compared.old_name!r} with {compared.new_name!r}. {headline(compared)}>"

    def _repr_html_(self) -> str:
        from behave.report.html import notebook_comparison

        return notebook_comparison(self._comparison)


def compare(
    old: Any,
    new: Any,
    *later: Any,
    alpha: float = Rules.alpha,
    min_effect: float = Rules.min_effect,
    max_rise: float = Rules.max_rise,
    strict: bool = False,
    allow: Iterable[str] | str = (),
) -> GateResult:
    """Is the new release worse than the old, and where?

    A release is a saved file, the `Results` of a run, or a suite or test that has been run. More than two,
    the oldest first, give a history; the gate then judges the last against the one before it.

    Args:
        alpha: the chance of a false alarm, over all tests, capabilities and the held-out set together.
        min_effect: a smaller rise in a failure rate is let through, however sure.
        max_rise: this rise in a test's failure rate fails, however few its cases.
        strict: any newly failing case fails.
        allow: what may differ without stopping the gate, such as "different-cases" or "missing-tests".
    """
    allowed = (allow,) if isinstance(allow, str) else tuple(allow)
    rules = Rules(alpha=alpha, min_effect=min_effect, max_rise=max_rise, strict=strict, allow=allowed)
    releases = [old, new, *later]
    files = [os.fspath(release) if _is_path(release) else None for release in releases]
    held = [release for release in releases if not _is_path(release)]
    if any(not _is_results(one) and sum(one is other for other in held) > 1 for one in held):
        raise UsageError(
            "A suite keeps only its latest results, so this would compare them with themselves. "
            "Pass what each run returned: compare(suite.run(old_model), suite.run(new_model))."
        )
    return GateResult(compare_history(list(map(run_of, releases)), rules, files))


def run_of(release: Any) -> Run:
    if _is_path(release):
        return read_results(release)
    holder = getattr(release, "suite", release)  # a task suite keeps its tests there
    if not hasattr(holder, "_current_run"):
        raise UsageError(
            f"A release is a saved file, the results of a run or a suite that was run; not {brief(release)}."
        )
    run: Run = holder._current_run()
    return run


def _is_path(release: Any) -> bool:
    return isinstance(release, str | os.PathLike)


def _is_results(release: Any) -> bool:
    from behave.testing.results import Results

    return isinstance(release, Results)
