"""Shuffling documents, adding a distractor, removing the evidence and changing a fact."""

import re

import pytest

from behave import MFT, Perturb, TestSuite
from behave.core.cases import Cases
from behave.core.errors import FileError, UsageError
from behave.files.yaml_suite import BuildOptions, read_yaml_suite
from behave.generate.perturbations import as_perturbation
from behave.kinds.text_answers import expected_answers

LENA, OMAR, MILK = "Lena lives in Oslo.", "Omar sells tea in Madrid.", "Milk keeps for a week."
QUESTION = "Where does Lena live?"
ROW = {"question": QUESTION, "documents": [LENA, OMAR]}


def test_a_shuffle_gives_every_other_order_and_never_the_same():
    row = {"documents": [LENA, OMAR, MILK]}
    orders = [variant["documents"] for variant in Perturb.shuffle_documents(row, n=10)]
    assert len(set(map(tuple, orders))) == 5
    assert all(order != row["documents"] and sorted(order) == sorted(row["documents"]) for order in orders)
    assert all(Perturb.shuffle_documents(ROW, seed=seed)["documents"] == [OMAR, LENA] for seed in range(8))


@pytest.mark.parametrize("value", [{"documents": [LENA]}, {"documents": [LENA, LENA]}, (LENA, QUESTION), ""])
def test_what_has_one_order_is_left_out(value):
    assert Perturb.shuffle_documents(value) is None


def test_a_passage_is_shuffled_by_paragraph_and_keeps_its_answer():
    made = Perturb.perturb([(f"{LENA}\n\n{OMAR}", QUESTION)], "shuffle_documents", labels=["Oslo"])
    assert made.data[0][1] == (f"{OMAR}\n\n{LENA}", QUESTION)
    assert expected_answers(Cases.build(**made)).tolist() == ["Oslo", "Oslo"]


@pytest.mark.parametrize(
    ("value", "position", "expected"),
    [
        (ROW, "start", {**ROW, "documents": [MILK, LENA, OMAR]}),
        (ROW, "end", {**ROW, "documents": [LENA, OMAR, MILK]}),
        ((LENA, QUESTION), "start", (f"{MILK}\n\n{LENA}", QUESTION)),
        ({"context": LENA}, "end", {"context": f"{LENA}\n\n{MILK}"}),
    ],
)
def test_a_distractor_goes_where_it_is_told(value, position, expected):
    assert Perturb.add_distractor(value, [MILK], position=position) == expected


def test_a_distractor_may_go_anywhere():
    places = {Perturb.add_distractor(ROW, [MILK], seed=seed)["documents"].index(MILK) for seed in range(20)}
    assert places == {0, 1, 2}


def test_a_distractor_is_new_and_never_holds_the_answer():
    variants = Perturb.add_distractor(ROW, ["OSLO is cold.", OMAR, MILK], answer="Oslo", position="end", n=3)
    assert [variant["documents"][-1] for variant in variants] == [MILK]
    assert len(Perturb.add_distractor(ROW, n=20)) == 12


def test_a_distractor_takes_the_shape_of_the_documents():
    row = {"documents": [{"id": 4, "title": "A long title about Lena's home", "text": LENA}]}
    added = Perturb.add_distractor(row, [MILK], position="end")["documents"][1]
    assert added == {"id": 5, "title": "", "text": MILK}


def test_other_rows_give_no_document_that_answers_the_question():
    rows = [ROW, {"question": QUESTION, "documents": ["Lena lives in Rome.", "Oslo is cold.", MILK]}]
    options = {"source": "other_rows", "position": "end", "n": 5}
    made = Perturb.perturb(rows, Perturb.add_distractor, labels=["Oslo", "Rome"], **options)
    assert [[variant["documents"][-1] for variant in case[1:]] for case in made.data] == [[MILK], [OMAR]]


@pytest.mark.parametrize(
    ("value", "answer", "expected"),
    [
        (ROW, "Oslo", {**ROW, "documents": [OMAR]}),
        (ROW, ("Oslo.", "Madrid"), {**ROW, "documents": []}),
        ({"documents": [{"title": "Oslo", "text": "It is cold."}, MILK]}, "oslo", {"documents": [MILK]}),
        ((f"{MILK} Dr. J. Reed left Oslo. {OMAR}", QUESTION), "Oslo", (f"{MILK} {OMAR}", QUESTION)),
        ({"text": f"It costs 3.5 euros. {MILK}"}, 3.5, {"text": MILK}),
        (ROW, "Rome", None),
        (ROW, "Os", None),
        (ROW, "", None),
        (ROW, "Lena", None),
        ((LENA, QUESTION), "Oslo", None),
        (("John Reed won. Reed was glad of the win.", "Who won?"), "John Reed", None),
    ],
)
def test_the_evidence_is_removed_whole_or_not_at_all(value, answer, expected):
    assert Perturb.remove_evidence(value, answer) == expected


