"""The kind `entities`: an answer is a sorted tuple of (start, end, type) spans of the input."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from behave.core.arrays import BoolArray
from behave.core.cases import Cases, is_column
from behave.core.classes import checked_classes, is_numbered
from behave.core.edit_tracking import occurrences
from behave.core.entities import (
    OUTSIDE,
    Entity,
    are_unnamed,
    as_entities,
    is_tag,
    match_types,
    spans_from_tags,
    split_tag,
    types_of,
    without_edges,
)
from behave.core.errors import ClassMismatchError, UsageError, brief, listing
from behave.core.factor import MISSING, Factor
from behave.core.kind import ERROR_LABEL, Graded, Kind, Mistake, Policy, Rename, Shown, Wanted
from behave.core.predictions import Classes, Label, Predictions
from behave.core.verdicts import Status, Verdicts
from behave.kinds.entity_verdicts import (
    expected_entities,
    grade_expected,
    grade_same,
    judge_entities,
    same_entities,
)
from behave.kinds.matching import match_entity_types, mismatch
from behave.kinds.replies import ANSWER_LEAD_IN, NOTHING, WRAPPING, bare, stated

_MARKED = re.compile(r"\[([^\[\]]+)\]\(([A-Z][A-Z_]*)\)")
_REPLY_LINE = re.compile(r"[-*•\d.\s]*(?P<type>[^:]+):(?P<name>.+)")


@Kind.register("entities")
class Entities(Kind):
    """Typed spans of the input, which follow its edits."""

    description = "entities, as a list of (start, end, type) spans"
    default_metrics = ("entity_match",)
    default_task = "named-entity-recognition"
    format_version = 1
    same_in_words = "it gets the original's entities"
    notation = "spans"
    marks_inputs = True
    json_keys = ("entities", "tags")
    prompt = (
        'Text: "{text}"\n\nList each name in this text that is a {labels}, on a line of its own, in the form '
        f'"type: name". Copy names exactly. If there is no such name, answer "{NOTHING}".'
    )
    reply_tokens = 256
    reply_has_lines = True
    reply_problem = "does not list names of the text"

    def parse(self, written: Any) -> tuple[Entity, ...]:
        if (entities := as_entities(written)) is None:
            raise ValueError("it is not a list of (start, end, type) spans")
        return entities

    def expected_label(self, written: Any, classes: Classes | None, rename: Rename | None = None) -> Label:
        return written

    def unmark(self, marked: Any) -> tuple[str, tuple[Entity, ...]]:
        """From `[Ana](PER) left` to the text `Ana left` and its span."""
        if not isinstance(marked, str):
            raise UsageError(f"An input of an entity suite is one text, not {brief(marked)}.")
        spans, removed = [], 0
        for match in _MARKED.finditer(marked):
            start = match.start() - removed
            spans.append((start, start + len(match[1]), match[2]))
            removed += len(match[0]) - len(match[1])
        return _MARKED.sub(r"\1", marked), tuple(spans)

    def classes_to_offer(self, labels: Sequence[Any] | None) -> Classes:
        classes = ("person", "location", "organisation") if labels is None else checked_classes(labels)
        if all(map(is_numbered, classes)):
            raise UsageError("A language model must be told the names of the entity types (--labels a,b).")
        return classes

    def parse_reply(self, reply: str, classes: Classes, text: str) -> Label | None:
        reply = stated(reply, ANSWER_LEAD_IN)
        if not reply or bare(reply).casefold() == NOTHING:
            return () if reply else None
        named = []
        for line in filter(str.strip, reply.splitlines()):
            match = _REPLY_LINE.fullmatch(line)
            if match is None:
                return None
            kind, name = bare(match["type"]), match["name"].strip(WRAPPING)
            spans, known = occurrences(name, text), match_types([kind], classes)
            if not spans or not known:
                return None
            named += [(*span, str(known[kind])) for span in spans]
        entities: list[Entity] = []
        for start, end, kind in sorted(named, key=lambda span: span[0] - span[1]):  # "Ann Lee" before "Ann"
            if all(end <= other[0] or other[1] <= start for other in entities):
                entities.append((start, end, kind))
        return tuple(sorted(entities))

    def is_asked_by(self, labels: Sequence[Label]) -> bool:
        return all(as_entities(label) is not None for label in labels) and any(map(as_entities, labels))

    def recognise(self, predictions: Predictions, wanted: Wanted) -> tuple[Predictions, list[str]] | None:
        if not self.is_asked_by(predictions.labels.values):
            return None
        given = predictions.labels
        return replace(predictions, labels=given.map(as_entities), output=self.name, given=given), []

    def classes_in(self, label: Label) -> list[Any]:
        return [kind for _, _, kind in as_entities(label) or ()]

    def resolve(self, predictions: Predictions, label: Label) -> Label:
        if (spans := as_entities(label)) is None:
            return label
        own = match_types({kind for _, _, kind in spans}, predictions.classes or ())
        return tuple((start, end, own.get(kind, predictions.spelling(kind))) for start, end, kind in spans)

    def resolve_class(self, predictions: Predictions, name: Any) -> Any:
        return match_types([name], predictions.classes or ()).get(name, predictions.spelling(name))

    def lacking(self, predictions: Predictions, label: Label) -> Any | None:
        if isinstance(label, str):
            return label if predictions.column(label) == MISSING else None
        names = self.classes_in(label)
        return next(
            (n for n in names if predictions.column(self.resolve_class(predictions, n)) == MISSING), None
        )

    def rename(self, predictions: Predictions, convert: Rename) -> Predictions:
        """Entities whose new type is "O" are dropped.

        A model whose tags have no names gives a span for each word. Renamed to tags, they join up.
        """

        def entities(label: Sequence[Entity]) -> tuple[Entity, ...]:
            spans, names = [entity[:2] for entity in label], [str(convert(kind)) for *_, kind in label]
            if are_words:
                return spans_from_tags(spans, names)
            pairs = zip(spans, names, strict=True)
            return tuple((*span, _type(name)) for span, name in pairs if name != OUTSIDE)

        own = predictions.classes
        are_words = are_unnamed(own or ()) and any(is_tag(convert(name)) for name in own or ())
        names = None if own is None else dict.fromkeys(_type(str(convert(name))) for name in own)
        classes = None if names is None else tuple(name for name in names if name != OUTSIDE)
        return replace(predictions, labels=predictions.labels.map(entities), classes=classes)

    def with_names(self, predictions: Predictions, names: Classes | None) -> Predictions:
        """`names` are the tags of a model that numbers them, or the types of one that does not list them."""
        own = predictions.classes
        if names is None:
            return predictions
        if own is None:
            return replace(predictions, classes=types_of(map(str, names)))
        if len(own) != len(names) or not are_unnamed(own):
            raise ClassMismatchError(
                f"The model's entity types are {listing(own)}, which {listing(names)} cannot name. Give a "
                "tag for each numbered one, or rename them with label_mapping."
            )
        return self.rename(predictions, dict(zip(own, names, strict=True)).get)

    def mapping_of_classes(self, label_mapping: Mapping[Any, Any]) -> dict[Any, Any]:
        """{"PER": "person"} from a mapping that is written in tags, as {"B-PER": "B-person", "O": "O"}."""
        mapping: dict[Any, Any] = {}
        for source, target in label_mapping.items():
            if not is_tag(source):
                mapping[source] = target
            elif source != OUTSIDE and mapping.setdefault(_type(source), _type(target)) != _type(target):
                raise ClassMismatchError(
                    f"label_mapping gives the tags of {_type(source)!r} different types. Map the type itself."
                )
        return mapping

    def align(
        self, predictions: Predictions, wanted: Wanted, policy: Policy
    ) -> tuple[Predictions, list[str]]:
        """Types go by alias too. Where the wanted types are listed, a model's others are ignored."""
        marked = self.distinct_classes(wanted.labels)
        types = wanted.declared or marked
        own = predictions.answered_classes() if predictions.classes is None else predictions.classes
        matched, notes = match_entity_types(own, types, policy)
        if predictions.classes and any(is_numbered(name) and name not in matched for name in own):
            raise mismatch(
                own, [OUTSIDE, *(f"{at}-{kind}" for kind in types or ["TYPE"] for at in "BI")], "tags"
            )
        ignored = [name for name in own if name not in matched] if wanted.declared else []
        renamed = self.rename(
            predictions, lambda name: OUTSIDE if name in ignored else matched.get(name, name)
        )
        if ignored:
            notes.append(f"The model's entity types {listing(ignored)} are not the suite's, and are ignored.")
        if missing := [kind for kind in marked if renamed.lacks([(0, 1, kind)])]:
            notes.append(
                f"Cases with the entity types {listing(missing)} are skipped: the model or suite lacks them."
            )
        return renamed, notes

    def matches(self, cases: Cases, predictions: Predictions, label: Label | None = None) -> Verdicts:
        return judge_entities(cases, predictions, label)

    def expected_of(self, cases: Cases, row: int, label: Label | None = None) -> Label | None:
        return expected_entities(cases, row, label)

    def unchanged(self, cases: Cases, predictions: Predictions, tolerance: float) -> Verdicts:
        return same_entities(cases, predictions.labels)

    def same(self, cases: Cases, predictions: Predictions) -> BoolArray:
        return same_entities(cases, predictions.labels).has(Status.PASSED)

    def wrong_answers(self, model: Predictions, expected: Factor, seen: Sequence[Any]) -> Factor:
        return Factor.constant(((-1, -1, ERROR_LABEL),), len(expected))

    def mistakes(self, cases: Cases, row: int, label: Label, answer: Label, spell: Rename) -> list[Mistake]:
        """Entities are matched by their words, since an edit may have moved them."""

        def words_and_types(text: str, entities: Label) -> list[tuple[str, Any]]:
            spans = as_entities(entities) or ()
            return [
                (text[slice(*without_edges(text, start, end))], spell(kind)) for start, end, kind in spans
            ]

        is_own = is_column(cases.labels[cases.case_of_input[row]])
        marked = cases.inputs[row if is_own else cases.original_of_input[row]]
        found, mistakes = words_and_types(str(cases.inputs[row]), answer), []
        for words, kind in words_and_types(str(marked), label):
            if (words, kind) in found:
                found.remove((words, kind))
            else:
                mistakes.append((kind, next((other for same, other in found if same == words), None)))
        return mistakes

    def show(self, label: Label, value: Any = None) -> Shown:
        spans = as_entities(label)
        if spans is None or not isinstance(value, str):
            return super().show(label, value)
        text = ", ".join(f"{value[start:end]} ({kind})" for start, end, kind in spans)
        return Shown(text, {value: spans}) if spans else Shown("no entity")

    def grade_matches(
        self, cases: Cases, predictions: Predictions, row: int, label: Label | None = None
    ) -> list[Graded]:
        return grade_expected(cases, predictions, row, label)

    def grade_unchanged(self, cases: Cases, predictions: Predictions, row: int) -> list[Graded]:
        return grade_same(cases, predictions.labels, row)


def _type(name: Any) -> Any:
    return split_tag(name)[1] if is_tag(name) else name
