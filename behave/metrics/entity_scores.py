"""Precision, recall and F1 of entities, given as spans or as a tag for each token."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from behave.core.arrays import FloatArray
from behave.core.errors import PredictionError, UsageError, brief, listing, warn
from behave.metrics.columns import PREDICTIONS, REFERENCES, Columns, as_factor, as_list
from behave.metrics.labelled_inputs import Labelled
from behave.metrics.protocol import CountedMetric, Metric, check_choice, check_flag
from behave.metrics.tally import Key, Scores, Tally, cells_of, ratio

_Entity = tuple[int, str, int, int]  # sentence, type, start, end
_SCHEMES = ("IOB1", "IOB2", "IOE1", "IOE2", "IOBES", "BILOU")


@Metric.register("entity_match")
class EntityMatch(CountedMetric):
    """Each sample is a list of `(start, end, type)` spans, and a span is right if all three are."""

    def tally(self, columns: Columns) -> Tally:
        predicted, true = as_factor(columns[PREDICTIONS]), as_factor(columns[REFERENCES])
        rows, counts = cells_of(predicted.codes, true.codes)
        table = np.zeros((len(rows), 3))
        for cell, row in enumerate(rows.tolist()):
            found, wanted = _spans(predicted[row], PREDICTIONS, row), _spans(true[row], REFERENCES, row)
            table[cell] = len(found & wanted), len(found), len(wanted)

        def score(samples: FloatArray) -> Scores:
            hits, found, wanted = (samples @ table).T
            f1 = ratio(2 * hits, found + wanted)
            return {"precision": ratio(hits, found), "recall": ratio(hits, wanted), "f1": f1}

        return Tally(counts, score, evidence={(name,): n for name, n in _tries(counts @ table).items()})


@Metric.register("seqeval")
@dataclass(eq=False, kw_only=True)
class Seqeval(CountedMetric):
    """Each sample is a sentence's tags. The seqeval package finds the entities.

    `mode="strict"` keeps only those that are well formed in `scheme`, which is detected if not given.
    `sample_weight` has no effect, as in the `evaluate` package.
    """

    suffix: bool = False
    scheme: str | None = None
    mode: str | None = None
    zero_division: float | str = "warn"

    def __post_init__(self) -> None:
        super().__post_init__()
        check_flag("suffix", self.suffix)
        check_choice("scheme", self.scheme, (None, *_SCHEMES))
        check_choice("mode", self.mode, (None, "strict"))
        check_choice("zero_division", self.zero_division, ("warn", 0, 1))

    def select(self, given: Columns) -> dict[str, Any]:
        if given.get("sample_weight") is not None:
            warn("sample_weight has no effect on seqeval.")
        return super().select(given)

    def tally(self, columns: Columns) -> Tally:
        predicted, true = _sentences(columns, PREDICTIONS), _sentences(columns, REFERENCES)
        tokens = _token_counts(predicted, true)
        found, wanted = self._extract(predicted, true)
        types = {name: place for place, name in enumerate(sorted({entity[1] for entity in found | wanted}))}
        table = np.zeros((len(true), len(types), 3))
        for side, entities in enumerate((found & wanted, found, wanted)):
            for sentence, name, _, _ in entities:
                table[sentence, types[name], side] += 1

        def finish(sums: FloatArray) -> Scores:
            by_type = sums[:, 2:].reshape(len(sums), len(types), 3)
            scores: Scores = {
                name: {**self._rates(by_type[:, place]), "number": by_type[:, place, 2].astype(np.int64)}
                for name, place in types.items()
            }
            scores |= {f"overall_{name}": rate for name, rate in self._rates(by_type.sum(axis=1)).items()}
            return scores | {"overall_accuracy": ratio(sums[:, 0], sums[:, 1])}

        totals = table.sum(axis=0)
        evidence: dict[Key, float] = {
            (f"overall_{rate}",): n for rate, n in _tries(totals.sum(axis=0)).items()
        }
        evidence |= {(name, rate): n for name in types for rate, n in _tries(totals[types[name]]).items()}
        if self.zero_division == "warn" and not all(evidence.values()):
            empty = ["/".join(map(str, key)) for key, count in evidence.items() if not count]
            warn(f"No entity lies behind {listing(empty)}, so each counts as 0. Set zero_division to choose.")
        return Tally.of_sums(np.hstack([tokens, table.reshape(len(true), -1)]), finish, evidence=evidence)

    def score_cases(self, labelled: Labelled) -> Scores:
        """A run holds spans, not tags."""
        return {f"overall_{key}": value for key, value in EntityMatch().score_cases(labelled).items()}

    def _rates(self, counts: FloatArray) -> Scores:
        on_zero = 0.0 if self.zero_division == "warn" else float(self.zero_division)
        hits, found, wanted = counts.T
        precision, recall = ratio(hits, found, on_zero), ratio(hits, wanted, on_zero)
        return {
            "precision": precision,
            "recall": recall,
            "f1": ratio(2 * precision * recall, precision + recall, 0),
        }

    def _extract(
        self, predicted: list[list[str]], true: list[list[str]]
    ) -> tuple[set[_Entity], set[_Entity]]:
        if self.mode == "strict":
            scheme = self._strict_scheme(true)
            return self._strictly(predicted, scheme, PREDICTIONS), self._strictly(true, scheme, REFERENCES)
        if self.scheme is not None:
            warn(f"scheme={self.scheme!r} has no effect without mode='strict'.")
        tags = {tag for sentence in (*predicted, *true) for tag in sentence}
        heads = {tag: tag[::-1][:2] if self.suffix else tag[:2] for tag in tags}
        if odd := sorted(
            tag for tag, head in heads.items() if tag != "O" and head.rstrip("-") not in list("BIES")
        ):
            warn(f"{listing(odd)} are not tags like 'B-PER' and 'O'. Check the label names, suffix and mode.")
        return self._leniently(predicted), self._leniently(true)

    def _leniently(self, sentences: list[list[str]]) -> set[_Entity]:
        from seqeval.metrics.sequence_labeling import get_entities

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # one for each odd tag; `_extract` has named them together
            chunks = get_entities(sentences, suffix=self.suffix)
        # seqeval numbers the tags straight through, with one more after each sentence.
        sentence_of = np.repeat(np.arange(len(sentences)), [len(tags) + 1 for tags in sentences]).tolist()
        return {(sentence_of[end], name, start, end) for name, start, end in chunks}

    def _strict_scheme(self, true: list[list[str]]) -> Any:
        from seqeval import scheme

        try:
            return getattr(scheme, self.scheme) if self.scheme else scheme.auto_detect(true, self.suffix)
        except ValueError:
            raise UsageError(
                f"The references' tags do not show their scheme. Pass scheme= one of {listing(_SCHEMES)}."
            ) from None

    def _strictly(self, sentences: list[list[str]], scheme: Any, name: str) -> set[_Entity]:
        from seqeval.scheme import Tokens

        entities: set[_Entity] = set()
        for row, tags in enumerate(sentences):
            try:
                entities |= {
                    entity.to_tuple() for entity in Tokens(tags, scheme, self.suffix, sent_id=row).entities
                }
            except (KeyError, ValueError):
                raise PredictionError(
                    f"Row {row} of the {name} has the tags {listing(sorted(set(tags)))}, which are not all "
                    f"{scheme.__name__}. Pass the scheme and suffix that they follow."
                ) from None
        return entities


def _tries(counts: FloatArray) -> dict[str, float]:
    _, found, wanted = counts.tolist()
    return {"precision": found, "recall": wanted, "f1": (found + wanted) / 2}


def _spans(value: object, name: str, row: int) -> set[tuple[Any, ...]]:
    several = (list, tuple, set, frozenset)
    if not isinstance(value, several) or not all(isinstance(s, list | tuple) and len(s) == 3 for s in value):
        raise PredictionError(f"Row {row} of the {name} is {brief(value)}, not a list of (start, end, type).")
    return set(map(tuple, value))


def _sentences(columns: Columns, name: str) -> list[list[str]]:
    sentences = []
    for row, value in enumerate(as_list(columns[name])):
        tags = as_list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [""]
        if not all(isinstance(tag, str) and tag for tag in tags):
            raise PredictionError(
                f"Row {row} of the {name} is {brief(value)}. A row is a list of tags, like ['B-PER']."
            )
        sentences.append(tags)
    return sentences


def _token_counts(predicted: list[list[str]], true: list[list[str]]) -> list[tuple[int, int]]:
    """For each sentence, how many tags are right, and how many there are."""
    counts = []
    for row, (mine, theirs) in enumerate(zip(predicted, true, strict=True)):
        if len(mine) != len(theirs):
            raise PredictionError(
                f"Row {row} has {len(mine)} predicted tags but {len(theirs)} true ones. Give one a token."
            )
        counts.append((sum(map(str.__eq__, mine, theirs)), len(theirs)))
    if not any(true):
        raise PredictionError("Every sentence is empty, so there are no tags to score.")
    return counts
