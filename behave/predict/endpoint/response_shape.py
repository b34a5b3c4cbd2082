"""From the JSON that an endpoint gives to an answer for each input."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from behave.core.answer import CUT_OFF, early_end
from behave.core.answer import Answer as Detailed
from behave.core.errors import UsageError, brief, listing


class Answer(NamedTuple):
    value: Any = None
    scores: Any = None
    error: str | None = None
    seconds: float | None = None  # of a request that had no other input

    def unless_refusal(self) -> Answer:
        """Some servers send `{"error": ...}` with the status 200. With a number, "error" is a class."""
        said = self.value.get("error") if isinstance(self.value, dict) else None
        is_refusal = said and isinstance(said, str | dict | list | bool)
        return Answer(error=f"the server answered {brief(self.value)}") if is_refusal else self


class _NotFound(NamedTuple):
    reason: str


class ResponseShape:
    """A path is keys and positions joined by dots. `*` stands for every item of a list."""

    def __init__(self, answer: Any, **others: Any) -> None:
        """`others` are the paths, if any, to the scores and to what `behave.Answer` keeps."""
        given = {"answer": answer, **{option: path for option, path in others.items() if path is not None}}
        self._paths = {option: _steps(path, option) for option, path in given.items()}
        self.has_scores = "scores" in self._paths

    def read_one(self, body: Any) -> Answer:
        return _answer_of(self._found_in(body))

    def read_batch(self, body: Any, count: int) -> list[Answer]:
        columns = self._found_in(body)
        if any(isinstance(column, _NotFound) for column in columns.values()):
            return [_answer_of(columns)] * count
        for option, column in columns.items():
            if not isinstance(column, list) or len(column) != count:
                found = f"a list of {len(column)}" if isinstance(column, list) else brief(column)
                reason = (
                    f"the server gave {found} for a batch of {count}, not a list with an item for each; "
                    f"the option {option} is the path to that list"
                )
                return [Answer(error=reason)] * count
        return [_answer_of({option: own[row] for option, own in columns.items()}) for row in range(count)]

    def _found_in(self, body: Any) -> dict[str, Any]:
        return {option: _follow(body, steps) for option, steps in self._paths.items()}


def _answer_of(found: Mapping[str, Any]) -> Answer:
    if (missing := _first_not_found(list(found.values()))) is not None:
        return Answer(error=missing.reason)
    details = {option: value for option, value in found.items() if option not in ("answer", "scores")}
    if "finish_reason" in details:
        ending = early_end(details.pop("finish_reason"))
        if ending not in (None, CUT_OFF):
            return Answer(error=ending)
        details["cut_off"] = ending == CUT_OFF
    try:
        value = Detailed(found["answer"], **details) if details else found["answer"]
    except UsageError as error:
        return Answer(error=f"the server's answer cannot be read: {str(error).rstrip('.')}")
    return Answer(value, found.get("scores"))


def _steps(path: Any, option: str) -> list[str]:
    if path is None:
        return []
    if type(path) not in (str, int) or not re.fullmatch(r"[^.\[\]]+(\.[^.\[\]]+)*", str(path)):
        raise UsageError(
            f"{option} is a path such as choices.0.text or predictions.*.label, not {brief(path)}."
        )
    return str(path).split(".")


def _follow(value: Any, steps: Sequence[str]) -> Any:
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(value, dict) and step in value:
        return _follow(value[step], rest)
    if isinstance(value, list) and step == "*":
        return [_follow(item, rest) for item in value]
    if isinstance(value, list) and re.fullmatch("-?[0-9]+", step) and -len(value) <= int(step) < len(value):
        return _follow(value[int(step)], rest)
    held = f"the keys {listing(value)}" if isinstance(value, dict) else brief(value)
    return _NotFound(f"the server's answer has {held} where the path expects {step!r}")


def _first_not_found(value: Any) -> _NotFound | None:
    if isinstance(value, list):
        return next(filter(None, map(_first_not_found, value)), None)
    return value if isinstance(value, _NotFound) else None
