"""Classifying texts and text pairs with a transformers model."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import torch

from behave.core.errors import ModelError
from behave.core.predictions import Predictions
from behave.predict.outputs import make_predictions
from behave.predict.transformer.base import TransformerPredictor
from behave.predict.transformer.checkpoint import Checkpoint
from behave.predict.transformer.tokens import Tokens, pad


class TextClassifier(TransformerPredictor):
    """Scores are a softmax, or a sigmoid for a multi-label model. One logit is read as classes 0 and 1."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        super().__init__(checkpoint)
        config = checkpoint.model.config
        if not type(checkpoint.model).__name__.endswith("ForSequenceClassification"):
            raise ModelError(f"{self.name} is a {type(checkpoint.model).__name__}, not a text classifier.")
        if config.problem_type == "regression":
            raise ModelError(
                f"{self.name} is a regression model. Pass a function that turns its number into classes."
            )
        is_multilabel = config.problem_type == "multi_label_classification" and config.num_labels > 1
        self.output = "multilabel" if is_multilabel else "class"
        names = tuple(config.id2label[index] for index in range(config.num_labels))
        self.classes = names if len(names) > 1 else (0, 1)

    def _predict(self, batch: Sequence[Tokens]) -> Predictions:
        logits = self.checkpoint.model(**pad(self.checkpoint, batch)).logits.cpu().double()
        if logits.shape[1] == 1:
            logits = torch.cat([torch.zeros_like(logits), logits], dim=1)
        scores = logits.sigmoid() if self.output == "multilabel" else logits.softmax(dim=1)
        predictions = make_predictions(None, scores.numpy(), self.output, self.classes)
        return replace(
            predictions, truncated={row: tokens.seen for row, tokens in enumerate(batch) if tokens.seen}
        )
