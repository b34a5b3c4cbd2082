"""An endpoint's answers as predictions."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

import numpy as np

from behave.core.answer import SECONDS
from behave.core.corpus import candidates_of
from behave.core.errors import brief
from behave.core.predictions import Output, Predictions
from behave.kinds.undeclared import reader_of
from behave.predict.endpoint.asking import Endpoint
from behave.predict.outputs import read_output, unanswered
from behave.predict.predictor import Batch, ModelInfo, Predictor, gather

_DEFAULT_BATCH_SIZE = 32


class EndpointPredictor(Predictor):
    """It has no fingerprint: nothing shows when the server changes its model."""

    def __init__(self, endpoint: Endpoint, settings: Mapping[str, Any]) -> None:
        self._endpoint, self._settings = endpoint, settings

    @property
    def name(self) -> str:
        return self._endpoint.name

    def info(self) -> ModelInfo:
        return ModelInfo(settings=self._settings)

    def requests_for(self, inputs: int) -> int:
        size = (self.batch_size or _DEFAULT_BATCH_SIZE) if self._endpoint.request.takes_batches else 1
        return math.ceil(inputs / size)

    def check_inputs(self, inputs: Sequence[Any]) -> None:
        for value in inputs:
            self._endpoint.request.check(self._as_sent(value))

    def predict_batch(self, inputs: list[Any]) -> Predictions:
        return gather(list(self.batches(inputs)), len(inputs))

    def batches(self, inputs: Sequence[Any], output: Output | None = None) -> Iterator[Batch]:
        """Answers are read a batch at a time even if they came singly: one alone may not show its form."""
        size, output = self.batch_size or _DEFAULT_BATCH_SIZE, self.output or output
        with closing(self._endpoint.answers(list(map(self._as_sent, inputs)), size)) as coming:
            for start in range(0, len(inputs), size):
                answers = dict(enumerate(islice(coming, size), start))
                if not reader_of(output).is_written:  # a model that writes JSON may mean such a record
                    answers = {row: answer.unless_refusal() for row, answer in answers.items()}
                if given := {row: answer for row, answer in answers.items() if not answer.error}:
                    values, scores, _, seconds = map(list, zip(*given.values(), strict=True))
                    returned = (values, scores) if self._endpoint.response.has_scores else values
                    predictions = read_output(returned, len(given), output)
                    if predictions.kind.is_written and None not in seconds:
                        predictions = predictions.with_details([{SECONDS: own} for own in seconds])
                    yield np.array(list(given)), predictions
                if failed := [row for row in answers if row not in given]:
                    reasons = [f"{answers[row].error}, for the input {brief(inputs[row])}" for row in failed]
                    yield np.array(failed), unanswered(reasons, output)

    def _as_sent(self, value: Any) -> Any:
        """A query's candidates are sent with their texts. A whole corpus never is: the server has its own."""
        return self.corpus.beside(value) if self.corpus and candidates_of(value) else value
