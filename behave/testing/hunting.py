"""`hunt`: searching for new failures."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TextIO

from behave.analysis.hunt.moves import hunting_perturbations, moves_for
from behave.analysis.hunt.search import Quarry, pursue
from behave.analysis.hunt.strategies import STRATEGIES, searches
from behave.analysis.hunt.trials import Trial, Trials
from behave.analysis.hunt.variety import MIXED, varied_finds, weakness_of
from behave.core.cases import Cases, input_id
from behave.core.corpus import Corpus
from behave.core.edits import Edit, Field, text_fields
from behave.core.encoding import json_ready
from behave.core.errors import PredictionError, UsageError, brief, suggestion
from behave.core.expectations.changes import checked_tolerance
from behave.core.factor import Factor
from behave.core.predictions import Output
from behave.core.results import Run, TestResult
from behave.core.seeding import Rng
from behave.core.specs import DEFAULT_TOLERANCE, SuiteSpec
from behave.core.tasks import Task, task_name
from behave.core.verdicts import Status
from behave.files.atomic import PathLike
from behave.files.data_files import read_data
from behave.generate.perturbations.dataset import language_of
from behave.generate.perturbations.inputs import plain
from behave.kinds.undeclared import reader_of
from behave.metrics import MAX_TEST_ATTEMPTS, AttemptEvaluator, load
from behave.metrics.attempts import INVALID_INPUT
from behave.predict.endpoint.environment import public_name
from behave.predict.judges.panel import Panel, sitting
from behave.predict.loading import refuse_missing_corpus
from behave.predict.loop import PredictionLoop
from behave.predict.plan import check_sample_size
from behave.predict.progress import progress
from behave.predict.resources import open_predictor, open_store
from behave.predict.runner import Reading, provenance_of
from behave.testing.suite import TestSuite, suite_from_spec

_MOST_EDITS = 6


@dataclass(frozen=True)
class Find:
    """A small edit that changed the model's answer.

    Attributes:
        original: the input as it was given.
        variant: the input after the edits.
        edits: what was changed.
        before: the model's answer to the original.
        after: its answer to the variant.
    """

    original: Any
    variant: Any
    edits: tuple[Edit, ...]
    before: Any
    after: Any

    @property
    def weakness(self) -> str:
        """The kind of its edits, or "several kinds together"."""
        return weakness_of(self.edits)


@dataclass(frozen=True, eq=False, repr=False)
class Hunt:
    """What a hunt found, and how hard that was."""

    _run: Run
    _statuses: Mapping[str, Sequence[int]]  # of the attempts on each input, by its id
    _budget: int

    @cached_property
    def finds(self) -> list[Find]:
        """One for each input that was broken, shrunk to its smallest failing edit."""
        return [
            _find(result, row) for result in self._run.tests for row in result.cases.offsets[:-1].tolist()
        ]

    @property
    def weaknesses(self) -> dict[str, int]:
        """How many finds show each weakness: the commonest first, and those of mixed edits last."""
        counts = Counter(find.weakness for find in self.finds)
        return dict(sorted(counts.most_common(), key=lambda item: item[0] == MIXED))

    @cached_property
    def evaluator(self) -> AttemptEvaluator:
        """The log of all attempts."""
        evaluator = AttemptEvaluator(self._statuses)
        for task, statuses in enumerate(self._statuses.values()):
            for status in statuses:
                evaluator.maybe_log_attempt(task, status)
        return evaluator

    @property
    def auccess(self) -> float:
        """From 0, nothing broke, to 1, everything broke at the first attempt."""
        return self.evaluator.get_auccess(self._budget)

    @cached_property
    def suite(self) -> TestSuite:
        """The finds as an invariance test, with this model's results. Empty if nothing was found."""
        return suite_from_spec(self._run.suite, self._run if self._run.tests else None)

    def save(self, path: PathLike) -> None:
        """Write the finds as a suite, on which later models can be run.

        Args:
            path: a name that ends in .pkl or .json.
        """
        if not self.finds:
            raise UsageError("The hunt found nothing, so there is no suite to save.")
        self.suite.save(path)

    def to_dict(self) -> dict[str, Any]:
        """The hunt's figures and finds, as `behave hunt --format json` gives them."""
        metric = load("auccess", attempts=self._budget)
        scored = metric.bootstrap(predictions=list(self._statuses.values()), n_resamples=1999)["auccess"]
        finds = [
            {**vars(find), "edits": [edit._asdict() for edit in find.edits], "weakness": find.weakness}
            for find in self.finds
        ]
        return {
            "model": self._run.provenance.model,
            "inputs": len(self._statuses),
            "broken": len(finds),
            "attempts": sum(map(len, self._statuses.values())),
            "budget": self._budget,
            "auccess": self.auccess,
            "interval": json_ready(scored["confidence_interval"]),
            "notes": list(self._run.notes),
            "weaknesses": self.weaknesses,
            "finds": json_ready(finds),
        }

    def summary(self, *, n: int = 10, file: TextIO | None = None) -> None:
        """Print the figures, and some finds of each weakness in turn.

        Args:
            n: how many finds.
            file: where to print; by default standard output.
        """
        from behave.report.text_hunt import print_hunt

        print_hunt(self._run, self.to_dict(), n, file or sys.stdout)

    def __repr__(self) -> str:
        broken = f"{len(self.finds):,} of {len(self._statuses):,}"
        return f"<Hunt: {broken} inputs broken, AUCCESS {self.auccess:.3f}>"


