"""An expectation's values that come from the case: `{city}` is the word that filled that slot."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from behave.core.carried_columns import MAX_CHARACTERS
from behave.core.cases import Cases
from behave.core.edit_tracking import rewrites
from behave.core.errors import brief, listing
from behave.core.expectations.base import Expectation
from behave.core.origins import COLUMN, FILL
from behave.kinds.text_answers import renamed
from behave.kinds.written.base import CannotJudgeError
from behave.kinds.written.units import texts_in

# Other braces, such as those of JSON or of a regular expression's {2,3} and \N{...}, are text.
_SLOT = re.compile(
    r"\{\{(?P<literal>\w[^{}]*)\}\}"
    r"|(?<!\\N)\{(?P<article>a:)?(?P<name>[^\W\d]\w*(?:[ -]\w+)*)(?P<steps>(?:\.\w+|\[\d+\])*)\}"
)


def filled(text: str, cases: Cases, row: int, escape: Callable[[str], str] = str) -> str:
    """A slot is a fill-in of the case's template, a column of its data, or a key of its meta or its input."""

    def fill(slot: re.Match[str]) -> str:
        if slot["literal"]:
            return f"{{{slot['literal']}}}"
        return escape(_as_words(_value(slot, _known(cases, row)), slot, cases, row))

    return _SLOT.sub(fill, text)


def each_filled(text: str, cases: Cases, row: int) -> list[str]:
    """A text that is one slot, with a list for its value, stands for each item of that."""
    slot, items = _SLOT.fullmatch(text), whole_value(text, cases, row)
    if slot and items and isinstance(items, list | tuple):
        return [_as_words(item, slot, cases, row) for item in items]
    return [filled(text, cases, row)]


def whole_value(text: str, cases: Cases, row: int) -> Any:
    """That of a text which is one slot; None for any other text."""
    slot = _SLOT.fullmatch(text)
    return _value(slot, _known(cases, row)) if slot and slot["name"] else None


def slot_names(expectation: Expectation) -> list[str]:
    """Those that its phrases, patterns, labels and criteria have."""
    texts = texts_in([vars(part) for part in expectation.parts() if not part.is_users_own])
    return sorted({slot["name"] for text in texts for slot in _SLOT.finditer(text) if slot["name"]})


def slot_values(names: Sequence[str], cases: Cases, case: int) -> list[Any]:
    known = _known(cases, int(cases.offsets[case]))
    return [known.get(name) for name in names]


def _as_words(value: Any, slot: re.Match[str], cases: Cases, row: int) -> str:
    if slot["article"]:
        raise CannotJudgeError(f"only a template takes {slot[0]}; here write {slot[0].replace('a:', '', 1)}")
    if isinstance(value, list | tuple | set | frozenset | Mapping):
        raise CannotJudgeError(f"the slot {slot[0]} holds {brief(value)} in this case, and not one text")
    if not str(value).strip():
        raise CannotJudgeError(f"the slot {slot[0]} is blank in this case")
    if len(str(value)) == MAX_CHARACTERS and str(value).endswith("…"):
        raise CannotJudgeError(
            f"the column behind {slot[0]} was cut at {MAX_CHARACTERS} characters; put it in the input"
        )
    return renamed(str(value), rewrites(cases, row)) if cases.is_variant[row] else str(value)


def _known(cases: Cases, row: int) -> dict[str, Any]:
    case = int(cases.case_of_input[row])
    known: dict[Any, Any] = {}
    for entries in (cases.inputs[row], cases.meta and cases.meta[case]):
        known |= entries if isinstance(entries, Mapping) else {}
    for prefix in (COLUMN, FILL):
        columns = {name: column for name, column in cases.origins.columns.items() if name.startswith(prefix)}
        known |= {
            name.removeprefix(prefix): own[case] for name, own in columns.items() if own[case] is not None
        }
    return known


def _value(slot: re.Match[str], known: Mapping[str, Any]) -> Any:
    try:
        value = known[slot["name"]]
        for step in re.findall(r"\w+", slot["steps"]):
            value = value[step if isinstance(value, Mapping) else int(step)]
    except (LookupError, TypeError, ValueError):
        value = None
    if value is None:
        raise CannotJudgeError(
            f"the case has no value for {slot[0]}, only for {listing(known)}; for the braces themselves, "
            f"write {{{slot[0]}}}"
        )
    return value
