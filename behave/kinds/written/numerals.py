"""Numbers as people write them: 1,200, 3.5 million, twenty-one, the 4th, $5, 9:30 pm."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal


def _counted(words: str, start: int = 0, step: int = 1) -> dict[str, int]:
    return {word: start + place * step for place, word in enumerate(words.split())}


_SMALL = _counted(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = _counted("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _counted(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    1,
) | {"thirtieth": 30}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_SCALES |= {"trillion": 10**12}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "bn": 10**9, "b": 10**9}  # after a currency's sign, as in $5m
_EXACT = Context(prec=MAX_PREC)  # the usual one rounds to 28 digits, and so takes two long ids for one
_VALUES = _SMALL | _TENS | _ORDINALS

# Each unit's name, and its other spellings.
_SPELLINGS = """
    percent % per_cent pct, dollar $ usd, euro € eur, pound £ gbp lb, yen ¥ jpy, cent,
    second sec, minute min, hour hr h, day, week, month, year yr, decade, century centuries,
    am a.m., pm p.m., millimetre millimeter mm, centimetre centimeter cm, metre meter m,
    kilometre kilometer km, inch inches, foot feet ft, mile, milligram mg, gram g, kilogram kilo kg,
    tonne ton, ounce oz, millilitre milliliter ml, litre liter, kilobyte kb, megabyte mb, gigabyte gb,
    terabyte tb, celsius °c degrees_celsius degrees_c, fahrenheit °f degrees_fahrenheit degrees_f,
    kelvin
"""
_UNITS = {
    spelling.replace("_", " "): names[0]
    for names in map(str.split, _SPELLINGS.split(","))
    for spelling in names
}
# Units that are exact multiples of another.
_MULTIPLES = {
    "second": {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800},
    "month": {"month": 1, "year": 12, "decade": 120},
    "millimetre": {"millimetre": 1, "centimetre": 10, "metre": 10**3, "kilometre": 10**6},
    "milligram": {"milligram": 1, "gram": 10**3, "kilogram": 10**6},
    "kilobyte": {"kilobyte": 1, "megabyte": 10**3, "gigabyte": 10**6, "terabyte": 10**9},
    "millilitre": {"millilitre": 1, "litre": 10**3},
}


def _one_of(*tables: dict[str, int] | dict[str, str]) -> str:
    spellings = sorted((spelling for table in tables for spelling in table), key=len, reverse=True)
    return f"(?a:{'|'.join(map(re.escape, spellings))})"  # else a dotless i matches an i


_BELOW_100 = rf"(?:{_one_of(_TENS)}[ -]{_one_of(_SMALL, _ORDINALS)}|{_one_of(_VALUES)})\b"
_SCALE = rf"[ -]{_one_of(_SCALES)}\b"
NUMBER = rf"""(?ix:
    (?P<minus>(?<![^\s(:=])[-−])?
    (?P<currency>[$€£¥]\s?)?
    (?:
        (?P<code>\d{{1,2}}:\d\d(?::\d\d)?|\d+(?:\.\d+){{2,}})
      | (?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)
        (?:(?:st|nd|rd|th)\b|(?P<scales>(?:{_SCALE})+)|(?(currency)(?P<short>{_one_of(_SHORT_SCALES)})\b|(?!)))?
      | \b(?P<words>(?:{_BELOW_100}|a(?={_SCALE}))(?:{_SCALE}(?:(?:\ and)?\ {_BELOW_100})?)*)
    )
    (?:[\s-]?(?P<unit>{_one_of(_UNITS)})s?(?!\w))?
)"""


@dataclass(frozen=True)
class Number:
    value: str  # the same for every way of writing it
    unit: str | None = None
    is_loose: bool = False  # "one" and "first" seldom count anything: "one of them", "at first"


def read_number(match: re.Match[str]) -> Number:
    """From a match of `NUMBER`."""
    unit = _UNITS.get((match["currency"] or match["unit"] or "").strip().lower())
    if match["code"]:
        return Number(match["code"].removeprefix("0").removesuffix(":00"), unit)
    if match["digits"]:
        scale = _SHORT_SCALES.get((match["short"] or "").lower(), 1)
        for word in re.findall(r"\w+", (match["scales"] or "").lower()):
            scale *= _SCALES[word]
        value = _EXACT.multiply(Decimal(match["digits"].replace(",", "")), scale)
    else:
        value = Decimal(_from_words(re.findall(r"\w+", match["words"].lower())))
    words = (match["words"] or "").lower()
    is_loose = words in ("first", "second") or (words == "one" and unit is None)
    return Number(f"{(_EXACT.minus(value) if match['minus'] else value).normalize(_EXACT):f}", unit, is_loose)


def number_in(text: str) -> str | None:
    """The value of a text that is one number."""
    match = re.fullmatch(NUMBER, text)
    return match and read_number(match).value


def measure(value: str, unit: str | None) -> tuple[str, Decimal] | None:
    """In the smallest unit of its kind, so that two weeks are 14 days."""
    for smallest, sizes in _MULTIPLES.items():
        if unit in sizes and re.fullmatch(r"-?\d+(\.\d+)?", value):
            return smallest, Decimal(value) * sizes[unit]
    return None


def _from_words(words: list[str]) -> int:
    total = group = 0
    for word in words:
        if word in _VALUES:
            group += _VALUES[word]
        elif word in _SCALES and _SCALES[word] < 1000:
            group = (group or 1) * _SCALES[word]
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
    return total + group
