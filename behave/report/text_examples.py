"""A case and its predictions as terminal lines, the edit highlighted."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from behave.analysis.examples import Example, ExampleInput
from behave.core.results import TestResult
from behave.report.highlight import highlighted
from behave.report.terminal import styled
from behave.report.wording import label_text

_LONGEST_TEXT = 240


def example_lines(
    result: TestResult, shown: Example, names: Sequence[str] | None, *, colour: bool
) -> list[Text]:
    lines = []
    for position, row in enumerate(shown.inputs):
        marker = ("• ", "red") if position == 0 else ("→ " if result.spec.type != "MFT" else "  ", "dim")
        text = input_text(shown, row, names, colour=colour)
        lines.append(styled(marker, text, "  ", (f"[{prediction_text(result, row)}]", "cyan")))
    return lines


def input_text(shown: Example, row: ExampleInput, names: Sequence[str] | None, *, colour: bool) -> Text:
    """Without colour, an edit stands «between marks»."""
    edit_style = "bold underline red" if row.is_original else "bold underline green"
    line = Text()
    for name, pieces in highlighted(shown, row, names, _LONGEST_TEXT):
        line += styled((" | " if line else "", "dim"), (f"{name}: " if name else "", "dim"))
        for text, is_edit in pieces:
            line += styled((text if colour else f"«{text}»", edit_style) if is_edit else text)
    return line


def prediction_text(result: TestResult, row: ExampleInput) -> str:
    """The label and its score, then whatever else the test turned on."""
    text = label_text(row.prediction, row.value)
    if row.confidence is not None:
        text += f" {row.confidence:.2f}"
    for name in _followed_classes(result):
        if row.scores and name != row.prediction:
            text += f", {name} {row.scores[name]:.2f}"
    expected = row.expected if row.expected is not None else getattr(result.spec.expectation, "label", None)
    if expected is not None and result.spec.expectation.uses_labels and not row.is_original:
        text += f"; expected {label_text(expected, row.value)}"
    return text


def _followed_classes(result: TestResult) -> list[object]:
    """The classes whose scores the test reads."""
    predictions = result.predictions
    parts = [part for part in result.spec.expectation.parts() if part.needs_scores]
    columns = {predictions.column(name) for part in parts for name in part.named_classes()}
    return [name for column, name in enumerate(predictions.classes or ()) if column in columns]
