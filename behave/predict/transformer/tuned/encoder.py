"""BERT's encoder without padding, and without last-layer work for positions that nothing reads."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

import torch
from torch.nn import functional
from transformers.modeling_outputs import BaseModelOutput, BaseModelOutputWithPooling

from behave.predict.transformer.tuned.linear import Linear

MakeLinear = Callable[[torch.Tensor, torch.Tensor | None], Linear]


class _Layout(NamedTuple):
    """Where an architecture keeps its layers, and where a layer keeps its parts."""

    layers: str
    query: str
    key: str
    value: str
    mix: str
    attention_norm: str
    expand: str
    activation: str
    contract: str
    output_norm: str


_BERT = _Layout(
    layers="encoder.layer",
    query="attention.self.query",
    key="attention.self.key",
    value="attention.self.value",
    mix="attention.output.dense",
    attention_norm="attention.output.LayerNorm",
    expand="intermediate.dense",
    activation="intermediate.intermediate_act_fn",
    contract="output.dense",
    output_norm="output.LayerNorm",
)
_DISTILBERT = _Layout(
    layers="transformer.layer",
    query="attention.q_lin",
    key="attention.k_lin",
    value="attention.v_lin",
    mix="attention.out_lin",
    attention_norm="sa_layer_norm",
    expand="ffn.lin1",
    activation="ffn.activation",
    contract="ffn.lin2",
    output_norm="output_layer_norm",
)
_LAYOUTS = {
    "DistilBertModel": _DISTILBERT,
    **{f"{name}Model": _BERT for name in ("Bert", "Roberta", "XLMRoberta", "Camembert", "Electra")},
}


def can_pack(base: Any) -> bool:
    """Only transformers' own classes with ordinary linear layers: no subclass, adapter or quantised layer."""
    layout = _LAYOUTS.get(type(base).__name__)
    if layout is None or not type(base).__module__.startswith("transformers.models."):
        return False
    linears = attrgetter(layout.query, layout.key, layout.value, layout.mix, layout.expand, layout.contract)
    layers = attrgetter(layout.layers)(base)
    return len(layers) > 0 and all(
        type(part) is torch.nn.Linear for layer in layers for part in linears(layer)
    )


class PackedEncoder(torch.nn.Module):  # type: ignore[misc]
    """Stands in for a base model. With `first_only` it returns the first position alone."""

    def __init__(self, base: Any, linear: MakeLinear, *, first_only: bool) -> None:
        super().__init__()
        self.config, self.embeddings = base.config, base.embeddings
        self.widen = getattr(base, "embeddings_project", None)
        self.pooler = getattr(base, "pooler", None)
        self.first_only = first_only
        layout = _LAYOUTS[type(base).__name__]
        *layers, last = attrgetter(layout.layers)(base)
        self.layers = [_Layer(layer, layout, base.config, linear) for layer in layers]
        self.last = (_FirstPositionLayer if first_only else _Layer)(last, layout, base.config, linear)

    @property
    def device(self) -> torch.device:
        return torch.device("cpu")

    def forward(
        self,
        input_ids: torch.Tensor,
        attention_mask: torch.Tensor | None = None,
        token_type_ids: torch.Tensor | None = None,
        **_: Any,
    ) -> Any:
        reads_types = token_type_ids is not None and hasattr(self.embeddings, "token_type_embeddings")
        embedded = self.embeddings(input_ids, **({"token_type_ids": token_type_ids} if reads_types else {}))
        if self.widen is not None:
            embedded = self.widen(embedded)
        is_text = (
            torch.ones_like(input_ids, dtype=torch.bool) if attention_mask is None else attention_mask > 0
        )
        runs = [(len(list(run)), length) for length, run in groupby(is_text.sum(dim=1).tolist())]
        hidden = embedded[is_text]
        for layer in (*self.layers, self.last):
            hidden = layer(hidden, runs)
        if self.first_only:
            states = hidden[:, None]
        else:
            states = torch.zeros_like(embedded)
            states[is_text] = hidden
        if self.pooler is None:
            return BaseModelOutput(last_hidden_state=states)
        return BaseModelOutputWithPooling(last_hidden_state=states, pooler_output=self.pooler(states))


