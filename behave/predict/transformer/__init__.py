"""Predictors for transformers models. torch and transformers are imported when one is loaded."""

from __future__ import annotations

from typing import Any

from behave.predict.predictor import Predictor


@Predictor.register("transformers")
def load_transformer(
    model: Any,
    *,
    task: str | None = None,
    device: str | int | None = None,
    precision: str = "fp32",
    tokenizer: Any = None,
) -> Predictor:
    """A transformers model: a hub name, a folder, a pipeline, or a model with its tokenizer."""
    from behave.predict.transformer.checkpoint import open_checkpoint
    from behave.predict.transformer.classifier import TextClassifier

    return TextClassifier(open_checkpoint(model, tokenizer, device, precision))
