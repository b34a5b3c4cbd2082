"""What the predictors that score documents share."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

import numpy as np

from behave.core.corpus import HOW_TO_GIVE_A_CORPUS, Corpus, documents_for, query_of
from behave.core.errors import ModelError, UsageError, brief
from behave.core.factor import Factor
from behave.core.predictions import Output, Predictions
from behave.kinds.ranking.faults import as_reason
from behave.kinds.ranking.rankings import Ranking, by_score
from behave.predict.predictor import Batch, Predictor, gather

DEPTH = 100  # how much of a ranking of the whole corpus is kept

Scored = tuple[Corpus, Any]  # documents, and a score for each


class Ranker(Predictor):
    """It orders the documents of each query by their scores."""

    output = "ranking"

    # What rounding may move a score by, in another batch, as a share of the largest. Closer scores are a tie.
    _rounding: ClassVar[float]
    _inputs_at_once: ClassVar[int]

    def check_inputs(self, inputs: Sequence[Any]) -> None:
        require_documents(self.name, inputs, self.corpus)

    def predict_batch(self, inputs: list[Any]) -> Predictions:
        return gather(list(self.batches(inputs)), len(inputs))

    def batches(self, inputs: Sequence[Any], output: Output | None = None) -> Iterator[Batch]:
        for start in range(0, len(inputs), self._inputs_at_once):
            chunk = inputs[start : start + self._inputs_at_once]
            documents: list[Any] = [documents_for(value, self.corpus) for value in chunk]
            with self._calling():
                predictions = self._ranked(self._score(list(map(query_of, chunk)), documents))
            yield np.arange(start, start + len(chunk)), predictions

    @abstractmethod
    def _score(self, queries: Sequence[str], documents: Sequence[Corpus]) -> Iterable[Scored]:
        """For each query in turn."""

    def _ranked(self, scored: Iterable[Scored]) -> Predictions:
        rows: list[tuple[Ranking | None, float]] = []
        reasons = {}
        for row, (documents, scores) in enumerate(scored):
            noise = self._rounding * max(1.0, float(np.abs(scores).max()))
            depth = DEPTH if documents is self.corpus else None
            try:
                rows.append(by_score(documents.ids, scores, noise=noise, depth=depth))
            except UsageError as error:
                rows.append((None, 0.0))
                reasons[row] = as_reason(error)
        rankings, leads = zip(*rows, strict=True)
        return Predictions(Factor.of(rankings), output=self.output, margins=np.array(leads)).failing(reasons)


def require_documents(model: str, inputs: Iterable[Any], corpus: Corpus | None) -> None:
    for value in inputs:
        if documents_for(value, corpus) is None:
            raise ModelError(
                f"{model} has no documents to rank for the query {brief(query_of(value))}. "
                f"{HOW_TO_GIVE_A_CORPUS} Or give the input `documents`."
            )
