"""The interface of a kind of answer: all that depends on what a model answers with."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cache
from typing import Any, ClassVar, Literal

import numpy as np

from behave.core.arrays import BoolArray, FloatArray, IntArray
from behave.core.cases import Cases
from behave.core.corpus import Corpus
from behave.core.encoding import value_key
from behave.core.errors import PredictionError, UsageError, brief
from behave.core.factor import MISSING, Factor
from behave.core.predictions import Classes, Label, Predictions
from behave.core.registry import Config, Registrable, Registry
from behave.core.verdicts import Status, Verdicts

# The module of each built-in kind.
BUILT_IN = {
    "class": "behave.kinds.single_class",
    "entities": "behave.kinds.entities",
    "free_text": "behave.kinds.free_text",
    "json": "behave.kinds.json",
    "multilabel": "behave.kinds.multilabel",
    "number": "behave.kinds.number",
    "ranking": "behave.kinds.ranking",
    "text": "behave.kinds.text",
}
NOT_PROBABILITIES = "the test needs probabilities, and the model's scores are not (logits? apply a softmax)"
ERROR_LABEL = "<error>"

Rename = Callable[[Any], Any]
# A model's answers with any scores taken out of them: labels, scores, and the classes of the score columns.
Separated = tuple[Sequence[Any] | None, FloatArray | None, Classes | None]
# A class that an input should have got and did not, and a class that it got instead (None for none).
Mistake = tuple[Any, Any]


class Policy(Enum):
    """What to do where a model's classes are not the wanted ones."""

    SUITE = "suite"  # cases that the model cannot answer are skipped
    EVALUATOR = "evaluator"  # rows that the model cannot answer count as wrong


@dataclass(frozen=True)
class Wanted:
    """The labels of a suite or a data set, against which a model's names are held."""

    labels: Sequence[Label] = ()  # the distinct ones that a verdict can turn on
    declared: Sequence[Any] | None = None  # every class, where they are stated
    confirmed: Collection[Any] = ()  # the names that the user gave the model's classes in a label mapping
    counts: Mapping[Any, int] = field(default_factory=dict)  # the rows of each class, in a data set


@dataclass(frozen=True)
class Shown:
    """A label as a report words and draws it.

    Args:
        text: the label in words.
        spans: for each text of the input in which the label has a place, `(start, end, caption)`.
        changes: `(start, end)` of what in `text` differs from other answers. An empty span is where those
            have more.
    """

    text: str
    # For each text of the input in which the label has a place: (start, end, caption).
    spans: Mapping[str, Sequence[tuple[int, int, str]]] = field(default_factory=dict)
    # (start, end) of what in `text` differs from other answers. An empty span is where those have more.
    changes: Sequence[tuple[int, int]] = ()


@dataclass(frozen=True)
class Graded:
    """One part of an answer, such as an entity, or a part that the answer lacks.

    Args:
        text: the part, as a report words it.
        grade: "right", "wrong" or "missed".
        span: its start and end in an input that is one text, and a caption.
    """

    text: str
    grade: Literal["right", "wrong", "missed"]
    span: tuple[int, int, str] | None = None


