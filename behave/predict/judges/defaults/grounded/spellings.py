"""One way to write what an answer and its documents may write in two: "Q3" and "third-quarter"."""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import pairwise

from behave.kinds.written.numerals import NUMBER, measure, number_in, read_number
from behave.kinds.written.terms import terms
from behave.predict.judges.defaults.amounts import with_plain_amounts

_QUARTERS = ("first", "second", "third", "fourth")
_PLAINER = {
    r"\bmidday\b": "noon",
    r"\bevery other (?:week|(\w+day))\b": r"every two weeks \1",
    r"\bfortnightly\b": "every two weeks",
    r"\b(?:a )?fortnight\b": "two weeks",
    r"\bi\.e\.,?": "or",
    r"\be\.g\.,?": "such as",
    r"\bCEO\b": "chief executive",
    r"\b(?<=chief executive) officer\b": "",
    r"\b([Nn])o[ -]one\b": r"\1obody",
    r"\b([A-Z][a-z]+day)s\b": r"\1",
}
_SHARE = re.compile(
    r"\b(?:(?P<part>\w+) (?:in|out of) (?:every )?(?P<whole>\w+)"
    r"|(?P<count>\w+)[ -](?P<share>quarter|fifth|tenth)s?(?= of\b)|half(?= of\b))",
    re.IGNORECASE,
)
_THAT_IS = re.compile(r",? or |,? (?:which|that) is,? | \((?:or )?")
_WHOLES = {"quarter": 4, "fifth": 5, "tenth": 10}
_SINGLE = re.compile(
    r"\b(?:(for|within|takes|after|of|to|lasts|about) )an? (hour|day|week|month|year)\b(?! and a half)"
)


def plainly(text: str) -> str:
    text = re.sub(r"\bQ([1-4])\b(?![:.)] )", lambda found: f"{_QUARTERS[int(found[1]) - 1]}-quarter", text)
    for pattern, plainer in _PLAINER.items():
        text = re.sub(pattern, plainer, text)
    return _unrepeated(with_plain_amounts(_SINGLE.sub(r"\1 1 \2", text)))


def _unrepeated(text: str) -> str:
    """ "300 seconds, or five minutes" says no more than "300 seconds"."""
    repeats = [
        (one.end(), other.end() + text[one.end() : other.start()].count("("))
        for one, other in pairwise(re.finditer(NUMBER, text))
        if _THAT_IS.fullmatch(text, one.end(), other.start()) and _size(one) and _size(one) == _size(other)
    ]
    for start, end in reversed(repeats):
        text = text[:start] + text[end:]
    return text


def _size(number: re.Match[str]) -> tuple[str, Decimal] | None:
    own = read_number(number)
    return measure(own.value, own.unit)


def as_written_in(answer: str, text: str) -> str:
    """With the answer's "24 months" for "two years", and "25%" for "a quarter": NLI models cannot count."""
    numbers = [term for term in terms(answer) if term.sort == "number" and term.unit]
    measures = {measure(term.key, term.unit): term for term in numbers}
    percents = {term.key: term.text for term in numbers if term.unit == "percent"}

    def measured(found: re.Match[str]) -> str:
        size = _size(found)
        return measures[size].text if size and size in measures else found[0]

    text = re.sub(NUMBER, measured, text) if numbers else text
    return _SHARE.sub(lambda found: percents.get(_percent(found), found[0]), text) if percents else text


def _percent(share: re.Match[str]) -> str:
    if share["share"]:
        part = "1" if share["count"].lower() == "a" else number_in(share["count"])
        whole: str | None = str(_WHOLES[share["share"].lower()])
    else:
        part, whole = (number_in(share["part"]), number_in(share["whole"])) if share["part"] else ("1", "2")
    return f"{100 * float(part) / float(whole):g}" if part and whole and float(whole) else ""
