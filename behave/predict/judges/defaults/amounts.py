"""One way to write what several words tell together: spans of years, lengths of time, hours and fractions."""

from __future__ import annotations

import re
from collections.abc import Callable

from behave.kinds.written.numerals import number_in
from behave.kinds.written.terms import terms

_DECADES = ("twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")
_HOUR = r"\b(\d\d?(?::\d\d)?|one|two|three|four|five|six|seven|eight|nine|ten|eleven)(?: o'clock)?"
_COUNT = r"(?<![\w.,-])(\d{1,3}|[a-z]+(?:-[a-z]+)?(?= )) ?"
_TIME = r"(hour|day|week|month|year)"
_CLOCK = re.compile(r"(?<![\d:.])([01]\d|[6-9]|2[0-3]):([0-5]\d)(?![\d:]| ?[ap]\.?m\b)", re.IGNORECASE)
_OF_24_HOURS = re.compile(r"(?<![\d:])(?:0\d|1[3-9]|2[0-3]):[0-5]\d(?![\d:])")


def _span_of_years(span: re.Match[str]) -> str:
    century, start, end = span.groups()
    return f"{century}{start}-{century}{end}" if end > start else span[0]


def _in_the_smaller(unit: str, times: int) -> Callable[[re.Match[str]], str]:
    def total(both: re.Match[str]) -> str:
        large, small = (number_in(count) or "" for count in both.groups())
        return f"{times * int(large) + int(small)} {unit}" if large.isdigit() and small.isdigit() else both[0]

    return total


def _by_twelve_hours(time: re.Match[str]) -> str:
    hour = int(time[1])
    return f"{hour % 12 or 12}:{time[2]} {'am' if hour < 12 else 'pm'}"


def _fraction(words: re.Match[str]) -> str:
    below = "4" if words[2].lower() == "quarter" else terms(words[2])[0].key
    return f"{terms(words[1])[0].key}/{below}"


_PLAINER: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"\b(1\d|20)(\d\d)[-/](\d\d)\b(?![-/])": _span_of_years,
    rf"\bthe ({'|'.join(_DECADES)})\b": lambda decade: f"the 19{_DECADES.index(decade[1].lower()) + 2}0s",
    rf"{_COUNT}(?:hour|hr|h)s?,? (?:and )?{_COUNT}(?:minute|min|m)s?\b": _in_the_smaller("minutes", 60),
    rf"{_COUNT}(?:feet|foot|ft),? (?:and )?{_COUNT}(?:inch(?:es)?\b|in\b(?! \w))": _in_the_smaller(
        "inches", 12
    ),
    rf"{_COUNT}(?:pound|lb)s?,? (?:and )?{_COUNT}(?:ounces?|oz)\b": _in_the_smaller("ounces", 16),
    r"(?<=\d [ap]m) ?[-–] ?(?=\d)|(?<=\d[ap]m) ?[-–] ?(?=\d)": " to ",
    r"(?<=\d):00(?= ?[ap]\.?m\b)": "",
    r"\bminus (?=\d)(?<!\d minus )": "-",
    r"\bthe ((?:early |late )?)'?([2-9]0s)\b": r"the \g<1>19\2",
    r"(?:\b12 )?\bnoon\b": "12 pm",
    rf"\ban? {_TIME} and a half\b": r"1.5 \1s",
    r"\bhalf an hour\b": "30 minutes",
    rf"\bhalf an? {_TIME}\b": r"0.5 \1s",
    rf"^an? {_TIME}\.?$": r"1 \1",
    rf"{_HOUR} in the morning\b": r"\1 am",
    rf"{_HOUR} in the (?:afternoon|evening)\b": r"\1 pm",
    r"(?<![$€£\d])(\d{3,4}(?:\.\d+)?) (?-i:K)\b": r"\1 kelvin",  # "50 K" is more often a salary
    r"\b(one|two|three)[ -](third|quarter|fifth)s?\b": _fraction,
}


def with_plain_amounts(text: str) -> str:
    if _OF_24_HOURS.search(text):
        text = _CLOCK.sub(_by_twelve_hours, text)
    for pattern, plainer in _PLAINER.items():
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE | re.ASCII)
    return text
