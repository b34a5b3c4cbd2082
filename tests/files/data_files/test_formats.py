"""The formats of NLP's tools, and what only looks like one."""

import json

import pyarrow
import pytest
from datasets import ClassLabel, Dataset, Features, Value
from pyarrow import parquet

from behave import TaskSuite, TestSuite
from behave.core.errors import BehaveError, BehaveWarning, FileError
from behave.core.kind import Kind
from behave.files.data_files import read_data
from behave.files.lexicon_file import read_lexicon
from behave.files.tables import parquet as parquet_reader

pytestmark = pytest.mark.filterwarnings("error::behave.core.errors.BehaveWarning")

CLASS, SETS, ENTITIES = map(Kind.named, ("class", "multilabel", "entities"))
TEXTS = ["Zoë left Oslo, sadly.", "Where is it?"]
INTENTS = ["travel", "find"]
SPANS = [((0, 3, "PER"), (9, 13, "LOC")), ()]
SAVED = {
    "plain": lambda text: text.encode(),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: f"\n{text}\n\n".encode("utf-16"),
    "trailing spaces": lambda text: text.replace("\n", " \n").encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, saved="plain", **options):
        text = content if isinstance(content, str) else "\n".join(map(json.dumps, content))
        (tmp_path / name).write_bytes(SAVED[saved](text))
        return read_data(tmp_path / name, **options)

    return read


def task(text, *results, **more):
    return {"id": len(text), "data": {"message": text}, "annotations": [{"result": list(results)}], **more}


def choice(*names, control="intent"):
    return {"from_name": control, "type": "choices", "value": {"choices": list(names)}}


def region(start, end, kind):
    value = {"start": start, "end": end, "text": TEXTS[0][start:end], "labels": [kind]}
    return {"from_name": "ner", "type": "labels", "value": value}


def conllu(*rows):
    return "".join(f"{number}\t{form}" + "\t_" * 7 + f"\t{misc}\n" for number, form, misc in rows)


