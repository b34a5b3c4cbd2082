"""Dates in references and answers."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from behave.kinds.written.base import quoted
from behave.kinds.written.terms import MONTHS

_DAY = r"(?:st|nd|rd|th)?\b"
_DATE = re.compile(
    rf"(?:\b(?P<before>\d\d?){_DAY} (?:of )?)?"
    rf"\b(?P<month>{'|'.join([*MONTHS, *(month[:3] for month in MONTHS), 'sept'])})\b\.?"
    rf"(?: (?P<after>[0-3]?\d){_DAY}(?! B))?(?: ?,? (?P<year>\d{{2,4}})\b)?",
    re.IGNORECASE | re.ASCII,
)
_IN_FIGURES = re.compile(r"\b(\d\d?)[/.](\d\d?)[/.](\d{4})\b")


class Date(NamedTuple):
    month: str
    day: str | None
    year: str | None

    def fits(self, other: Date) -> bool:
        return all(None in pair or pair[0] == pair[1] for pair in zip(self, other, strict=True))


def with_named_months(text: str, other: str) -> str:
    """3/4/2020 is in March or in April: beside an `other` text that names one of them, it is in that."""
    named = {date.month for date in _dates(other)}

    def spelled(date: re.Match[str]) -> str:
        orders = (int(date[1]), int(date[2])), (int(date[2]), int(date[1]))
        readings = [(day, MONTHS[month - 1]) for day, month in orders if 1 <= month <= len(MONTHS)]
        if not readings or (len(set(readings)) > 1 and not named):
            return date[0]
        day, month = max(readings, key=lambda reading: reading[1] in named)
        return f"{day} {month.title()} {date[3]}"

    return _IN_FIGURES.sub(spelled, text)


def other_day(references: Sequence[str], answer: str) -> str | None:
    """With the references "2017" and "12 January 2017", another day of that year is wrong."""
    dated = {date: reference for reference in references for date in _dates(reference)}
    # "January 2017" only repeats "12 January 2017".
    finest = [date for date in dated if date.day or not any(own.day and own.fits(date) for own in dated)]
    given = [date for date in _dates(answer) if date.year and date.year in {own.year for own in finest}]
    if not given or any(date.fits(own) for date in _dates(answer) if date.day or date.year for own in finest):
        return None
    expected = next(own for own in finest if own.year == given[0].year)
    return f"the answer gives another date than {quoted(dated[expected])}"


def _dates(text: str) -> list[Date]:
    return [
        Date(
            next(month for month in MONTHS if month.startswith(found["month"].lower())),
            (found["after"] or found["before"] or "").lstrip("0") or None,
            found["year"],
        )
        for found in _DATE.finditer(text)
    ]
