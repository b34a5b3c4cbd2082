"""The one prediction loop. It deduplicates, batches, caches and checks, for suites, evaluators and hunts."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np

from behave.core.arrays import IntArray
from behave.core.errors import UsageError
from behave.core.factor import Factor
from behave.core.kind import Kind
from behave.core.predictions import Output, Predictions
from behave.predict.cache import ModelCache, Reuse, Store
from behave.predict.cache.lookup import Keys
from behave.predict.isolation import IsolatingModel, take
from behave.predict.predictor import Batch, ModelInfo, Predictor, gather
from behave.predict.progress import progress
from behave.predict.recheck import RecheckScope, predict_with_recheck

Result = TypeVar("Result")


@dataclass
class Work:
    """What the model itself did in one call. Repeats and stored predictions cost it nothing."""

    draw: int = 0
    rows: list[IntArray] = field(default_factory=list)  # of the distinct inputs, for each pass
    seconds: float = 0.0
    reused: int = 0  # answers from a store, for which it did nothing
    recheck: Mapping[str, Any] | None = None  # the figures of `precision="fast"`, if it was used

    @property
    def inputs(self) -> int:
        return len(np.unique(np.concatenate(self.rows)))


@dataclass(frozen=True)
class PredictionLoop:
    """It takes the model's fingerprint once, so a model that was trained since needs a new loop.

    Args:
        output: the kind of answer that the caller expects.
        check_classes: refuses a model by its classes. It is given no rows, as soon as the classes are known.
        stored_as: what an input is cached under, where that is not the input itself.
        repeats: how many draws the caller will ask for.
        activity: what the lines of progress call its work.
    """

    predictor: Predictor
    output: Output | None = None
    store: Store | None = None
    verbose: bool = False
    check_classes: Callable[[Predictions], object] | None = None
    stored_as: Callable[[Any], Any] | None = None
    repeats: int = 1
    activity: str = "Predicting"

    @property
    def info(self) -> ModelInfo:
        return self._model.info

    @property
    def reuse(self) -> Reuse:
        """Of all calls so far."""
        return Reuse() if self._cache is None else self._cache.reuse

    def expecting(self, output: Output) -> PredictionLoop:
        """For another kind of answer. What it reuses is counted and checked together with this loop's."""
        twin = replace(self, output=output)
        object.__setattr__(twin, "_cache", self._cache)
        return twin

    def without_stale_answers(self, job: Callable[[], Result]) -> Result:
        """For a job that predicts several times: it is done again if its earlier answers prove stale."""
        cache = self._cache
        was_known = cache is None or cache.gave_stale_answers
        result = job()
        return job() if cache is not None and cache.gave_stale_answers and not was_known else result

    def predict(self, inputs: Sequence[Any], scope: RecheckScope | None = None) -> tuple[Predictions, Work]:
        """A row for each input. Without a `scope`, a model with `precision="fast"` runs in fp32."""
        distinct = Factor.of(inputs)
        if not distinct.present.all():
            raise UsageError("An input is None.")
        predictions, work = self.predict_distinct(distinct.values, scope)
        return predictions.take(distinct.codes), work

    def predict_distinct(
        self, inputs: Sequence[Any], scope: RecheckScope | None = None, draw: int = 0
    ) -> tuple[Predictions, Work]:
        """`predict`, for inputs that are all different. Each `draw` asks anew, and is cached by itself."""
        self._check_before_running(inputs)
        work, rough = Work(draw), None if scope is None else self.predictor.rough()
        exact = partial(self._predict, self._model, inputs, work)
        if scope is None or rough is None:
            return exact(self.activity), work
        first = IsolatingModel(rough, self.output)
        lower, higher = first.info.precision, self.info.precision
        passes = (
            partial(self._predict, first, inputs, work, f"Predicting in {lower}"),
            partial(exact, f"Predicting in {higher}"),
        )
        done = self.without_stale_answers(partial(predict_with_recheck, len(inputs), scope, *passes, lower))
        self._tell(
            f"Rechecked {done.again:,} of {done.rough:,} {lower} predictions in {higher}. "
            f"The largest error was {done.error:.2g} logits."
        )
        if done.forgone:
            self._tell(f"That leaves too many in doubt, so the other {done.forgone:,} ran in {higher} alone.")
        work.recheck = {
            "first_precision": lower,
            "predicted": done.rough,
            "rechecked": done.again,
            "largest_error": done.error,
        }
        return done.predictions, work

    @cached_property
    def _model(self) -> IsolatingModel:
        return IsolatingModel(self.predictor, self.output)

    @cached_property
    def _cache(self) -> ModelCache | None:
        return None if self.store is None else ModelCache(self.store, self.predictor, self.info)

    def _check_before_running(self, inputs: Sequence[Any]) -> None:
        predictor = self.predictor
        Kind.named(predictor.output or self.output or "class").check_inputs(inputs)
        predictor.check_inputs(inputs)
        if predictor.classes is not None:
            scores, output = np.empty((0, len(predictor.classes))), predictor.output or self.output or "class"
            no_rows = Predictions(Factor.of([]), scores, predictor.classes, output)
            self._check(replace(no_rows, positional=predictor.positional))

    def _check(self, predictions: Predictions) -> None:
        """Only the classes are checked: a few rows' labels say nothing about the rest."""
        has_classes = predictions.classes is not None and predictions.kind.has_class_scores
        if has_classes and self.check_classes is not None:
            self.check_classes(predictions.take(np.arange(0)))

    def _predict(
        self,
        model: IsolatingModel,
        inputs: Sequence[Any],
        work: Work,
        title: str,
        rows: IntArray | None = None,
    ) -> Predictions:
        rows = np.arange(len(inputs)) if rows is None else rows
        inputs, cache = take(inputs, rows), self._cache
        keys: Keys = []
        batches: list[Batch] = []
        if cache is not None:
            keys = self._keys(cache, model, inputs, work.draw)
            batches = cache.load(keys, model.info.precision, partial(model.batches, inputs))
        missing = np.delete(np.arange(len(inputs)), [row for done, _ in batches for row in done])
        hits = len(inputs) - len(missing)
        if batches and self.store is not None:
            self._tell(f"Took {hits:,} of {len(inputs):,} predictions from {self.store.path}.")
            self._check(batches[0][1])
            model.once_answered(inputs[int(batches[0][0][0])])

        if not work.draw and self.predictor.requests_for(1):
            self._tell_requests(model, inputs, len(missing))

        is_checked, started = bool(batches), time.perf_counter()
        with progress(
            f"{title}, draw {work.draw + 1}" if work.draw else title, len(inputs), enabled=self.verbose
        ) as advance:
            advance(hits)
            for done, predictions in model.batches(inputs, missing):
                if cache is not None:
                    cache.save(keys, done, predictions)
                if not is_checked and predictions.classes is not None:
                    self._check(predictions)
                    is_checked = True
                batches.append((done, predictions))
                advance(len(done))
        work.rows.append(rows[missing])
        work.reused = self.reuse.reused
        work.seconds += time.perf_counter() - started if len(missing) else 0
        predictions = gather(batches, len(inputs))
        return predictions.kind.fitted(predictions, inputs, self.predictor.corpus)

    def _keys(self, cache: ModelCache, model: IsolatingModel, inputs: Sequence[Any], draw: int) -> Keys:
        names = inputs if self.stored_as is None else map(self.stored_as, inputs)
        return cache.keys(model.info, self.output, names, draw)

    def _tell_requests(self, model: IsolatingModel, inputs: Sequence[Any], missing: int) -> None:
        """Of all draws. `missing` counts the inputs that are not stored for the first."""
        cache = self._cache
        later = (
            len(inputs) if cache is None else cache.count_missing(self._keys(cache, model, inputs, draw))
            for draw in range(1, self.repeats)
        )
        if requests := sum(map(self.predictor.requests_for, [missing, *later])):
            draws = f", for {self.repeats} draws" if self.repeats > 1 else ""
            self._tell(f"Requests to send to {self.predictor.name}: {requests:,}{draws}.")

    def _tell(self, message: str) -> None:
        if self.verbose:
            print(message, file=sys.stderr, flush=True)