RASA = """\
version: "3.1"
nlu:
- intent: travel
  examples: |
    - [Zoë](PER) left [Oslo]{"entity": "LOC", "role": "from"}, sadly.
- synonym: oslo
  examples: |
    - Christiania
- intent: find
  examples:
  - text: |
      Where is it?
"""
RASA_MARKDOWN = """\
## intent:travel
- [Zoë](PER) left [Oslo](LOC:oslo), sadly. <!-- from a chat -->
## lookup:city
- Porto
## intent:find
* Where is it?
"""
STUDIO = [
    task(TEXTS[0], region(9, 13, "LOC"), choice("travel"), region(0, 3, "PER")),
    task(TEXTS[1], choice("find"), predictions=[{"result": [choice("travel")]}]),
]
OFFSETS = [[{"start_offset": s, "end_offset": e, "label": kind} for s, e, kind in own] for own in SPANS]
ROWS = list(zip(TEXTS, INTENTS, OFFSETS, strict=True))
BOTH = {
    "nlu.yml": RASA,
    "nlu.txt": RASA,
    "nlu.md": RASA_MARKDOWN,
    "rasa.json": json.dumps(
        {"rasa_nlu_data": {"common_examples": [{"text": t, "intent": i, "entities": e} for t, i, e in ROWS]}}
    ),
    "studio.json": json.dumps(STUDIO, indent=1),
    "doccano.jsonl": [{"text": t, "cats": [i], "entities": e, "Comments": []} for t, i, e in ROWS],
}
CLASSES = {
    "train.txt": f"__label__travel {TEXTS[0]}\n__label__find\t{TEXTS[1]}\n",
    "after.train": f"{TEXTS[0]} __label__travel\n{TEXTS[1]}\t__label__find\n",
    "comma.txt": f"__label__travel , {TEXTS[0]}\n__label__find , {TEXTS[1]}\n",
    "cells.csv": f'__label__travel,"{TEXTS[0]}"\n__label__find,{TEXTS[1]}\n',
    "column.csv": f'"__label__travel {TEXTS[0]}"\n__label__find {TEXTS[1]}\n',
    "all.jsonl": [{"id": 1, "data": text, "label": [intent]} for text, intent, _ in ROWS],
    "prodigy.jsonl": [{"text": text, "accept": [intent], "answer": "accept"} for text, intent, _ in ROWS],
    "table.md": f"| text | label |\n|---|:--:|\n| {TEXTS[0]} | travel |\n| {TEXTS[1]} | find |\n",
}
MARKED = {
    "doccano.ndjson": [{"text": text, "label": spans} for text, spans in zip(TEXTS, SPANS, strict=True)],
    "spans.jsonl": [{"text": text, "spans": spans, "answer": "accept"} for text, _, spans in ROWS],
    "spacy.json": json.dumps([[t, {"entities": spans}] for t, spans in zip(TEXTS, SPANS, strict=True)]),
    "short.json": json.dumps(
        [
            {"text": TEXTS[0], "label": [region(*span)["value"] for span in SPANS[0]]},
            {"text": TEXTS[1], "label": []},
        ]
    ),
    "frame.csv": f'text,entities\n"{TEXTS[0]}","{list(SPANS[0])}"\n{TEXTS[1]},[]\n',
    "tree.conllu": (
        f"# text = {TEXTS[0]}\n"
        + conllu((1, "Zoë", "NE=U-PER"), (2, "left", "_"), (3, "Oslo", "SpaceAfter=No|name=B-LOC"))
        + conllu((4, ",", "_"), (5, "sadly", "_"), (6, ".", "_"))
        + "\n"
        + conllu((1, "Where", "_"), (2, "is", "_"), (3, "it", "SpaceAfter=No"), (4, "?", "_"))
    ),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", [*BOTH, *CLASSES])
def test_classes(read, name, saved):
    dataset = read(name, (BOTH | CLASSES)[name], saved)
    assert (dataset.inputs, dataset.labels) == (TEXTS, INTENTS)


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", [*BOTH, *MARKED])
def test_entities(read, name, saved):
    dataset = read(name, (BOTH | MARKED)[name], saved, kind=ENTITIES)
    assert (dataset.inputs, dataset.labels) == (TEXTS, SPANS)


@pytest.mark.parametrize("name", MARKED)
def test_entities_are_the_labels_where_there_are_no_others(read, name):
    assert read(name, MARKED[name]).labels == SPANS


@pytest.mark.parametrize("name", MARKED)
def test_a_classifier_takes_only_the_texts_of_a_file_of_entities(read, tmp_path, name):
    assert read(name, MARKED[name], kind=CLASS).labels is None


def test_fasttext_with_several_labels_or_none(read):
    dataset = read("a.txt", "__label__a __label__b one\n__label__a two\nthree\n")
    assert (dataset.inputs, dataset.labels) == (["one", "two", "three"], [{"a", "b"}, {"a"}, None])


def test_conllu_gives_its_tokens_as_they_are_written(read):
    rows = [("1-2", "Au", "_"), (1, "À", "_"), (2, "le", "_"), ("2.1", "x", "_"), (3, "port", "_")]
    dataset = read("a.txt", "# sent_id = s1\n" + conllu(*rows))
    assert (dataset.inputs, dataset.labels, dataset.ids) == (["Au port"], None, ["s1"])
    plus = "# global.columns = ID FORM NE\n1\tAna\tB-PER\n2\tleft\t*\n"
    assert read("a.conllup", plus).labels == [((0, 3, "PER"),)]
    with pytest.raises(FileError, match=r"line 2: .* has 2 columns"):
        read("a.conllu", conllu((1, "Au", "_")) + "2\tport\n")


def test_label_studio_takes_no_side_between_annotators(read):
    one, other = {"result": [choice("a")]}, {"result": [choice("b")]}
    opinions = [[one, one], [one, other], [one, other | {"ground_truth": True}], []]
    opinions.append([one | {"was_cancelled": True}, other])
    tasks = [{"id": n, "data": {"text": "x"}, "annotations": own} for n, own in enumerate(opinions)]
    with pytest.warns(BehaveWarning, match="the tasks 1 differ"):
        assert read("a.json", json.dumps(tasks)).labels == ["a", None, "b", None, "b"]


def test_label_studio_tasks_may_differ_in_their_fields(read):
    tasks = [task("x", choice("a")), task("y", choice("b")) | {"data": {"message": "y", "tier": 2}}]
    assert read("a.json", json.dumps(tasks)).inputs == ["x", "y"]


def test_label_studio_asks_which_control(read):
    tasks = json.dumps([task("x", choice("a", "b"), choice("c", control="mood"))])
    with pytest.raises(FileError, match="controls 'intent', 'mood'"):
        read("a.json", tasks)
    assert read("a.json", tasks, columns={"label": "intent"}).labels == [{"a", "b"}]


def test_what_nobody_accepted_is_unlabelled(read):
    rows = [{"text": "x", "label": "a", "answer": answer} for answer in ("Accept. ", "reject", "ignore")]
    assert read("a.jsonl", rows).labels == ["a", None, None]
    rows = [{"text": "x", "label": label, "Comments": []} for label in (["a"], [])]
    assert read("a.jsonl", rows).labels == ["a", None]
    assert read("a.jsonl", rows, kind=SETS).labels == [{"a"}, set()]


def test_spans_keep_to_their_words(read):
    dataset = read("a.jsonl", [{"text": "  Hi\r\nAna ", "label": [[6, 10, "PER"]]}])
    assert (dataset.inputs, dataset.labels) == (["Hi\r\nAna"], [((4, 7, "PER"),)])
    in_utf16_units = {"start": 3, "end": 6, "text": "Ana", "labels": ["PER"]}
    assert read("a.jsonl", [{"text": "😀 Ana", "label": [in_utf16_units]}]).labels == [((2, 5, "PER"),)]
    with pytest.raises(FileError, match=r"line 1: .*from 2 to 9 covers no word"):
        read("a.jsonl", [{"text": "Ana", "label": [[2, 9, "PER"]]}])
    with pytest.raises(FileError, match="covers ' An', and seems not to count the spaces"):
        read("a.jsonl", [{"text": " Ana left", "label": [[0, 3, "PER"]]}])


@pytest.mark.parametrize("tags", ["B-PER M-PER E-PER S-PER O", "PER-B PER-I PER-L PER-U O"])
def test_other_tag_schemes(read, tags):
    lines = "\n".join(map("{} {}".format, "abcde", tags.split()))
    assert read("a.txt", lines).labels == [((0, 5, "PER"), (6, 7, "PER"))]


@pytest.mark.parametrize("cell", ["a | b", "a|b", '"[""a"", ""b""]"', "\"['a', 'b']\"", "['a' 'b']"])
def test_a_cell_of_several_classes(read, cell):
    assert read("a.csv", f"text,label\nx,{cell}\ny,a\nz,\n").labels == [{"a", "b"}, {"a"}, None]


def test_lists_of_class_numbers_are_read_and_rows_of_marks_are_not(read):
    assert read("a.csv", 'text,label\nx,"[2, 7]"\ny,[3 4]\n').labels == [{2, 7}, {3, 4}]
    with pytest.raises(FileError, match=r"line 2: .*not of 0 and 1"):
        read("a.csv", "text,label\nx,[0 1 0]\n")


def test_commas_separate_classes_only_in_a_multi_label_suite(read):
    text = 'text,label\nx,"a, b"\ny,a\nz,b\n'
    assert read("a.csv", text, kind=SETS).labels == [{"a", "b"}, {"a"}, {"b"}]
    with pytest.warns(BehaveWarning, match="'a, b', read as one class"):
        assert read("a.csv", text).labels == ["a, b", "a", "b"]


def test_a_bar_within_a_class_or_an_answer_stays(read):
    text = "text,label\nx,a|b\ny,c\n"
    assert read("a.csv", text, classes=["a|b", "c"]).labels == ["a|b", "c"]
    assert read("a.csv", text, kind=Kind.named("text")).labels == ["a|b", "c"]


def test_a_perfect_multi_label_model_passes_its_data_and_its_table(tmp_path):
    (path := tmp_path / "a.csv").write_text(
        "text,label\nWhen is it paid?,balance | when\nHow much?,balance\n"
    )

    def model(texts):
        return [{"balance", "when"} if "paid" in text else {"balance"} for text in texts]

    suite = TaskSuite.by_name("text-classification")(data=path).suite
    (labelled,) = (test for test in suite.tests.values() if test.type == "MFT")
    for own in (labelled, TestSuite.from_file(path)):
        (test,) = own.run(model, verbose=False).to_dict()["tests"]
        assert (test["passed"], test["failed"]) == (2, 0)


def test_minus_one_is_a_class_beside_others(read):
    assert read("a.csv", "text,label\nx,-1\ny,1\n").labels == ["-1", "1"]
    with pytest.warns(BehaveWarning, match="-1 throughout"):
        assert read("a.csv", "text,label\nx,-1\ny,-1\n").labels is None


def test_a_misspelt_label_column_is_pointed_out(read):
    with pytest.warns(BehaveWarning, match="'lable'. Did you mean 'label'"):
        read("a.csv", "text,lable\nx,a\n")


@pytest.mark.filterwarnings("error")
def test_classes_under_an_unknown_name_are_pointed_out(read):
    text = "text,Ticket,Verdict\n" + "".join(f"Text {row},T{row},{'ab'[row % 2]}\n" for row in range(20))
    with pytest.warns(BehaveWarning, match='without labels.*"label=Verdict"'):
        assert read("a.csv", text).labels is None
    assert read("a.csv", text, columns={"label": ""}).labels is None


@pytest.fixture
def reviews():
    features = Features({"text": Value("string"), "label": ClassLabel(names=["pos", "neg"])})
    return Dataset.from_dict({"text": ["Good.", "Bad.", "Hm."], "label": [0, 1, -1]}, features)


def test_class_numbers_stand_for_their_names(reviews, tmp_path):
    reviews.to_parquet(path := tmp_path / "a.parquet")
    assert read_data(path).labels == ["pos", "neg", None]
    for data in (reviews, path):
        assert TaskSuite.by_name("sentiment-analysis")(data=data)._examples[1] == ["pos", "neg", None]
    suite = TestSuite(task="sentiment-analysis")
    suite.set_held_out(reviews["text"], reviews["label"])
    assert suite._spec().held_out.cases.labels.tolist() == ["positive", "negative"]


def test_parquet_is_a_table_like_any_other(tmp_path):
    columns = {"Sentence": ["007", "b"], "label": [1.0, float("nan")], "scan": [b"\xff\0", None]}
    parquet.write_table(pyarrow.table(columns), path := tmp_path / "a.parquet")
    dataset = read_data(path)
    assert (dataset.inputs, dataset.labels) == (["007", "b"], [1, None])
    assert read_lexicon(path, "sentence") == ["007", "b"]
    parquet.write_table(pyarrow.table({"text": ["x"], "label": ["a"], "test": ["t"]}), path)
    assert TestSuite.from_file(path).tests["t"].data == ["x"]
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(FileError, match="damaged Parquet"):
        read_data(path)


def test_parquet_that_repeats_a_long_text_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet_reader, "MAX_TEXT_BYTES", 2**20)
    parquet.write_table(pyarrow.table({"text": ["x" * 1000] * 5000}), tmp_path / "a.parquet")
    with pytest.raises(FileError, match="unpacks to more than 1 MiB"):
        read_data(tmp_path / "a.parquet")


