"""Expectations that an answer is true to its input: `preserves` and `follows_edit`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from behave.core.answer import SOURCES
from behave.core.cases import Cases
from behave.core.edit_tracking import Rewrite, rewrites
from behave.core.errors import UsageError, brief, suggestion
from behave.core.expectations.base import Expectation, as_texts
from behave.core.kind import Kind
from behave.core.predictions import Predictions
from behave.core.verdicts import Verdicts
from behave.kinds.written.base import quoted, verdicts_by_fault
from behave.kinds.written.conflicts import closest, flipped_negation
from behave.kinds.written.parts import all_of, prose_of
from behave.kinds.written.terms import Term, absent, absent_facts, completes_a_name, terms
from behave.kinds.written.units import as_text, sentences, texts_in

LINK = re.compile(r"""(?:https?://|www\.)[^\s<>"\]]*[^\s<>"\].,;:!?)'”*`]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+""")
_PLACEHOLDER = re.compile(
    r"\{\{[^{}]+\}\}|\$?\{[\w.]*(?::[^{}\s]+)?\}|(?<!\d)%(?:\(\w+\)|\d\$)?(?:\.\d)?[sdf]\b"
    r"|\[[A-Z][A-Z_ \d]+\]|</?[A-Za-z]\w*>"
)
_MOST_SHOWN = 3
_NEIGHBOURHOOD = 40  # characters on each side of an edit, which make "14" into "14 days"


def _prose(text: str) -> str:
    return _PLACEHOLDER.sub(" ", LINK.sub(" ", text))


def _facts_lacking(sort: str, text: str, source: str) -> list[str]:
    return [term.text for term in absent_facts(_prose(text), _prose(source)) if term.sort == sort]


def _names_lost(text: str, answer: str) -> list[str]:
    """Somebody who is still there by a part of their name is not lost."""
    own, missing = terms(_prose(text)), absent_facts(_prose(text), _prose(answer))
    return [term.text for term in missing if term.sort == "name" and not completes_a_name(term, own, missing)]


def _matches_lacking(pattern: re.Pattern[str], text: str, source: str) -> list[str]:
    theirs = set(pattern.findall(source))
    return [own for own in pattern.findall(text) if own not in theirs]


def _negations_lacking(text: str, source: str) -> list[str]:
    if any(term.denies for term in terms(source)):
        return []
    return [term.text for term in terms(text) if term.sort == "negation"]


# What the first text has and the second lacks.
_LACKING: dict[str, Callable[[str, str], list[str]]] = {
    "numbers": partial(_facts_lacking, "number"),
    "names": partial(_facts_lacking, "name"),
    "negation": _negations_lacking,
    "links": partial(_matches_lacking, LINK),
    "placeholders": partial(_matches_lacking, _PLACEHOLDER),
}


@Expectation.register("preserves")
@dataclass(frozen=True)
class Preserves(Expectation):
    """The answer has none of `what` that the input lacks and, unless `allow_omissions`, loses none."""

    what: Sequence[str] = ("numbers", "names")
    allow_omissions: bool = False

    format_version = 2

    def __post_init__(self) -> None:
        self._normalise(what=list(as_texts(self.what, "what")))
        for name in self.what or [""]:
            if name not in _LACKING:
                raise UsageError(f"`preserves` cannot check {brief(name)}. {suggestion(name, _LACKING)}")
        if not isinstance(self.allow_omissions, bool):
            raise UsageError(f"`allow_omissions` is true or false, not {brief(self.allow_omissions)}.")

    def in_words(self, kind: Kind) -> str:
        what = ", ".join(self.what)
        return f"its answer {'invents no' if self.allow_omissions else 'neither invents nor loses'} {what}"

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        sources = predictions.detail(SOURCES)
        return verdicts_by_fault(
            predictions, lambda row, answer: self._fault(cases.inputs[row], sources[row], as_text(answer))
        )

    def _fault(self, value: Any, sources: Any, text: str) -> str | None:
        whole, faults = all_of([value, sources]), []
        for name in self.what:
            if name == "negation" and (flip := next(_flips(text, whole), None)):
                faults.append(flip)
                continue
            if new := _LACKING[name](text, whole):
                faults.append(f"the answer has {_listed(new)}, which the input lacks")
            # What a question or an instruction beside the material names need not come back.
            lacking = _names_lost if name == "names" else _LACKING[name]
            if not self.allow_omissions and (lost := lacking(prose_of(value), text)):
                faults.append(f"the answer loses {_listed(lost)}")
        return "; ".join(faults) or None


def _flips(answer: str, whole: str) -> Iterator[str]:
    sources = sentences(whole)
    for claim in sentences(answer):
        found = [flipped_negation(claim, source) for source in closest(claim, sources)]
        if found and None not in found:
            yield f"{quoted(claim, 100)} {found[0]}"


def _listed(texts: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    more = f" and {len(distinct) - _MOST_SHOWN} more" if len(distinct) > _MOST_SHOWN else ""
    return ", ".join(map(quoted, distinct[:_MOST_SHOWN])) + more


@dataclass(frozen=True)
class _Change:
    """What one edit took out and put in, and the word that follows, which a negation is about."""

    old: Sequence[Term]
    new: Sequence[Term]
    following: Sequence[Term]

    @property
    def is_of_negation(self) -> bool:
        return all(term.sort == "negation" for term in (*self.old, *self.new))

    def is_mentioned(self, answer: Sequence[Term]) -> bool:
        if self.is_of_negation:
            return bool(self.old) != bool(self.new) and self._is_denied(answer) == bool(self.old)
        return _has(self.old, answer)

    def fault(self, answer: Sequence[Term]) -> str | None:
        if self.is_of_negation:
            if bool(self._is_denied(answer)) == bool(self.new):
                return None
            return f"the answer {'does not deny' if self.new else 'still denies'} {_shown(self.following)}"
        faults = [
            _has(self.old, answer) and f"still has {_shown(self.old)}",
            self.new and not _has(self.new, answer) and f"lacks {_shown(self.new)}",
        ]
        return f"the answer {' and '.join(map(str, filter(None, faults)))}" if any(faults) else None

    def _is_denied(self, answer: Sequence[Term]) -> bool | None:
        """None if the answer does not have the word."""
        clauses = {term.clause for term in answer if not absent([term], self.following)}
        return any(term.denies and term.clause in clauses for term in answer) if clauses else None


def _has(wanted: Sequence[Term], among: Sequence[Term]) -> bool:
    """One part of a name is enough."""
    missing = absent(wanted, among)
    is_name = all(term.sort == "name" for term in wanted)
    return bool(wanted) and (not missing or (is_name and len(missing) < len(wanted)))


def _shown(own: Sequence[Term]) -> str:
    return quoted(" ".join(term.text for term in own))


def _changes(text: Rewrite) -> Iterator[_Change]:
    for edit in text.edits:
        head = text.before[max(edit.start - _NEIGHBOURHOOD, 0) : edit.start]
        tail = text.before[edit.end : edit.end + _NEIGHBOURHOOD]
        before, after = (
            [term for term in terms(head + middle + tail) if term.sort != "filler"]
            for middle in (text.before[edit.start : edit.end], edit.text)
        )
        following: list[Term] = []
        while before and after and before[0].matches(after[0]):
            del before[0], after[0]
        while before and after and before[-1].matches(after[-1]):
            following = [before.pop(), after.pop()][:1]
        if before or after:
            yield _Change(absent(before, after), absent(after, before), following)


@Expectation.register("follows_edit")
@dataclass(frozen=True)
class FollowsEdit(Expectation):
    """The variant's answer has what the edit put in, and no longer what it took out."""

    format_version = 2
    compares_with_original: ClassVar[bool] = True

    def in_words(self, kind: Kind) -> str:
        return "its answer has what the edit put in, and no longer what it took out"

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        answers = predictions.labels.tolist()
        return Verdicts.from_scores(_followed(cases, row, answers) for row in range(len(answers)))


def _followed(cases: Cases, row: int, answers: Sequence[Any]) -> object:
    """Whether a variant is skipped never depends on its own answer, so no wrong answer can earn a skip."""
    original, answer = answers[cases.original_of_input[row]], answers[row]
    if original is None or answer is None or not cases.is_variant[row]:
        return True  # an error is the whole case's
    changes = [change for text in rewrites(cases, row) for change in _changes(text)]
    mentioned = [change for change in changes if change.is_mentioned(terms(as_text(original)))]
    if not mentioned:
        return None, "the original's answer does not mention what was edited"
    remaining = terms("\n".join(texts_in(cases.inputs[row])))
    clear = [change for change in mentioned if change.is_of_negation or not _has(change.old, remaining)]
    if not clear:
        return None, f"{_shown(mentioned[0].old)} is still in the input, so the answer may rightly keep it"
    faults = dict.fromkeys(filter(None, (change.fault(terms(as_text(answer))) for change in clear)))
    return (-1, "; ".join(faults)) if faults else True
