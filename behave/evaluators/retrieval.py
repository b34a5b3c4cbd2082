"""The evaluator of retrievers and rerankers."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from behave.core.corpus import Corpus
from behave.core.errors import PredictionError, UsageError, brief, listing, warn
from behave.core.kind import ERROR_LABEL, Kind
from behave.evaluators.base import Evaluator, Timing
from behave.evaluators.options import Request
from behave.evaluators.pipelines import PredictorPipeline, usable
from behave.files.data_files import Dataset, read_data, trec
from behave.files.data_files.collection import Collection
from behave.files.data_files.queries import queries_in_rows
from behave.files.tables import UserFile
from behave.metrics.columns import PREDICTIONS, REFERENCES
from behave.metrics.tally import Scores
from behave.predict.loading import refuse_missing_corpus
from behave.predict.outputs import read_output
from behave.testing.given_predictions import PredictionFile

_TASK, _OUTPUT = "retrieval", "ranking"


class RankingPipeline(PredictorPipeline):
    fixed_output = _OUTPUT

    def __call__(self, inputs: Sequence[Any], **_: Any) -> Sequence[Any]:
        return self.predict(inputs).labels.tolist()


class RetrievalEvaluator(Evaluator):
    """For rankings of documents, scored as by trec_eval."""

    _predictor_task = _TASK
    _pipeline_class = RankingPipeline

    def __init__(self, task: str = _TASK, default_metric_name: str | None = None) -> None:
        super().__init__(task, default_metric_name)

    def compute(  # type: ignore[override]
        self,
        model_or_pipeline: Any = None,
        data: Any = None,
        metric: Any = None,
        strategy: str = "simple",
        confidence_level: float = 0.95,
        n_resamples: int = 9999,
        device: str | int | None = None,
        random_state: int | None = None,
        corpus: Mapping[Any, str] | Sequence[str] | None = None,
        **options: Any,
    ) -> Scores:
        """The metric's scores, and the model's speed.

        `data` is a collection's folder or file, or dicts with a `query` and a `label`, which search `corpus`.
        `predictions` are a TREC run file, a ranking for each query's id, or a list of rankings.
        """
        request = Request.of({**locals(), "tokenizer": None})
        chosen = self.prepare_metric(
            metric or self.default_metric_name or Kind.named(_OUTPUT).default_metrics
        )
        found = _read(request)
        if found.labels is None:
            raise UsageError("The queries have no relevance labels, so there is nothing to score. Add them.")
        corpus = found.corpus if corpus is None else corpus
        if request.precomputed:
            outputs, timing = _checked(request.predictions, found, corpus), Timing()
        else:
            searching = request.with_model_defaults(output=_OUTPUT, corpus=corpus)
            refuse_missing_corpus(model_or_pipeline, found.inputs, searching.loading)
            with self._pipeline(searching, reads_scores=False) as pipe:
                outputs, timing = self.call_pipeline(pipe, found.inputs)
        metric_inputs = {REFERENCES: found.labels, **self.predictions_processor(outputs)}
        return self.compute_metric(chosen, metric_inputs, **request.scoring) | timing

    def predictions_processor(self, predictions: Any) -> dict[str, Any]:
        return {PREDICTIONS: list(predictions)}


def _read(request: Request) -> Dataset:
    data = request.data
    if data is None or isinstance(data, Mapping):
        raise UsageError(f"`data` is a collection's folder or file, or a list of rows; not {brief(data)}.")
    if not isinstance(data, str | os.PathLike):
        return queries_in_rows(data)
    collection = Collection.at(Path(data), {}, request.encoding, request.split)
    if collection is None:
        if request.split is not None:
            raise UsageError(f"{data} has no splits. Leave the split out.")
        return read_data(data, encoding=request.encoding, kind=Kind.named(_OUTPUT))
    if isinstance(request.predictions, PredictionFile | Mapping) and (qrels := collection.qrels()):
        # As with trec_eval, a run is scored by its ids alone.
        return Dataset(list(qrels), list(qrels.values()), list(qrels))
    return collection.dataset()


def _checked(predictions: Any, found: Dataset, corpus: Any) -> list[Any]:
    """A ranking for each query. One that a run has nothing for scores 0, as with `trec_eval -c`."""
    ids = found.ids or list(map(str, range(len(found))))
    if isinstance(predictions, PredictionFile):
        predictions = trec.read_run(UserFile(predictions.path, predictions.encoding))
    if isinstance(predictions, Mapping):
        by_id = {str(name): ranking for name, ranking in predictions.items()}
    elif len(predictions) == len(ids) == len(set(ids)):
        by_id = dict(zip(ids, predictions, strict=True))
    else:
        raise PredictionError(f"There are {len(predictions)} rankings for {len(set(ids))} queries.")
    rows = [row for row, name in enumerate(ids) if name in by_id]
    if not rows:
        raise PredictionError(f"The run has the queries {listing(by_id)}, and the labels {listing(ids)}.")
    if absent := [name for name in ids if name not in by_id]:
        warn(f"The run lacks {len(absent):,} of {len(ids):,} queries, which score 0: {listing(absent)}.")
    made = read_output([by_id[ids[row]] for row in rows], len(rows), _OUTPUT)
    made = made.kind.fitted(made, [found.inputs[row] for row in rows], Corpus.of(corpus) if corpus else None)
    rankings = dict(zip(rows, usable(made).labels.tolist(), strict=True))
    return [rankings.get(row, (ERROR_LABEL,)) for row in range(len(ids))]
