"""`--model URL`, against a server on this machine."""

import json
import logging
import threading
from pathlib import Path

import pytest

from behave import INV, MFT, BehaveError, Expect, TestSuite, compare, load_predictor
from tests import written
from tests.json_server import json_server

pytestmark = pytest.mark.filterwarnings("ignore::behave.BehaveWarning")

KEY = "not/a+real-key-0123456789"
TEXTS = [f"good {number}" for number in range(120)]
SINGLY = {"request": {"text": "{input}"}}


def texts_in(request):
    return request.body.get("inputs") or [request.body["text"]]


def positive(request):
    return 200, ["positive"] * len(request.body["inputs"]) if "inputs" in request.body else "positive"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr("behave.predict.http_client._FIRST_PAUSE", 0)
    with json_server() as running:
        running.answer = positive
        yield running


def run(server, texts=TEXTS, **options):
    model = load_predictor(server.url, **options)
    return MFT(texts, labels="positive", name="test").run(model, verbose=False)


def errors(results):
    return [case for case, verdict in enumerate(results.verdicts("test")) if verdict == "error"]


PAIR = ("It rains.", 'He said "${HOME} {input}"')


@pytest.mark.parametrize(
    ("shape", "value", "body"),
    [
        (None, PAIR, {"inputs": [list(PAIR)]}),
        ("{inputs}", "a", ["a"]),
        ('{"text": "{text}", "top": 1}', "a", {"text": "a", "top": 1}),
        ({"q": "{input}"}, {"documents": ["d"]}, {"q": {"documents": ["d"]}}),
        ({"q": "Use {documents} as {{json}}"}, {"documents": ["é"]}, {"q": 'Use ["é"] as {json}'}),
        (
            {"rows": [{"a": "{premise}", "b": "so {1}"}, "..."]},
            PAIR,
            {"rows": [{"a": PAIR[0], "b": f"so {PAIR[1]}"}]},
        ),
    ],
)
def test_the_requests_shape(shape, value, body, server):
    server.answer = lambda _: (200, ["x"])
    load_predictor(server.url, task="textual-entailment", request=shape)([value])
    assert [request.body for request in server.requests] == [body]


@pytest.mark.parametrize(
    ("options", "reply", "label", "scores"),
    [
        ({}, [[{"label": "a", "score": 0.3}, {"label": "b", "score": 0.7}]], "b", [[0.3, 0.7]]),
        ({"answer": "out.*.top", "scores": "out.*.p"}, {"out": [{"top": "b", "p": 0.7}]}, "b", [0.7]),
        (
            {**SINGLY, "answer": "choices.-1.text"},
            {"choices": [{}, {"text": "Any text."}]},
            "Any text.",
            None,
        ),
        ({**SINGLY, "answer": 0}, [{"tool": "pay", "sum": [3]}], {"tool": "pay", "sum": [3]}, None),
    ],
)
def test_the_answers_path(options, reply, label, scores, server):
    server.answer = lambda _: (200, reply)
    labels, found = load_predictor(server.url, **options)(["x"])
    assert (labels, None if found is None else found.tolist()) == ([label], scores)


def test_batches_go_at_once_up_to_the_limit_and_answers_keep_their_order(server):
    barrier, lock, open_now = threading.Barrier(3, timeout=20), threading.Lock(), [0]

    def slow(request):
        with lock:
            open_now.append(open_now[-1] + 1)
        if TEXTS[0] not in texts_in(request):
            barrier.wait()
        with lock:
            open_now.append(open_now[-1] - 1)
        return 200, texts_in(request)

    server.answer = slow
    assert load_predictor(server.url, batch_size=12, concurrency=3)(TEXTS) == (TEXTS, None)
    assert (max(open_now), [len(texts_in(request)) for request in server.requests]) == (3, [12] * 10)


def test_a_busy_server_is_asked_again(server):
    busy = [(429, "", {"Retry-After": "0"}), (503, ""), None]
    server.answer = lambda request: busy.pop() if busy else positive(request)
    assert run(server).to_dict()["passed"] == 120


