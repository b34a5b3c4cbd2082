"""The page inside a notebook's output: a sandboxed frame, which needs no extension and shares no styles."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape

from behave.analysis.comparison import Comparison
from behave.analysis.summary import View, total_counts
from behave.core.results import Run
from behave.report import gate_wording
from behave.report.html.case_lists import NOTEBOOK_ROOM
from behave.report.html.comparison import render_comparison
from behave.report.html.markup import Html, tag
from behave.report.html.summary import render_summary
from behave.report.wording import counts_text, visible

_FRAME = (
    "height:720px;min-height:200px;resize:vertical;overflow:hidden;border:1px solid #8884;border-radius:8px"
)


@dataclass(frozen=True, repr=False)
class NotebookPage:
    """Shows itself as the page in a notebook, and as one line elsewhere."""

    document: str
    caption: str

    def __repr__(self) -> str:
        return visible(self.caption)

    def _repr_html_(self) -> str:
        frame = Html(
            '<iframe title="behave report" sandbox="allow-scripts" style="width:100%;height:100%;border:0" '
            f'srcdoc="{escape(self.document)}"></iframe>'
        )
        # The caption is what remains where frames are stripped, as in an untrusted notebook.
        # The classes stop a notebook from typesetting the text between two dollar signs.
        caption = tag("p.tex2jax_ignore.mathjax_ignore", self.caption)
        return str(tag("div", caption, tag("div", frame, style=_FRAME)))


def notebook_summary(run: Run, view: View) -> NotebookPage:
    caption = f"{run.suite.name} on {run.provenance.model}: {counts_text(total_counts(view.tests(run)))}."
    return NotebookPage(render_summary(run, view, NOTEBOOK_ROOM), caption)


def notebook_comparison(comparison: Comparison) -> str:
    document = render_comparison(comparison, View(), NOTEBOOK_ROOM)
    return NotebookPage(document, gate_wording.headline(comparison))._repr_html_()
