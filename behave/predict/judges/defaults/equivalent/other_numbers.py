"""An answer's numbers, written as the reference writes them: "212 °F" as "100 °C", "17:00" as "5 pm"."""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import chain

from behave.kinds.written.numerals import NUMBER, measure, read_number
from behave.kinds.written.terms import Term, absent, terms

RANGE = re.compile(r"\d[\d,.]*(?: to | ?- ?)(?P<end>\d[\d,.]*\b)")

_ROUGHLY = re.compile(r"\b(?:about|around|roughly|approx\w*|nearly|almost|some|circa)\b|[~≈]", re.IGNORECASE)
_ROUGH_ERROR, _CONVERSION_ERROR = 0.02, 0.005
_YEARS = range(1000, 2200)
_ROMAN = re.compile(r"(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})")
_LETTERS = {"I": 1, "V": 5, "X": 10, "L": 50}
# In the smallest unit that `measure` knows, as a factor and an offset.
_CONVERSIONS = {
    "inch": ("millimetre", 25.4, 0),
    "foot": ("millimetre", 304.8, 0),
    "mile": ("millimetre", 1_609_344, 0),
    "ounce": ("milligram", 28_349.5, 0),
    "pound": ("milligram", 453_592, 0),
    "tonne": ("milligram", 1e9, 0),
    "celsius": ("celsius", 1, 0),
    "fahrenheit": ("celsius", 5 / 9, -160 / 9),
    "kelvin": ("celsius", 1, -273.15),
}
_DECADES = "twenties thirties forties fifties sixties seventies eighties nineties"
_PLAINER = {
    r"\b(1\d|20)(\d\d)-(\d\d)\b(?!-)": lambda m: f"{m[1]}{m[2]}-{m[1]}{m[3]}" if m[3] > m[2] else m[0],
    rf"\b(?:{'|'.join(_DECADES.split())})\b": lambda m: f"19{_DECADES.split().index(m[0].lower()) + 2}0s",
    r"\b(\d+) hours?,? (?:and )?(\d+) minutes?\b": lambda m: f"{60 * int(m[1]) + int(m[2])} minutes",
    r"\ban? (hour|day|week|month|year) and a half\b": r"1.5 \1s",
    r"\bhalf an? (hour|day|year|mile)\b": r"0.5 \1s",
    r"(?:^|(?<=\bis )|(?<=\bfor )|(?<=\bwithin )|(?<=\btakes ))an? (hour|day|week|month|year)\b": r"1 \1",
    r"(?<=\w) (?:o'clock )?in the morning\b": " am",
    r"(?<=\w) (?:o'clock )?in the (?:afternoon|evening)\b": " pm",
    r"(?<=\d) (?-i:K)\b": " kelvin",
    r"\b(one|two|three)[ -](third|quarter|fifth)s?\b": lambda m: "{}/{}".format(
        *map(_in_figures, m.groups())
    ),
}


def in_plain_numbers(text: str) -> str:
    """With one way to write what numbers tell together: spans of years, times and fractions."""
    for pattern, plainer in _PLAINER.items():
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)  # type: ignore[call-overload]
    return text


def _in_figures(word: str) -> str:
    return "4" if word.lower() == "quarter" else terms(word)[0].key


def with_numbers_of(reference: str, answer: str) -> str:
    for written in re.findall(r"\d+(?:[,.]\d+)+", reference):  # as tokenisers leave it: 1 , 776
        spaced = re.escape(written).replace(",", "(?: ?, ?| )").replace(r"\.", r" ?\. ?")
        answer = re.sub(rf"(?<![\d.,]){spaced}(?!\d)", written, answer)
    for span in RANGE.finditer(reference):
        answer = re.sub(rf"\b[Uu]p to {re.escape(span['end'])}(?![.,]?\d| ?-| to )", span[0], answer)
    answer = _with_numerals(reference, answer)
    wanted, given = ([term for term in terms(text) if term.sort == "number"] for text in (reference, answer))
    error = _ROUGH_ERROR if _ROUGHLY.search(f"{reference}\n{answer}") else 0
    for own in (term for term in given if term.key not in {other.key for other in wanted}):
        equal = (term for term in wanted if term.matches(own))
        near = (term for term in absent(wanted, given) if _amounts_to(own, term, reference, answer, error))
        if same := next(chain(equal, near), None):
            answer = re.sub(rf"(?<![\w.,:]){re.escape(own.text)}(?![.,:]?\d)", same.text, answer)
    return answer


