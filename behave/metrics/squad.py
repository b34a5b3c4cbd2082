"""Exact match and token F1 of answers, as SQuAD 1.1 and 2.0 score them."""

from __future__ import annotations

import re
import string
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from behave.core.arrays import FloatArray
from behave.core.errors import PredictionError, brief, listing, warn
from behave.metrics.columns import PREDICTIONS, REFERENCES, Columns, as_factor, as_list, plain, require_rows
from behave.metrics.labelled_inputs import Labelled
from behave.metrics.protocol import CountedMetric, Metric, check_type
from behave.metrics.tally import Key, Scores, Tally, cells_of, ratio

_PERCENT = (0.0, 100.0)
_PROBABILITY = "no_answer_probability"
_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ARTICLE = re.compile(r"\b(a|an|the)\b")


@lru_cache(maxsize=2**16)
def _normal_form(answer: str) -> str:
    """SQuAD's: lower case, without ASCII punctuation, articles or extra whitespace."""
    return " ".join(_ARTICLE.sub(" ", answer.lower().translate(_NO_PUNCTUATION)).split())


@Metric.register("answer_match")
class AnswerMatch(CountedMetric):
    """SQuAD's exact match and F1 of plain strings, as shares from 0 to 1.

    A reference is an answer or a list of accepted ones; an empty one means that there is no answer.
    """

    def tally(self, columns: Columns) -> Tally:
        predicted, accepted = as_factor(columns[PREDICTIONS]), as_factor(columns[REFERENCES])
        rows, counts = cells_of(predicted.codes, accepted.codes)
        table = np.array(
            [
                _match_or_abstain(_text(predicted[row], PREDICTIONS, row), _texts(accepted[row], row))
                for row in rows.tolist()
            ]
        )
        return Tally(counts, lambda samples: _means(samples @ table, samples.sum(axis=1), 1))


@Metric.register("squad")
class Squad(CountedMetric):
    """Predictions `{id, prediction_text}` against references `{id, answers: {text}}`, in percent."""

    def tally(self, columns: Columns) -> Tally:
        predicted, questions = _read_predictions(columns), _read_references(columns)
        table = []
        for row, (question, answers) in enumerate(questions):
            if not answers:
                raise PredictionError(
                    f"Row {row} of the references, {brief(question)}, has no answer. "
                    "Use the metric 'squad_v2' for data with unanswerable questions."
                )
            said = predicted.get(question)
            table.append((*_match(said["prediction_text"], answers, 0.0), 1) if said else (0, 0, 1))
        if unanswered := [question for question, _ in questions if question not in predicted]:
            warn(f"No prediction has the id {listing(unanswered)}, so each such question scores 0.")
        return Tally.of_sums(table, lambda sums: _means(sums, sums[:, 2], 100), limits=_PERCENT)

    def score_cases(self, labelled: Labelled) -> Scores:
        return {key: 100 * share for key, share in AnswerMatch().score_cases(labelled).items()}


@Metric.register("squad_v2")
@dataclass(eq=False, kw_only=True)
class SquadV2(CountedMetric):
    """As `squad`, with unanswerable questions. A prediction also has a `no_answer_probability`."""

    no_answer_threshold: float = 1.0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_type("no_answer_threshold", self.no_answer_threshold, Real, "a number")

    def tally(self, columns: Columns) -> Tally:
        predicted, accepted = _read_predictions(columns), dict(_read_references(columns))
        if unanswered := [question for question in accepted if question not in predicted]:
            raise PredictionError(f"No prediction has the id {listing(unanswered)}. Answer every question.")
        doubt = {
            question: _probability(predicted[question]) for question in predicted if question in accepted
        }
        questions = sorted(doubt, key=doubt.__getitem__)
        texts = [predicted[question]["prediction_text"] for question in questions]
        raw = np.array(
            [_match_or_abstain(text, accepted[q]) for text, q in zip(texts, questions, strict=True)]
        )
        answerable = np.array([bool(accepted[question]) for question in questions])
        probabilities = np.array([doubt[question] for question in questions])

        scores = np.where((probabilities > self.no_answer_threshold)[:, None], ~answerable[:, None], raw)
        gains = np.where(answerable[:, None], raw, -np.array([[float(bool(text))] for text in texts]))
        groups = {"": np.ones(len(raw), bool), "HasAns_": answerable, "NoAns_": ~answerable}
        groups = {prefix: members for prefix, members in groups.items() if members.any()}
        thresholds = np.concatenate([[0.0], probabilities])

        def score(samples: FloatArray) -> Scores:
            result: Scores = {}
            for prefix, members in groups.items():
                total, sums = samples @ members, samples @ (scores * members[:, None])
                result[f"{prefix}exact"], result[f"{prefix}f1"] = ratio(100 * sums.T, total)
                result[f"{prefix}total"] = total.astype(np.int64)
            for name, gain in zip(("exact", "f1"), gains.T, strict=True):
                running = np.column_stack([samples @ ~answerable, samples * gain]).cumsum(axis=1)
                result[f"best_{name}"] = 100 * running.max(axis=1) / result["total"]
                result[f"best_{name}_thresh"] = thresholds[running.argmax(axis=1)]
            return result

        evidence: dict[Key, float] = {
            (prefix + name,): int(members.sum())
            for prefix, members in groups.items()
            for name in ("exact", "f1")
        }
        evidence[("best_exact_thresh",)] = evidence[("best_f1_thresh",)] = np.inf  # not scores: never widened
        return Tally(np.ones(len(raw), np.int64), score, _PERCENT, evidence)

    def score_cases(self, labelled: Labelled) -> Scores:
        """A run has no probability of there being no answer, and so no best thresholds."""
        answers = zip(labelled.predicted.tolist(), labelled.expected.tolist(), strict=True)
        columns: dict[str, list[Any]] = {PREDICTIONS: [], REFERENCES: []}
        for row, (text, label) in enumerate(answers):
            columns[PREDICTIONS].append({"id": row, "prediction_text": text, _PROBABILITY: 0.0})
            columns[REFERENCES].append({"id": row, "answers": [text for text in _texts(label, row) if text]})
        return {key: value for key, value in self.score(columns).items() if not key.startswith("best_")}


