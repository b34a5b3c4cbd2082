"""A transformers model with its tokenizer, on its device."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers

from behave.core.errors import ModelError, UsageError, one_line, suggestion
from behave.predict.transformer.devices import attention_for_many_shapes, pick_device
from behave.predict.transformer.heads import CLASSIFIER, EMBEDDER, Head

PRECISIONS = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}
FAST = "fast"
_UNLIMITED = 1_000_000  # tokenizers without a limit state a huge one


@dataclass(frozen=True)
class Checkpoint:
    name: str
    model: Any
    tokenizer: Any
    precision: str
    is_fast: bool = False  # a run may predict in a lower precision first
    is_private: bool = False  # loaded here, so nobody else can change its weights
    is_torch: bool = True
    may_tune: bool = True

    @property
    def device(self) -> torch.device:
        return self.model.device

    @property
    def max_length(self) -> int | None:
        """The most tokens that both the tokenizer and the position embeddings allow."""
        limits = [self.tokenizer.model_max_length]
        positions = getattr(self.model.config, "max_position_embeddings", None)
        if positions and positions > 0:
            table = getattr(getattr(self.model.base_model, "embeddings", None), "position_embeddings", None)
            padding = getattr(table, "padding_idx", None)  # RoBERTa's positions start after it
            limits.append(positions if padding is None else positions - padding - 1)
        return int(min(limits)) if min(limits) < _UNLIMITED else None

    @contextmanager
    def inference(self, *, autocast: bool = True) -> Iterator[None]:
        """No dropout and no gradients; a model that is being trained is handed back as it was."""
        training = [module for module in self.model.modules() if module.training]
        for module in training:
            module.training = False
        dtype = PRECISIONS[self.precision]
        lowered = autocast and dtype != self.model.dtype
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


def open_checkpoint(
    source: Any, tokenizer: Any, device: Any, precision: str, head: Head = CLASSIFIER
) -> Checkpoint:
    """From a hub name, a folder, a pipeline or a model object, which is never moved or changed."""
    if precision not in (*PRECISIONS, FAST):
        raise UsageError(f"There is no precision {precision!r}. {suggestion(precision, [*PRECISIONS, FAST])}")
    is_fast, precision = precision == FAST, "fp32" if precision == FAST else precision
    if isinstance(source, str):
        target = pick_device(device)
        model = _load_model(source, head).to(target)
        return Checkpoint(
            source, model, as_tokenizer(tokenizer or source), precision, is_fast, is_private=True
        )

    model = _model_in(source)
    if head is EMBEDDER:
        model = model.base_model
    tokenizer = tokenizer or getattr(source, "tokenizer", None)
    if tokenizer is None:
        raise UsageError("A model object needs its tokenizer: load_predictor(model, tokenizer=tokenizer).")
    if device is not None and (target := pick_device(device)) != model.device:
        model = copy.deepcopy(model).to(target)
    own = next((name for name, dtype in PRECISIONS.items() if dtype == model.dtype), "fp32")
    name = model.name_or_path or type(model).__name__
    if own != "fp32":  # there is nothing more exact to recheck with
        precision, is_fast = own, False
    return Checkpoint(name, model, as_tokenizer(tokenizer), precision, is_fast)


def describe_source(source: Any) -> tuple[str, list[str]]:
    """A model's name and architectures, without loading any weights."""
    if not isinstance(source, str):
        model = _model_in(source)
        return model.name_or_path or type(model).__name__, [type(model).__name__]
    with loading(source):
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
    return source, list(config.architectures or ())


def _model_in(source: Any) -> Any:
    model = source.model if isinstance(source, transformers.Pipeline) else source
    if not isinstance(model, transformers.PreTrainedModel):
        raise ModelError(
            f"A {type(source).__name__} is not a model. Pass a pipeline, or a model and tokenizer=."
        )
    return model


def _load_model(name: str, head: Head) -> Any:
    with loading(name):
        model, report = getattr(transformers, f"AutoModel{head.suffix}").from_pretrained(
            name, dtype=torch.float32, output_loading_info=True, trust_remote_code=False
        )
    if any(head is not EMBEDDER or not key.startswith("pooler.") for key in report["missing_keys"]):
        made_for = ", ".join(model.config.architectures or ["another task"])
        raise ModelError(
            f"{name} has no trained classification head (it is {made_for}), so its answers would be random. "
            "Pass a model that was fine-tuned for the suite's task."
        )
    return model


def as_tokenizer(tokenizer: Any) -> Any:
    if not isinstance(tokenizer, str):
        return tokenizer
    with loading(tokenizer):
        loaded = transformers.AutoTokenizer.from_pretrained(tokenizer, trust_remote_code=False)
    # Without its files transformers builds an empty tokenizer, which reads every word as unknown.
    if len(loaded) <= len(loaded.all_special_ids):
        raise ModelError(f"{tokenizer} holds no tokenizer. Save the model's there, or pass tokenizer=.")
    return loaded


@contextmanager
def loading(name: str) -> Iterator[None]:
    """Keeps transformers' load report off the terminal, and turns its errors into one line."""
    logging = transformers.utils.logging
    verbosity, shows_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if Path(name).is_dir() or _is_cached(name):
        logging.disable_progress_bar()
    try:
        yield
    except Exception as error:
        raise ModelError(_explain(name, error)) from error
    finally:
        logging.set_verbosity(verbosity)
        if shows_bars:
            logging.enable_progress_bar()


def _is_cached(name: str) -> bool:
    from huggingface_hub import try_to_load_from_cache

    try:
        return isinstance(try_to_load_from_cache(name, "config.json"), str)
    except ValueError:  # not a valid hub name
        return False


def _explain(name: str, error: Exception) -> str:
    if Path(name).is_dir() or _is_cached(name):
        return f"Cannot load the model {name}: {one_line(error)}"
    if Path(name).is_file():
        return f"{name} is a file. Give the model's folder, or a function in a file as file.py:name."
    return (
        f"Cannot find the model {name}: it is not a folder, and the Hugging Face Hub did not serve it. "
        "Check the name, your connection, and that you are logged in if it is private."
    )
