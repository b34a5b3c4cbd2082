"""An answer together with what a model knows about it: its sources, its length in tokens, its latency."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import Any

from behave.core.encoding import UnencodableError, decode, encode
from behave.core.errors import UsageError, brief

CUT_OFF = "the answer was cut off at the model's limit of tokens"
SOURCES, TOKENS, PROMPT_TOKENS, SECONDS = "sources", "tokens", "prompt_tokens", "seconds"
DETAILS = (SECONDS, TOKENS, PROMPT_TOKENS, SOURCES)

# Why an answer ended early, as servers say it. Gateways pass on the words of the model behind them.
_OUT_OF_TOKENS = (
    "length",
    "max_tokens",
    "max_output_tokens",
    "model_length",
    "model_context_window_exceeded",
)
_ABORTED = ("content_filter", "error", "abort", "safety", "recitation", "insufficient_system_resource")


def early_end(finish_reason: Any) -> str | None:
    """The error that an answer is, if this reason says that it is not whole."""
    ending = str(finish_reason).lower()
    if ending in _ABORTED:
        return f"the server ended the answer with {finish_reason!r}"
    return CUT_OFF if ending in _OUT_OF_TOKENS else None


@dataclass(frozen=True)
class Answer:
    """An answer with its details, which a model may return in place of the bare answer.

    Args:
        value: the answer itself.
        sources: the passages, or their ids, that it was written from.
        tokens: how many the model wrote.
        prompt_tokens: how many it read.
        seconds: how long it took.
        cut_off: the model ran out of tokens, which makes the case an error.
    """

    value: Any
    _: KW_ONLY
    sources: Sequence[Any] | None = None
    tokens: int | None = None
    prompt_tokens: int | None = None
    seconds: float | None = None
    cut_off: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.sources, list | tuple | None):
            raise UsageError(f"An answer's sources are a list, not {brief(self.sources)}.")
        for name in (TOKENS, PROMPT_TOKENS, SECONDS):
            amount = getattr(self, name)
            if amount is not None and not (isinstance(amount, Real) and 0 <= float(amount) < float("inf")):
                raise UsageError(f"An answer's {name} are a number from 0 up, not {brief(amount)}.")

    @property
    def details(self) -> dict[str, Any]:
        """Those of its sources, tokens and seconds that are known, by name."""
        sources = None if self.sources is None else list(map(_source, self.sources))
        known = {
            SOURCES: sources,
            TOKENS: self.tokens,
            PROMPT_TOKENS: self.prompt_tokens,
            SECONDS: self.seconds,
        }
        return {name: value for name, value in known.items() if value is not None}


def _source(source: Any) -> Any:
    """A document of LangChain, LlamaIndex or Haystack is kept as its text, which can be saved."""
    texts = (getattr(source, name, None) for name in ("page_content", "text", "content"))
    try:
        return decode(encode(next((text for text in texts if isinstance(text, str)), source)))
    except UnencodableError:
        return repr(source)
