"""From the JSON of a chat completion to a reply, in the forms that servers give it."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from behave.core.answer import CUT_OFF, early_end
from behave.core.errors import brief
from behave.predict.language_models.reply import Reply, Step, steps_from
from behave.predict.language_models.thinking import CLOSINGS, split_thinking

_ESCAPED_BYTES = re.compile(r"(<0x[0-9A-F]{2}>)+|(bytes:)?(\\x[0-9a-f]{2})+")
_END_TOKENS = re.compile(rb"(\s|<[^<>]*>)*")  # such as <|im_end|>, which the text does not have


class _Token(BaseModel):
    token: str = ""
    written: list[int] | None = Field(None, alias="bytes")
    logprob: float | None = None
    top_logprobs: list[_Token] | None = None

    def encoded(self) -> bytes:
        if _ESCAPED_BYTES.fullmatch(self.token):
            return bytes.fromhex("".join(re.findall(r"x(\w\w)", self.token)))
        return self.token.encode(errors="replace") if self.written is None else bytes(self.written)


class _Logprobs(BaseModel):
    content: list[_Token]


class _Part(BaseModel):
    type: str = "text"
    text: str | None = None
    refusal: str | None = None
    thinking: str | list[_Part] | None = None


class _Message(BaseModel):
    content: str | list[_Part | str] | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: object = None
    tool_calls: list[Any] | None = None

    def parts(self) -> list[_Part]:
        content = self.content if isinstance(self.content, list) else [self.content or ""]
        return [_Part(text=part) if isinstance(part, str) else part for part in content]

    def text(self) -> str:
        return "".join(part.text or "" for part in self.parts() if part.type in ("text", "output_text"))

    def thinking(self) -> str:
        """That which the server has taken out of the text."""
        thoughts = [
            part.thinking or part.text for part in self.parts() if part.type in ("thinking", "reasoning")
        ]
        given = self.reasoning_content or self.reasoning or next(iter(thoughts), None)
        if isinstance(given, list):
            return "".join(getattr(part, "text", None) or "" for part in given)
        return given if isinstance(given, str) else ""


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: object = None  # checked apart: the answer stands without them


class _Usage(BaseModel):
    completion_tokens: NonNegativeInt | None = None
    prompt_tokens: NonNegativeInt | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


def read_completion(body: Any, *, refusal_is_text: bool = False) -> Reply | None:
    """None if the body is not a chat completion."""
    try:
        completion = _Completion.model_validate(body)
    except ValidationError:
        return None
    choice, usage = completion.choices[0], completion.usage or _Usage()
    message = choice.message
    thinking, text = split_thinking(message.text())
    refusal = message.refusal or "".join(part.refusal or "" for part in message.parts())
    if refusal and not text.strip():
        if not refusal_is_text:
            return Reply(error=f"the model refused: {refusal!r}")
        text = refusal
    ending = early_end(choice.finish_reason)
    if ending not in (None, CUT_OFF):
        return Reply(error=f"the server ended the answer {brief(text)} with {choice.finish_reason!r}")
    thinking, text = message.thinking() or thinking, text.strip()
    steps = _steps_of(text, thinking.strip(), _steps(choice.logprobs))
    return Reply(
        text,
        ending == CUT_OFF,
        steps,
        tool_calls=message.tool_calls or (),
        tokens=usage.completion_tokens,
        prompt_tokens=usage.prompt_tokens,
    )


def _steps(logprobs: object) -> list[Step]:
    try:
        return list(map(_step, _Logprobs.model_validate(logprobs).content))
    except ValueError:
        return []


def _step(written: _Token) -> Step:
    token, rivals = written.encoded(), written.top_logprobs or []
    chances: dict[bytes, float] = defaultdict(float)
    for rival in rivals:
        if rival.logprob is not None and not math.isnan(rival.logprob):  # null stands for minus infinity
            chances[rival.encoded()] += _probability(rival.logprob)
    likeliest = max(chances, key=chances.__getitem__, default=b"")
    # llama.cpp joins the tokens of one character, and keeps only the probabilities of the last.
    is_joined = not _continues_a_character(token) and _continues_a_character(likeliest)
    is_unknown = written.logprob is None or math.isnan(written.logprob)
    if not chances or is_joined or (token not in chances and is_unknown):
        return Step(token, {})
    return Step(token, {token: _probability(written.logprob or 0), **chances})


def _probability(logprob: float) -> float:
    return math.exp(min(logprob, 0))


def _continues_a_character(token: bytes) -> bool:
    return b"\x80" <= token < b"\xc0"


def _steps_of(text: str, thinking: str, steps: Sequence[Step]) -> list[Step] | None:
    """Servers give steps for the answer, for the thinking and the answer, or even for the thinking alone."""
    answer, written = text.encode(errors="replace"), b"".join(step.token for step in steps)
    if not answer or not written.strip():
        return None
    for end in reversed([found.end() for found in re.finditer(re.escape(answer), written)]):
        before = written[: end - len(answer)].decode(errors="replace").strip()
        follows_thinking = before.endswith(CLOSINGS) or (bool(thinking) and thinking in before)
        if (not before or follows_thinking) and _END_TOKENS.fullmatch(written[end:]):
            return steps_from(steps, end - len(answer))
    is_beginning = not thinking and answer.startswith(written.strip())
    return steps_from(steps, len(written) - len(written.lstrip())) if is_beginning else None
