"""One chat request through the official client. The key stays in here."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlsplit

from behave.core.errors import ModelError, UsageError, brief, one_line
from behave.core.optional import require
from behave.predict.language_models.replies import Reply

_NO_KEY = "no-key-given"
_LONGEST_ERROR = 300


class Chat:
    """The client waits and retries after time-outs, 429 and 5xx, for as long as Retry-After asks."""

    def __init__(
        self, model: str, base_url: str | None, api_key: str | None, *, max_retries: int, timeout: float
    ) -> None:
        self._openai = require("openai", purpose="An openai: model", extra="openai")
        base_url = base_url or os.environ.get("OPENAI_BASE_URL")
        key = (api_key or os.environ.get("OPENAI_API_KEY") or "").strip()
        if not model:
            raise UsageError("Name the server's model after the colon, as in openai:NAME.")
        if not key and base_url is None:
            raise UsageError("Set OPENAI_API_KEY, or give the address of your own server with --base-url.")
        if not key.isascii() or not key.isprintable():
            raise UsageError("The API key holds a character that no key has. Copy it again.")
        if base_url is not None and urlsplit(base_url).scheme not in ("http", "https"):
            raise UsageError("The base URL starts with http:// or https://, as in http://127.0.0.1:8000/v1.")
        if type(max_retries) is not int or max_retries < 0:
            raise UsageError(f"max_retries is a whole number from 0 up, not {brief(max_retries)}.")
        self.model = model
        self._client = self._openai.OpenAI(
            base_url=base_url, api_key=key or _NO_KEY, max_retries=max_retries, timeout=timeout
        )
        parts = urlsplit(str(self._client.base_url))
        self._secrets = [
            secret for secret in (key, parts.password, parts.query) if secret and len(secret) > 7
        ]
        self.address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def ask(
        self, messages: Sequence[Mapping[str, str]], request: Mapping[str, Any]
    ) -> tuple[Reply, int | None]:
        """The reply, and the HTTP status; None if the server was not reached."""
        try:
            response = self._client.chat.completions.create(
                model=self.model, messages=messages, extra_body=dict(request)
            )
        except self._openai.APIStatusError as error:
            return Reply(error=self._failure(error)), error.status_code
        except (self._openai.OpenAIError, ValueError) as error:
            return Reply(error=self._failure(error)), None
        try:
            return self._reply(response.choices[0]), 200
        except (AttributeError, LookupError, TypeError):
            return Reply(error="the server's answer is not a chat completion"), None

    def refusal(self, reply: Reply) -> ModelError:
        return ModelError(
            f"Cannot use {self.model} at {self.address}: {reply.error}. Check the base URL, the model's name "
            "and OPENAI_API_KEY."
        )

    def _reply(self, choice: Any) -> Reply:
        message = choice.message
        text = self._without_secrets(message.content or getattr(message, "refusal", None) or "")
        if message.content is None and text:
            return Reply(error=f"the model refused: {text!r}")
        steps = [
            (step.token, [(rival.token, rival.logprob) for rival in (*step.top_logprobs, step)])
            for step in getattr(choice.logprobs, "content", None) or ()
            if step.top_logprobs
        ]
        return Reply(text, choice.finish_reason in ("length", "content_filter"), steps or None)

    def _failure(self, error: Exception) -> str:
        return (
            f"the request failed with {self._without_secrets(one_line(error))[:_LONGEST_ERROR].rstrip('.')}"
        )

    def _without_secrets(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text
