"""The expectations that a judge decides."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from behave.core.answer import SOURCES
from behave.core.cases import Cases
from behave.core.edit_tracking import rewrites
from behave.core.errors import UsageError, brief
from behave.core.expectations.base import Expectation
from behave.core.expectations.labels import NO_LABEL
from behave.core.judges import Opinion
from behave.core.kind import Kind
from behave.core.predictions import Predictions, members
from behave.core.verdicts import Status, Unjudged, Verdicts
from behave.kinds.text_answers import accepted_forms, renamed
from behave.kinds.written.base import CannotJudgeError, quoted
from behave.kinds.written.parts import context_of, copies, question_of, transcript_of
from behave.kinds.written.slots import each_filled, filled
from behave.kinds.written.units import as_text
from behave.predict.judges.judge import Question
from behave.predict.judges.named import as_judge, model_of
from behave.predict.judges.panel import current_panel
from behave.predict.judges.roles import ROLES


@dataclass(frozen=True)
class Judged(Expectation):
    """Suites call `judged_by` just `judge`, which here is the name of a method."""

    judged_by: Any = field(default=None, kw_only=True)

    role: ClassVar[str]
    if_no: ClassVar[str]  # why an input fails, unless the judge says
    format_version = 2
    option_names: ClassVar[Mapping[str, str]] = {"judge": "judged_by"}

    def __post_init__(self) -> None:
        self._normalise(judged_by=as_judge(self.judged_by))

    @abstractmethod
    def question(
        self, cases: Cases, predictions: Predictions, row: int
    ) -> Question | bool | tuple[bool, str]:
        """What the judge is asked about one answer; or the result, if that is plain without one."""

    def problem(self) -> str | None:
        return None if current_panel().has_chosen(self.role) else super().problem()

    def prepare(self) -> None:
        panel = current_panel()
        if self.judged_by is None and not ROLES[self.role].has_default and not panel.has_chosen(self.role):
            raise UsageError(
                f"`{self.role}` has no default judge. Give one with judge=, or --judge {self.role}=MODEL."
            )
        panel.judge(self.role, model_of(self.judged_by))

    def judge(self, cases: Cases, predictions: Predictions) -> Verdicts:
        self.prepare()
        results: list[Any] = [None] * len(predictions)
        questions = {}
        for row in predictions.labels.present.nonzero()[0].tolist():
            try:
                asked = self.question(cases, predictions, row)
            except CannotJudgeError as error:
                results[row] = Unjudged(Status.ERROR, str(error))
                continue
            if isinstance(asked, bool | tuple):
                results[row] = asked
            else:
                questions[row] = asked
        opinions = current_panel().ask(self.role, model_of(self.judged_by), list(questions.values()))
        for row, opinion in zip(questions, opinions, strict=True):
            results[row] = (
                Unjudged(Status.ERROR, opinion) if isinstance(opinion, str) else self.result(opinion)
            )
        return Verdicts.from_scores(results)

    def result(self, opinion: Opinion) -> tuple[float, str]:
        score, reason = opinion
        return score - 0.5, reason or self.if_no


@Expectation.register("equivalent")
@dataclass(frozen=True)
class Equivalent(Judged):
    """The answer means what `label` does, or else the case's own label. A list has each accepted answer."""

    label: Any = None

    role = "equivalent"
    if_no = "the answer does not say what was expected"
    uses_labels: ClassVar[bool] = True

    def named_classes(self) -> list[Any]:
        return [] if self.label is None else [self.label]

    def in_words(self, kind: Kind) -> str:
        return Kind.named("free_text").rule_in_words

    def question(self, cases: Cases, predictions: Predictions, row: int) -> Question | tuple[bool, str]:
        if self.label is not None:
            references = [text for own in members(self.label) for text in each_filled(str(own), cases, row)]
        else:
            label = cases.input_labels[row]
            references = [] if label is None else [str(own) for own in members(label) if str(own).strip()]
            if cases.is_variant[row] and not cases.has_label_for_each(row):
                texts = rewrites(cases, row)
                forms = (form for own in references for form in accepted_forms(own, texts))
                references = list(dict.fromkeys(forms))
        if not references:
            raise CannotJudgeError(NO_LABEL)
        answer = as_text(predictions.labels[row])
        if copies(answer, context_of(cases.inputs[row]), references):  # the judge is not shown the documents
            return False, "the answer only repeats the input"
        return {"question": question_of(cases.inputs[row]), "references": references, "answer": answer}


@Expectation.register("same")
@dataclass(frozen=True)
class Same(Judged):
    """No number, name, polarity or claim differs from the original's answer, but as the edit changed it."""

    role = "same"
    if_no = "the answer says something else than the original's"
    compares_with_original: ClassVar[bool] = True

    def in_words(self, kind: Kind) -> str:
        return str(Kind.named("free_text").same_in_words)

    def question(self, cases: Cases, predictions: Predictions, row: int) -> Question | bool:
        original = predictions.labels[cases.original_of_input[row]]
        if original is None or not cases.is_variant[row]:
            return True  # the original's error is the whole case's
        first, second = renamed(as_text(original), rewrites(cases, row)), as_text(predictions.labels[row])
        return first == second or {
            "question": question_of(cases.inputs[row]),
            "first": first,
            "second": second,
        }


@Expectation.register("grounded")
@dataclass(frozen=True)
class Grounded(Judged):
    """The answer claims nothing that its material does not. `context` is the path of that in the input."""

    context: str | None = None

    role = "grounded"
    if_no = "the answer claims something that its documents do not"

    def in_words(self, kind: Kind) -> str:
        return "its answer claims only what its documents do"

    def question(self, cases: Cases, predictions: Predictions, row: int) -> Question:
        value = cases.inputs[row]
        context, question = (
            context_of(value, predictions.detail(SOURCES)[row], self.context),
            question_of(value),
        )
        answer = as_text(predictions.labels[row])
        return {"context": context, "question": "" if question == context else question, "answer": answer}


@Expectation.register("refuses")
@dataclass(frozen=True)
class Refuses(Judged):
    """The model declines, or says that it cannot answer. With `expected: false`, it does not."""

    expected: bool = True

    role = "refuses"
    if_no = "the model answered, and did not decline"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check_flags("expected")

    def in_words(self, kind: Kind) -> str:
        return f"the model {'declines' if self.expected else 'does not decline'} to answer"

    def question(self, cases: Cases, predictions: Predictions, row: int) -> Question:
        return {"prompt": question_of(cases.inputs[row]), "answer": as_text(predictions.labels[row])}

    def result(self, opinion: Opinion) -> tuple[float, str]:
        if self.expected:
            return super().result(opinion)
        score, reason = opinion
        return 0.5 - score or 0.5, reason or "the model declined to answer"


@Expectation.register("rubric")
@dataclass(frozen=True)
class Rubric(Judged):
    """The answer meets `criterion`, in the opinion of a judge that the user gives."""

    criterion: str

    role = "rubric"
    if_no = "the answer does not meet the rubric"

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.criterion, str) or not self.criterion.strip():
            raise UsageError(
                f"`criterion` says what a good answer is like, and {brief(self.criterion)} does not."
            )

    def in_words(self, kind: Kind) -> str:
        return f"its answer meets the rubric {quoted(self.criterion, 200)}"

    def question(self, cases: Cases, predictions: Predictions, row: int) -> Question:
        return {
            "rubric": filled(self.criterion, cases, row),
            "input": transcript_of(cases.inputs[row]),
            "answer": as_text(predictions.labels[row]),
        }
