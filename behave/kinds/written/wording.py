"""Expectations about the words of an answer: `contains`, `matches` and `length`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from behave.core.cases import Cases
from behave.core.errors import UsageError, brief, suggestion
from behave.core.expectations.base import Expectation, as_texts
from behave.core.expectations.labels import NO_LABEL
from behave.core.kind import Kind
from behave.core.predictions import Predictions, members
from behave.core.verdicts import Verdicts
from behave.kinds.text_answers import expected_answers
from behave.kinds.written.base import CannotJudgeError, OfEachAnswer, quoted, verdicts_by_fault
from behave.kinds.written.guarded import Findings
from behave.kinds.written.slots import each_filled, filled
from behave.kinds.written.units import UNITS, as_text, texts_in

_PLAIN_MARKS = str.maketrans("’‘ʼ“”‐‑–−", "'''\"\"----", "*`\u200b\u00ad")
# After a minus sign, which the dash in 3-5 is not; or in "non-refundable".
_NEGATIVE = re.compile(r"(?<=-)(?<![^\s(:=]-)[$€£¥]?\d|(?<=\bnon-)|(?<=\bun-)", re.IGNORECASE)
_GROUPING = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_ZEROS = re.compile(r"(?<![\d.:])(\d+)(?:\.00?|:00)(?![.:]?\d)")  # 12.00 and 12:00 are 12


@Expectation.register("contains")
@dataclass(frozen=True)
class Contains(OfEachAnswer):
    """The answer has `any` of these phrases, `all` of those, and `none` of the last; by default, a label.

    Phrases are whole words, in any case and spacing: "12" is not in "120" or "12.5".
    """

    any: Sequence[str] = ()
    all: Sequence[str] = ()
    none: Sequence[str] = ()
    case_sensitive: bool = False

    def __post_init__(self) -> None:
        self._check_flags("case_sensitive")
        self._normalise(
            **{name: list(as_texts(getattr(self, name), name)) for name in ("any", "all", "none")}
        )

    @property
    def uses_labels(self) -> bool:  # type: ignore[override]
        return not (self.any or self.all or self.none)

    def in_words(self, kind: Kind) -> str:
        rules = (
            ("contains", " or ", self.any),
            ("contains", " and ", self.all),
            ("has none of", ", ", self.none),
        )
        stated = [f"{verb} {joint.join(map(quoted, phrases))}" for verb, joint, phrases in rules if phrases]
        return f"its answer {', and '.join(stated) or 'contains an expected one'}"

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        if not self.uses_labels:
            return super().judge(cases, predictions)
        labels = expected_answers(cases, in_own_words=True)
        verdicts = verdicts_by_fault(
            predictions, lambda row, answer: self._lacks_any(list(map(str, members(labels[row]))), answer)
        )
        return verdicts.with_error(~labels.present, NO_LABEL)

    def fault(self, cases: Cases, row: int, answer: Any) -> str | None:
        some, every, banned = (
            [own for phrase in phrases for own in each_filled(phrase, cases, row)]
            for phrases in (self.any, self.all, self.none)
        )
        missing = [quoted(phrase) for phrase in every if not self._has(phrase, answer)]
        present = [quoted(phrase) for phrase in banned if self._has(phrase, answer)]
        faults = [
            some and self._lacks_any(some, answer),
            missing and f"the answer lacks {' and '.join(missing)}",
            present and f"the answer contains {' and '.join(present)}",
        ]
        return "; ".join(map(str, filter(None, faults))) or None

    def _lacks_any(self, phrases: Sequence[str], answer: Any) -> str | None:
        if next((phrase for phrase in phrases if self._has(phrase, answer)), None) is not None:
            return None
        return (
            f"the answer {'lacks' if len(phrases) == 1 else 'has none of'} {', '.join(map(quoted, phrases))}"
        )

    def _has(self, phrase: str, answer: Any) -> bool:
        # As JSON writes them, a text's line breaks and quotes are escaped.
        texts = [as_text(answer), *(texts_in(answer) if isinstance(answer, dict | list) else ())]
        return any(has_phrase(text, phrase, case_sensitive=self.case_sensitive) for text in texts)


def has_phrase(text: str, phrase: str, *, case_sensitive: bool = False) -> bool:
    """As whole words. Scripts without case, such as Chinese, may not mark where those end."""
    wanted, found = _plain(phrase, case_sensitive), _plain(text, case_sensitive)
    if not re.search(r"\w", wanted):  # marks alone, such as a code fence, are sought as they are
        return bool(phrase.strip()) and phrase in text
    starts = (match.start() for match in re.finditer(f"(?={re.escape(wanted)})", found))
    return any(
        not (_goes_on(found, start) or _NEGATIVE.match(found, start) or _goes_on(found, start + len(wanted)))
        for start in starts
    )


def _goes_on(text: str, position: int) -> bool:
    """Whether a word or a number runs across this place, as "can't" does after "can"."""
    before, after = text[max(position - 2, 0) : position], text[position : position + 3]
    if re.search(
        r"\d\|[.,:]?\d|\d[.,:]\|\d|(?<![\w.])\.\|\d|n\|'t\b",
        f"{before.replace('|', ' ')}|{after.replace('|', ' ')}",
    ):
        return True
    return bool(before and after) and _is_cased(before[-1]) and _is_cased(after[0])


def _plain(text: str, case_sensitive: bool) -> str:
    spaced = " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS).split())
    return _ZEROS.sub(r"\1", _GROUPING.sub("", spaced if case_sensitive else spaced.casefold()))


def _is_cased(character: str) -> bool:
    return character.lower() != character.upper()


@Expectation.register("matches")
@dataclass(frozen=True)
class Matches(Expectation):
    """Python's regular expression is found in the answer; with `absent`, it is not."""

    pattern: str
    absent: bool = False

    format_version = 2

    def __post_init__(self) -> None:
        self._check_flags("absent")
        if not isinstance(self.pattern, str) or not self.pattern:
            raise UsageError(f"`pattern` is a regular expression, not {brief(self.pattern)}.")
        try:
            re.compile(self.pattern)
        except (re.error, OverflowError, RecursionError) as error:
            raise UsageError(f"{brief(self.pattern)} is not a regular expression: {error}.") from None

    def in_words(self, kind: Kind) -> str:
        return f"its answer {'does not match' if self.absent else 'matches'} {self.pattern}"

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        def question(row: int, answer: Any) -> tuple[str, str]:
            return filled(self.pattern, cases, row, re.escape), as_text(answer)

        questions = []
        for row, answer in enumerate(predictions.labels.tolist()):
            with suppress(CannotJudgeError):  # it is raised again for the row's verdict
                questions.append(question(row, answer))
        findings = Findings("pattern", questions)

        def fault(row: int, answer: Any) -> str | None:
            pattern, text = question(row, answer)
            found = findings.of(pattern, text)
            if self.absent:
                return None if found is None else f"the answer contains {quoted(found)}"
            return f"nothing in the answer matches {pattern}" if found is None else None

        return verdicts_by_fault(predictions, fault)


