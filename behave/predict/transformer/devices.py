"""Choosing where a model runs."""

from __future__ import annotations

from typing import Any

import torch

from behave.core.errors import ModelError, UsageError

# A CPU is fastest while a batch's activations fit in its cache; a GPU needs far more to stay busy.
_TOKEN_BUDGETS = {"cpu": 1024, "mps": 8192}
_GPU_TOKEN_BUDGET = 32768


def pick_device(requested: Any = None) -> torch.device:
    """The requested device if it exists; by default CUDA, then Apple's MPS, then the CPU."""
    if requested is None or requested == "auto":
        if torch.cuda.is_available():
            return torch.device("cuda", torch.cuda.current_device())
        return torch.device("mps" if torch.backends.mps.is_available() else "cpu")
    if str(requested).lstrip("-").isdecimal():  # a pipeline's convention: -1 is the CPU
        requested = "cpu" if int(requested) < 0 else f"cuda:{requested}"
    try:
        device = torch.device(requested)
    except (RuntimeError, TypeError):
        raise UsageError(f"There is no device {requested!r}. Use cpu, mps, cuda or cuda:N.") from None
    absent_gpu = device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count()
    if absent_gpu or (device.type == "mps" and not torch.backends.mps.is_available()):
        raise ModelError(f"The device {device} is not available here. Leave the device out, or use cpu.")
    if device.type == "cuda" and device.index is None:
        return torch.device("cuda", torch.cuda.current_device())
    return device


def token_budget(device: torch.device) -> int:
    return _TOKEN_BUDGETS.get(device.type, _GPU_TOKEN_BUDGET)


def free_memory(device: torch.device) -> None:
    if device.type in ("cuda", "mps"):
        getattr(torch, device.type).empty_cache()
