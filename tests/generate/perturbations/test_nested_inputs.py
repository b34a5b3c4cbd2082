"""Inputs with documents or messages, from their perturbation to verdicts and files."""

import json

import pytest

from behave import INV, Edit, Perturb, TestSuite, hunt
from behave.core.cases import Cases
from behave.core.edit_tracking import rewrites
from behave.core.edits import edits_between, text_fields
from behave.core.errors import FileError, ModelError, UsageError
from behave.files.case_table import read_case_table, write_case_table
from behave.files.data_files import read_data
from behave.files.yaml_suite import BuildOptions, read_yaml_suite
from behave.kinds.text_answers import expected_answers
from behave.predict.texts import texts_of

LENA, OMAR, MILK = "Lena lives in Oslo.", "Omar lives in Madrid.", "Milk keeps for a week."
PLAIN = {"question": "Where does Lena live?", "documents": [LENA, OMAR]}
RECORDS = {
    "id": "first question",
    "question": "Where does Lena live?",
    "documents": [{"id": "Lena", "title": "About Lena", "text": LENA}, {"id": "b", "text": OMAR}],
}
CHAT = {
    "messages": [
        {"role": "system", "content": "Be brief."},
        {"role": "assistant", "content": None, "tool_calls": [{"function": {"name": "look up"}}]},
        {"role": "user", "name": "guest", "content": [{"type": "text", "text": "Is it open?"}]},
    ],
    "tools": [{"name": "look up", "description": "Finds the hours."}],
}


def shouted(value, fields=None):
    (variant,) = Perturb.change_case(value, styles="upper", fields=fields)
    return [field for field, text in text_fields(variant).items() if text != text_fields(value)[field]]


@pytest.mark.parametrize(
    ("value", "fields", "changed"),
    [
        (PLAIN, None, ["question", "documents.0", "documents.1"]),
        (PLAIN, "documents.*", ["documents.0", "documents.1"]),
        (PLAIN, ["documents.-1", "question"], ["question", "documents.1"]),
        (RECORDS, None, ["question", "documents.0.title", "documents.0.text", "documents.1.text"]),
        (RECORDS, "documents.0.text", ["documents.0.text"]),
        (RECORDS, "documents.*.title", ["documents.0.title"]),
        (CHAT, None, ["messages.0.content", "messages.2.content.0.text"]),
        (CHAT, "messages.-1", ["messages.2.content.0.text"]),
        ({"text": "Go on.", "tags": ["new"]}, None, ["text"]),
        ({"text": "Go on.", "tags": ["new"]}, "tags", ["tags.0"]),
        ({"a.b": "Go on.", "a": {"c": "Stay."}}, "a.b", ["a.b"]),
        (("Where?", [LENA]), "1.*", ["1.0"]),
    ],
)
def test_paths_pick_texts(value, fields, changed):
    assert shouted(value, fields) == changed


def test_roles_and_tools_stay_and_the_original_is_untouched():
    before = json.dumps(CHAT)
    (variant,) = Perturb.change_case(CHAT, styles="upper")
    assert json.dumps(variant) == before.replace("Be brief", "BE BRIEF").replace("Is it open", "IS IT OPEN")
    assert json.dumps(CHAT) == before


@pytest.mark.parametrize(
    ("value", "path", "message"),
    [
        (PLAIN, "document.*", "no field 'document.*'. Choose from: 'question', 'documents'"),
        (PLAIN, "documents.2", "no field 'documents.2'"),
        (PLAIN, "documents.0.text", "Nothing lies as deep as 'text'"),
        (RECORDS, "documents.*.id", "never edited"),
        (CHAT, "messages.-1.role", "never edited"),
        (CHAT, "tools", "never edited"),
    ],
)
def test_a_path_to_no_text_is_refused(value, path, message):
    with pytest.raises(UsageError, match=message):
        Perturb.add_typos(value, fields=path)


def test_a_row_without_documents_is_left_out():
    data = Perturb.perturb([PLAIN, {**PLAIN, "documents": []}], "typos", fields="documents.*").data
    assert (len(data), data.left_out) == (1, 1)


def test_an_unrelated_list_does_not_move_the_draws():
    noisy = {"type": "any_of", "options": ["typos", "names"], "n": 3}
    with_list = Perturb.perturb([{"text": LENA, "tags": ["Omar"]}], noisy).data[0]
    assert with_list == [
        {**one, "tags": ["Omar"]} for one in Perturb.perturb([{"text": LENA}], noisy).data[0]
    ]


