import json

import datasets
import pytest
import transformers

from behave import BehaveError, BehaveWarning, TextData, evaluator

QUESTIONS = {
    "id": ["a", "b"],
    "context": ["Bo met Ida Lee.", "Bo met Ida Lee."],
    "question": ["Whom?", "Why?"],
    "answers": [{"text": ["Ida Lee"], "answer_start": [7]}, {"text": [], "answer_start": []}],
}
WORDS = {"tokens": [["New", "York", "loves", "Felix"]], "ner_tags": [["B-LOC", "I-LOC", "O", "B-PER"]]}
answers, tokens = evaluator("question-answering").compute, evaluator("token-classification").compute


def test_squad_v2_is_inferred_and_told_to_the_pipeline():
    def pipeline(question, context, handle_impossible_answer):
        return [
            {"answer": "" if "Why" in own and handle_impossible_answer else "Ida", "score": 0.9}
            for own in question
        ]

    scores = answers(pipeline, QUESTIONS)
    assert (scores["exact"], scores["NoAns_exact"], scores["HasAns_f1"]) == pytest.approx((50, 100, 200 / 3))
    first = {name: column[:1] for name, column in QUESTIONS.items()}
    assert answers(lambda pairs: ["the Ida Lee"], first)["exact_match"] == 100
    with pytest.raises(BehaveError, match="squad_v2"):
        answers(pipeline, QUESTIONS, "squad")


def test_precomputed_answers_go_by_id_and_every_score_has_an_interval():
    scores = answers(data=QUESTIONS, predictions={"b": "", "a": "Bo"}, strategy="bootstrap", n_resamples=20)
    assert scores["exact"]["score"] == 50
    with pytest.raises(BehaveError, match="such as 'a'"):
        answers(data=QUESTIONS, predictions={"b": ""})


def test_a_span_reader_must_answer_unless_the_data_is_v2(tiny_reader):
    asked = []

    def spy(predictions, references):
        asked.extend(row["prediction_text"] for row in predictions)
        return {"count": len(predictions)}

    data = {name: column[:1] * 8 for name, column in QUESTIONS.items() if name != "id"}
    assert answers(tiny_reader, data | {"question": list("abcdefgh")}, spy)["count"] == 8
    assert all(answer and answer in "Bo met Ida Lee." for answer in asked)


@pytest.mark.parametrize(
    "output",
    [
        ["B-LOC", "I-LOC", "O", "O"],
        [(0, 8, "GPE")],
        [{"entity_group": "location", "start": 0, "end": 8}],
        [
            {"entity": tag, "start": start}
            for tag, start in (("B-LOC", 0), ("I-LOC", 3), ("B-PER", 6), ("O", 15))
        ],
    ],
)
def test_every_form_of_tagger_output(output):
    scores = tokens(lambda texts: [output], WORDS)
    assert (scores["overall_precision"], scores["overall_recall"], scores["LOC"]["f1"]) == (1, 0.5, 1)


def test_class_labels_a_mapping_and_another_joiner():
    names = datasets.Sequence(datasets.ClassLabel(names=["O", "B-city", "I-city"]))
    features = datasets.Features({"tokens": datasets.Sequence(datasets.Value("string")), "ner_tags": names})
    data = datasets.Dataset.from_dict({"tokens": [["北", "京", "好"]], "ner_tags": [[1, 2, 0]]}, features)

    def model(texts):
        return [[(0, 2, "X"), (2, 3, "Y")] if text == "北京好" else [] for text in texts]

    with pytest.raises(BehaveError, match="label_mapping"):
        tokens(model, data, join_by="")
    assert tokens(model, data, join_by="", label_mapping={"X": "city", "Y": "O"})["overall_f1"] == 1
    with pytest.warns(BehaveWarning, match="no type 'Y'"):
        assert tokens(model, data, join_by="", label_mapping={"X": "city"})["overall_precision"] == 0.5


def test_numbers_without_names_and_wrong_lengths_are_refused():
    with pytest.raises(NotImplementedError, match="ClassLabel"):
        tokens(lambda texts: [[]], {**WORDS, "ner_tags": [[1, 2, 0, 3]]})
    with pytest.raises(BehaveError, match=r"Row 0 .* 1 tags for 4"):
        tokens(data=WORDS, predictions=[["O"]])


def test_a_token_classifier_scores_as_its_pipeline_does(tiny_tagger):
    pipeline = transformers.pipeline("token-classification", tiny_tagger, device="cpu")
    words = [["ab", "good", "c", "word"], ["x", "yz", "bad"], ["q"]]
    tags = evaluator("ner").predictions_processor(
        pipeline(list(map(" ".join, words)), ignore_labels=[]), words
    )
    data = TextData(tokenized_text=words, label=tags["predictions"], task_type="token_classification")
    assert len({tag for row in data.label for tag in row}) > 1
    assert tokens(tiny_tagger, data)["overall_accuracy"] == 1
    assert (
        tokens(data=data, predictions=data.label, strategy="bootstrap", n_resamples=9)["overall_f1"]["score"]
        == 1
    )


def test_the_published_f1_of_a_wnut_system(command, reference_data):
    folder = reference_data / "data/wnut17"
    flags = ["--data", folder / "emerging.test.annotated", "--predictions", folder / "uh_ritual.txt"]
    ran = command("evaluate", "token-classification", *flags, "--format", "json")
    assert json.loads(ran.out)["overall_f1"] == pytest.approx(0.4186, abs=5e-5)


@pytest.mark.model
def test_a_real_reader_on_squad_v2(command, reference_data, tmp_path):
    squad = json.loads((reference_data / "data/squad_v2/small.json").read_text())
    squad["data"] = [squad["data"][0] | {"paragraphs": squad["data"][0]["paragraphs"][:4]}]
    (tmp_path / "squad.json").write_text(json.dumps(squad))
    flags = ["-m", "distilbert/distilbert-base-cased-distilled-squad", "--data", tmp_path / "squad.json"]
    scores = json.loads(command("evaluate", "question-answering", *flags, "--format", "json").out)
    assert scores["HasAns_f1"] > 70
    assert scores["NoAns_total"] > 0


def test_a_table_of_answers_is_joined_by_id(tmp_path):
    (tmp_path / "said.jsonl").write_text(
        '{"id": "b", "prediction_text": ""}\n{"id": "a", "prediction_text": "Ida Lee"}'
    )
    assert answers(data=QUESTIONS, predictions=tmp_path / "said.jsonl")["exact"] == 100
