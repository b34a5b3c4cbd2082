"""How a sentence-transformers checkpoint turns token vectors into one, read from its own files."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers

from behave.core.errors import ModelError, UsageError, brief, one_line, suggestion

_POOLERS: dict[str, Callable[[torch.Tensor], torch.Tensor]] = {
    "cls": lambda states: states[0],
    "max": lambda states: states.amax(dim=0),
    "mean": lambda states: states.mean(dim=0),
    "mean_sqrt_len_tokens": lambda states: states.sum(dim=0) / len(states) ** 0.5,
    "weightedmean": lambda states: torch.arange(1.0, len(states) + 1).div(_triangle(len(states))) @ states,
    "lasttoken": lambda states: states[-1],
}
_FLAGS = {"cls": "cls_token", "max": "max_tokens", "mean": "mean_tokens"}
_ACTIVATIONS = ("Identity", "Tanh", "ReLU", "GELU", "Sigmoid")

_Layer = Callable[[torch.Tensor], torch.Tensor]


@dataclass(frozen=True)
class Pooling:
    modes: tuple[str, ...]
    layers: tuple[_Layer, ...] = ()
    max_length: int | None = None
    lower_case: bool = False
    prompt: str = ""

    def prepared(self, text: str) -> str:
        return self.prompt + (text.lower() if self.lower_case else text)

    def vector(self, states: torch.Tensor) -> torch.Tensor:
        """From the hidden states of one text, without padding."""
        vector = torch.cat([_POOLERS[mode](states) for mode in self.modes])
        for layer in self.layers:
            vector = layer(vector)
        return vector


def has_pooling(name: str) -> bool:
    return _file(name, "modules.json") is not None


def named_pooling(mode: Any) -> Pooling:
    if not isinstance(mode, str) or mode not in _POOLERS:
        raise UsageError(f"There is no pooling {brief(mode)}. {suggestion(mode, _POOLERS)}")
    return Pooling((mode,))


def read_pooling(name: str) -> Pooling:
    try:
        return _read(name)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ModelError(
            f"Cannot tell how {name} makes its embeddings ({one_line(error)}). Load it with the "
            "sentence-transformers package and pass that object."
        ) from error


def _read(name: str) -> Pooling:
    modes: list[str] = []
    layers: list[_Layer] = []
    pools_prompt = True
    for module in _json(name, "modules.json"):
        kind, folder = module["type"].rpartition(".")[2], module["path"]
        if kind == "Pooling":
            config = _json(name, f"{folder}/config.json")
            modes, pools_prompt = _modes(config), config.get("include_prompt", True)
        elif kind == "Dense":
            layers.append(_dense(name, folder))
        elif kind == "Normalize":
            layers.append(lambda vector: torch.nn.functional.normalize(vector, dim=0))
        elif kind != "Transformer":
            raise ValueError(f"it has a {kind} module")
    if not modes or not set(modes) <= _POOLERS.keys():
        raise ValueError(f"its pooling is {modes}")
    own, general = _json(name, "sentence_bert_config.json"), _json(name, "config_sentence_transformers.json")
    prompt = (general.get("prompts") or {}).get(general.get("default_prompt_name"), "")
    if prompt and not pools_prompt:
        raise ValueError("it leaves its prompt out of the pooling")
    return Pooling(
        tuple(modes), tuple(layers), own.get("max_seq_length"), bool(own.get("do_lower_case")), prompt
    )


def _modes(config: Mapping[str, Any]) -> list[str]:
    if named := config.get("pooling_mode"):
        return [named] if isinstance(named, str) else list(named)
    return [mode for mode in _POOLERS if config.get(f"pooling_mode_{_FLAGS.get(mode, mode)}")]


def _dense(name: str, folder: str) -> _Layer:
    from safetensors.torch import load_file

    activation = _json(name, f"{folder}/config.json")["activation_function"].rpartition(".")[2]
    path = _file(name, f"{folder}/model.safetensors")
    if path is None or activation not in _ACTIVATIONS:
        raise ValueError(f"its layer {folder} has no model.safetensors, or an unknown activation")
    weights = {key: value.float() for key, value in load_file(path).items()}
    weight, bias, activate = (
        weights["linear.weight"],
        weights.get("linear.bias"),
        getattr(torch.nn, activation)(),
    )
    return lambda vector: activate(torch.nn.functional.linear(vector, weight, bias))


def _json(name: str, filename: str) -> Any:
    path = _file(name, filename)
    return {} if path is None else json.loads(Path(path).read_text(encoding="utf-8"))


def _file(name: str, filename: str) -> str | None:
    if not name:
        return None
    try:
        path: str | None = transformers.utils.cached_file(name, filename)
        return path
    except OSError:
        return None


def _triangle(count: int) -> float:
    return count * (count + 1) / 2