@pytest.mark.parametrize("fields", ["question", "documents.0.text"])
def test_a_name_is_swapped_in_every_field(fields):
    variants, meta = Perturb.change_names(RECORDS, fields=fields, n=3, meta=True)
    assert len(variants) == 3
    for variant, (old, new) in zip(variants, meta, strict=True):
        assert (old, variant["question"]) == ("Lena", f"Where does {new} live?")
        assert variant["documents"] == [
            {"id": "Lena", "title": f"About {new}", "text": f"{new} lives in Oslo."},
            RECORDS["documents"][1],
        ]


@pytest.mark.parametrize(
    ("documents", "edits", "answer"),
    [
        ([OMAR, LENA], [], "Oslo"),
        ([MILK, LENA, OMAR], [], "Oslo"),
        ([OMAR], [], "Oslo"),
        ([OMAR, MILK], [], "Oslo"),
        (["Omar lives in Mardid.", "Lena lvies in Oslo."], ["Mardid", "lvies"], "Oslo"),
        ([OMAR, "Lena lives in Bergen."], ["Bergen"], "Bergen"),
        (["Lena lives in Bergen.", OMAR], ["Bergen"], "Bergen"),
    ],
)
def test_documents_are_paired_by_content(documents, edits, answer):
    cases = Cases.build([[PLAIN, {**PLAIN, "documents": documents}]], "Oslo")
    assert [edit.text for edit in cases.edits(1)] == edits
    assert expected_answers(cases).tolist() == ["Oslo", answer]
    assert sorted(text.after for text in rewrites(cases, 1) if text.after) == sorted(
        [PLAIN["question"], *documents]
    )


def test_a_document_with_another_id_is_no_rewrite():
    other = {"documents": [{"id": "c", "text": "Lena lives in Bergen."}]}
    assert edits_between({"documents": [{"id": "a", "text": LENA}]}, other) == []


def test_recorded_edits_tell_apart_documents_that_read_alike():
    original, variant = (
        {"documents": ["It costs 5.", "It costs 6."]},
        {"documents": ["It costs 6.", "It costs 7."]},
    )
    recorded = [Edit(9, 10, "6", "own", "documents.0"), Edit(9, 10, "7", "own", "documents.1")]
    assert edits_between(original, variant, recorded) == recorded


def first_city(inputs):
    return [value["documents"][0].split(" in ")[-1] for value in inputs]


def test_a_model_that_reads_only_the_first_document_fails_a_shuffle(tmp_path):
    suite = TestSuite(output="text")
    suite.add(INV([[PLAIN, {**PLAIN, "documents": [OMAR, LENA]}]]), "order", "Robustness")
    suite.add(INV(**Perturb.perturb([PLAIN], "locations", n=4)), "places", "Robustness")
    results = suite.run(first_city)
    assert (results.verdicts("order"), results.verdicts("places")) == (["failed"], ["passed"])
    results.save(tmp_path / "run.json")
    again = TestSuite.from_file(tmp_path / "run.json").run(first_city)
    assert again.verdicts("places") == ["passed"]
    assert "documents, moved │ now in the order «2, 1»" in again.report()
    assert "document 2" in again.report("html")


def test_an_explanation_names_the_document():
    def reads_second(inputs):
        return ["yes" if value["documents"][1].startswith("Omar lives") else "no" for value in inputs]

    rows = [{"documents": [f"Lena lives {number}", f"Omar lives {number}"]} for number in range(40)]
    either = {"type": "any_of", "options": [{"type": "typos", "fields": f"documents.{at}"} for at in (0, 1)]}
    suite = TestSuite()
    suite.add(INV(**Perturb.perturb(rows, either, n=1)), "typos", "Robustness")
    assert "documents.1" in str(suite.run(reads_second).explain()[0])


def test_a_hunt_edits_one_document():
    def reads_lives(inputs):
        return ["yes" if "lives" in value["documents"][1] else "no" for value in inputs]

    (find,) = hunt(reads_lives, [PLAIN], fields=["documents.*"], perturbations="typos").finds
    assert [edit.field for edit in find.edits] == ["documents.1"]


SUITE = """
output: text
capability: Reading
tests:
  - name: typos
    type: INV
    templates:
      question: Where does {name} live?
      documents: [{id: a, text: "{name} lives in Oslo."}, Milk keeps.]
    lexicons: {name: [Lena, Omar]}
    perturb: {type: typos, fields: documents.*}
  - name: chat
    type: INV
    user_data: prefer
    cases:
      - messages: [{role: user, content: Where is the station}]
        tools: [{name: find, strict: true}]
    perturb: {type: typos, fields: [messages.-1]}
"""


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "suite.yaml").write_text(SUITE)
    return read_yaml_suite(tmp_path / "suite.yaml", BuildOptions())


