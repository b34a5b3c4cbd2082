"""The kind `json`, and its expectations: an answer is JSON, as text or parsed, or a tool call."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, ClassVar

from behave.core.arrays import BoolArray, FloatArray
from behave.core.cases import Cases
from behave.core.edit_tracking import Rewrite, rewrites
from behave.core.errors import UsageError, brief, listing, warn
from behave.core.expectations.base import Expectation, as_texts
from behave.core.expectations.labels import NO_LABEL
from behave.core.factor import Factor
from behave.core.fields import items_of
from behave.core.kind import Kind, Rename, Shown
from behave.core.predictions import Classes, Label, Predictions
from behave.core.verdicts import Status, Verdicts
from behave.kinds.text_answers import accepted_forms, answer_key
from behave.kinds.written import json_values as values
from behave.kinds.written.base import CannotJudgeError, Fault, WrittenKind, verdicts_by_fault
from behave.kinds.written.guarded import Findings
from behave.kinds.written.messages import calls_in, early_ends, is_reply, record_of, text_of
from behave.kinds.written.numerals import number_in
from behave.kinds.written.slots import filled, whole_value

FENCED = "in a code fence"  # a detail of the answer
_MOST_NAMED = 3
_NOT_FOLLOWED = "{path} is still {found}, which the edit replaced"


@Kind.register("json")
class Json(WrittenKind):
    """A text that is not JSON is an answer too, and fails whatever reads it."""

    description = "JSON, as text or parsed"
    rule_in_words = "its JSON has the expected value at each of the label's paths"
    same_in_words = "its JSON equals the original's"
    notation = "json"
    json_keys = ("output", "answer")
    prompt = "{text}"

    def parse(self, written: Any) -> Label:
        value = values.read_answer(written)
        return (values.NOT_JSON, written, "null is no answer") if value is None else value

    def read(
        self, answers: Sequence[Any] | None, scores: FloatArray | None, classes: Classes | None
    ) -> Predictions:
        given = [] if answers is None else list(answers)
        # In any other record, a `finish_reason` is part of the answer.
        replies = [record if is_reply(record) else {} for record in map(record_of, given)]
        given = list(map(_unwrapped, given))
        predictions = super().read(given, scores, classes).failing(early_ends(replies))
        predictions = self.with_empty_as_errors(predictions, given)
        return predictions.with_details([{FENCED: True} if values.is_fenced(own) else {} for own in given])

    def expected_label(self, written: Any, classes: Classes | None, rename: Rename | None = None) -> Label:
        label = super().expected_label(written, classes, rename)
        if values.is_broken(label):
            raise UsageError(f"The label {brief(written)} is not JSON: {label[2]}.")
        return label

    def matches(self, cases: Cases, predictions: Predictions, label: Label | None = None) -> Verdicts:
        return JsonMatch(label).judge(cases, predictions)

    def expected_of(self, cases: Cases, row: int, label: Label | None = None) -> Label | None:
        wanted = cases.input_labels[row] if label is None else _filled(label, cases, row)
        if not cases.is_variant[row] or cases.has_label_for_each(row):
            return wanted
        texts = rewrites(cases, row)
        return _with_leaves(self.parse_or_none(wanted), lambda leaf: _forms(leaf, texts)[0])

    def unchanged(self, cases: Cases, predictions: Predictions, tolerance: float) -> Verdicts:
        def fault(row: int, answer: Any) -> Fault | None:
            original = predictions.labels[cases.original_of_input[row]]
            if values.is_broken(original):
                return f"the original's answer is not JSON: {original[2]}"
            agree = _following(cases, row, values.are_equal)
            found = values.differences(original, answer, agree, allow_more=False)
            return _not_json(answer) or _in_words(found, "{path} changed from {wanted} to {found}")

        return verdicts_by_fault(predictions, fault)

    def same(self, cases: Cases, predictions: Predictions) -> BoolArray:
        return self.unchanged(cases, predictions, 0.0).has(Status.PASSED)

    def without(self, predictions: Predictions, paths: Sequence[str]) -> Predictions:
        ignored = _paths(paths)
        return replace(predictions, labels=predictions.labels.map(lambda own: values.without(own, ignored)))

    def wrong_answers(self, model: Predictions, expected: Factor, seen: Sequence[Any]) -> Factor:
        return Factor.constant((values.NOT_JSON, "", "an error"), len(expected))

    def show(self, label: Label, value: Any = None) -> Shown:
        if label is None or isinstance(label, str):
            return super().show(label, value)
        return Shown(
            label[1] if values.is_broken(label) else json.dumps(label, ensure_ascii=False, default=str)
        )

    def as_cell(self, label: Label | None) -> Any:
        return label[1] if label and values.is_broken(label) else label

    def show_against(self, label: Label, others: Sequence[Label], value: Any = None) -> Shown:
        """A line for each path. Any other answer is compared by its words."""
        if not isinstance(label, dict | list) or not label:
            return super().show_against(label, others, value)
        differing = {
            path: found
            for other in others
            if not values.is_broken(other)
            for path, _, found in values.differences(other, label, values.are_equal, allow_more=False)
        }
        absent = {path: found for path, found in differing.items() if found is values.ABSENT}
        text, changes = "", []
        for path, found in (dict(values.leaves(label)) | absent).items():
            line = f"{values.show_path(path)}: {values.show_value(found, longest=None)}"
            if any(path[:depth] in differing for depth in range(len(path) + 1)):
                changes.append((len(text), len(text) + len(line)))
            text += line + "\n"
        return Shown(text.removesuffix("\n"), changes=changes)


@Expectation.register("json_match")
@dataclass(frozen=True)
class JsonMatch(Expectation):
    """The answer has `label`, or else the case's own, at each of its paths. It may have other keys too.

    A key such as `items.0.price` is a path. Templates and cells hold text, so a label's "12" also matches 12.
    With `loose`, texts are compared without regard to case, articles and the punctuation around them.
    """

    label: Any = None
    ignore: Sequence[str] = ()
    loose: bool = False

    uses_labels: ClassVar[bool] = True
    output = "json"
    format_version = 2

    def __post_init__(self) -> None:
        label = None if self.label is None else Kind.named("json").expected_label(self.label, None)
        self._normalise(label=label, ignore=list(as_texts(self.ignore, "ignore")))
        self._check_flags("loose")
        _paths(self.ignore)

    def named_classes(self) -> list[Any]:
        return [] if self.label is None else [self.label]

    def in_words(self, kind: Kind) -> str:
        return Json.rule_in_words

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        predictions = _as_json(predictions)
        labels, ignored = cases.expected(self.label), _paths(self.ignore)

        def fault(row: int, answer: Any) -> Fault | None:
            try:
                label = Kind.named("json").expected_label(labels[row], None)
            except UsageError as error:
                raise CannotJudgeError(str(error)) from None
            label = label if self.label is None else _filled(label, cases, row)
            agree = self._agree if cases.has_label_for_each(row) else _following(cases, row, self._agree)
            found = (
                difference
                for path, wanted in _by_path(label, answer)
                for difference in values.differences(
                    wanted, values.value_at(answer, path), agree, allow_more=True, path=path
                )
                if not values.is_under(difference[0], ignored)
            )
            return _not_json(answer) or _in_words(found, "{path} is {found}, not {wanted}")

        return verdicts_by_fault(predictions, fault).with_error(~labels.present, NO_LABEL)

    def _agree(self, wanted: Any, found: Any) -> bool:
        if isinstance(wanted, str) and not isinstance(found, str):
            # Python writes True, and a spreadsheet TRUE.
            wanted = values.read_answer(wanted.lower() if isinstance(found, bool) else wanted)
        if self.loose and isinstance(wanted, str) and isinstance(found, str):
            return answer_key(wanted) == answer_key(found)
        return values.are_equal(wanted, found)


@Expectation.register("json_valid")
@dataclass(frozen=True)
class JsonValid(Expectation):
    """The answer is JSON, and fits `schema` or else its input's. With `bare`, it has no code fence."""

    schema: Any = None  # a JSON Schema, or a pydantic model
    bare: bool = False

    output = "json"
    format_version = 2

    def __post_init__(self) -> None:
        self._check_flags("bare")
        if self.schema is not None:
            self._normalise(schema=checked_schema(self.schema))

    def in_words(self, kind: Kind) -> str:
        rules = [
            "its answer is JSON",
            self.bare and "with no code fence",
            "that fits the schema" if self.schema else "that fits its input's schema, if it has one",
        ]
        return ", ".join(str(rule) for rule in rules if rule)

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        predictions = _as_json(predictions)
        own_schemas = Factor.of(None if self.schema else _schema_of(value) for value in cases.inputs)
        problems = own_schemas.map(_schema_problem)
        schemas = [self.schema or own for own in own_schemas.tolist()]
        pairs = zip(schemas, predictions.labels.tolist(), strict=True)
        answered = ((schema, own) for schema, own in pairs if schema and own is not None)
        findings = Findings("schema", (pair for pair in answered if not values.is_broken(pair[1])))

        def fault(row: int, answer: Any) -> str | None:
            if problems[row]:
                raise CannotJudgeError(problems[row])
            if self.bare and FENCED in predictions.details_of(row):
                return "the answer stands in a code fence"
            return _not_json(answer) or (findings.of(schemas[row], answer) if schemas[row] else None)

        return verdicts_by_fault(predictions, fault)


