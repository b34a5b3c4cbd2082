"""Getting a prediction for each of a plan's inputs: from the store, a lower precision, or the model."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from behave.core.arrays import IntArray
from behave.core.errors import UsageError
from behave.core.predictions import Output, Predictions
from behave.predict.cache import CachedPredictor, Store
from behave.predict.plan import RunPlan
from behave.predict.predictor import Batch, ModelInfo, Predictor, gather
from behave.predict.progress import progress


@dataclass(frozen=True)
class Predicting:
    plan: RunPlan
    output: Output | None
    check_first_batch: Callable[[Predictions], None]
    read: Callable[[Predictions], Predictions]
    store: Store | None = None
    verbose: bool = True

    def by(self, predictor: Predictor) -> tuple[Predictions, ModelInfo]:
        info, rough = predictor.provenance(), predictor.rough()
        if self.store is not None and not self.store.is_optional and info.fingerprint is None:
            raise UsageError(
                f"behave cannot tell when {predictor.name} has changed, so a cache could give it an old "
                "model's answers. Name its version, and change that with the model: "
                'load_predictor(model, fingerprint="v1") (--model-option fingerprint=v1).'
            )
        if rough is None:
            return self._predict(predictor, info, "Predicting"), info
        from behave.predict.recheck import predict_with_recheck

        rough_info = rough.provenance()
        done = predict_with_recheck(
            self.plan,
            partial(self._predict, rough, rough_info, f"Predicting in {rough_info.precision}"),
            partial(self._predict, predictor, info, f"Predicting in {info.precision}"),
            self.read,
        )
        self._tell(
            f"Rechecked {done.again:,} of {done.rough:,} {rough_info.precision} predictions in "
            f"{info.precision}. The largest error was {done.error:.2g} logits."
        )
        figures = {
            "first_precision": rough_info.precision,
            "predicted": done.rough,
            "rechecked": done.again,
            "largest_error": done.error,
        }
        return done.predictions, replace(info, precision="fast", settings={**info.settings, "fast": figures})

    def _predict(
        self, predictor: Predictor, info: ModelInfo, title: str, rows: IntArray | None = None
    ) -> Predictions:
        inputs = self.plan.inputs if rows is None else [self.plan.inputs[row] for row in rows.tolist()]
        cached = None
        if self.store is not None and info.fingerprint is not None:
            cached = CachedPredictor(predictor, info, self.store)
        batches: list[Batch] = []
        with progress(title, len(inputs), enabled=self.verbose) as advance:
            for done, predictions in (cached or predictor).batches(inputs, self.output):
                if not batches:
                    self.check_first_batch(predictions)
                batches.append((done, predictions))
                advance(len(done))
        if self.store is not None and cached is not None and cached.hits:
            self._tell(f"Took {cached.hits:,} of {len(inputs):,} predictions from {self.store.path}.")
        return gather(batches, len(inputs))

    def _tell(self, message: str) -> None:
        if self.verbose:
            print(message, file=sys.stderr, flush=True)