def hunt(
    model: Any,
    data: Sequence[Any] | PathLike,
    *,
    task: str | None = None,
    budget: int = MAX_TEST_ATTEMPTS,
    max_edits: int = 3,
    perturbations: Any = None,
    fields: Sequence[Field] | None = None,
    strategy: str = "guided",
    tolerance: float = DEFAULT_TOLERANCE,
    max_examples: int | None = None,
    seed: int = 0,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    language: str | None = None,
    classes: Sequence[Any] | None = None,
    cache: PathLike | None = None,
    ray: bool | str = False,
    workers: int | None = None,
    judge: Any = None,
    verbose: bool = True,
    **loading: Any,
) -> Hunt:
    """Search combinations of meaning-preserving edits of each input for one that changes the model's answer.

    Args:
        model: a function of a list of inputs, or whatever `load_predictor` takes.
        data: inputs, or a file of them.
        task: a task from `behave list tasks`; by default the usual one for what the model answers with.
        budget: the most attempts on one input, up to 100.
        max_edits: the most edits in one attempt.
        perturbations: names or configurations, in place of the usual ones.
        fields: the items of a tuple or dict to edit. By default all, or for question answering the question.
        strategy: "guided" by the model's scores, or "random".
        tolerance: as for an INV test.
        max_examples: hunt in a seeded sample of the inputs.
        seed: decides the sample, and the order of the attempts.
        columns: which column of a file holds what, such as `{"text": "Body"}`.
        encoding: of a file that is not Unicode.
        language: the main one of the inputs. It is otherwise identified.
        classes: the model's classes in the order of its scores, if it does not name them.
        cache: as for `TestSuite.run`.
        ray: as for `TestSuite.run`.
        workers: as for `TestSuite.run`.
        judge: as for `TestSuite.run`.
        verbose: whether to show progress.
        **loading: arguments of `load_predictor`, such as `output="free_text"` for a model that writes.
    """
    _check_settings(budget, max_edits, strategy, max_examples)
    checked_tolerance(tolerance)
    hunting_perturbations(perturbations, None)
    loading = {"task": task, "labels": classes, **loading}
    corpus = loading.get("corpus")
    if (kind := Task.of(task).kind) and kind.ranks_documents:
        queries = read_data(data, columns=columns, encoding=encoding, kind=kind)
        data, corpus = queries.inputs, corpus or queries.corpus
        loading |= {"output": kind.name, "corpus": corpus}
        refuse_missing_corpus(model, data, loading)
    with (
        open_store(cache) as store,
        open_predictor(model, loading, ray, workers) as predictor,
        sitting(Panel(judge, store)),
    ):
        task = task_name(task) if task else reader_of(predictor.output).default_task
        shape = Task.of(task)
        inputs = _inputs(data, shape.fields, columns, encoding, max_examples, seed)
        if fields is None and (hunted := shape.hunted_field):
            if isinstance(inputs[0], Mapping):
                fields = [hunted]
            elif shape.fields:
                fields = [shape.fields.index(hunted)]
        chosen = hunting_perturbations(perturbations, fields)
        of_data = language_of(inputs, language)
        of_data.warn_if_overruled()
        reading = Reading(classes, predictor.label_mapping)
        output: Output | None = predictor.output or loading.get("output") or shape.output
        loop = PredictionLoop(predictor, output, store)

        def search() -> Hunt:
            trials = Trials(loop, reading, inputs, tolerance)
            answered = (row for row in range(len(inputs)) if row not in trials.originals.errors)
            moves = {row: own for row in answered if (own := moves_for(inputs[row], chosen, seed, of_data))}
            rngs = (Rng(seed, "hunt", inputs[row]) for row in moves)
            started = searches(strategy, list(moves.values()), map(trials.class_of, moves), max_edits, rngs)
            quarries = list(map(Quarry, moves, started))
            if not quarries:
                reasons = iter(trials.originals.errors.values())
                why = next(reasons, "the perturbations can change none of them")
                raise PredictionError(f"No input could be hunted: {why}.")
            with progress("Hunting", budget * len(quarries), enabled=verbose) as advance:
                pursue(trials, quarries, budget, advance)
            _refuse_if_nothing_was_judged(quarries)
            suite = SuiteSpec(
                "hunt",
                task=task,
                output=trials.originals.output,
                fields=shape.fields,
                seed=seed,
                corpus=Corpus.of(corpus).as_dict() if corpus else None,
            )
            name = public_name(model) if isinstance(model, str) else predictor.name
            found = varied_finds(trials, quarries, budget, max_edits, seed)
            run = _run_of(trials, quarries, found, suite, name)
            statuses = {input_id(inputs[quarry.source]): quarry.statuses for quarry in quarries}
            return Hunt(loop.reuse.recorded_in(run), statuses, budget)

        return loop.without_stale_answers(search)


