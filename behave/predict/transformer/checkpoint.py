"""A transformers model with its tokenizer, on its device."""

from __future__ import annotations

import copy
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import torch
import transformers

from behave.core.errors import ModelError, UsageError, suggestion
from behave.predict.shortcuts import TOLERANCE
from behave.predict.transformer.adapters import adapter_in
from behave.predict.transformer.devices import INT8, attention_for_many_shapes, pick_device
from behave.predict.transformer.heads import CLASSIFIER, EMBEDDER, READER, Head
from behave.predict.transformer.source import Source, located

PRECISIONS = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
FAST = "fast"
_UNLIMITED = 1_000_000  # tokenizers without a limit state a huge one
_EMBED_WITH_ENCODER = ("t5", "mt5", "umt5")
# In logits. A GPU's fp32 may be TF32, which has the digits of fp16.
_ROUNDING = {torch.bfloat16: 0.5, torch.float16: 0.05}
_ROUNDING_ON_GPUS = 0.01


@dataclass(frozen=True)
class Checkpoint:
    source: Source
    model: Any
    tokenizer: Any
    precision: str
    is_fast: bool = False  # a run may predict in a lower precision first
    is_private: bool = False  # loaded here, so nobody else can change its weights
    is_torch: bool = True
    may_tune: bool = True
    pipeline: Any = None  # the one that the model came in
    length_limit: int | None = None  # in place of the tokenizer's

    @property
    def name(self) -> str:
        return str(self.source)

    @property
    def device(self) -> torch.device:
        return self.model.device

    @property
    def max_length(self) -> int | None:
        """The most tokens that both the tokenizer and the position embeddings allow."""
        limits = [self.length_limit or self.tokenizer.model_max_length]
        positions = getattr(self.model.config, "max_position_embeddings", None)
        if positions and positions > 0:
            embeddings = getattr(unwrapped(self.model).base_model, "embeddings", None)
            table = getattr(embeddings, "position_embeddings", None)
            padding = getattr(table, "padding_idx", None)  # RoBERTa's positions start after it
            limits.append(positions - virtual_tokens(self.model) - (0 if padding is None else padding + 1))
        return int(min(limits)) if min(limits) < _UNLIMITED else None

    @property
    def short_context(self) -> float:
        """With LongRoPE, one row of more tokens than this changes the positions of its whole batch."""
        rope = getattr(self.model.config.get_text_config(), "rope_parameters", None) or {}
        is_long_rope = rope.get("rope_type") == "longrope"
        return rope["original_max_position_embeddings"] if is_long_rope else math.inf

    @property
    def dtype(self) -> torch.dtype:
        """Of its matrix products."""
        return torch.int8 if self.precision == INT8 else PRECISIONS[self.precision]

    @property
    def rounding(self) -> float:
        """How far two runs of the model may lie apart by rounding alone."""
        is_mixed = hasattr(self.model, "_original_forward")  # a Trainer has wrapped it in autocast
        dtype = torch.bfloat16 if is_mixed else self.dtype
        return _ROUNDING.get(dtype, TOLERANCE if self.device.type == "cpu" else _ROUNDING_ON_GPUS)

    @contextmanager
    def inference(self, *, autocast: bool = True) -> Iterator[None]:
        """No dropout, no gradients, and outputs with names. The model is handed back as it was."""
        modules = list(self.model.modules())
        training = [module for module in modules if module.training]
        for module in training:
            module.training = False
        configs = (vars(module).get("config") for module in modules)
        giving_tuples = [config for config in configs if getattr(config, "return_dict", None) is False]
        for config in giving_tuples:
            config.return_dict = True
        dtype = self.dtype
        lowered = autocast and dtype.is_floating_point and dtype != self.model.dtype
        try:
            with (
                torch.no_grad(),
                torch.autocast(self.device.type, dtype if lowered else None, lowered),
                attention_for_many_shapes(self.device),
            ):
                yield
        finally:
            for module in training:
                module.training = True
            for config in giving_tuples:
                config.return_dict = False