@pytest.mark.parametrize("options", [{}, SINGLY], ids=["batches", "singly"])
@pytest.mark.parametrize(
    ("status", "bad"),
    [(422, [0]), (500, [50, 119]), (500, range(40, 80)), (502, [0]), (403, [40]), (503, [40])],
)
def test_an_input_that_the_server_refuses_fails_alone(status, bad, options, server):
    refused = {TEXTS[row] for row in bad}
    server.answer = lambda request: (
        positive(request) if refused.isdisjoint(texts_in(request)) else (status, "no")
    )
    results = run(server, max_retries=1, **options)
    assert errors(results) == list(bad)
    reason = next(iter(results.to_dict()["tests"][0]["error_reasons"]))
    assert str(status) in reason
    assert f"for the input {TEXTS[bad[0]]!r}" in reason


def test_a_batch_that_is_too_large_is_halved(server):
    server.answer = lambda request: positive(request) if len(texts_in(request)) < 10 else (413, "")
    assert run(server).to_dict()["passed"] == 120


def test_an_error_that_comes_with_status_200_is_no_answer(server):
    server.answer = lambda request: (200, {"error": "The model is loading"})
    test = INV([["a", "b"], ["c", "d"]], name="test")
    model = load_predictor(server.url, **SINGLY)
    assert test.run(model, verbose=False).verdicts("test") == ["error", "error"]
    scores = {"error": 0.9, "fine": 0.1}
    server.answer = lambda request: (200, {"error": {"code": 7}} if request.body["text"] == "d" else scores)
    assert test.run(model, verbose=False).verdicts("test") == ["passed", "error"]


def test_a_server_that_drops_an_input_shifts_no_answer(server):
    server.answer = lambda request: (200, [text for text in texts_in(request) if text != TEXTS[40]])
    assert load_predictor(server.url)(TEXTS)[0] == [*TEXTS[:40], None, *TEXTS[41:]]


def test_a_server_that_has_gone_down_is_not_asked_for_ever(server):
    server.answer = lambda request: positive(request) if len(server.requests) < 3 else (503, "")
    summary = run(server, concurrency=1, max_retries=0, **SINGLY).to_dict()
    assert (summary["passed"], summary["errors"], len(server.requests)) == (2, 118, 23)


@pytest.mark.parametrize(
    ("answer", "options", "message", "requests"),
    [
        ((401, "who?"), {}, "401 Unauthorized.*Check the URL and the headers", 1),
        (None, {}, "failed with RemoteProtocolError.*server is running", 6),
        ((500, "oops"), {}, "500 .*oops", 6 + 8),
        ((422, {"detail": "text is missing"}), {}, "text is missing.*options request and answer", 9),
        ((200, {"labels": []}), {"answer": "label"}, "keys 'labels' where the path expects 'label'", 9),
        ((200, {"labels": []}), {}, "not a list with an item for each; the option answer", 9),
    ],
)
def test_an_endpoint_that_answers_nothing_stops_the_run(answer, options, message, requests, server):
    server.answer = lambda _: answer
    with pytest.raises(BehaveError, match=message):
        run(server, **options)
    assert len(server.requests) == requests


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"request": {"text": "input"}}, "no slot"),
        ({"request": '{"text": {input}}'}, "not JSON"),
        ({"request": {"a": "{input}", "b": "{inputs}"}}, "both"),
        ({"request": {"a": "{question}"}}, r"slot \{question\}"),
        ({"request": {"a": "{input}", "key": "${BEHAVE_NOT_SET}"}}, "variable BEHAVE_NOT_SET"),
        ({"answer": "choices[0]"}, "path such as"),
        ({"headers": "X-Key: a"}, "JSON object"),
        ({"concurrency": 0}, "concurrency"),
        ({"anwser": "a"}, "Did you mean 'answer'"),
    ],
)
def test_bad_options_are_refused_before_anything_is_sent(options, message, server):
    with pytest.raises(BehaveError, match=message):
        run(server, **options)
    assert not server.requests


