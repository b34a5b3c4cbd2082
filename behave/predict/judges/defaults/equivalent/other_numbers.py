"""An answer's numbers, written as the reference writes them: "212 °F" as "100 °C", "about 4" as "3.99"."""

from __future__ import annotations

import re
from decimal import Decimal
from itertools import chain, pairwise

from behave.kinds.written.numerals import NUMBER, measure, read_number
from behave.kinds.written.terms import Term, absent, content, terms

_AMOUNT = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,10})?")
_ROUGHLY = r"(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|circa) |[~≈] ?)"
_ROUGH_ERROR, _CONVERSION_ERROR = 0.02, 0.005
_MOST_NUMBERS = 6  # among more, one is near another by chance
_MONEY = ("dollar", "euro", "pound", "yen")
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
    "celsius": ("kelvin", 1, 273.15),
    "fahrenheit": ("kelvin", 5 / 9, 459.67 * 5 / 9),
}


def with_numbers_of(reference: str, asked: str, answer: str) -> str:
    for written in re.findall(r"\d+(?:[,.]\d+)+", reference):  # as tokenisers leave it: 1 , 776
        spaced = re.escape(written).replace(",", "(?: ?, ?| )").replace(r"\.", r" ?\. ?")
        answer = re.sub(rf"(?<![\d.,]){spaced}(?!\d)", written, answer)
    for one in (term for term in terms(reference) if term.key == "1" and term.unit):
        answer = re.sub(rf"\ban? (?:full )?{one.unit}\b", one.text, answer, flags=re.IGNORECASE)
    answer = _with_numerals(reference, asked, answer)
    wanted, given, echoed = map(_numbers, (reference, answer, asked))
    if len(wanted) > _MOST_NUMBERS:
        return answer
    for own in (term for term in given if term.key not in {other.key for other in wanted}):
        equal = (term for term in wanted if term.matches(own))
        near = (term for term in absent(wanted, given) if _amounts_to(own, term, reference, answer))
        if same := next(chain(equal, near), None):
            # Where the question is how many minutes 2 hours are, "2 hours" is no answer.
            is_echo = any(term.key == own.key for term in echoed)
            answer = re.sub(
                rf"(?<![\w.,:]){re.escape(own.text)}(?![.,:]?\d)", "" if is_echo else same.text, answer
            )
    return answer


def _numbers(text: str) -> list[Term]:
    return [term for term in terms(text) if term.sort == "number"]


def _with_numerals(reference: str, asked: str, answer: str) -> str:
    """As "Henry the Eighth" is "Henry VIII", and "Toy Story II" is "Toy Story 2"."""
    numerals = {_roman_value(found): found for found in numerals_in(reference)}
    numbers = {term.key: term.text for term in _numbers(reference)}
    answer = re.sub(NUMBER, lambda found: numerals.get(read_number(found).value, found[0]), answer)
    for found in set(numerals_in(answer)) - {*numerals.values(), *(term.text for term in terms(asked))}:
        answer = re.sub(rf"\b{found}\b", numbers.get(_roman_value(found), found), answer)
    return answer


def numerals_in(text: str) -> list[str]:
    """The Roman ones that follow a name. Alone, X is a letter and XL a size."""
    return [
        term.text
        for before, term in pairwise(content(text))
        if term.sort == "name" and before.text.istitle() and _ROMAN.fullmatch(term.text)
    ]


def _roman_value(numeral: str) -> str:
    values = [_LETTERS[letter] for letter in numeral]
    return str(sum(-own if own < after else own for own, after in pairwise([*values, 0])))


def _amounts_to(own: Term, wanted: Term, reference: str, answer: str) -> bool:
    if not all(_AMOUNT.fullmatch(term.key) for term in (own, wanted)):
        return False
    if period := _years(wanted, reference):
        return _is_within(own, period, answer)
    is_rough = _is_rough(own, answer) or _is_rough(wanted, reference)
    if None not in (own.unit, wanted.unit) and own.unit != wanted.unit:
        (kind, size), (wanted_kind, wanted_size) = _converted(own), _converted(wanted)
        return kind == wanted_kind and _is_near(size, wanted_size, is_rough and kind != "kelvin")
    is_year = wanted.unit is None and wanted.text == wanted.key and float(wanted.key) in _YEARS
    short, long = sorted((own, wanted), key=lambda term: len(Decimal(term.key).normalize().as_tuple().digits))
    # Unhedged, 3.14 is 3.14159; but 3.1 is not the version 3.11, nor $10 the price $9.99.
    may_round = is_rough or (
        bool(re.search(r"\.\d\d", short.key)) and not {own.unit, wanted.unit} & {*_MONEY}
    )
    last_place = Decimal(short.key).normalize()
    is_rounded = Decimal(long.key).quantize(last_place, "ROUND_HALF_UP") == last_place
    return may_round and is_rounded and not is_year and _is_near(float(own.key), float(wanted.key), is_rough)


def _is_rough(number: Term, text: str) -> bool:
    is_hedged = re.search(_ROUGHLY + re.escape(number.text), text, re.IGNORECASE) is not None
    return is_hedged or "illion" in number.text


def _is_near(one: float, other: float, is_rough: bool) -> bool:
    return abs(one - other) <= (_ROUGH_ERROR if is_rough else _CONVERSION_ERROR) * abs(other)


def _converted(term: Term) -> tuple[str | None, float]:
    if term.unit in _CONVERSIONS and "£" not in term.text:
        kind, factor, offset = _CONVERSIONS[term.unit]
        return kind, float(term.key) * factor + offset
    kind_or_unit, size = measure(term.key, term.unit) or (term.unit, term.key)
    return kind_or_unit, float(size)


def _years(term: Term, text: str) -> range | None:
    """Those of "the 16th century", "the 1500s" or "the 1960s"; but not of a part of one."""
    start = int(float(term.key))
    if re.search(r"\b(?:B\.?C|early|late|mid)", text, re.IGNORECASE):
        return None
    if term.unit == "century":
        return range(100 * start - 100, 100 * start)
    if start in _YEARS and re.search(rf"\b{start}s\b", text):
        return range(start, start + (100 if start % 100 == 0 and start < 1900 else 10))
    return None


def _is_within(own: Term, period: range, answer: str) -> bool:
    years = [term for term in _numbers(answer) if term.unit == "century" or re.fullmatch(r"\d{4}", term.text)]
    if years != [own] or re.search(r"\b(?:before|after|until|since)\b", answer, re.IGNORECASE):
        return False
    inner = _years(own, answer) or [int(float(own.key))]
    return inner[0] in period and inner[-1] in period