@Expectation.register("length")
@dataclass(frozen=True)
class Length(OfEachAnswer):
    """The answer has from `min` to `max` of `unit`, and at most `max_share` as many as the input."""

    min: int | None = None
    max: int | None = None
    unit: str = "words"
    max_share: float | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.unit, str) or self.unit not in UNITS:
            raise UsageError(f"There is no unit {brief(self.unit)}. {suggestion(str(self.unit), UNITS)}")
        limits = {"min": self.min, "max": self.max, "max_share": self.max_share}
        for name, limit in limits.items():
            if limit is not None and (type(limit) not in (int, float) or not limit >= 0):
                raise UsageError(f"`{name}` is a number from 0 up, not {brief(limit)}.")
        if set(limits.values()) == {None}:
            raise UsageError("`length` needs `min`, `max` or `max_share`.")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise UsageError(f"No length is from {self.min} to {self.max}.")

    def in_words(self, kind: Kind) -> str:
        limits = [
            f"{side} {limit:g}"
            for side, limit in (("at least", self.min), ("at most", self.max))
            if limit is not None
        ]
        limits += [] if self.max_share is None else [f"at most {self.max_share:.0%} of the input's"]
        return f"its answer has {' and '.join(limits)} {self.unit}"

    def fault(self, cases: Cases, row: int, answer: Any) -> str | None:
        count = UNITS[self.unit](as_text(answer))
        has = f"the answer has {count:,} {self.unit.removesuffix('s') if count == 1 else self.unit}"
        if self.min is not None and count < self.min:
            return f"{has}, fewer than {self.min:,}"
        if self.max is not None and count > self.max:
            return f"{has}, more than {self.max:,}"
        if self.max_share is None:
            return None
        whole = sum(map(UNITS[self.unit], texts_in(cases.inputs[row])))
        return (
            f"{has}, more than {self.max_share:.0%} of the input's {whole:,}"
            if count > self.max_share * whole
            else None
        )
