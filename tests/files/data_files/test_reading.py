import json

import pytest

from behave.core.errors import BehaveWarning, FileError, UsageError
from behave.files.data_files import read_data

pytestmark = pytest.mark.filterwarnings("error")

NLI, QA = ("premise", "hypothesis"), ("context", "question")


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        (tmp_path / name).write_bytes(text.encode())
        return read_data(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Fine, I guess.\r\n\r\n  No, not for me. \n"),
        ("a.csv", 'Sentence\n"Fine, I guess."\n"No, not for me."\n'),
        ("a.csv", "text\nFine, I guess.\nNo, not for me.\n"),
        ("a.csv", '"Fine, I guess."\n"No, not for me."\n'),
        ("a.json", '[\n"Fine, I guess.",\n"No, not for me."\n]'),
        ("a.json", '{"data": [{"text": "Fine, I guess."}, {"text": "No, not for me."}]}'),
        ("a.jsonl", [{"text": "Fine, I guess.", "label": None}, {"text": "No, not for me."}]),
    ],
)
def test_texts_without_labels(read, name, content):
    dataset = read(name, content)
    assert (dataset.inputs, dataset.labels) == (["Fine, I guess.", "No, not for me."], None)


@pytest.mark.parametrize("name", ["a.tsv", "a.txt", "a.csv"])
def test_labels_stay_text(read, name):
    dataset = read(name, "ID\tText\tLabel\n01\ta\tyes\n02\tb\tNA\n03\tc\t007\n04\td\t\n")
    assert (dataset.labels, dataset.ids) == (["yes", "NA", "007", None], ["01", "02", "03", "04"])


def test_json_labels_keep_their_type(read):
    labels = [1, ["a", "b"], [], [[0, 1, "PER"]]]
    dataset = read("a.jsonl", [{"text": "x", "label": label} for label in labels])
    assert dataset.labels == [1, frozenset("ab"), frozenset(), ((0, 1, "PER"),)]


@pytest.mark.parametrize("header", ["text,sentence,label", "Subject,Body,label", "Title,Story,label"])
def test_the_text_column_is_never_guessed(read, header):
    with pytest.raises(FileError, match="the text could be in any of the columns"):
        read("a.csv", f"{header}\nLate again,My parcel is late,post\n")


def test_columns_are_mapped_by_name_or_number(read):
    text = "Subject,Body,Queue\nLate again,My parcel is late,post\n"
    dataset = read("a.csv", text, columns={"text": "body", "label": "Queue"})
    assert (dataset.inputs, dataset.labels) == (["My parcel is late"], ["post"])
    dataset = read("a.csv", "1,Good fun\n0,Dull\n", columns={"text": "2", "label": "1"})
    assert (dataset.inputs, dataset.labels) == (["Good fun", "Dull"], ["1", "0"])
    with pytest.raises(FileError, match="Did you mean 'Queue'"):
        read("a.csv", text, columns={"text": "Body", "label": "Que"})
    with pytest.raises(UsageError, match="Did you mean 'label'"):
        read("a.csv", text, columns={"lable": "Queue"})


def test_a_file_without_a_header_loses_no_row(read):
    with pytest.warns(BehaveWarning, match="the first row, 'Superb', was read as a text"):
        assert read("a.csv", "Superb\nNot for me\n").inputs == ["Superb", "Not for me"]
    for name in ("a.tsv", "a.txt"):
        with pytest.raises(FileError, match="line 1: cannot tell which column holds the text"):
            read(name, "Good fun\t1\nRather dull\t0\n")


def test_a_label_that_is_also_a_column_name_makes_no_header(read):
    dataset = read("a.csv", "Is it open?,question\nIt is.,other\n", columns={"text": "1", "label": "2"})
    assert dataset.labels == ["question", "other"]


def test_what_data_frames_and_spreadsheets_add(read):
    assert read("a.csv", ",text,label\n0,a,1.0\n1,b,\n").labels == ["1", None]
    with pytest.warns(BehaveWarning, match="the last row, 'Total'"):
        read("a.csv", "text,label\na,1\nTotal,1\n")


def test_rows_without_a_text_are_reported(read):
    with pytest.warns(BehaveWarning, match="on lines 3"):
        assert read("a.csv", "text,label\na,1\n,0\nb,1\n").inputs == ["a", "b"]
    with pytest.raises(FileError, match="holds no texts"):
        read("a.csv", "text,label\n")


@pytest.mark.parametrize("header", ["hypothesis,premise", "sentence2,Sentence 1", "text_b,text_a"])
def test_pairs_come_in_the_order_of_the_fields(read, header):
    assert read("a.csv", f"{header}\nsecond,first\n", fields=NLI).inputs == [("first", "second")]


