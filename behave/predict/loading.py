"""From whatever a user calls a model to a `Predictor`."""

from __future__ import annotations

import copy
import inspect
import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from behave.core.corpus import Corpus
from behave.core.errors import ModelError, UsageError, brief
from behave.core.optional import is_of_class
from behave.core.predictions import Output
from behave.core.registry import check_options
from behave.core.tasks import Task, task_name
from behave.core.user_code import exit_as_error
from behave.kinds.undeclared import reader_of
from behave.predict.cross_encoder import CrossEncoderPredictor
from behave.predict.endpoint.environment import is_url
from behave.predict.imports import import_object, reference_of
from behave.predict.origin import origin_of
from behave.predict.predictor import Predictor, checked_batch_size

_OBJECT_IN_MODULE = re.compile(r"(?P<module>.+\.py|[\w.]{2,}):(?P<name>[^\W\d][\w.]*)")


def _comes_from(package: str) -> Callable[[Any], bool]:
    """Recognises a library's objects without importing it."""
    return lambda model: any(base.__module__.partition(".")[0] == package for base in type(model).__mro__)


# The first match names the registered predictor that takes an object.
_RECOGNISERS: list[tuple[str, Callable[[Any], bool]]] = [
    ("json", lambda model: hasattr(model, "predict_batch_json")),
    ("sklearn", _comes_from("sklearn")),
    ("spacy", _comes_from("spacy")),
    ("setfit", _comes_from("setfit")),
    ("transformers", _comes_from("peft")),
    ("transformers", lambda model: is_of_class(model, "SentenceTransformer")),
    ("embedding", lambda model: hasattr(model, "encode") and not _comes_from("transformers")(model)),
    ("transformers", _comes_from("transformers")),
    ("function", callable),
]


def load_predictor(
    model: Any,
    *,
    task: str | None = None,
    device: str | int | None = None,
    precision: str = "fp32",
    batch_size: int | None = None,
    label_mapping: Mapping[Any, Any] | None = None,
    fingerprint: str | None = None,
    labels: Sequence[Any] | None = None,
    output: Output | None = None,
    corpus: Mapping[Any, str] | Sequence[str] | None = None,
    **options: Any,
) -> Predictor:
    """Load a model once, to run several suites on it.

    The result can also be called: a list of inputs gives `(labels, scores)`.

    Args:
        model: a function of a list of inputs, a pipeline or a `Predictor`; or as a text, a hub name, a
            folder, a URL, "file.py:name", "module:name", or a prefix and a name such as
            "spacy:en_core_web_sm".
        task: a task from `behave list tasks`. A model of the wrong kind for it is refused.
        device: such as "cpu" or "cuda:1". By default CUDA, then Apple's MPS, then the CPU.
        precision: "fp32"; "fast", which rechecks close calls in fp32; or plain "bf16" or "fp16", whose
            verdicts may differ.
        batch_size: the most inputs in one batch.
        label_mapping: renames the model's classes, such as `{"LABEL_1": "positive"}`.
        fingerprint: names the version of a model whose changes behave cannot see, such as a function, so that
            its answers can be cached.
        labels: the classes that a language model chooses from, where the task does not say.
        output: the kind of answer that the model should give, where the task does not say.
        corpus: the documents to search, for a query that lists none.
        **options: those of the kind of predictor that takes the model, such as `revision`.

    Examples:
        >>> from behave import load_predictor
        >>> def model(texts):
        ...     return [{"ham": 0.25, "spam": 0.75} for text in texts]
        >>> labels, scores = load_predictor(model)(["You have won!"])
        >>> list(labels), scores.tolist()
        (['spam'], [[0.25, 0.75]])
    """
    task = None if task is None else task_name(task)
    kind, model = identify(model)
    if (answers := reader_of(output or Task.of(task).output)).ranks_documents:
        from behave.predict.ranking import as_ranker

        kind, model = as_ranker(kind, model)
    asked = {"device": device, "precision": None if precision == "fp32" else precision}
    options |= {name: value for name, value in asked.items() if value is not None}
    if isinstance(model, Predictor):
        if options:
            raise UsageError(f"{model.name} is already loaded, so {', '.join(options)} cannot be changed.")
        predictor = copy.copy(model) if batch_size or label_mapping or fingerprint or corpus else model
        if reference_of(model):
            predictor.origin = origin_of(model)
    else:
        predictor = _build(kind, model, {"task": task, "labels": labels, "output": output}, options)
    if batch_size is not None:
        predictor.batch_size = checked_batch_size(batch_size)
    if label_mapping is not None:
        predictor.label_mapping = label_mapping
    if fingerprint is not None:
        predictor.version = str(fingerprint)
    if answers.ranks_documents and not isinstance(model, Predictor):
        predictor.output = predictor.output or answers.name
    if corpus is not None:
        predictor.corpus = Corpus.of(corpus)
    return predictor


def refuse_missing_corpus(model: Any, inputs: Sequence[Any], loading: Mapping[str, Any]) -> None:
    """What a ranker would refuse only once it has loaded. `loading` has the options of `load_predictor`."""
    kind = reader_of(loading.get("output") or Task.of(loading.get("task")).output)
    if not kind.ranks_documents or loading.get("corpus") is not None:
        return
    from behave.predict.ranking import as_ranker
    from behave.predict.ranking.base import require_documents

    if (named := _named(model)) and as_ranker(*named)[0] == "ranker":
        kind.check_inputs(inputs)
        require_documents(named[1], inputs, None)


def identify(model: Any) -> tuple[str, Any]:
    """The registered predictor that takes a model, and what to call it with."""
    if named := _named(model):
        return named
    if isinstance(model, str | os.PathLike):
        model = _imported(os.fspath(model))
    if isinstance(model, Predictor):
        return "", model
    if is_of_class(model, "CrossEncoder"):
        return "", CrossEncoderPredictor(model)
    for kind, recognises in _RECOGNISERS:
        if recognises(model):
            return kind, model
    raise ModelError(
        f"{brief(model)} cannot be run as a model. Pass a model name, a pipeline, or a function that takes "
        "a list of inputs."
    )


def _named(model: Any) -> tuple[str, str] | None:
    """As `identify`, where a name alone tells. It imports none of the user's code."""
    if not isinstance(model, str | os.PathLike):
        return None
    name = os.fspath(model)
    if is_url(name):
        return "endpoint", name
    prefix, colon, rest = name.partition(":")
    if Path(name).is_dir() or not colon:
        return "transformers", name
    return (prefix, rest) if prefix in Predictor.list_available() else None


def _imported(model: str) -> Any:
    if not (reference := _OBJECT_IN_MODULE.fullmatch(model)):
        raise ModelError(
            f"Cannot tell what model {model.partition('?')[0]!r} is. Give a hub name, a folder, "
            "file.py:name, module:name, or a URL that starts with http:// or https://."
        )
    return import_object(reference["module"], reference["name"])


def _build(kind: str, model: Any, about_the_job: Mapping[str, Any], options: Mapping[str, Any]) -> Predictor:
    """A predictor is told as much about the job as it has parameters for."""
    factory = Predictor.by_name(kind)
    parameters = inspect.signature(factory).parameters
    told = {name: value for name, value in about_the_job.items() if value is not None and name in parameters}
    options = {**options, **told}
    check_options(partial(factory, model), options, f"The {kind} predictor")
    with exit_as_error("While it was loading, the model"):
        predictor: Predictor = factory(model, **options)
    predictor.origin = predictor.origin or origin_of(model, [kind, options])
    return predictor
