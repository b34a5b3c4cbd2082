"""Which parts of a reference will do for the whole: "Pacific" for "the Pacific Ocean", but not "ocean"."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from behave.kinds.written.terms import Term, absent, content, terms
from behave.predict.judges.defaults.equivalent.other_numbers import numerals_in
from behave.predict.judges.defaults.equivalent.phrases import LONGEST_NAME, groups, listed

_RANGE = re.compile(r"\d[\d,.]*(?: to | ?- ?)\d[\d,.]*")
_ITEM_END = re.compile(r",? (?:and|&) |, ")
_LONGEST_ITEM = 3  # words with content
_BEGINNINGS_OF_PLACES = ("New", "North", "South", "East", "West")


def is_too_little(reference: str, lost: Sequence[Term], new: Sequence[Term], answer: str) -> bool:
    """Whether the `lost` words set the reference apart, or `new` ones make the rest another name."""
    wanted = content(reference)
    kept = absent(wanted, lost)
    is_only_its_sort = all(term.key in listed("sorts_of_things") for term in kept)
    # As "acid" is of "sulfuric acid".
    is_half_a_term = len(wanted) == 2 and all(term.sort == "word" and term.text.islower() for term in wanted)
    is_only_a_day = any(term.is_month for term in lost) and len(kept) == 1 and len(kept[0].key) < 3
    return (
        is_only_its_sort
        or is_half_a_term
        or is_only_a_day
        or (len(wanted) > LONGEST_NAME and any(term.sort == "number" for term in lost))
        or (wanted[0].text in _BEGINNINGS_OF_PLACES and wanted[0] in lost and wanted[1] in kept)
        or reference in listed("other_places")
        or any(term.text in numerals_in(reference) for term in lost)
        or any(not absent([end], lost) for span in _RANGE.finditer(reference) for end in content(span[0]))
        or _is_in_another_name(kept, new, answer)
        or _lacks_an_item(reference, lost)
        or _has_an_opposite(lost, answer)
    )


def _is_in_another_name(kept: Sequence[Term], new: Sequence[Term], answer: str) -> bool:
    """As "Wright" is in "Frank Lloyd Wright"."""
    return any(
        one in new and one.text.istitle() and one.text not in listed("titles") and one.clause == other.clause
        for one, other in pairwise(terms(answer))
        if other.sort == "name" and not absent([other], kept)
    )


def _lacks_an_item(reference: str, lost: Sequence[Term]) -> bool:
    items = [content(item) for item in _ITEM_END.split(reference)]
    is_joined = re.search(" and | & ", reference) or (
        len(items) > 2 and reference.islower()
    )  # and no address
    is_list = bool(is_joined) and all(0 < len(item) <= _LONGEST_ITEM for item in items)
    return is_list and any(item[-1].key in {term.key for term in lost} for item in items)


def _has_an_opposite(lost: Sequence[Term], answer: str) -> bool:
    gone, given = ({term.text.lower().replace(".", "") for term in side} for side in (lost, terms(answer)))
    pairs = (pair[::order] for pair in groups("opposites") for order in (1, -1))
    return any(one in gone and other in given for one, other in pairs)
