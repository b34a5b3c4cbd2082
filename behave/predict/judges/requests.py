"""What a run may cost at the judges that are behind a server, before its model has answered."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from behave.core.expectations.base import Expectation, as_expectation
from behave.core.kind import Kind
from behave.predict.judges.expectations import Judged
from behave.predict.judges.named import model_of
from behave.predict.judges.panel import current_panel
from behave.predict.plan import RunPlan


def most_requests(plan: RunPlan) -> Counter[str]:
    """By judge, each of which is loaded. There are fewer where answers repeat, or opinions are cached."""
    requests = Counter[str]()
    for test in plan.tests:
        for part in () if test.spec.problem() else _judged_parts(test.spec.expectation, plan.suite.kind):
            judge = current_panel().judge(part.role, model_of(part.judged_by))
            inputs, cases = len(test.cases.inputs), len(test.cases)
            questions = _questions(inputs, inputs - cases, plan.repeats, part.compares_with_original)
            requests[judge.name] += judge.requests_for(1) * questions
    return +requests


def _judged_parts(expectation: Expectation, kind: Kind) -> Iterator[Judged]:
    for part in expectation.parts():
        if isinstance(own := as_expectation(kind.judged_as.get(type(part), part)), Judged):
            yield own


def _questions(inputs: int, variants: int, repeats: int, compares: bool) -> int:
    """With repeats, an input's draws meet each other, and a variant's meet the original's both ways."""
    if not compares:
        return inputs * repeats
    return variants if repeats == 1 else inputs * repeats * (repeats - 1) + variants * 2 * repeats**2
