import json

import pytest

from behave import INV, BehaveError, Expect, TestSuite
from behave.kinds.written import guarded
from tests.written import invariance, outcome, replying, run

ORDER = {"id": 7, "paid": True, "items": [{"name": "tea", "price": 2.5}]}
SCHEMA = {
    "type": "object",
    "required": ["id"],
    "properties": {"id": {"type": "integer"}, "day": {"format": "date"}},
}


@pytest.mark.parametrize(
    ("label", "said"),
    [
        ({"id": 7.0}, "passed"),
        ({"id": "7", "paid": "true"}, "passed"),
        ({"items[0].price": 2.5, "items": [{"name": "tea"}]}, "passed"),
        ({"items.0.price": 3}, "failed: items.0.price is 2.5, not 3"),
        ({"paid": 1}, "failed: paid is true, not 1"),
        ({"items": []}, 'failed: items.0 is {"name": "tea", "price": 2.5}, not absent'),
        ({"note": None}, "failed: note is absent, not null"),
        ({"items.0.name": "Tea"}, 'failed: items.0.name is "tea", not "Tea"'),
    ],
)
@pytest.mark.parametrize("written", [ORDER, json.dumps(ORDER), f"```json\n{json.dumps(ORDER)}\n```"])
def test_an_answer_is_matched_on_the_labels_paths(written, label, said):
    assert outcome(None, written, output="json", label=label) == said


def test_a_number_in_quotes_is_not_the_number():
    assert outcome(None, {"id": "7"}, output="json", label={"id": 7}) == 'failed: id is "7", not 7'


def test_matching_can_be_loose_and_ignore_paths():
    label = {"id": 8, "items": [{"name": "The Tea"}]}
    assert outcome(Expect.json_match(label, ignore="id", loose=True), ORDER, output="json") == "passed"


@pytest.mark.parametrize(
    "written",
    ['Sure! {"id": 7}', "{'id': 7}", '{"id": 7, "id": 7}', '{"id": 7, "x": NaN}', "[" * 5000, "null"],
)
def test_a_text_that_is_not_json_fails(written):
    for expect in (Expect.json_valid(), Expect.json_match({"id": 7})):
        assert outcome(expect, written, output="json").startswith("failed: the answer is not JSON")


@pytest.mark.parametrize(
    "call",
    [
        {"type": "function", "function": {"name": "refund", "arguments": '{"order": 7}'}},
        {"type": "tool_use", "id": "x", "name": "refund", "input": {"order": 7}},
        {"type": "function_call", "call_id": "x", "name": "refund", "arguments": '{"order": 7}'},
        {"type": "tool_call", "id": "x", "name": "refund", "args": {"order": 7}},
    ],
)
def test_a_tool_call_has_one_form(call):
    label = {"name": "refund", "arguments.order": 7}
    for answer in (call, [call], {"role": "assistant", "content": None, "tool_calls": [call]}):
        assert outcome(None, answer, output="json", label=label) == "passed"
    assert outcome(None, [call, call], output="json", label=label).startswith("failed")


BLOCKS = [{"type": "text", "text": "Wait."}, {"type": "tool_use", "name": "refund", "input": {}}]
BROKEN_CALL = {"type": "function", "function": {"name": "refund", "arguments": '{"order":'}}


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (BLOCKS, "passed"),
        ({"role": "assistant", "content": BLOCKS}, "passed"),
        ({"role": "assistant", "content": '{"name": "refund"}'}, "passed"),
        ({"name": "refund", "finish_reason": "length"}, "passed"),
        ({"role": "assistant", "content": "Sorry.", "tool_calls": None}, "failed: the answer is not JSON"),
        ([{"generated_text": "Sorry."}], "failed: the answer is not JSON"),
        (BROKEN_CALL, "failed: the answer is not JSON: in the arguments of refund"),
        (json.dumps(BROKEN_CALL), "failed: the answer is not JSON: in the arguments of refund"),
        ({"role": "assistant", "content": None}, "error: the model's answer is empty"),
        ({"role": "assistant", "content": BLOCKS, "stop_reason": "max_tokens"}, "error: the answer was cut"),
    ],
)
def test_a_message_is_judged_by_what_the_model_wrote_into_it(answer, said):
    assert outcome(None, answer, output="json", label={"name": "refund"}).startswith(said)


def test_invariance_names_the_path_and_can_ignore_it():
    changed = {**ORDER, "items": [{"name": "tea", "price": 3}]}
    asked = ["Order 7", "Order 7, please"]
    assert invariance(asked, [ORDER, json.dumps(ORDER, sort_keys=True)], output="json") == "passed"
    assert invariance(asked, [ORDER, changed], output="json") == "failed: items.0.price changed from 2.5 to 3"
    assert invariance(asked, [ORDER, changed], Expect.inv(ignore=["items.*.price"]), "json") == "passed"
    assert (
        invariance(asked, [ORDER, {**ORDER, "x": 1}], output="json") == "failed: x changed from absent to 1"
    )
    assert invariance(asked, ["oops", "oops"], output="json").startswith(
        "failed: the original's answer is not"
    )


