"""Exports a transformers encoder to ONNX, for the benchmark's peer and for tests of `onnx:`."""

import warnings
from pathlib import Path
from typing import Any

import torch


class _Positional(torch.nn.Module):
    def __init__(self, model: Any, names: list[str]) -> None:
        super().__init__()
        self.model, self.names = model, names

    def forward(self, *tensors: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return tuple(self.model(**dict(zip(self.names, tensors, strict=True))).values())


def export(model: Any, tokenizer: Any, folder: Path) -> Path:
    example = dict(tokenizer(["a longer text", "b"], padding=True, return_tensors="pt"))
    with torch.no_grad():
        outputs = model(**example)
    axes = {
        name: dict(enumerate(["batch", "length"][: 1 + (value.shape[1] == example["input_ids"].shape[1])]))
        for name, value in {**example, **outputs}.items()
    }
    file = folder / "model.onnx"
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            _Positional(model, list(example)).eval(),
            tuple(example.values()),
            file,
            input_names=list(example),
            output_names=list(outputs),
            dynamic_axes=axes,
            dynamo=False,
        )
    model.config.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return file