def _check_settings(budget: Any, max_edits: Any, strategy: Any, max_examples: Any) -> None:
    limits = [("budget", budget, MAX_TEST_ATTEMPTS), ("max_edits", max_edits, _MOST_EDITS)]
    for name, value, most in limits:
        if type(value) is not int or not 1 <= value <= most:
            raise UsageError(f"{name} is a whole number from 1 to {most}, not {brief(value)}.")
    if strategy not in STRATEGIES:
        raise UsageError(f"There is no strategy {brief(strategy)}. {suggestion(strategy, STRATEGIES)}")
    check_sample_size(max_examples)


def _inputs(
    data: Any,
    fields: Sequence[str] | None,
    columns: Mapping[str, str] | None,
    encoding: str | None,
    most: int | None,
    seed: int,
) -> list[Any]:
    if isinstance(data, str | os.PathLike):
        data = read_data(data, fields=fields, columns=columns, encoding=encoding).inputs
    inputs = Factor.of(map(plain, Cases.build(data).to_case_list())).values
    if not inputs or not all(map(text_fields, inputs)):
        raise UsageError("`data` is a list of texts, or of tuples or dicts that hold texts.")
    return [inputs[row] for row in sorted(Rng(seed, "hunt").sample(range(len(inputs)), most))]


def _refuse_if_nothing_was_judged(quarries: Sequence[Quarry]) -> None:
    if all(status == INVALID_INPUT for quarry in quarries for status in quarry.statuses):
        raise PredictionError(
            "No attempt could be judged. The model must answer edited inputs, and with a tolerance above 0 "
            "its scores must be probabilities."
        )


def _run_of(
    trials: Trials, quarries: Sequence[Quarry], found: Sequence[Trial], suite: SuiteSpec, name: str
) -> Run:
    """The finds are run once more, so that the saved results are of just these cases."""
    info = trials.loop.info
    trials.loop = replace(trials.loop, store=None)  # a stored answer would repeat whatever the model does
    result = trials.run(found)[0] if found else None
    repeats = [] if result is None else result.verdicts.has(Status.FAILED).tolist()
    if not all(repeats):
        confirmed = [trial for trial, fails in zip(found, repeats, strict=True) if fails]
        result = trials.run(confirmed)[0] if confirmed else None
    counts = {
        "Inputs that the model could not answer or no edit fits, and that were left out": len(trials.inputs)
        - len(quarries),
        "Attempts that could not be judged": sum(own.statuses.count(INVALID_INPUT) for own in quarries),
        "Finds that did not repeat, and were dropped": repeats.count(False),
    }
    tests = () if result is None else (result,)
    return Run(
        replace(suite, tests=tuple(test.spec for test in tests)),
        tests,
        provenance_of(name, info, trials.reading, suite.seed),
        (*trials.loop.predictor.notes(), *(f"{what}: {count:,}." for what, count in counts.items() if count)),
    )


def _find(result: TestResult, row: int) -> Find:
    cases, labels = result.cases, result.predictions.labels
    return Find(
        cases.inputs[row], cases.inputs[row + 1], tuple(cases.edits(row + 1)), labels[row], labels[row + 1]
    )