# Consecutive sequences of one length, as (how many, length). Batches are sorted, so there are few.
_Runs = Sequence[tuple[int, int]]


class _Layer:
    """Reads and gives a row for each token of the batch, one sequence after another."""

    def __init__(self, layer: Any, layout: _Layout, config: Any, linear: MakeLinear) -> None:
        parts = {name: attrgetter(path)(layer) for name, path in layout._asdict().items() if name != "layers"}
        self.heads = config.num_attention_heads
        self.attention_norm, self.output_norm = parts["attention_norm"], parts["output_norm"]
        self.mix, self.expand, self.contract = (
            linear(parts[name].weight, parts[name].bias) for name in ("mix", "expand", "contract")
        )
        self.activation = parts["activation"]
        self.is_gelu = type(self.activation).__name__ == "GELUActivation"
        self._take_attention(parts["query"], parts["key"], parts["value"], linear)

    def __call__(self, hidden: torch.Tensor, runs: _Runs) -> torch.Tensor:
        return self._after_attention(self._attend(hidden, runs), hidden)

    def _take_attention(self, query: Any, key: Any, value: Any, linear: MakeLinear) -> None:
        parts = (query, key, value)
        self.project = linear(
            torch.cat([part.weight for part in parts]), torch.cat([part.bias for part in parts])
        )

    def _attend(self, hidden: torch.Tensor, runs: _Runs) -> torch.Tensor:
        attended = []
        for projected in _by_run(self.project(hidden), runs):
            query, key, value = projected.unflatten(2, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
            context = functional.scaled_dot_product_attention(query, key, value)
            attended.append(context.transpose(1, 2).reshape(-1, hidden.shape[1]))
        return attended[0] if len(attended) == 1 else torch.cat(attended)

    def _after_attention(self, attended: torch.Tensor, residual: torch.Tensor) -> torch.Tensor:
        hidden = self.attention_norm(self.mix.plus(attended, residual))
        inner = self.expand.then_gelu(hidden) if self.is_gelu else self.activation(self.expand(hidden))
        return self.output_norm(self.contract.plus(inner, hidden))


class _FirstPositionLayer(_Layer):
    """Gives a row for each sequence.

    With one query, q·(Kx) is (Kᵀq)·x and Σa(Vx) is V(Σax), so no token needs a key or a value. The key's
    bias moves all of a query's scores alike, which the softmax undoes.
    """

    def __call__(self, hidden: torch.Tensor, runs: _Runs) -> torch.Tensor:
        sequences = _by_run(hidden, runs)
        first = torch.cat([run[:, 0] for run in sequences])
        query = self.query(first).unflatten(1, (self.heads, -1))
        probes = torch.einsum("bhd,hdw->bhw", query * query.shape[2] ** -0.5, self.key)
        averaged = [
            (probe @ run.transpose(1, 2)).softmax(dim=2) @ run
            for probe, run in zip(probes.split([count for count, _ in runs]), sequences, strict=True)
        ]
        attended = torch.einsum("bhw,hdw->bhd", torch.cat(averaged), self.value).flatten(1) + self.value_bias
        return self._after_attention(attended, first)

    def _take_attention(self, query: Any, key: Any, value: Any, linear: MakeLinear) -> None:
        self.query, self.value_bias = query, value.bias.detach()
        self.key, self.value = (part.weight.detach().unflatten(0, (self.heads, -1)) for part in (key, value))


def _by_run(rows: torch.Tensor, runs: _Runs) -> list[torch.Tensor]:
    """Views shaped (sequences, length, width)."""
    pieces = rows.split([count * length for count, length in runs])
    return [piece.unflatten(0, run) for piece, run in zip(pieces, runs, strict=True)]