def open_checkpoint(
    source: Any, tokenizer: Any, device: Any, precision: str, head: Head = CLASSIFIER
) -> Checkpoint:
    """From a name, a `Source`, a pipeline or a model object, which is never moved or changed."""
    if precision not in (*PRECISIONS, FAST):
        raise UsageError(f"There is no precision {precision!r}. {suggestion(precision, [*PRECISIONS, FAST])}")
    is_fast, precision = precision == FAST, "fp32" if precision == FAST else precision
    source = located(source)
    if isinstance(source, Source):
        target, adapter = pick_device(device), adapter_in(source)
        loader = _loader(head, config_of(source))
        if adapter is None:
            model, report = source.load(loader, dtype=torch.float32, output_loading_info=True)
            untrained = report["missing_keys"]
        else:
            model, untrained = adapter.load(loader, dtype=torch.float32)
        check_trained(source, model, untrained, head)
        _check_positions(model, head)
        tokenizer = as_tokenizer(tokenizer or (source if adapter is None else adapter.tokenizer))
        return Checkpoint(source, model.to(target), tokenizer, precision, is_fast, is_private=True)

    model = _model_in(source)
    name = _name_of(model)
    _check_positions(model, head)
    if head is EMBEDDER:
        model = unwrapped(model).base_model
        model = model.get_encoder() if model.config.model_type in _EMBED_WITH_ENCODER else model
    tokenizer = tokenizer or getattr(source, "tokenizer", None)
    if tokenizer is None:
        raise UsageError("A model object needs its tokenizer: load_predictor(model, tokenizer=tokenizer).")
    if device is not None and (target := pick_device(device)) != model.device:
        model = copy.deepcopy(model).to(target)
    own = next((name for name, dtype in PRECISIONS.items() if dtype == model.dtype), "fp32")
    if own != "fp32" or _is_quantised(model):  # there is no other precision to run it in
        precision, is_fast = own, False
    pipeline = source if isinstance(source, transformers.Pipeline) else None
    return Checkpoint(Source(name), model, as_tokenizer(tokenizer), precision, is_fast, pipeline=pipeline)


def describe_source(source: Any) -> tuple[Source, list[str]]:
    """Where a model came from, and its architectures, without loading any weights."""
    if isinstance(source, Source):
        return source, list(config_of(source).architectures or ())
    model = _model_in(source)
    return Source(_name_of(model)), [type(unwrapped(model)).__name__]


def config_of(source: Source) -> Any:
    adapter = adapter_in(source)
    return source.load(transformers.AutoConfig) if adapter is None else adapter.config()


def unwrapped(model: Any) -> Any:
    """The transformers model inside a PEFT model, with the adapter's layers in it."""
    return model.get_base_model() if hasattr(model, "get_base_model") else model


def check_trained(source: Source, model: Any, untrained: Iterable[str], head: Head) -> None:
    """`untrained` are the weights that the files lack."""
    if any(head is not EMBEDDER or not key.startswith("pooler.") for key in untrained):
        made_for = ", ".join(model.config.architectures or ["another task"])
        raise ModelError(
            f"{source} has no trained classification head (it is {made_for}), so its answers would be "
            "random. Pass a model that was fine-tuned for the suite's task."
        )


def as_tokenizer(tokenizer: Any) -> Any:
    if not isinstance(source := located(tokenizer), Source):
        return tokenizer
    loaded = source.load(transformers.AutoTokenizer)
    # Without its files transformers builds an empty tokenizer, which reads every word as unknown.
    if len(loaded) <= len(loaded.all_special_ids):
        raise ModelError(f"{source} holds no tokenizer. Save the model's there, or pass tokenizer=.")
    return loaded


def _check_positions(model: Any, head: Head) -> None:
    if head in (READER, EMBEDDER) and virtual_tokens(model):
        raise ModelError(
            f"{_name_of(model)} is {head.description} with a learned prompt, so behave cannot tell which of "
            "its outputs belong to which token. Pass a function that calls it."
        )


def _loader(head: Head, config: Any) -> Any:
    if head is EMBEDDER and config.model_type in _EMBED_WITH_ENCODER:
        return transformers.AutoModelForTextEncoding
    return getattr(transformers, f"AutoModel{head.suffix}")


def _model_in(source: Any) -> Any:
    model = source.model if isinstance(source, transformers.Pipeline) else source
    if not isinstance(unwrapped(model), transformers.PreTrainedModel):
        raise ModelError(
            f"A {type(source).__name__} is not a model. Pass a pipeline, or a model and tokenizer=."
        )
    return model


def _name_of(model: Any) -> str:
    return str(model.name_or_path or type(unwrapped(model)).__name__)


def virtual_tokens(model: Any) -> int:
    """Prompt tuning puts these before each input."""
    return getattr(getattr(model, "active_peft_config", None), "num_virtual_tokens", None) or 0


def _is_quantised(model: Any) -> bool:
    return any(type(module).__module__.startswith("torch.ao.nn.quantized") for module in model.modules())