@pytest.mark.parametrize(
    ("text", "answer", "pattern"),
    [
        (
            "Send it in 14 days. After 14 days it is yours.",
            "14 days",
            r"Send it in (\d+) days. After \1 days.*",
        ),
        ("It costs $4.99.", "$4.99", r"It costs \$4\.9[1-8]\."),
        ("It has four doors.", "four", r"It has [a-z]+ doors\."),
        ("We close on Monday.", "Monday", r"We close on [A-Z][a-z]+day\."),
        ("It opened in March and may close.", "March", r"It opened in [A-Z][a-z]+ and may close\."),
        ("John Reed won. Reed was glad.", "John Reed", r"\w+ (\w+) won. \1 was glad\."),
        ("She runs an Oslo hotel.", "Oslo", r"She runs an? [A-Z][\w ]+ hotel\."),
    ],
)
def test_a_fact_changes_at_every_mention_and_the_label_follows(text, answer, pattern):
    row = {"question": "Which is it?", "documents": [MILK, text]}
    cases = Cases.build(**Perturb.perturb([row], "change_fact", labels=[answer], n=3))
    assert len(cases.inputs) == 4
    for variant, label in zip(cases.inputs[1:], expected_answers(cases).tolist()[1:], strict=True):
        assert (variant["question"], variant["documents"][0]) == (row["question"], MILK)
        assert re.fullmatch(pattern, variant["documents"][1])
        assert label in variant["documents"][1]
        assert answer not in variant["documents"][1]


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        (OMAR, "What does Omar sell?", "tea"),
        (LENA, "Does Lena live in Oslo or Rome?", "Oslo"),
        (LENA, QUESTION, "Rome"),
        ("John Reed won.", "Which Reed won?", "John Reed"),
        ("Send it in 14 days, that is two weeks.", "When?", ("14 days", "two weeks")),
        ("Lena lives near Oslo.", QUESTION, "near Oslo"),
    ],
)
def test_any_other_fact_is_left_out(text, question, answer):
    assert Perturb.change_fact((text, question), answer) is None


def test_a_model_that_answers_from_memory_fails():
    suite = TestSuite(output="text")
    suite.add(MFT(**Perturb.perturb([ROW], "change_fact", labels=["Oslo"])), "follows", "Reading")
    assert suite.run(lambda rows: ["Oslo"] * len(rows)).verdicts("follows") == ["failed"]
    reading = suite.run(lambda rows: [row["documents"][0].split(" in ")[1] for row in rows], overwrite=True)
    assert reading.verdicts("follows") == ["passed"]


@pytest.mark.parametrize(
    "steps",
    [
        ["shuffle_documents", "change_fact"],
        ["change_fact", "shuffle_documents"],
        [{"type": "add_distractor", "position": "start"}, "change_fact"],
    ],
)
def test_composed_edits_belong_to_the_originals_documents(steps):
    cases = Cases.build(**Perturb.perturb([ROW], {"type": "compose", "steps": steps}, labels=["Oslo"]))
    (edit,) = cases.edits(1)
    assert (edit.kind, edit.field) == ("change_fact", "documents.0")
    assert cases.inputs[1]["documents"].index(f"Lena lives in {edit.text}.") == 1
    assert expected_answers(cases)[1] == edit.text


@pytest.mark.parametrize(
    ("config", "value", "message"),
    [
        ({"type": "add_distractor", "position": "middle"}, ROW, "random or start or end"),
        ({"type": "add_distractor", "distractors": [" "]}, ROW, "not blank"),
        ({"type": "add_distractor", "source": "other_rows"}, ROW, "use Perturb.perturb"),
        ("shuffle_documents", {"question": QUESTION}, "has no documents or passage"),
        ({"type": "shuffle_documents", "fields": ["question", "documents"]}, ROW, "one list of documents"),
    ],
)
def test_misuse_is_explained(config, value, message):
    with pytest.raises(UsageError, match=message):
        as_perturbation(config)(value)


def test_an_answer_is_asked_for():
    with pytest.raises(UsageError, match="needs each input's expected answer"):
        Perturb.perturb([ROW], "remove_evidence")
    with pytest.raises(UsageError, match="needs each input's expected answer"):
        Perturb.change_fact(ROW)


def test_a_users_function_still_gets_an_argument_called_labels():
    made = Perturb.perturb(["Go"], lambda text, labels: f"{text} {labels[1]}", labels=["on", "off"])
    assert made == {"data": [["Go", "Go off"]]}


