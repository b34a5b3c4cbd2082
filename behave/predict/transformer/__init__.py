"""Predictors for transformers models. torch and transformers are imported when one is loaded."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from behave.core.registry import check_options
from behave.predict.predictor import Predictor
from behave.predict.transformer.heads import Head, choose_head, trained_head


@Predictor.register("transformers")
def load_transformer(
    model: Any,
    *,
    task: str | None = None,
    device: str | int | None = None,
    precision: str = "fp32",
    tokenizer: Any = None,
    tuned: bool = True,
    **options: Any,
) -> Predictor:
    """A transformers model: a hub name, a folder, a pipeline, or a model with its tokenizer.

    Without `tuned`, a CPU runs the model's own code. `options` go to the predictor for the model's head.
    """
    from behave.predict.transformer.checkpoint import describe_source, open_checkpoint

    head = _head(*describe_source(model), task, options)
    checkpoint = replace(open_checkpoint(model, tokenizer, device, precision, head), may_tune=bool(tuned))
    return predictor_for(head)(checkpoint, **options)


@Predictor.register("onnx")
def load_onnx(
    model: str, *, task: str | None = None, device: str | None = None, tokenizer: Any = None, **options: Any
) -> Predictor:
    """A transformers model exported to ONNX: an .onnx file, its folder or a hub name."""
    from behave.predict.transformer.onnx import open_onnx

    checkpoint = open_onnx(model, tokenizer, device)
    head = _head(checkpoint.name, checkpoint.model.config.architectures or [], task, options)
    return predictor_for(head)(checkpoint, **options)


def _head(name: str, architectures: Sequence[str], task: str | None, options: Mapping[str, Any]) -> Head:
    from behave.predict.transformer.pooling import has_pooling

    embeds = trained_head(architectures) is None and ("pooling" in options or has_pooling(name))
    head = choose_head(name, architectures, task, embeds=embeds)
    check_options(partial(predictor_for(head), None), options, f"{name} is {head.description}, which")
    return head


def predictor_for(head: Head) -> Callable[..., Predictor]:
    """The predictor that takes a checkpoint with this head."""
    from behave.predict.transformer import classifier, embedder, heads, reader, tagger

    factories: dict[Head, Callable[..., Predictor]] = {
        heads.CLASSIFIER: classifier.TextClassifier,
        heads.TAGGER: tagger.TokenTagger,
        heads.READER: reader.SpanReader,
        heads.EMBEDDER: embedder.TransformerSimilarity,
    }
    return factories[head]
