"""A run as a pandas data frame."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from behave.analysis.answering import answer_columns
from behave.analysis.examples import confidences, expected_labels
from behave.analysis.thresholds import acceptance_reasons
from behave.core.exposure import EXPOSURE_NAMES
from behave.core.factor import Factor
from behave.core.optional import require
from behave.core.origins import FILL, GROUP, TEMPLATE
from behave.core.results import Run, TestResult
from behave.core.verdicts import Status

_STATUS_NAMES = np.array([status.name.lower() for status in Status], object)


def to_frame(run: Run) -> Any:
    """A row for each input of each case, the held-out set's too."""
    pandas = require("pandas", purpose="to_pandas", extra="pandas")
    frames = [pandas.DataFrame(_columns(result)) for result in (*run.tests, *filter(None, [run.held_out]))]
    return pandas.concat(frames, ignore_index=True).infer_objects()


def _columns(result: TestResult) -> dict[str, Any]:
    spec, cases, predictions = result.spec, result.cases, result.shown
    case = cases.case_of_input
    per_case = {
        "reason": result.verdicts.reasons,
        "known_failure": acceptance_reasons(result),
        **{name: cases.origins.column(name) for name in (TEMPLATE, GROUP)},
        **{name: column for name, column in cases.origins.columns.items() if name.startswith(FILL)},
        **cases.origins.carried,
    }
    if result.exposure is not None:
        per_case["training"] = Factor(result.exposure, EXPOSURE_NAMES)
    scores = predictions.scores if predictions.has_class_scores else None
    return {
        "test": spec.name,
        "capability": spec.capability,
        "type": spec.type,
        "case": case,
        "id": _objects(cases.ids)[case],
        "status": _STATUS_NAMES[result.verdicts.status[case]],
        "position": np.arange(len(case)) - cases.original_of_input,
        "input": _objects(cases.inputs),
        "input_status": _STATUS_NAMES[result.input_verdicts.status],
        "expected": _objects(expected_labels(result, range(len(case)))),
        "prediction": _objects(list(map(predictions.kind.as_cell, predictions.labels.tolist()))),
        "confidence": confidences(predictions),
        **{name: _objects(column) for name, column in answer_columns(result).items()},
        **_failure_reasons(result),
        **{name: _objects(column.take(case).tolist()) for name, column in per_case.items()},
        **{
            f"score:{name}": scores[:, column]
            for column, name in enumerate(predictions.classes or ())
            if scores is not None
        },
    }


def _failure_reasons(result: TestResult) -> dict[str, Any]:
    """A column only where the test says why an input fails."""
    verdicts = result.input_verdicts
    has_reasons = (verdicts.has(Status.FAILED) & verdicts.reasons.present).any()
    return {"input_reason": _objects(verdicts.reasons.tolist())} if has_reasons else {}


def _objects(values: Sequence[Any]) -> np.ndarray[Any, Any]:
    """One cell for each value, even if the values are tuples or arrays."""
    return np.fromiter(values, object, len(values))