@pytest.mark.parametrize(
    "lines",
    [
        ["Review, comment, and share", "Late, cold, and dear"],
        ["Review, comment, share", "Fine by me."],
        ["Question, answer, repeat", "No."],
        ["<b>Great</b> stuff", "<3 it"],
        ["1,000 people came", "2,500 stayed"],
        ["Thanks, Ana", "Sorry, Bo", "Yes, please"],
        ["[sic] he said", "(sort of) fine (I think)"],
        ["Write to ana@example.org", "Or ask bo@example.com"],
        ["包裹到了,但是坏了", "服务很好,下次再来"],
        ["Call me ASAP", "It is OK", "Fly to NYC"],
        ["My blood type is O"],
        ["Type O"],
        ["Ana has type O", "Bo has type O", "Cy has type O"],
        ["Type O", "Vitamin B", "Plan B"],
        ["Take the I-95", "Avoid the I-80"],
        ["Make a U-turn", "Draw an O"],
        ["Label, text, and ship the box", "Thanks."],
    ],
)
def test_prose_stays_prose(read, lines):
    assert read("a.txt", "\n".join(lines)).inputs == lines


@pytest.mark.parametrize(
    "content", ["text, label\nx, a\n", "review, id\nx, 1\n", '["x"]', "text,label\nx,a\n", "Text;Tier\nx;1\n"]
)
def test_a_table_or_json_may_end_in_txt(read, content):
    assert read("a.txt", content).inputs == ["x"]


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.txt", '<?xml version="1.0"?>\n<a>x</a>', "XML"),
        ("a.txt", "<reviews>\n <review>x</review>\n</reviews>", "XML"),
        ("a.csv", "<!DOCTYPE html>\n<html>Not found</html>", "HTML"),
        ("a.csv", "version https://git-lfs.github.com/spec/v1\nsize 9", "Git LFS"),
        ("a.yaml", "- text: x\n  label: a\n", "YAML"),
        ("a.txt", "texts:\n  - one\n  - two\n", "YAML"),
        ("a.txt", "% reviews\n@RELATION r\n", "ARFF"),
        ("a.txt", "1\n00:00:01,000 --> 00:00:02,000\nHello\n", "subtitles"),
        ("a.txt", "{'text': 'x'}\n{'text': 'y'}\n", "Python's notation"),
        ("a.txt", "(3 (2 It) (3 works))\n(1 (2 It) (1 fails))\n", "bracketed trees"),
        ("a.txt", "It/PRP works/VBZ ./.\nAna/NNP left/VBD\n", "words with tags"),
        ("a.txt", "It PRP\nworks VBZ\n. .\n\nAna NNP\nleft VBD\n", "CoNLL"),
        ("a.txt", "Ana b-per\nleft o\n", "tokens with tags"),
        ("a.txt", "B-PER Ana\nO left\n", "tokens with tags"),
        ("a.txt", "ありがとう".encode("iso2022_jp").decode(), "Name its encoding"),
        ("a.txt", "1 3:0.5 9:1\n-1 2:1\n", "LIBSVM"),
        ("a.txt", "It works;joy\nIt fails;anger\n", "texts with labels"),
        ("a.txt", "1,It works.\n0,It fails.\n", "texts with labels"),
        ("a.txt", "Sales rose .@positive\nSales fell .@negative\n", "texts with labels"),
        ("a.txt", "包裹坏了,差评\n还没到,差评\n", "texts with labels"),
        ("a.txt", "1 ||| It works\n0 ||| It fails\n", "texts with labels"),
    ],
)
def test_what_only_looks_structured_is_refused_by_name(read, name, content, called):
    with pytest.raises(BehaveError, match=called):
        read(name, content)