def _match(text: str, answers: Sequence[str], both_empty: float) -> tuple[float, float]:
    """The best exact match and the best F1 over the answers."""
    said, forms = _normal_form(text), [_normal_form(answer) for answer in answers]
    if said in forms:
        return 1.0, 1.0 if said else both_empty
    words = said.split()
    best = 0.0
    for gold in map(str.split, forms):
        if not set(words).isdisjoint(gold):
            shared = (Counter(words) & Counter(gold)).total()
            best = max(best, 2 * shared / (len(words) + len(gold)))
    return 0.0, best


def _match_or_abstain(text: str, answers: Sequence[str]) -> tuple[float, float]:
    return _match(text, [answer for answer in answers if _normal_form(answer)] or [""], 1.0)


def _means(sums: FloatArray, total: FloatArray, scale: int) -> Scores:
    return {"exact_match": scale * sums[:, 0] / total, "f1": scale * sums[:, 1] / total}


def _text(value: object, name: str, row: int) -> str:
    if not isinstance(value, str):
        raise PredictionError(f"Row {row} of the {name} has the answer {brief(value)}. An answer is text.")
    return value


def _texts(answers: Any, row: int) -> list[str]:
    """From one answer, a list of them, `{text: [...]}`, or `[{text: ...}]` as SQuAD's own files have it."""
    answers = plain(answers.get("text") if isinstance(answers, Mapping) else answers)
    listed = answers if isinstance(answers, list | tuple | set | frozenset) else [answers]
    return [
        _text(item.get("text") if isinstance(item, Mapping) else item, REFERENCES, row) for item in listed
    ]


def _records(columns: Columns, name: str, content: str) -> list[Mapping[str, Any]]:
    records = as_list(columns[name])
    ids = [row.get("id") if isinstance(row, Mapping) and content in row else None for row in records]
    rule = f"It must be a dict with 'id' and {content!r}; the metric 'answer_match' takes plain strings."
    require_rows([isinstance(id, str | Real) for id in ids], records, f"the {name}", rule)
    if repeated := [key for key, count in Counter(ids).items() if count > 1]:
        warn(f"The {name} repeat the id {listing(repeated)}. Answers pair by id, and the last one wins.")
    return records


def _read_predictions(columns: Columns) -> dict[str, Mapping[str, Any]]:
    records = _records(columns, PREDICTIONS, "prediction_text")
    for row, record in enumerate(records):
        _text(record["prediction_text"], PREDICTIONS, row)
    return {str(record["id"]): record for record in records}


def _read_references(columns: Columns) -> list[tuple[str, list[str]]]:
    records = _records(columns, REFERENCES, "answers")
    return [(str(record["id"]), _texts(record["answers"], row)) for row, record in enumerate(records)]


def _probability(prediction: Mapping[str, Any]) -> float:
    value = prediction.get(_PROBABILITY)
    if not isinstance(value, Real) or not np.isfinite(float(value)):
        raise PredictionError(
            f"The prediction {brief(prediction['id'])} has the {_PROBABILITY} {brief(value)}. "
            "squad_v2 needs a number; pass 0.0 if the model gives none."
        )
    return float(np.float32(float(value)))
