import pytest

from behave.core.errors import BehaveWarning, PredictionError
from behave.metrics import load

QUESTIONS = [{"id": "a", "answers": {"text": ["the old mill"]}}, {"id": "b", "answers": {"text": []}}]


def answer(question, text, doubt=0.0):
    return {"id": question, "prediction_text": text, "no_answer_probability": doubt}


def test_squad_pairs_by_id_and_reads_both_forms_of_answers():
    references = [QUESTIONS[0], {"id": "b", "answers": [{"text": "noon"}, {"text": "at noon"}]}]
    scores = load("squad").compute(
        predictions=[answer("b", "Noon."), answer("a", "mill")], references=references
    )
    assert scores == pytest.approx({"exact_match": 50, "f1": 100 * (1 + 2 / 3) / 2})


def test_squad_warns_of_repeated_and_unanswered_ids():
    references = [QUESTIONS[0], QUESTIONS[0] | {"id": "b"}]
    with pytest.warns(BehaveWarning) as caught:
        load("squad").compute(predictions=[answer("a", "mill")] * 2, references=references)
    assert ["repeat the id 'a'" in str(warning.message) for warning in caught] == [True, False]
    assert "No prediction has the id 'b'" in str(caught[1].message)


def test_squad_v2_abstains_above_the_threshold():
    columns = {
        "predictions": [answer("a", "old mill", 0.25), answer("b", "mill", 0.75)],
        "references": QUESTIONS,
    }
    scores = load("squad_v2").compute(**columns)
    assert (scores["exact"], scores["best_exact"], scores["best_exact_thresh"]) == (50, 100, 0.25)
    assert load("squad_v2").compute(**columns, no_answer_threshold=0.5)["NoAns_exact"] == 100


def test_strict_mode_drops_an_entity_that_starts_inside():
    columns = {"predictions": [["I-PER", "O"], ["B-PER"]], "references": [["B-PER", "O"], ["B-PER"]]}
    assert load("seqeval").compute(**columns)["PER"] == {"precision": 1, "recall": 1, "f1": 1, "number": 2}
    assert load("seqeval", mode="strict").compute(**columns)["overall_recall"] == 0.5


def test_labels_that_are_not_tags_warn():
    with pytest.warns(BehaveWarning, match="'LABEL_1' are not tags"):
        load("seqeval", zero_division=0).compute(predictions=[["LABEL_1"]], references=[["B-PER"]])


@pytest.mark.parametrize(
    ("name", "predicted", "true", "message"),
    [
        ("squad", [answer("a", "x"), answer("b", "x")], QUESTIONS, "Row 1 .* 'squad_v2'"),
        ("squad", ["mill"], QUESTIONS[:1], "'answer_match' takes plain strings"),
        ("squad", [answer("a", None)], QUESTIONS[:1], "An answer is text"),
        ("squad_v2", [answer("a", "x", float("nan"))], QUESTIONS[:1], "needs a number"),
        ("seqeval", [["O"], ["O"]], [["O"], ["O", "O"]], "Row 1 has 1 predicted tags but 2"),
        ("seqeval", [[0]], [[0]], "Row 0 of the predictions"),
        ("seqeval", ["O"], ["O"], "A row is a list of tags"),
        ("entity_match", [[(0, 1)]], [[]], r"not a list of \(start, end, type\)"),
    ],
)
def test_bad_input_names_the_row_and_the_rule(name, predicted, true, message):
    with pytest.raises(PredictionError, match=message):
        load(name).compute(predictions=predicted, references=true)