def test_a_value_must_follow_a_name_or_number_that_was_swapped():
    asked, first = ["Anna wants 2 seats", "Maria wants 4 seats"], {"name": "Anna", "seats": 2}
    assert invariance(asked, [first, {"name": "Maria", "seats": 4}], output="json") == "passed"
    for stale in ({"name": "Anna", "seats": 4}, {"name": "Maria", "seats": 2}):
        assert invariance(asked, [first, stale], output="json").startswith("failed")


def test_a_schema_says_where_it_is_broken():
    valid = Expect.json_valid(SCHEMA, bare=True)
    assert outcome(valid, ORDER, output="json") == "passed"
    assert outcome(valid, {"id": "7"}, output="json") == "failed: at id, '7' is not of type 'integer'"
    assert outcome(valid, {"id": 7, "day": "2026-13-01"}, output="json").startswith("failed: at day")
    assert outcome(valid, '```{"id": 7}```', output="json") == "failed: the answer stands in a code fence"


def test_a_schema_cannot_fetch_or_hang(monkeypatch, tmp_path):
    (elsewhere := tmp_path / "schema.json").write_text("{}")
    said = outcome(Expect.json_valid({"$ref": elsewhere.as_uri()}), ORDER, output="json")
    assert said.startswith("error: the schema cannot be used: Unresolvable")
    monkeypatch.setattr(guarded, "SECONDS_AT_LEAST", 2.0)
    endless = Expect.json_valid({"patternProperties": {"(a+)+$": {}}})
    assert outcome(endless, {"a" * 60 + "!": 1}, output="json").startswith("error: the schema took too long")


@pytest.mark.parametrize(
    "build",
    [
        lambda: Expect.json_valid({"type": "thing"}),
        lambda: Expect.json_valid({"name": "string"}),
        lambda: Expect.json_match("{oops"),
        lambda: Expect.json_match(ignore="*"),
    ],
)
def test_what_could_judge_nothing_is_refused(build):
    with pytest.raises(BehaveError):
        build()


def test_a_yaml_suite(tmp_path):
    (tmp_path / "order.json").write_text(json.dumps(SCHEMA))
    (tmp_path / "suite.yaml").write_text(
        """
        output: json
        capability: Orders
        tests:
          - name: fields
            type: MFT
            templates: {messages: [{role: user, content: "Order {n} is paid."}]}
            lexicons: {n: [7, 8]}
            label: {id: "{n}", paid: true}
            expect: [json_match, {type: json_valid, schema: order.json}]
        """
    )
    results = TestSuite.from_file(tmp_path / "suite.yaml").run(
        replying([ORDER, ORDER]), verbose=False, warn=False
    )
    assert results.verdicts("fields") == ["passed", "failed"]


@pytest.mark.parametrize("output", ["free_text", "text"])
def test_json_is_read_in_a_suite_of_another_kind(output):
    assert outcome(Expect.json_valid(), "nope", output=output).startswith("failed: the answer is not JSON")
    assert outcome(Expect.json_valid(SCHEMA), '{"id": 7}', output=output) == "passed"
    assert outcome(Expect.json_match({"id": 7}), '{"id": 7}', output=output) == "passed"


@pytest.mark.parametrize(
    ("before", "after", "first", "second", "verdict"),
    [
        ("Send 2 lamps", "Send two lamps", 2, 2, "passed"),
        ("Send 2 lamps", "Send three lamps", 2, 3, "passed"),
        ("Send 2 lamps", "Send three lamps", 2, 2, "failed"),
        ("Send 1000", "Send 1,000", 1000, 1000, "passed"),
        ("Refund my order", "Reimburse my order", "Refund", "Refund", "passed"),
        ("Hi", "Hello", 10**400, 10**400, "passed"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_value_follows_the_meaning_of_an_edit(before, after, first, second, verdict):
    results = run(INV([[before, after]]), replying([{"value": first}, {"value": second}]), "json")
    assert results.verdicts("test") == [verdict]


def test_a_phrase_is_found_after_a_line_break():
    said = outcome(Expect.contains(none="secret"), {"note": "the\nsecret"}, output="json")
    assert said == "failed: the answer contains “secret”"


@pytest.mark.parametrize(
    ("schema", "said"),
    [
        ('{"type": "array"}', "failed"),
        ("CREATE TABLE orders (id)", "passed"),
        ({"id": "string"}, "error: in the input: The schema"),
        ({"name": "order", "strict": True, "schema": SCHEMA}, "error: in the input: The schema"),
        ({"type": "object", "required": "i"}, "error: in the input: `schema` is not a valid"),
    ],
)
def test_an_inputs_own_schema_cannot_pass_everything(schema, said):
    assert outcome(Expect.json_valid(), ORDER, {"text": "7", "schema": schema}, "json").startswith(said)


@pytest.mark.parametrize("value", [True, [1, "a"], {"b": None}, 12])
def test_a_slot_may_hold_any_value(value):
    expect, asked = Expect.json_match({"a": "{wanted}"}), {"text": "?", "wanted": value}
    assert outcome(expect, {"a": value}, asked, "json") == "passed"
    assert outcome(expect, {"a": False}, asked, "json").startswith("failed")