def test_other_fields_are_columns(read):
    text = "title,body,tag\nt,b,x\n"
    assert read("a.csv", text, fields=("body", "title", "tag")).inputs == [("b", "t", "x")]
    assert read("a.csv", text, fields=NLI, columns={"premise": "body", "hypothesis": "tag"}).inputs == [
        ("b", "x")
    ]
    with pytest.raises(FileError, match="--columns premise=NAME,hypothesis=NAME"):
        read("a.csv", text, fields=NLI)


def test_snli_marks_unlabelled_pairs(read):
    rows = [{"sentence1": "a", "sentence2": "b", "gold_label": label} for label in ("neutral", "-", -1)]
    assert read("a.jsonl", rows, fields=NLI).labels == ["neutral", None, None]


def test_squad_in_nested_and_flat_form(read):
    context = " Ana lives in Oslo."
    questions = [
        {"id": "1", "question": "Where?", "answers": [{"text": "Oslo", "answer_start": 14}]},
        {"id": "2", "question": "Why?", "answers": [], "is_impossible": True},
    ]
    nested = json.dumps({"data": [{"paragraphs": [{"context": context, "qas": questions}]}]}, indent=1)
    flat = [
        {
            "id": "1",
            "context": context,
            "question": "Where?",
            "answers": {"text": ["Oslo"], "answer_start": [14]},
        },
        {"id": "2", "context": context, "question": "Why?", "answers": {"text": [], "answer_start": []}},
    ]
    dataset = read("a.json", nested, fields=QA)
    assert dataset == read("a.jsonl", flat, fields=QA)
    assert dataset.inputs == [(context, "Where?"), (context, "Why?")]
    assert (dataset.labels, dataset.answer_starts, dataset.ids) == ([["Oslo"], []], [[14], []], ["1", "2"])
    assert read("a.json", nested).inputs == [context.strip()]
    with pytest.raises(FileError, match=r"qas\[0\].*'question'"):
        read("a.json", nested.replace('"question"', '"q"'), fields=QA)


def test_questions_in_a_table(read):
    dataset = read("a.csv", "Passage,Question,Answer\nIt is [1].,What?,[1]\nIt is.,Why?,\n", fields=QA)
    assert (dataset.labels, dataset.answer_starts) == ([["[1]"], []], None)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conll", "Mary\tB-PER\nJo\tI-PER\nAna\tB-PER\n#\tO\n\t\n#\tO\nOslo\tB-LOC"),
        (
            "a.txt",
            "-DOCSTART- -X- O\n\nMary N I-PER\nJo N I-PER\nAna N B-PER\n# S O\n\n# S O\nOslo N I-LOC\n",
        ),
        (
            "a.iob2",
            "# id = 1\n1 Mary B-PER -\n2 Jo E-PER -\n3 Ana S-PER -\n4 # O -\n\n1 # O -\n2 Oslo U-LOC -",
        ),
        (
            "a.jsonl",
            [
                {"tokens": ["Mary", "Jo", "Ana", "#"], "ner_tags": ["B-PER", "I-PER", "B-PER", "O"]},
                {"tokens": ["#", "Oslo"], "ner_tags": ["O", "B-LOC"]},
            ],
        ),
    ],
)
def test_tagged_tokens_give_character_spans(read, name, content):
    dataset = read(name, content)
    assert dataset.inputs == ["Mary Jo Ana #", "# Oslo"]
    assert dataset.labels == [((0, 7, "PER"), (8, 11, "PER")), ((2, 6, "LOC"),)]
    assert (dataset.tokens[1], dataset.tags[1][0]) == (["#", "Oslo"], "O")


@pytest.mark.parametrize(("line", "message"), [("home", "has 1 columns"), ("home\t0", "'0' is not a tag")])
def test_a_bad_conll_line_is_named(read, line, message):
    with pytest.raises(FileError, match=f"line 3: .*{message}"):
        read("a.conll", f"Ana\tB-PER\nflew\tO\n{line}\n")


def test_public_data_sets(reference_data):
    folder = reference_data / "data"
    reviews = read_data(folder / "sst2/dev.tsv")
    assert (len(reviews), set(reviews.labels)) == (872, {"0", "1"})
    squad = read_data(folder / "squad_v2/small.json", fields=QA)
    assert (len(squad), squad.labels.count([])) == (626, 333)
    for (context, _), answers, starts in zip(squad.inputs, squad.labels, squad.answer_starts, strict=True):
        assert all(map(context.startswith, answers, starts))
    gold, system = (
        read_data(folder / "wnut17" / name) for name in ("emerging.test.annotated", "uh_ritual.txt")
    )
    matches = sum(
        len(set(ours) & set(theirs)) for ours, theirs in zip(gold.labels, system.labels, strict=True)
    )
    f1 = 2 * matches / sum(map(len, gold.labels + system.labels))
    assert round(100 * f1, 2) == 41.86