def _with_numerals(reference: str, answer: str) -> str:
    """ "Henry the Eighth" for "Henry VIII", and "Toy Story II" for "Toy Story 2"."""
    numerals = {roman_value(found): found for found in numerals_in(reference)}
    numbers = {term.key: term.text for term in terms(reference) if term.sort == "number"}
    answer = re.sub(NUMBER, lambda found: numerals.get(read_number(found).value, found[0]), answer)
    for found in numerals_in(answer):
        if found not in numerals.values() and (number := numbers.get(roman_value(found))):
            answer = re.sub(rf"\b{found}\b", number, answer)
    return answer


def numerals_in(text: str) -> list[str]:
    return [term.text for term in terms(text) if term.sort == "name" and _ROMAN.fullmatch(term.text)]


def roman_value(numeral: str) -> str:
    values = [_LETTERS[letter] for letter in numeral]
    return str(sum(-own if own < after else own for own, after in zip(values, [*values[1:], 0], strict=True)))


def _amounts_to(own: Term, wanted: Term, reference: str, answer: str, error: float) -> bool:
    if "am" in (own.unit, wanted.unit) or "pm" in (own.unit, wanted.unit):
        return _clock(own) == _clock(wanted)
    if not all(re.fullmatch(r"-?\d+(\.\d+)?", term.key) for term in (own, wanted)):
        return False
    if period := _years(wanted, reference):
        inner = _years(own, answer) or range(int(float(own.key)), int(float(own.key)) + 1)
        return own.unit in (None, "century") and inner[0] in period and inner[-1] in period
    if None not in (own.unit, wanted.unit) and own.unit != wanted.unit:
        (kind, size), (wanted_kind, wanted_size) = _converted(own), _converted(wanted)
        return kind == wanted_kind and _is_near(size, wanted_size, max(error, _CONVERSION_ERROR))
    is_year = wanted.unit is None and wanted.text.isdigit() and int(wanted.text) in _YEARS
    is_rounded = own.key == _rounded(wanted.key, own.key) or wanted.key == _rounded(own.key, wanted.key)
    return (
        not is_year
        and is_rounded
        and _is_near(float(own.key), float(wanted.key), error or _precise(own, wanted))
    )


def _precise(one: Term, other: Term) -> float:
    """Unhedged, only decimals may be rounded, and no sum of money: 3.14 is 3.14159, and $10 is not $9.99."""
    is_money = one.unit in ("dollar", "euro", "pound") or other.unit in ("dollar", "euro", "pound")
    return _CONVERSION_ERROR if "." in one.key and "." in other.key and not is_money else 0


def _rounded(value: str, like: str) -> str:
    """To the last place of `like` that is not a trailing zero."""
    return f"{Decimal(value).quantize(Decimal(like).normalize(), 'ROUND_HALF_UP'):f}"


def _is_near(one: float, other: float, error: float) -> bool:
    return abs(one - other) <= error * abs(other) + 1e-9


def _converted(term: Term) -> tuple[str | None, float]:
    if term.unit in _CONVERSIONS:
        kind, factor, offset = _CONVERSIONS[term.unit]
        return kind, float(term.key) * factor + offset
    kind_or_unit, size = measure(term.key, term.unit) or (term.unit, term.key)
    return kind_or_unit, float(size)


def _clock(term: Term) -> str:
    hour, _, minutes = term.key.partition(":")
    if term.unit not in ("am", "pm") or not hour.isdigit():
        return f"{hour}:{minutes}" if ":" in term.text else term.text
    return f"{int(hour) % 12 + (12 if term.unit == 'pm' else 0)}:{minutes}"


def _years(term: Term, text: str) -> range | None:
    """Those of "the 16th century", "the 1500s" or "the 1960s"."""
    start = int(float(term.key))
    if term.unit == "century" and not re.search(r"\bB\.?C", text, re.IGNORECASE):
        return range(100 * start - 100, 100 * start)
    if start in _YEARS and re.search(rf"\b{start}s\b", text):
        return range(start, start + (100 if start % 100 == 0 and start < 1900 else 10))
    return None