def _unwrapped(answer: Any) -> Any:
    """A message's tool calls, or else its text; or a pipeline's text."""
    record = record_of(answer)
    if is_reply(record):
        content = record.get("content")
        return record.get("tool_calls") or calls_in(content) or text_of(content) or ""
    text = record.get("generated_text")
    return text if len(record) == 1 and isinstance(text, str) else answer


def _schema_of(value: Any) -> Any:
    """A text under this key that is no JSON object is perhaps the schema of a database."""
    schema = value.get("schema") if isinstance(value, Mapping) else None
    schema = values.read_answer(schema) if isinstance(schema, str) else schema
    return schema if isinstance(schema, Mapping) else None


def _schema_problem(schema: Any) -> str | None:
    try:
        checked_schema(schema)
    except UsageError as error:
        return f"in the input: {error}"
    return None


def checked_schema(schema: Any) -> dict[str, Any]:
    from jsonschema import Draft202012Validator, SchemaError, validators

    schema = schema.model_json_schema() if hasattr(schema, "model_json_schema") else schema
    if not isinstance(schema, Mapping):
        raise UsageError(
            f"`schema` is a JSON Schema, as a mapping, or a pydantic model; not {brief(schema)}."
        )
    try:
        plain: dict[str, Any] = json.loads(json.dumps(dict(schema)))
        draft = validators.validator_for(plain, Draft202012Validator)
        draft.check_schema(plain)
    except (SchemaError, TypeError, ValueError, RecursionError) as error:
        raise UsageError(
            f"`schema` is not a valid JSON Schema: {getattr(error, 'message', error)}."
        ) from None
    if not plain.keys() & draft.VALIDATORS.keys():
        raise UsageError(
            f"The schema {brief(plain)} has no keyword such as `type` or `properties`, so it would accept "
            "anything. Give a JSON Schema, and not an example."
        )
    if unchecked := sorted(set(_formats(plain)) - draft.FORMAT_CHECKER.checkers.keys()):
        warn(
            f"Any text passes for the schema's format {listing(unchecked)}. Give a `pattern`, or for the "
            "standard formats, pip install 'jsonschema[format-nongpl]'."
        )
    return plain


