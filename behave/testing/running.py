"""From a suite, a model and the options of `run` to a run with its metrics."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from behave.analysis.training.overlap import marked
from behave.core.disputes import Dispute
from behave.core.errors import BehaveWarning, UsageError
from behave.core.judging import judge
from behave.core.registry import check_options
from behave.core.results import Run, TestResult
from behave.core.specs import SuiteSpec, TestSpec, as_band
from behave.files.atomic import PathLike
from behave.files.checklist.class_numbers import implied_names
from behave.metrics import load
from behave.metrics.run_metrics import attach_metrics
from behave.predict.cache import PartialFile, Store
from behave.predict.judges.panel import Panel, sitting
from behave.predict.judges.requests import most_requests
from behave.predict.loading import refuse_missing_corpus
from behave.predict.matching import ClassMatcher
from behave.predict.plan import RunPlan, plan_run
from behave.predict.resources import open_predictor, open_store
from behave.predict.runner import Reading, run_plan
from behave.testing.disputing import load_disputes
from behave.testing.training_data import training_inputs


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The keyword arguments of every `run`."""

    capabilities: Iterable[str] | str | None = None
    max_examples: int | None = None  # a seeded sample of this many cases from each test
    n: int | None = None  # CheckList's name for max_examples
    seed: int | None = 0
    repeats: int = 1  # how often each input is answered
    judge: Any = None  # a model in place of every judge, or a dict of them by expectation
    classes: Sequence[Any] | None = None  # the model's classes, in the order of its scores
    label_mapping: Mapping[Any, Any] | None = None  # from the model's classes to the suite's
    neutral_band: Any = None  # False switches the suite's off
    metrics: Sequence[Any] | None = None
    device: str | int | None = None
    precision: str = "fp32"
    batch_size: int | None = None
    model_options: Mapping[str, Any] | None = None  # further arguments of `load_predictor`
    cache: PathLike | None = None  # a folder of stored predictions
    ray: bool | str = False  # True, or a cluster's address
    workers: int | None = None  # how many replicas Ray runs
    model_name: str | None = None  # what reports call the model
    trained_on: Any = None  # the model's training data: files, a table or inputs
    disputes: PathLike | None = None  # a file of cases that are marked as wrong or accepted
    trust_code: bool = False
    verbose: bool = True
    warn: bool = True  # repeat the run's notes as warnings
    overwrite: bool = True  # accepted for CheckList's sake: earlier results are never in the way

    @classmethod
    def of(cls, options: Mapping[str, Any]) -> RunOptions:
        check_options(cls, options, "run")
        return cls(**options)

    def plan(self, suite: SuiteSpec, *, remove_duplicates: bool = True) -> RunPlan:
        if self.n is not None and self.max_examples not in (None, self.n):
            raise UsageError("`n` is another name for `max_examples`. Pass one of them.")
        plan = plan_run(
            suite,
            capabilities=self.capabilities,
            max_examples=self.max_examples if self.n is None else self.n,
            seed=self.seed or 0,
            remove_duplicates=remove_duplicates,
        )
        return replace(plan, repeats=self.repeats)

    @contextmanager
    def judging(self, plan: RunPlan, cache: Store | None = None) -> Iterator[None]:
        """With the run's judges at hand. One that is missing or cannot be loaded is refused at once."""
        with sitting(Panel(self.judge, cache, self.verbose)):
            for test in plan.tests:
                for part in () if test.spec.problem() else test.spec.expectation.parts():
                    part.prepare()
            for name, most in most_requests(plan).items():
                if self.verbose:
                    print(f"Requests to send to the judge {name}: at most {most:,}.", file=sys.stderr)
            yield

    def refuse_model_options(self) -> None:
        for name in ("device", "precision", "batch_size", "model_options", "cache", "ray", "workers"):
            if getattr(self, name) not in (getattr(RunOptions, name), {}):
                raise UsageError(
                    f"These predictions are made already, so {name} does not apply. Leave it out."
                )

    def prepared(self, suite: SuiteSpec) -> SuiteSpec:
        """The suite to run. An unknown metric or a bad dispute is refused here, before the model runs."""
        self._disputes  # noqa: B018
        metrics = suite.metrics if self.metrics is None else self.metrics
        for metric in metrics if isinstance(metrics, list | tuple) else [metrics] * (metrics is not None):
            load(metric)
        return suite.trusted() if self.trust_code else suite

    @cached_property
    def _disputes(self) -> tuple[Dispute, ...]:
        return load_disputes(self.disputes) or ()

    def loading(self, suite: SuiteSpec) -> dict[str, Any]:
        """The arguments of `load_predictor`."""
        job = {"task": suite.task, "labels": self.classes or suite.classes, "output": suite.required_output}
        own = {"device": self.device, "precision": self.precision, "batch_size": self.batch_size}
        searched = {"corpus": suite.corpus} if suite.corpus else {}
        return {**job, **own, **searched, **(self.model_options or {})}

    def reading(self, suite: SuiteSpec) -> Reading:
        band = suite.neutral_band if self.neutral_band is None else as_band(self.neutral_band)
        numbering = implied_names(suite, columns_named=self.classes is not None)
        return Reading(self.classes, self.label_mapping, band, numbering)

    def with_training_read(self, suite: SuiteSpec) -> RunOptions:
        """So that training data which cannot be read is refused before the model runs."""
        if self.trained_on is None:
            return self
        return replace(self, trained_on=training_inputs(self.trained_on, suite))

    def finished(self, run: Run) -> Run:
        """Of options that come from `with_training_read`."""
        if self.trained_on is not None:
            run = marked(run, self.trained_on)
        if self.model_name is not None:
            run = replace(run, provenance=replace(run.provenance, model=self.model_name))
        run = attach_metrics(replace(run, judge=self.judge), self.metrics).with_disputes(self._disputes)
        for note in run.notes if self.warn else ():
            warnings.warn(note, BehaveWarning, stacklevel=4)
        return run


