"""Changes to the documents that must change the answer."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, ClassVar

import regex

from behave.core.edit_tracking import occurrences
from behave.core.edits import Edit, apply_edits
from behave.core.fields import field_at, is_prose_key, items_of, texts_under
from behave.core.seeding import Rng
from behave.generate.lexicons.shipped import grammar, word_list
from behave.generate.perturbations.base import Change, Perturbation, Variant, round_robin
from behave.generate.perturbations.inputs import edited
from behave.generate.perturbations.locations import AnyLocations
from behave.generate.perturbations.material import AnswerPerturbation, Material, material_of
from behave.generate.perturbations.names import AnyNames
from behave.generate.perturbations.numbers import AnyNumbers
from behave.generate.perturbations.swaps import replace_word
from behave.generate.perturbations.text import match_case
from behave.generate.perturbations.words import Texts, Word, is_name_like, words_of
from behave.kinds.written.terms import terms

_SENTENCE_GAP = regex.compile(
    r"""(?<=[.!?…]["'”’)\]]*(?:\[[^\]\n]{1,20}\])*)\s+(?=[^\s\p{Ll}])|(?<=[。！？])\s*|\s*\n\s*"""
)
_BEFORE_STOP = regex.compile(r"(?<=\b(\w+)\.)")
_DECIMAL_OR_TIME = regex.compile(r"(?<![\w.,:])\d+(?:,\d{3})*[.:]\d+(?![.,:]?\d)")
_NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_MOST_WORDS = 4  # of an answer that is still a number or a date, such as "about 14 working days"
_ARTICLE = regex.compile(r"(?i)an?(?=\s)\W+")


@Perturbation.register("remove_evidence")
class RemoveEvidence(AnswerPerturbation):
    """Drops each document, or each sentence of a passage, that holds the answer."""

    needs_label: ClassVar[bool] = True

    def propose(self, value: Any, seed: int) -> Iterator[Change | Variant]:
        material = material_of(value, self.fields)
        content = material.content
        if not isinstance(content, str):
            kept = [document for document in content if not self.holds_answer(document)]
            if len(kept) < len(content) and not self._gives_away([material.question, kept]):
                yield Variant(material.input_with(kept), ())
            return
        edits = self._deletions(content, material)
        rest = apply_edits(content, edits)
        if rest.strip() and not self._gives_away([material.question, rest]):
            yield Change(edits)

    def _deletions(self, passage: str, material: Material) -> list[Edit]:
        found = [span for answer in self.answers for span in occurrences(answer, passage)]
        return [
            Edit(start, end, "", field=field_at(material.steps))
            for start, end in pairwise([0, *_sentence_starts(passage), len(passage)])
            if any(first < end and start < last for first, last in found)
        ]

    def _gives_away(self, rest: Any) -> bool:
        """Whether the answer is still there, or the last word of a name, as "Reed" is of "John Reed"."""
        names = [words[-1] for words in map(str.split, self.answers) if all(map(is_name_like, words))]
        return (
            self.holds_answer(rest)
            or _has_amount(rest, self.answers)
            or any(
                text[start:end] == name
                for text in texts_under(rest)
                for name in names
                for start, end in occurrences(name, text)
            )
        )


def _has_amount(part: Any, answers: Sequence[str]) -> bool:
    """Whether an answer that is one number is there in any form: 1200 as "1,200", or as a field."""
    amounts = [own[0] for own in map(terms, answers) if len(own) == 1 and own[0].sort == "number"]
    stated = [term for term in terms(_stated(part)) if term.sort == "number"] if amounts else []
    return any(
        amount.matches(term) and (term.unit or not amount.unit) for amount in amounts for term in stated
    )


def _stated(part: Any) -> str:
    if isinstance(part, str | int | float):
        return str(part)
    return "\n".join(_stated(item) for key, item in items_of(part) if is_prose_key(key))


def _sentence_starts(passage: str) -> Iterator[int]:
    for gap in _SENTENCE_GAP.finditer(passage):
        word = _BEFORE_STOP.match(passage, gap.start())
        is_initial = word and len(word[1]) == 1 and word[1].isalpha()
        goes_on = is_initial or (word and word[1].lower() in grammar("abbreviations"))
        if not goes_on or "\n" in gap[0]:
            yield gap.end()


@Perturbation.register("change_fact")
class ChangeFact(AnswerPerturbation):
    """Replaces the answer, if it is a number, date, name or place, at every mention in the documents."""

    needs_label: ClassVar[bool] = True

    def propose(self, value: Any, seed: int) -> Iterator[Change]:
        material = material_of(value, self.fields)
        texts, question = material.texts, material.question
        is_stated = all(any(occurrences(answer, text) for text in texts.values()) for answer in self.answers)
        if not self.answers or not is_stated or self.holds_answer(question):
            return
        rng = Rng(seed, self.name, sorted(texts.values()), sorted(self.answers))
        for change in round_robin(rng.sample(list(self._changes_to_answer(texts, question, rng)))):
            edits = [part for edit in change.edits for part in _apart_from_article(edit, texts[edit.field])]
            after = material_of(edited(value, edits), self.fields).content
            is_gone = not self.holds_answer(after) and not _has_amount(after, self.answers)
            if is_gone and not occurrences(change.meta[1], question):
                yield Change(edits, change.meta)

    def _changes_to_answer(self, texts: Texts, question: str, rng: Rng) -> Iterator[Iterator[Change]]:
        """A stream for each thing in the answer that the question does not mention."""
        names = chain(AnyNames().swaps(texts, rng), AnyLocations().swaps(texts, rng))
        amounts = chain(
            AnyNumbers().swaps(texts, rng), _last_digit_swaps(texts, rng), _word_swaps(texts, rng)
        )
        for streams, most_other_words in ((names, 0), (amounts, _MOST_WORDS - 1)):
            for stream in streams:
                if (first := next(stream, None)) is None:
                    continue
                old = first.meta[0]
                is_answer = any(
                    occurrences(old, answer) and _size(answer) - _size(old) <= most_other_words
                    for answer in self.answers
                )
                if is_answer and not any(occurrences(word, question) for word in old.split()):
                    yield chain([first], stream)


def _size(phrase: str) -> int:
    return len(phrase.lower().removeprefix("the ").split())


def _last_digit_swaps(texts: Texts, rng: Rng) -> Iterator[Iterator[Change]]:
    found = words_of(texts, _DECIMAL_OR_TIME)
    present = dict.fromkeys(word.text for word in found)
    for old in present:
        others = [new for digit in "123456789" if (new := old[:-1] + digit) not in present]
        yield _replacements([word for word in found if word.text == old], rng.sample(others))


def _word_swaps(texts: Texts, rng: Rng) -> Iterator[Iterator[Change]]:
    """Of a number in words, a month or a weekday."""
    words = words_of(texts)
    present = {word.key for word in words}
    months, days = word_list("calendar", "months")[:12], word_list("calendar", "days")
    for kind in (_NUMBER_WORDS, months, days):
        others = [name for name in kind if name not in present]
        for key in (name for name in kind if name in present):
            # "may" and "march" are verbs.
            mentions = [word for word in words if word.key == key and (kind != months or word.text.istitle())]
            is_dated = kind == months and any(
                {word.before, word.after} & {"29", "30", "31"} for word in mentions
            )
            if mentions and not is_dated:
                yield _replacements(mentions, rng.sample(others))


def _replacements(mentions: Sequence[Word], others: Sequence[str]) -> Iterator[Change]:
    for new in others:
        edits = [
            replace_word(word.source, word.start, word.end, match_case(new, word.text), word.field)
            for word in mentions
        ]
        yield Change(edits, (mentions[0].text, match_case(new, mentions[0].text)))


def _apart_from_article(edit: Edit, text: str) -> list[Edit]:
    """An expected phrase follows an edit of just its own words."""
    old, new = _ARTICLE.match(text, edit.start, edit.end), _ARTICLE.match(edit.text)
    if not (old and new):
        return [edit]
    return [
        edit._replace(end=old.end(), text=new[0]),
        edit._replace(start=old.end(), text=edit.text[new.end() :]),
    ]
