"""From the verdicts of a case's inputs to the verdict of the case."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np

from behave.core.cases import Cases
from behave.core.errors import UsageError, brief, one_line, suggestion
from behave.core.user_code import UserCode
from behave.core.verdicts import Status, Unjudged, Verdicts

ALL = "all"
ALL_EXCEPT_FIRST = "all_except_first"
NO_VARIANT = "the case has no variant to compare"

Aggregation = str | UserCode


def as_aggregation(value: Any) -> Aggregation:
    """From a rule's name, a function over a case's scores, or such a function as a file stores it."""
    name = getattr(value, "aggregation", value)  # Expect.all() marks its function with the rule
    if not isinstance(name, str):
        return UserCode.of(value)
    if name not in (ALL, ALL_EXCEPT_FIRST):
        raise UsageError(
            f"There is no aggregation {brief(name)}. {suggestion(name, [ALL, ALL_EXCEPT_FIRST])}"
        )
    return name


def aggregate(cases: Cases, inputs: Verdicts, rule: Aggregation) -> Verdicts:
    """An error in any input makes the case an error; a case with nothing judged is skipped."""
    if rule == ALL_EXCEPT_FIRST:
        # By position: dropping the first input that was judged could drop a failing variant.
        inputs = inputs.skipping(~cases.is_variant, NO_VARIANT)
    verdicts = _worst_input(cases, inputs)
    return _apply_function(cases, inputs, verdicts, rule) if isinstance(rule, UserCode) else verdicts


def _worst_input(cases: Cases, inputs: Verdicts) -> Verdicts:
    if len(inputs) == len(cases):
        return inputs
    starts = cases.offsets[:-1]
    status = np.maximum.reduceat(inputs.status, starts)
    decides = inputs.status == status[cases.case_of_input]
    margin = np.minimum.reduceat(np.where(decides, inputs.margin, np.inf), starts)
    # The last such input gives the reason, because a variant's says more than the original's.
    last = np.maximum.reduceat(np.where(decides, np.arange(len(inputs)), -1), starts)
    return Verdicts(status, margin, inputs.reasons.take(last))


def _apply_function(cases: Cases, inputs: Verdicts, worst: Verdicts, code: UserCode) -> Verdicts:
    judged = worst.has(Status.PASSED) | worst.has(Status.FAILED)
    function, scores = code.function, inputs.to_scores()
    outcomes: list[Any] = [None] * len(cases)
    for case, (start, end) in enumerate(pairwise(cases.offsets.tolist())):
        if judged[case]:
            try:
                outcomes[case] = function(
                    np.array([score for score in scores[start:end] if score is not None])
                )
            except Exception as error:
                outcomes[case] = Unjudged(Status.ERROR, f"the aggregation raised {one_line(error)}")
    return worst.replacing(judged, Verdicts.from_scores(outcomes))