def test_yaml_holds_nested_inputs(spec):
    typos, chat = (test.cases for test in spec.tests)
    assert typos.inputs[0]["documents"] == [{"id": "a", "text": LENA}, "Milk keeps."]
    assert [edit.field for edit in typos.edits(1)] == ["documents.0.text", "documents.1"]
    assert chat.inputs[1]["tools"] == [{"name": "find", "strict": True}]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_a_table_keeps_inputs_and_edits(spec, tmp_path, suffix):
    write_case_table(spec, tmp_path / f"cases.{suffix}")
    for written, read in zip(spec.tests, read_case_table(tmp_path / f"cases.{suffix}").tests, strict=True):
        assert list(read.cases.inputs) == list(written.cases.inputs)
        assert list(read.cases.origins.edits) == list(written.cases.origins.edits)


def rows_file(tmp_path, *rows):
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "rows.jsonl"


def test_rows_of_json_become_nested_inputs(tmp_path):
    path = rows_file(
        tmp_path,
        {"id": 1, **PLAIN, "answer": "Oslo", "team": "north"},
        {"id": 2, **CHAT, "answer": ["yes", "open"]},
    )
    dataset = read_data(path)
    assert (dataset.inputs, dataset.labels) == ([PLAIN, CHAT], ["Oslo", ("yes", "open")])
    assert dataset.other_columns == {"team": ["north", None]}


def test_columns_name_the_documents_or_a_plain_text(tmp_path):
    path = rows_file(tmp_path, {"q": "Where?", "found": [LENA]})
    named = read_data(path, columns={"question": "q", "documents": "found"})
    assert named.inputs == [{"question": "Where?", "documents": [LENA]}]
    assert read_data(rows_file(tmp_path, PLAIN), columns={"text": "question"}).inputs == [PLAIN["question"]]
    assert read_data(rows_file(tmp_path, {"text": "Go on.", "documents": [LENA]})).inputs == ["Go on."]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"question": "Where?"}, "neither documents nor messages"),
        ({"documents": LENA}, "documents is a list of texts"),
        ({"documents": [3]}, "documents is a list of texts"),
        ({"messages": ["Hello"]}, "messages is a list of"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(tmp_path, row, message):
    with pytest.raises(FileError, match=f"line 2: .*{message}"):
        read_data(rows_file(tmp_path, PLAIN, row))


def test_a_model_of_one_text_refuses_documents_that_it_would_not_see():
    assert texts_of({"text": "Go on.", "tags": ["new"]}) == {"text": "Go on."}
    with pytest.raises(ModelError, match="would not see the documents"):
        texts_of(PLAIN)


@pytest.mark.parametrize(("own", "other"), [("question", "docs"), ("text", "documents")])
def test_a_name_is_swapped_in_a_list_under_any_key(own, other):
    value = {own: "Where does Lena live?", other: [LENA]}
    (variant,), ((_, new),) = Perturb.change_names(value, n=1, meta=True)
    assert variant == {own: f"Where does {new} live?", other: [f"{new} lives in Oslo."]}


@pytest.mark.parametrize(
    "beside", [{"documents": [LENA]}, {"messages": [{"role": "user", "content": "Hello"}]}]
)
def test_beside_a_text_a_list_is_one_more_column(beside):
    own = {"text": "Omar is pleased", "type": "a long review"}
    for perturb in (Perturb.add_typos, lambda value: Perturb.change_names(value, n=1)[0]):
        assert perturb(own | beside) == perturb(own) | beside
    assert texts_of({"text": "Go on.", **beside}) == {"text": "Go on."}


@pytest.mark.parametrize("swap", ["names", "numbers"])
def test_a_swap_reaches_a_speakers_name_and_a_calls_arguments(swap):
    def chat(name, count):
        written = {"name": "find", "arguments": f'{{"who": "{name}", "count": {count}}}'}
        block = {"type": "tool_use", "id": "12", "name": "find", "input": {"who": name, "count": count}}
        return {
            "messages": [
                {"role": "user", "name": name, "content": f"I am {name} and I ordered {count} lamps."},
                {"role": "assistant", "content": [block], "tool_calls": [{"id": "12", "function": written}]},
            ]
        }

    _, variant = Perturb.perturb([chat("Lena", 12)], swap, n=1).data[0]
    words = variant["messages"][0]["content"].split()
    assert variant == chat(words[2], int(words[-2])) != chat("Lena", 12)