def _formats(schema: Any) -> Iterator[str]:
    for key, item in items_of(schema):
        yield from [item] if key == "format" and isinstance(item, str) else _formats(item)


def _as_json(predictions: Predictions) -> Predictions:
    """In a suite of another kind, such as `free_text`, the answers have not been read as JSON yet."""
    if predictions.output == "json":
        return predictions
    return Kind.named("json").read(predictions.labels.tolist(), None, None)


def _with_leaves(label: Any, convert: Callable[[Any], Any]) -> Any:
    if isinstance(label, dict):
        return {key: _with_leaves(item, convert) for key, item in label.items()}
    if isinstance(label, list):
        return [_with_leaves(item, convert) for item in label]
    return convert(label)


def _filled(label: Any, cases: Cases, row: int) -> Any:
    def fill(text: str) -> Any:
        value = whole_value(text, cases, row)
        is_nested = isinstance(value, Mapping | list | tuple)
        return values.read_answer(value) if is_nested else filled(text, cases, row)

    return _with_leaves(label, lambda leaf: fill(leaf) if isinstance(leaf, str) else leaf)


def _by_path(label: Any, answer: Any) -> list[tuple[values.Path, Any]]:
    """A key is a path, unless the answer has that very key."""
    if not isinstance(label, dict) or not label:
        return [((), label)]
    own = answer if isinstance(answer, dict) else {}
    return [((key,) if key in own else values.as_path(key), wanted) for key, wanted in label.items()]


def _following(cases: Cases, row: int, agree: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    """A value that was taken from the original's text may, or must, follow a variant's edits."""
    texts = rewrites(cases, row) if cases.is_variant[row] else []
    return lambda wanted, found: any(agree(own, found) for own in _forms(wanted, texts))


def _forms(wanted: Any, texts: Sequence[Rewrite]) -> list[Any]:
    """What a plain value may be after these edits."""
    if not texts or isinstance(wanted, bool | None):
        return [wanted]
    if isinstance(wanted, str):
        return accepted_forms(wanted, texts)
    written = f"{wanted:.15g}" if isinstance(wanted, float) else str(wanted)
    forms = accepted_forms(written, texts)
    return [wanted if own == written else values.read_answer(number_in(own) or own) for own in forms]


def _paths(written: Sequence[str]) -> list[values.Path]:
    paths = list(map(values.as_path, written))
    if any(set(path) <= {"*", "$"} and len(path) < 2 for path in paths):
        raise UsageError(f"`ignore` is {brief(list(written))}, which leaves nothing to compare.")
    return paths


def _not_json(answer: Any) -> str | None:
    return f"the answer is not JSON: {answer[2]}" if values.is_broken(answer) else None


def _in_words(differences: Iterable[values.Difference], pattern: str) -> Fault | None:
    found = iter(differences)
    named = [
        (_NOT_FOLLOWED if values.are_equal(wanted, got) else pattern).format(
            path=values.show_path(path), wanted=values.show_value(wanted), found=values.show_value(got)
        )
        for path, wanted, got in islice(found, _MOST_NAMED)
    ]
    rest = sum(1 for _ in found)
    words = "; ".join([*named, f"and {rest} more"] if rest else named)
    return (len(named) + rest, words) if named else None