@pytest.fixture
def run_command(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TOKEN", KEY)
    suite = TestSuite()
    suite.add(MFT(TEXTS, labels="positive"), "test", "Logic")
    suite.save("suite.json")

    def run(url, *flags, **options):
        pairs = [word for name, value in options.items() for word in ("--model-option", f"{name}={value}")]
        return command("run", "suite.json", "-m", url, "-o", "out.json", "--format", "json", *pairs, *flags)

    return run


@pytest.mark.parametrize("flags", [[], ["--cache", "cache"]])
def test_secrets_reach_the_server_and_nothing_else(flags, server, run_command, caplog):
    def echoing(request):
        said = f"{request.path} {request.headers} {request.body}"
        return {TEXTS[3]: (403, said), TEXTS[4]: (200, said)}.get(request.body["text"], (200, "positive"))

    server.answer = echoing
    with caplog.at_level(logging.DEBUG):
        done = run_command(
            server.url + "/v1?k=${TOKEN}&api_key=typed-0123456789",
            *flags,
            headers='{"X-Auth": "Bearer ${TOKEN}"}',
            request='{"text": "{input}", "pass": "${TOKEN}", "apiKey": "in-body-0123456789"}',
            fingerprint="v1",
        )
    sent, summary = server.requests[0], json.loads(done.out)
    assert (sent.headers["X-Auth"], sent.body["pass"]) == (f"Bearer {KEY}", KEY)
    assert sent.path.startswith("/v1?k=not%2Fa%2Breal")
    assert (summary["model"], summary["errors"], summary["failed"]) == (f"{server.url}/v1", 1, 1)
    files = [file.read_text("latin-1") for file in Path().rglob("*") if file.is_file()]
    assert len(files) == 3
    assert "[hidden]" in done.out
    assert not any("0123456789" in text for text in [done.out, done.err, caplog.text, *files])


def test_a_run_resumes_with_another_key_but_not_from_another_query(server, run_command, monkeypatch):
    def reused(url, **options):
        summary = json.loads(run_command(url, "--resume", headers='{"X-Key": "${TOKEN}"}', **options).out)
        return summary["provenance"]["settings"].get("reuse", {}).get("reused", 0)

    server.answer = lambda request: (422, "") if TEXTS[9] in texts_in(request) else positive(request)
    assert reused(f"{server.url}?model=a") == 0
    monkeypatch.setenv("TOKEN", "a-newer-key")
    assert reused(f"{server.url}?model=a", concurrency=1) == 119
    assert reused(f"{server.url}?model=b") == 0
    for stage, expected in (("staging", 0), ("staging", 119), ("production", 0)):
        monkeypatch.setenv("STAGE", stage)
        assert reused(server.url + "/${STAGE}") == expected


def test_a_comparison_tells_a_new_prompt_from_the_same_run_again(server):
    def asked(prompt, key):
        return run(server, TEXTS[:2], request={"text": "{input}", "prompt": prompt, "api_key": key})

    old = asked("Be brief.", KEY)
    assert "Is the new file the new release?" in compare(old, asked("Be brief.", KEY[::-1])).report()
    assert compare(old, asked("Be kind.", KEY)).to_dict()["notes"] == [
        "The runs differ in 'request', but have the same answers."
    ]


def test_a_written_answer_keeps_its_details_and_only_a_bad_one_is_an_error(server):
    whole = {"text": "Yes.", "from": ["faq"], "read": 30, "why": "stop"}
    replies = [whole, whole | {"from": "faq"}, whole | {"why": "SAFETY"}, whole | {"why": "MAX_TOKENS"}]
    server.answer = lambda request: (200, replies[int(request.body["text"])])
    paths = {"answer": "text", "sources": "from", "prompt_tokens": "read", "finish_reason": "why"}
    model = load_predictor(server.url, **SINGLY, **paths)
    said = written.outcomes(written.run(MFT(list("0123"), Expect.at_most(prompt_tokens=30)), model))
    assert said[0] == "passed"
    for own, reason in zip(said[1:], ("sources are a list", "with 'SAFETY'", "cut off"), strict=True):
        assert own.startswith("error")
        assert reason in own
