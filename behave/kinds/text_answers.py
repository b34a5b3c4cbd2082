"""Comparing answers in text: by their normal form, and through the edits of a variant."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from behave.core.arrays import BoolArray
from behave.core.cases import Cases
from behave.core.edit_tracking import IN_NUMBER, Rewrite, occurrences, rewrites
from behave.core.factor import Factor
from behave.core.predictions import members
from behave.kinds.written.numerals import number_in
from behave.kinds.written.terms import terms

_EDGES = string.punctuation + string.whitespace + "“”„‘’«»‹›「」『』。、，！？"
_ARTICLES = ("a", "an", "the")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN_FORMS = _FULL_WIDTH | dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2212"), ord("-"))
_GROUPED_NUMBER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)")
_LONG_NUMBER = re.compile(r"\d+(?:[.,]\d+)+")
_PUNCTUATION = r"""(?x)
    (?P<kept>
        [\p{S}\#%&@‰′″](?<![`´])                  # a symbol
      | (?<=\d)\p{P}(?=\d)                        # 3.5, 1/2, 3:30, 2-1
      | (?<![\p{Latin}\d.])\.(?=[\p{Latin}\d])    # .5, .NET
      | (?<![\p{Latin}\d])-(?=\p{Sc}?\.?\p{N})    # a minus sign
      | (?<=\d[eE])-(?=\d)                        # 1e-5
      | (?<=\b\p{L}{1,2})-(?![\s-]*\w)            # the grade A-, the blood group AB-
      | \*(?<=^[^*]*\b\p{Latin}\*)                # A*, unless the star ends an emphasis
    )
    | [\p{P}\p{Cf}`´]
"""


@lru_cache(maxsize=2**16)
def answer_key(answer: str) -> str:
    """Equal for answers that differ only in case, articles, spacing or punctuation without meaning.

    Unlike SQuAD's form it knows the punctuation of every script, and it tells $1.50 from $150, -5 from 5, and
    C++ from C#.
    """
    import regex  # slow to import, and only suites of text answers need it

    text = unicodedata.normalize("NFC", answer).translate(_PLAIN_FORMS)
    text = _GROUPED_NUMBER.sub(lambda number: number[0].replace(",", ""), text)
    text = regex.sub(_PUNCTUATION, lambda mark: f" {mark['kept']} " if mark["kept"] else "", text)
    words = text.split()
    # A last word is no article, and nor is the capital in "Hepatitis A virus".
    kept = [
        word
        for place, word in enumerate(words)
        if word.lower() not in _ARTICLES
        or not (place + 1 < len(words) and words[place + 1][0] not in "+-#*")
        or (word == "A" and place > 0 and not text.isupper())
    ]
    # An answer of punctuation alone must not equal "no answer".
    return " ".join(kept).casefold() or answer.strip()


def gives_answer(predicted: Factor, expected: Factor) -> BoolArray:
    """For each row, whether the answer is the expected one, or one of several that are accepted."""
    pairs = zip(predicted.tolist(), expected.tolist(), strict=True)
    return np.array([None not in pair and _is_among(pair[0], _accepted(pair[1])) for pair in pairs], bool)


def expected_answers(cases: Cases, *, in_own_words: bool = False) -> Factor:
    """The accepted answers of each input. A label for a whole case follows the edits of each variant."""
    labels = cases.input_labels.tolist()
    for row in np.flatnonzero(cases.is_variant & cases.input_labels.present).tolist():
        labels[row] = expected_answer(cases, row, in_own_words=in_own_words)
    return Factor.of(labels)


def expected_answer(cases: Cases, row: int, *, in_own_words: bool) -> Any:
    """As `expected_answers`, for one input that has a label."""
    label = cases.input_labels[row]
    if not cases.is_variant[row] or cases.has_label_for_each(row):
        return label
    forms, texts = accepted_forms if in_own_words else followed, rewrites(cases, row)
    accepted = [new for answer in _accepted(label) for new in forms(answer, texts)]
    if accepted == _accepted(label):
        return label
    return accepted[0] if len(accepted) == 1 else tuple(dict.fromkeys(accepted))


def same_answers(cases: Cases, predicted: Factor) -> BoolArray:
    """For each row, whether the answer is the original's, or what the edit made of it."""
    answers, same = predicted.tolist(), np.ones(len(predicted), bool)
    for row in np.flatnonzero(cases.is_variant).tolist():
        original, answer = answers[cases.original_of_input[row]], answers[row]
        if original is not None and answer is not None:
            same[row] = _is_among(answer, followed(str(original), rewrites(cases, row)))
    return same


def _accepted(label: Any) -> list[str]:
    return [str(answer) for answer in members(label)] or [""]


def _is_among(answer: Any, accepted: Collection[str]) -> bool:
    return answer_key(str(answer)) in map(answer_key, accepted)


def followed(answer: str, texts: Collection[Rewrite]) -> list[str]:
    """What an answer about the original is in the variant."""
    words = answer.strip(_EDGES)
    found = [(text, span) for text in texts for span in occurrences(words, text.before)]
    if not found:
        return [renamed(answer, texts)]
    remains = any(occurrences(words, text.after) for text in texts)
    forms = [answer] if remains else []
    for text, span in found:
        # A diff cannot tell a move from a replacement, so it is only asked about words that are gone.
        if text.edits and (text.is_recorded or not remains):
            places = text.follow(*span) or ()
            forms += [answer.replace(words, text.after[start:end], 1) for start, end in places]
    return list(dict.fromkeys(forms)) or [answer]


def accepted_forms(answer: str, texts: Collection[Rewrite]) -> list[str]:
    """For a model that writes: it may echo a typo or a synonym, or keep the word. It must follow a swap."""
    swaps_gender = any(edit.kind == "gender" for text in texts for edit in text.edits)
    return list(
        dict.fromkeys([*([] if swaps_gender else [renamed(answer, texts)]), *followed(answer, texts)])
    )


def renamed(answer: str, texts: Collection[Rewrite]) -> str:
    """An answer in the model's own words follows each name or number that left the input."""
    new_for = {
        old: new
        for text in texts
        for old, new in _swaps(text)
        if not any(occurrences(old, other.after) for other in texts)
    }
    if not new_for:
        return answer
    names = "|".join(map(re.escape, sorted(new_for, key=len, reverse=True)))
    whole = rf"(?<!\w)(?!{IN_NUMBER})(?:{names})(?!\w|{IN_NUMBER})"
    return re.sub(whole, lambda match: new_for[match[0]], answer)


def _swaps(text: Rewrite) -> Iterator[tuple[str, str]]:
    """Each name or number that an edit replaced by another, and that other."""
    numbers = [number.span() for number in _LONG_NUMBER.finditer(text.before)] if text.edits else []
    for edit in text.edits:
        old, new = text.before[edit.start : edit.end], edit.text
        for start, end in numbers:
            # A diff finds only the 5 in a 3.5 that became 3.7.
            if start <= edit.start and edit.end <= end and (places := text.follow(start, end)):
                old, new = text.before[start:end], text.after[slice(*places[0])]
        if old.strip() and new.strip() and _is_swap(old, new, edit.kind, text.before):
            yield old, new


def _is_swap(old: str, new: str, kind: str, source: str) -> bool:
    if kind == "change_fact":  # also of "four"
        return True
    if old[0].isdigit():
        return number_in(old) is None or number_in(old) != number_in(new)
    if not old[0].isupper():
        return False
    if kind in ("names", "locations") or any(map(str.isdigit, old)):
        return True
    # "Please" and "I" have a capital too.
    return any(term.sort == "name" and occurrences(term.text, old) for term in terms(source))
