"""A model behind a plain HTTP endpoint, which takes JSON and answers with JSON."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from behave.core.tasks import Task
from behave.predict.endpoint.environment import Environment, public_name
from behave.predict.endpoint.response_shape import ResponseShape
from behave.predict.origin import origin_of
from behave.predict.predictor import Predictor


@Predictor.register("endpoint")
def load_endpoint(
    url: str,
    *,
    task: str | None = None,
    request: Any = None,
    answer: str | None = None,
    scores: str | None = None,
    sources: str | None = None,
    tokens: str | None = None,
    prompt_tokens: str | None = None,
    finish_reason: str | None = None,
    headers: Mapping[str, str] | None = None,
    concurrency: int = 4,
    max_retries: int = 5,
    timeout: float = 60,
) -> Predictor:
    """A model that JSON is posted to. `${NAME}` in the URL, headers or request is an environment variable.

    Args:
        request: the body, with slots such as "{input}". By default `{"inputs": "{inputs}"}`.
        answer: the path to the answer in the response, such as "predictions.*.label". By default all of it.
        scores: the path to the answer's confidence, or to its row of scores.
        sources, tokens, prompt_tokens, finish_reason: the paths to these, for a model that writes.
        concurrency: how many requests may be open at once.
    """
    # httpx is slow to import, and listing the predictors must not need it.
    from behave.predict.endpoint.asking import Endpoint
    from behave.predict.endpoint.predictor import EndpointPredictor
    from behave.predict.endpoint.request_shape import RequestShape
    from behave.predict.http_client import JsonClient

    environment = Environment()
    asking = RequestShape(request, Task.of(task).fields, environment)
    address, filled_headers = environment.fill_url(url), environment.fill_headers(headers or {})
    secrets = [*environment.secrets, *asking.secrets]
    client = JsonClient(
        address, headers=filled_headers, secrets=secrets, timeout=timeout, max_retries=max_retries
    )
    paths = {"scores": scores, "sources": sources, "finish_reason": finish_reason}
    paths |= {"tokens": tokens, "prompt_tokens": prompt_tokens}
    endpoint = Endpoint(public_name(url), client, asking, ResponseShape(answer, **paths), concurrency)
    # The request may hold a key, so results record only a digest of it.
    settings = {"request": request and origin_of(client.hide(str(request))), "answer": answer, **paths}
    predictor = EndpointPredictor(endpoint, {name: value for name, value in settings.items() if value})
    # A run may resume with a new key or a slower pace, but not on another host.
    predictor.origin = origin_of(url, [task, request, answer, paths, headers, environment.choices])
    return predictor
