"""Predictors for transformers models. torch and transformers are imported when one is loaded."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from behave.core.registry import check_options
from behave.predict.predictor import Predictor
from behave.predict.transformer.heads import Head


@Predictor.register("transformers")
def load_transformer(
    model: Any,
    *,
    task: str | None = None,
    device: str | int | None = None,
    precision: str = "fp32",
    tokenizer: Any = None,
    **options: Any,
) -> Predictor:
    """A transformers model: a hub name, a folder, a pipeline, or a model with its tokenizer.

    `options` go to the predictor for the model's head.
    """
    from behave.predict.transformer import heads
    from behave.predict.transformer.checkpoint import describe_source, open_checkpoint
    from behave.predict.transformer.pooling import has_pooling

    name, architectures = describe_source(model)
    embeds = heads.trained_head(architectures) is None and ("pooling" in options or has_pooling(name))
    head = heads.choose_head(name, architectures, task, embeds=embeds)
    factory = predictor_for(head)
    check_options(partial(factory, None), options, f"{name} is {head.description}, which")
    return factory(open_checkpoint(model, tokenizer, device, precision, head), **options)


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