@pytest.mark.parametrize("form", ["{n} {text}", "{c}: {text}", "[{c}] {text}", "{text} | {c}", "{text} {n}"])
def test_lines_that_may_hold_labels_are_pointed_out(read, form):
    lines = [
        form.format(text=f"It is {word}.", n=at % 2, c=("up", "down")[at % 2])
        for at, word in enumerate("abcd")
    ]
    with pytest.warns(BehaveWarning, match="Are those labels"):
        assert read("a.txt", "\n".join(lines)).inputs == lines


@pytest.mark.parametrize(
    "content", ["Ana B-per\nleft O", "Ana Ana B-PER\nleft leave O", "Ana NNP O\nleft VBD O\nus PRP O"]
)
def test_a_short_conll_file_may_end_in_txt(read, content):
    assert read("a.txt", content).tokens[0][:2] == ["Ana", "left"]


@pytest.mark.parametrize(("text", "start", "end"), [("😀 Ana left", 3, 6), ("Ana left", 0, 2)])
def test_offsets_that_are_counted_in_another_way_are_pointed_out(read, text, start, end):
    with pytest.warns(BehaveWarning, match="line 1: the span '.n?a?' starts or ends within a word"):
        read("a.jsonl", [{"text": text, "entities": [[start, end, "PER"]]}])
    assert read("a.jsonl", [{"text": "我住北京", "entities": [[2, 4, "LOC"]]}]).labels == [((2, 4, "LOC"),)]