class Kind(Registrable):
    """What a model answers with. A subclass is registered under the name that `output=` takes.

    Every member has a default, which treats an answer as a plain value that is equal to another or not.
    """

    registry: ClassVar[Registry[Kind]] = Registry(
        "output", entry_point_group="behave.kinds", builtins=list(BUILT_IN.values())
    )

    name: str  # as registered
    description: ClassVar[str] = "an answer for each input"  # completes "a model that gives ..."
    rule_in_words: ClassVar[str] = "it gets the expected answer"  # of `matches`: "An input passes if ..."
    same_in_words: ClassVar[str | None] = None  # of `unchanged`, if that takes no tolerance
    default_metrics: ClassVar[tuple[Config, ...]] = ()
    default_task: ClassVar[str | None] = None
    has_class_scores: ClassVar[bool] = False  # a label is made of classes, which may have a score column each
    is_one_class: ClassVar[bool] = False  # a label is exactly one of them, so their probabilities add up to 1
    is_text: ClassVar[bool] = False  # what a file has written is the label, even if it looks like a number
    is_number: ClassVar[bool] = False  # a model that could give either a score or a class gives the score
    is_written: ClassVar[bool] = False  # a model writes it at length, so that it has no classes to confuse
    marks_changes: ClassVar[bool] = False  # reports give an answer a line of its own, from `show_against`
    ranks_documents: ClassVar[bool] = False  # an input is a query, and a data file may bring a corpus
    format_version: ClassVar[int] = 2  # the oldest format of suite files whose readers know it
    notation: ClassVar[str] = "text"  # how a table's cell spells a label, unless the table says otherwise
    marks_inputs: ClassVar[bool] = False  # a YAML suite writes a label into its input; see `unmark`
    judged_as: ClassVar[Mapping[type, str]] = {}  # by a default expectation, the one whose judge it asks
    json_keys: ClassVar[tuple[str, ...]] = ("label",)  # where AllenNLP's predictors put such an answer

    # For a language model.
    prompt: ClassVar[str | None] = None
    reply_tokens: ClassVar[int] = 64
    reply_has_lines: ClassVar[bool] = False
    reply_problem: ClassVar[str] = "cannot be read"  # completes "the model answered ..., which ..."

    @property
    def is_set_of_classes(self) -> bool:
        """Whether an answer may hold several classes at once."""
        return self.has_class_scores and not self.is_one_class

    @staticmethod
    def named(name: str) -> Kind:
        """The kind that is registered under a name.

        Args:
            name: what `output=` takes, such as "class".
        """
        return _instance(Kind.by_name(name), name)

    # Reading

    def check_inputs(self, inputs: Sequence[Any]) -> None:
        """Refuse, before the model runs, inputs that can have no answer of this kind.

        Args:
            inputs: those that the model is asked about.
        """

    def parse(self, written: Any) -> Label:
        """A label from a model's answer, a cell or a YAML value. Raises ValueError if it is not one.

        Args:
            written: the value as it was given.
        """
        return written

    def separate(self, answers: Sequence[Any], classes: Classes | None) -> Separated:
        """Take the scores out of answers that came without a column of them.

        Args:
            answers: what the model gave for each input.
            classes: the known classes, in order, or None.
        """
        return answers, None, classes

    def read(
        self, answers: Sequence[Any] | None, scores: FloatArray | None, classes: Classes | None
    ) -> Predictions:
        """Predictions from a model's answers. One in the wrong form is an error; if all are, it raises.

        Args:
            answers: what the model gave for each input.
            scores: a confidence, or a row of scores, for each answer; or None.
            classes: the known classes, in order, or None.
        """
        given = [] if answers is None else list(answers)
        labels = Factor.of(map(self.parse_or_none, given))
        wrong = [row for row in np.flatnonzero(~labels.present).tolist() if given[row] is not None]
        if (len(wrong) == len(given) > 1) or (scores is not None and scores.ndim != 1):
            answered = brief(given[0]) if wrong else "with a row of scores"
            raise PredictionError(
                f"The model answered {answered}, but this task needs {self.description}, and at most one "
                "confidence. Pass a model made for the task."
            )
        reasons = {
            row: f"the model answered {brief(given[row])}, but the task needs {self.description}"
            for row in wrong
        }
        return Predictions(labels, scores, classes, self.name).failing(reasons).checked()

    def fitted(self, predictions: Predictions, inputs: Sequence[Any], corpus: Corpus | None) -> Predictions:
        """The answers once their inputs are known. One that does not fit its input is an error.

        Args:
            predictions: the model's answers, with a row for each input.
            inputs: those that the model is asked about.
            corpus: the documents that queries search, if the suite has any.
        """
        return predictions

    def parse_or_none(self, written: Any) -> Label | None:
        """As `parse`, but None for what is not a label.

        Args:
            written: the value as it was given.
        """
        try:
            return None if written is None else self.parse(written)
        except ValueError:
            return None

    def expected_label(self, written: Any, classes: Classes | None, rename: Rename | None = None) -> Label:
        """A label that a user wrote, checked against the suite's classes.

        Args:
            written: the value as it was given.
            classes: the known classes, in order, or None.
            rename: applied to each class first.
        """
        try:
            return self.parse(rename(written) if rename else written)
        except ValueError as error:
            raise UsageError(f"{brief(written)} is no label for the output {self.name}: {error}.") from None

    def unmark(self, marked: Any) -> tuple[Any, Label]:
        """With `marks_inputs`: the input without its marks, and the label that they spell.

        Args:
            marked: an input with its label written into it, such as `[Ana](PER) left.`
        """
        raise NotImplementedError

    def classes_to_offer(self, labels: Sequence[Any] | None) -> Classes | None:
        """The classes that a prompt's `{labels}` lists.

        Args:
            labels: the suite's classes.
        """
        return None

    def parse_reply(self, reply: str, classes: Classes, text: str) -> Label | None:
        """The label in a language model's reply; None unless it is certain.

        Args:
            reply: what the model wrote.
            classes: the known classes, in order, or None.
            text: what it was asked about.
        """
        return self.parse_or_none(reply)

    # Where no kind is declared. Only built-in kinds are asked.

    def is_asked_by(self, labels: Sequence[Label]) -> bool:
        """Whether a suite's expected labels can only be of this kind.

        Args:
            labels: several labels of this kind.
        """
        return False

    def recognise(self, predictions: Predictions, wanted: Wanted) -> tuple[Predictions, list[str]] | None:
        """Answers that were kept as the model gave them, as this kind, with notes; None if they are not.

        Args:
            predictions: the model's answers, with a row for each input.
            wanted: the classes and labels that the suite expects.
        """
        return None

    # Names

    def classes_in(self, label: Label) -> list[Any]:
        """The classes, or types, that a label is made of.

        Args:
            label: a label of this kind.
        """
        return []

    def distinct_classes(self, labels: Sequence[Label]) -> list[Any]:
        """The classes that any of these labels is made of, sorted.

        Args:
            labels: several labels of this kind.
        """
        return sorted({name for label in labels for name in self.classes_in(label)}, key=str)

    def resolve(self, predictions: Predictions, label: Label) -> Label:
        """An expected label, spelled as the predictions spell it.

        Args:
            predictions: the model's answers, with a row for each input.
            label: a label of this kind.
        """
        parsed = self.parse_or_none(label)
        return label if parsed is None else parsed

    def resolve_class(self, predictions: Predictions, name: Any) -> Any:
        """One class, spelled as the predictions spell it.

        Args:
            predictions: the model's answers, with a row for each input.
            name: the class, as the suite spells it.
        """
        return predictions.spelling(name)

    def lacking(self, predictions: Predictions, label: Label) -> Any | None:
        """What the model is known to lack in order to give this answer, if anything.

        Args:
            predictions: the model's answers, with a row for each input.
            label: a label of this kind.
        """
        return None

    def rename(self, predictions: Predictions, convert: Rename) -> Predictions:
        """Rename every class. To a label mapping, an answer that is not made of classes is one.

        Args:
            predictions: the model's answers, with a row for each input.
            convert: gives a class's new name.
        """
        return replace(predictions, labels=predictions.labels.map(convert))

    def with_names(self, predictions: Predictions, names: Classes | None) -> Predictions:
        """Apply the user's `classes=`.

        Args:
            predictions: the model's answers, with a row for each input.
            names: the user's names for the model's classes, in the model's order.
        """
        return predictions

    def mapping_of_classes(self, label_mapping: Mapping[Any, Any]) -> Mapping[Any, Any]:
        """The user's `label_mapping`, in terms of this kind's classes.

        Args:
            label_mapping: from the model's names to the suite's.
        """
        return label_mapping

    def align(
        self, predictions: Predictions, wanted: Wanted, policy: Policy
    ) -> tuple[Predictions, list[str]]:
        """The predictions in the wanted spelling, and what a reader must know about the match.

        Args:
            predictions: the model's answers, with a row for each input.
            wanted: the classes and labels that the suite expects.
            policy: what to do about classes that the two sides do not share.
        """
        return predictions, []

    # Judging

    def matches(self, cases: Cases, predictions: Predictions, label: Label | None = None) -> Verdicts:
        """MFT's default: each answer must be the expected one.

        Args:
            cases: the test's cases.
            predictions: the model's answers, with a row for each input.
            label: one for all, in place of the cases' own.
        """
        expected = cases.expected(label)
        return Verdicts.judged(self.equals(predictions, expected), self.shortfall(predictions, expected))

    def expected_of(self, cases: Cases, row: int, label: Label | None = None) -> Label | None:
        """For reports: what `matches` holds one answer against. A variant's edits may have changed it.

        Args:
            cases: the test's cases.
            row: the position of one input, which has a label.
            label: the expected one, in place of the case's own.
        """
        return cases.input_labels[row] if label is None else label

    def equals(self, predictions: Predictions, expected: Factor) -> BoolArray:
        """For each row, whether the answer is the expected one.

        Args:
            predictions: the model's answers, with a row for each input.
            expected: the right label for each row.
        """
        predicted = predictions.labels
        code_of = {value_key(label): code for code, label in enumerate(predicted.values)}
        codes = [code_of.get(value_key(predictions.resolve(label)), MISSING) for label in expected.values]
        return np.asarray((expected.lookup(codes, MISSING) == predicted.codes) & predicted.present)

    def undecided(self, predictions: Predictions) -> BoolArray:
        """The rows whose answer is a tie, and so is neither one label nor surely another.

        Args:
            predictions: the model's answers, with a row for each input.
        """
        return np.zeros(len(predictions), bool)

    def shortfall(self, predictions: Predictions, expected: Factor) -> FloatArray | float:
        """How bad each answer is if it is wrong.

        Args:
            predictions: the model's answers, with a row for each input.
            expected: the right label for each row.
        """
        if predictions.scores is None or not predictions.probabilities:
            return 1.0
        return 1 + predictions.scores

    def unchanged(self, cases: Cases, predictions: Predictions, tolerance: float) -> Verdicts:
        """INV's default: each variant must get the original's answer.

        Args:
            cases: the test's cases.
            predictions: the model's answers, with a row for each input.
            tolerance: a changed answer passes if its probability moved by at most this.
        """
        if problem := probability_tolerance_problem(tolerance):
            return Verdicts.unjudged(len(predictions), Status.ERROR, problem)
        if not predictions.probabilities and tolerance > 0:
            return Verdicts.unjudged(len(predictions), Status.ERROR, NOT_PROBABILITIES)
        same, scores = self.same(cases, predictions), predictions.scores
        if scores is None or not predictions.probabilities:
            return Verdicts.judged(same)
        moved = self.movement(predictions, scores, cases.original_of_input)
        return Verdicts.judged(same | (moved <= tolerance), moved)

    def without(self, predictions: Predictions, paths: Sequence[str]) -> Predictions:
        """The answers without the parts that an INV test ignores.

        Args:
            predictions: the model's answers, with a row for each input.
            paths: those parts, such as `items.*.id`.
        """
        raise UsageError(f"`ignore` names paths in JSON, and this suite's output is {self.name}. Remove it.")

    def same(self, cases: Cases, predictions: Predictions) -> BoolArray:
        """For each row, whether the answer is the original's.

        Args:
            cases: the test's cases.
            predictions: the model's answers, with a row for each input.
        """
        codes = predictions.labels.codes
        return np.asarray(codes == codes[cases.original_of_input])

    def movement(self, predictions: Predictions, scores: FloatArray, originals: IntArray) -> FloatArray:
        """How far the scores moved between two inputs whose answers differ.

        Args:
            predictions: the model's answers, with a row for each input.
            scores: those of the predictions.
            originals: for each row, the row of its original.
        """
        return scores + scores[originals]

    def quantity(self, predictions: Predictions, label: Label | None = None) -> FloatArray | None:
        """A number for each answer, which DIR tests and hunts follow. None leaves them to the scores.

        Args:
            predictions: the model's answers, with a row for each input.
            label: the one that the test follows, if it names one.
        """
        return None

    def lead(self, cases: Cases, predictions: Predictions) -> FloatArray:
        """How firmly the model holds to the original's answer. A hunt keeps the edits that lower this.

        Args:
            cases: the test's cases.
            predictions: the model's answers, with a row for each input.
        """
        if (amounts := self.quantity(predictions)) is not None:
            return -np.abs(amounts - amounts[cases.original_of_input])
        if predictions.margins is not None:
            return predictions.margins
        return np.zeros(len(predictions)) if predictions.scores is None else predictions.scores

    # Summarising

    def wrong_answers(self, model: Predictions, expected: Factor, seen: Sequence[Any]) -> Factor:
        """The wrong answer that metrics count for each row in error.

        Args:
            model: the model's answers.
            expected: the right label for each row.
            seen: the classes or answers that occur.
        """
        return Factor.constant(ERROR_LABEL, len(expected))

    def mistakes(self, cases: Cases, row: int, label: Label, answer: Label, spell: Rename) -> list[Mistake]:
        """Each class that one answer misses, paired with each that it gives and should not.

        Args:
            cases: the test's cases.
            row: the position of one input.
            label: its expected label.
            answer: what the model gave.
            spell: gives a class's name in the report.
        """
        wanted, given = (dict.fromkeys(map(spell, self.classes_in(side))) for side in (label, answer))
        extra = [name for name in given if name not in wanted] or [None]
        return [(name, instead) for name in wanted if name not in given for instead in extra]

    def show(self, label: Label, value: Any = None) -> Shown:
        """An answer or an expected label, as reports show it.

        Args:
            label: a label of this kind.
            value: the input that it is for.
        """
        if isinstance(label, set | frozenset):
            return Shown("{" + ", ".join(sorted(map(str, label))) + "}")
        if isinstance(label, tuple) and label and all(isinstance(item, str) for item in label):
            return Shown(" / ".join(dict.fromkeys(label)))
        return Shown(str(label) or "no answer")

    def as_cell(self, label: Label | None) -> Any:
        """An answer as a data frame holds it.

        Args:
            label: a label of this kind, or None where the model gave none.
        """
        return label

    def show_against(self, label: Label, others: Sequence[Label], value: Any = None) -> Shown:
        """An answer as reports show it, in as many lines as it takes, with what differs from others.

        Args:
            label: a label of this kind.
            others: the answers to compare it with.
            value: the input that it is for.
        """
        return self.show(label, value)

    def grade_matches(
        self, cases: Cases, predictions: Predictions, row: int, label: Label | None = None
    ) -> Sequence[Graded]:
        """The parts of one answer as `matches` sees them. Empty if it is right or wrong as a whole.

        Args:
            cases: the test's cases.
            predictions: the model's answers, with a row for each input.
            row: the position of one input.
            label: the expected one, in place of the case's own.
        """
        return ()

    def grade_unchanged(self, cases: Cases, predictions: Predictions, row: int) -> Sequence[Graded]:
        """The parts of a variant's answer, held against the original's.

        Args:
            cases: the test's cases.
            predictions: the model's answers, with a row for each input.
            row: the position of one input.
        """
        return ()

    def document_names(self, value: Any) -> Sequence[str]:
        """What its answers call the documents of this input, if they name them. Else reports count them.

        Args:
            value: one input.
        """
        return ()


def probability_tolerance_problem(tolerance: float) -> str | None:
    """A probability cannot move by more than 1, so such a test could never fail."""
    if tolerance < 1:
        return None
    return f"the tolerance is a probability from 0 up to 1 here, such as 0.1, not {tolerance:g}"


@cache
def _instance(factory: Callable[[], Kind], name: str) -> Kind:
    kind = factory()
    kind.name = name
    return kind