SUITE = """
output: text
capability: Reading
tests:
  - name: abstains
    type: DIR
    user_data: prefer
    templates:
      question: Where does Lena live?
      documents: ["Lena lives in {town}.", Milk keeps for a week.]
      label: "{town}"
    lexicons: {town: [Oslo, Rome]}
    perturb: remove_evidence
    expect: {type: inv}
  - name: unmoved
    type: INV
    user_data: require
    perturb: {type: add_distractor, distractors: [Oslo is cold., 12], position: end, n: 2}
"""


WRITTEN = """
output: free_text
capability: Grounding
lexicons: {days: [14, four]}
tests:
  - name: follows
    type: MFT
    templates: &refund
      question: How long do I have?
      documents: [Delivery is free., "You have {days} days."]
      label: "{days} days"
    perturb: change_fact
    expect: {type: contains, all: "{days}"}
  - {name: follows the label, type: MFT, templates: *refund, perturb: change_fact, expect: contains}
  - {name: follows the edit, type: DIR, templates: *refund, perturb: change_fact, expect: follows_edit}
  - {name: abstains, type: DIR, templates: *refund, perturb: remove_evidence, expect: refuses}
  - {name: order, type: INV, templates: *refund, perturb: shuffle_documents}
"""


def reads(row):
    return next((text for text in row["documents"] if "days" in text), "I cannot answer that.")


def guesses(row):
    return "You have 14 days." if row["documents"][0] == "Delivery is free." else "You have 90 days."


@pytest.mark.parametrize(("model", "verdict"), [(reads, "passed"), (guesses, "failed")])
def test_a_model_that_writes_is_judged_by_its_documents(tmp_path, model, verdict):
    (tmp_path / "suite.yaml").write_text(WRITTEN)
    results = TestSuite.from_file(tmp_path / "suite.yaml").run(lambda rows: list(map(model, rows)))
    names = ("follows", "follows the label", "follows the edit", "abstains", "order")
    assert {name: results.verdicts(name)[0] for name in names} == dict.fromkeys(names, verdict)
    assert results.verdicts("follows") == [verdict] * 2


def read(tmp_path, text=SUITE, **options):
    (tmp_path / "suite.yaml").write_text(text)
    return read_yaml_suite(tmp_path / "suite.yaml", BuildOptions(**options)).tests


def test_yaml_hands_on_a_templates_label(tmp_path):
    (test,) = read(tmp_path)
    assert [value["documents"] for value in test.cases.inputs[1::2]] == [[MILK], [MILK]]


def test_yaml_hands_on_the_labels_of_data(tmp_path):
    abstains, unmoved = read(tmp_path, data=[ROW], data_labels=["Oslo"])
    assert abstains.cases.inputs[1]["documents"] == [OMAR]
    assert [value["documents"][-1] for value in unmoved.cases.inputs[1:]] == ["12"]
    assert [test.name for test in read(tmp_path, data=[ROW])] == ["unmoved"]


def test_yaml_without_a_label_is_refused(tmp_path):
    with pytest.raises(FileError, match="'remove_evidence' needs a `label`"):
        read(tmp_path, SUITE.replace('      label: "{town}"\n', ""))


@pytest.mark.parametrize("answer", ["No", "no.", {"free": False}])
def test_a_no_in_a_document_is_no_evidence(answer):
    row = {"question": "Is it free?", "documents": ["It costs 5.", "There is no shop.", "That is false."]}
    assert Perturb.remove_evidence(row, answer=answer) is None


def test_the_evidence_for_every_value_of_nested_json_is_removed():
    row = {"question": "Which towns?", "documents": [LENA, OMAR, MILK]}
    assert Perturb.remove_evidence(row, answer={"first": "Oslo", "more": ["Madrid"]})["documents"] == [MILK]


def test_a_distractor_copies_no_sentence_and_no_id():
    row = {"question": QUESTION, "documents": [{"doc_id": 3, "title": "Lena", "sentences": [LENA]}]}
    variant = Perturb.add_distractor(row, distractors=[MILK], position="end")
    assert variant["documents"][1] == {"doc_id": 4, "title": "", "sentences": [MILK]}


@pytest.mark.parametrize("perturbation", ["remove_evidence", "change_fact"])
@pytest.mark.parametrize(
    ("answer", "other", "is_kept"),
    [
        ("14 days", "You have two weeks.", False),
        ("14 days", "We have fourteen shops.", True),
        ("30", {"text": "A lamp.", "price": 30}, False),
        ("30", {"text": "A lamp.", "id": 30}, True),
    ],
)
def test_a_number_that_stays_in_another_form_leaves_the_case_out(perturbation, answer, other, is_kept):
    row = {"question": "What is the limit?", "documents": [f"The limit is {answer}.", other]}
    assert bool(Perturb.perturb([row], perturbation, labels=[answer]).data) is is_kept