def run_suite(suite: SuiteSpec, model: Any, options: RunOptions, partial: PartialFile | None = None) -> Run:
    """Without a cache, `partial` holds the predictions until the caller has saved the results."""
    options = options.with_training_read(suite)
    plan, reading = options.plan(options.prepared(suite)), options.reading(suite)
    refuse_missing_corpus(model, plan.inputs, loading := options.loading(suite))
    with (
        open_store(options.cache) as cache,
        options.judging(plan, cache),
        open_predictor(model, loading, options.ray, options.workers) as predictor,
    ):
        run, reuse = run_plan(plan, predictor, reading, store=cache or partial, verbose=options.verbose)
    return reuse.recorded_in(options.finished(run))  # its note is no warning: reuse is what a cache is for


def bring_up_to_date(run: Run, suite: SuiteSpec) -> Run:
    """A run's results for the suite as it is now, which may have been edited since.

    A test with a new expectation or new labels is judged again from its predictions. One whose inputs
    changed has no results any more.
    """
    earlier = {result.spec.name: result for result in run.tests}
    pairs = [(earlier[spec.name], spec) for spec in suite.tests if spec.name in earlier]
    pairs = [(result, spec) for result, spec in pairs if spec.cases.has_inputs_of(result.spec.cases)]
    with sitting(Panel(run.judge)):
        results = tuple(_for_spec(result, spec, suite) for result, spec in pairs)
    is_same_set = run.held_out and suite.held_out and run.held_out.spec.cases is suite.held_out.cases
    updated = replace(run, suite=suite, tests=results, held_out=run.held_out if is_same_set else None)

    def pooled(tests: Sequence[TestResult]) -> list[tuple[str, int]]:
        return [(test.spec.capability, id(test.verdicts)) for test in tests]

    return updated if pooled(results) == pooled(run.tests) else attach_metrics(updated)


def _for_spec(result: TestResult, spec: TestSpec, suite: SuiteSpec) -> TestResult:
    before = result.spec
    if spec.cases is before.cases and (spec.expectation, spec.aggregation) == (
        before.expectation,
        before.aggregation,
    ):
        return result if spec is result.spec else replace(result, spec=spec)
    matcher = ClassMatcher(replace(suite, classes=None), [spec])
    again = judge(spec, [matcher.match(draw)[0] for draw in result.draws], result.sampled, result.judges)
    return replace(again, exposure=result.exposure, disputes=result.disputes)