def test_a_gap_that_a_program_filled_is_pointed_out(read):
    with pytest.warns(BehaveWarning, match="'#N/A', read as a class"):
        read("a.csv", "text,label\nx,a\ny,#N/A\n")
    assert read("a.csv", "text,label\nx,a\ny,N/A\n", classes=["a", "N/A"]).labels == ["a", "N/A"]


def test_a_lexicon_is_not_the_lines_of_markup(tmp_path):
    (tmp_path / "a.yml").write_text("- Porto\n- Oslo\n")
    with pytest.raises(FileError, match="is YAML"):
        read_lexicon(tmp_path / "a.yml")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "text,label\nAna,B-PER\nleft,O\n\nBo,B-PER\n"),
        ("a.tsv", "text\ttag\nAna\tB\nSilva\tI\nleft\tO\n"),
        ("a.csv", "token;tag\nAna;S-PER\nleft;O\n"),
        ("a.csv", "sentence,word,label\nAna left,Ana,B-PER\nAna left,left,O\n"),
        ("a.csv", "Sentence #,Word,POS,Tag\nSentence: 1,Ana,NNP,B-per\n,left,VBD,O\n,.,.,O\n"),
        ("a.jsonl", '{"text": "Ana", "label": "B-PER"}\n{"text": "left", "label": "O"}\n'),
    ],
)
def test_a_table_with_a_token_on_each_row_is_refused(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    for kind in (None, ENTITIES):
        with pytest.raises(FileError, match=r"a token on each row, with tags such as '[BS].*as CoNLL"):
            read_data(path, kind=kind)


def test_a_token_on_each_row_is_no_table_of_cases_either(tmp_path):
    (path := tmp_path / "a.csv").write_text("text,label\nAna,B-PER\nleft,O\n")
    with pytest.raises(FileError, match="a token on each row"):
        TestSuite.from_file(path)


@pytest.mark.parametrize(
    "rows", [{"zero": "O", "bee": "B", "nought": "O"}, {"A big plane": "B-52", "Some other thing": "O"}]
)
def test_classes_may_look_like_tags(tmp_path, rows):
    (path := tmp_path / "a.csv").write_text("\n".join(["text,label", *map(",".join, rows.items())]))
    assert read_data(path).labels == list(rows.values())
