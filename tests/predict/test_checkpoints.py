"""What a checkpoint's files say: its classes, its revision, and code that must not run."""

import json
import shutil

import numpy as np
import pytest
import spacy
import torch
import transformers
from huggingface_hub import constants

from behave import DIR, MFT, BehaveError, Editor, Expect, TestSuite, evaluator, load_predictor
from tests.models import verdicts_of
from tests.tiny import TAGS, gibberish, own_scores, save_tiny, tiny_model, tiny_sentence_model, tiny_tokenizer

pytestmark = pytest.mark.filterwarnings("ignore::behave.BehaveWarning")

TEXTS = gibberish(30)


@pytest.fixture(scope="module")
def toxic(tmp_path_factory):
    """The folder of a model with one output, and for each text whether that is above zero."""
    model, folder = tiny_model(labels=["toxic"]), tmp_path_factory.mktemp("toxic")
    logits = model(**tiny_tokenizer()(TEXTS, padding=True, return_tensors="pt")).logits[:, 0].detach()
    model.classifier.bias.data -= logits.mean()
    for part in (model, tiny_tokenizer()):
        part.save_pretrained(folder)
    return str(folder), (logits > logits.mean()).tolist()


def test_a_lone_output_keeps_its_name(toxic):
    folder, is_toxic = toxic
    predictor = load_predictor(folder)
    assert predictor.classes == ("not_toxic", "toxic")
    assert verdicts_of(MFT(TEXTS, labels="toxic"), predictor) == [
        "passed" if yes else "failed" for yes in is_toxic
    ]
    rising = [TEXTS[is_toxic.index(False)], TEXTS[is_toxic.index(True)]]
    assert verdicts_of(DIR([rising, rising[::-1]], Expect.monotonic("toxic", tolerance=0)), predictor) == [
        "passed",
        "failed",
    ]


@pytest.mark.parametrize(
    ("declared", "no", "yes", "options"),
    [
        ({}, 0, 1, {}),
        ({"labels": [0, 1]}, 0, 1, {}),
        ({"labels": ["toxic", "clean"]}, "clean", "toxic", {}),
        ({}, "ok", "rude", {"label_mapping": {0: "ok", "1": "rude"}}),
        ({"labels": ["ok", "toxic"]}, "ok", "toxic", {"label_mapping": {0: "ok", 1: "toxic"}}),
        ({}, "ok", "rude", {"classes": ["ok", "rude"]}),
        ({"output": "multilabel"}, frozenset(), frozenset({"toxic"}), {}),
    ],
)
def test_a_lone_output_meets_the_suite_in_its_own_terms(toxic, declared, no, yes, options):
    folder, is_toxic = toxic
    suite = TestSuite(**declared)
    suite.add(MFT(TEXTS, labels=[yes if each else no for each in is_toxic]), "rudeness", "Vocabulary")
    assert set(suite.run(folder, verbose=False, **options).verdicts("rudeness")) == {"passed"}


def test_a_lone_output_is_the_1_of_an_evaluators_data(toxic):
    folder, is_toxic = toxic
    data = {"text": TEXTS, "label": list(map(int, is_toxic))}
    assert evaluator("text-classification").compute(folder, data)["accuracy"] == 1


@pytest.mark.filterwarnings("error::behave.BehaveWarning")
@pytest.mark.parametrize("problem", [None, "multi_label_classification"])
def test_outputs_of_one_name_are_one_class(problem):
    model = tiny_model(
        labels=["negative", "positive", "negative", "neutral", "positive"], problem_type=problem
    )
    pipeline = transformers.pipeline("text-classification", model=model, tokenizer=tiny_tokenizer())
    logits = model(**tiny_tokenizer()(TEXTS, padding=True, return_tensors="pt")).logits.detach()
    each, merge = (logits.sigmoid(), torch.amax) if problem else (logits.softmax(dim=1), torch.sum)
    expected = torch.stack([merge(each[:, columns], dim=1) for columns in ([0, 2], [1, 4], [3])], dim=1)
    predictor = load_predictor(pipeline)
    labels, scores = predictor(TEXTS)
    assert predictor.classes == ("negative", "positive", "neutral")
    np.testing.assert_allclose(scores, expected, atol=1e-5)
    assert problem or labels == [predictor.classes[column] for column in expected.argmax(dim=1)]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Puts a folder into an offline cache of the hub, as a branch of the repository team/model."""
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    repository = tmp_path / "hub" / "models--team--model"
    (repository / "refs").mkdir(parents=True)

    def publish(branch, folder):
        commit = branch.encode().hex().ljust(40, "0")
        shutil.copytree(folder, repository / "snapshots" / commit)
        (repository / "refs" / branch).write_text(commit)

    return publish


def test_a_revision_chooses_the_weights_and_is_named_in_the_results(hub, tmp_path):
    hub("main", save_tiny(tmp_path / "new"))
    hub("v1", save_tiny(tmp_path / "old", num_hidden_layers=1))
    for revision, layers in ((None, 2), ("v1", 1)):
        scores = load_predictor("team/model", revision=revision)(TEXTS)[1]
        np.testing.assert_allclose(scores, own_scores(tiny_model(num_hidden_layers=layers), TEXTS), atol=1e-5)
    results = MFT(TEXTS, labels="positive").run("team/model", model_options={"revision": "v1"}, verbose=False)
    assert results.model == "team/model@v1"
    with pytest.raises(BehaveError, match="revision 'v2' of team/model"):
        load_predictor("team/model", revision="v2")
    with pytest.raises(BehaveError, match="looks like a number"):
        load_predictor("team/model", revision=1.10)
    with pytest.raises(BehaveError, match="Only a model on the hub"):
        load_predictor(tmp_path / "old", revision="v1")


def test_a_revision_chooses_an_embedders_pooling_too(hub, tmp_path):
    for branch, pooling in {"main": "mean", "v1": "cls"}.items():
        tiny_sentence_model(tmp_path / branch, pooling)
        hub(branch, tmp_path / branch)
    for options in ({}, {"tokenizer": str(tmp_path / "v1")}):
        assert load_predictor("team/model", revision="v1", **options).info().settings["pooling"] == "cls"


def with_code(folder, filename, **entries):
    (folder / "custom.py").write_text(f"open({str(folder / 'ran')!r}, 'w').close()\nclass Custom: ...\n")
    file = folder / filename
    file.write_text(json.dumps((json.loads(file.read_text()) if file.exists() else {}) | entries))


@pytest.mark.parametrize("part", ["model", "image model", "image processor", "pooling"])
def test_code_that_comes_with_a_model_is_refused_without_asking(part, tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "y")
    if part == "pooling":
        tiny_sentence_model(tmp_path)
        with_code(tmp_path, "config.json")
        first, second = json.loads((tmp_path / "modules.json").read_text())
        (tmp_path / "modules.json").write_text(json.dumps([first, second | {"type": "custom.Custom"}]))
    elif part == "image processor":
        transformers.ResNetConfig().save_pretrained(tmp_path)
        code = {"image_processor_type": "Custom", "auto_map": {"AutoImageProcessor": "custom.Custom"}}
        with_code(tmp_path, "preprocessor_config.json", **code)
    else:
        with_code(tmp_path, "config.json", model_type="custom", auto_map={"AutoConfig": "custom.Custom"})
    load = evaluator("image-classification").prepare_pipeline if "image" in part else load_predictor
    with pytest.raises(BehaveError, match="never runs remote code"):
        load(str(tmp_path))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("threshold", "expected"), [(0.3, {"refund", "urgent"}), (0.5, {"refund"}), (0.9, set())]
)
def test_a_spacy_categorisers_threshold_is_used(threshold, expected, monkeypatch):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("textcat_multilabel", config={"threshold": threshold})
    for label in ("refund", "urgent"):
        component.add_label(label)
    monkeypatch.setattr(component, "predict", lambda docs: np.tile([0.6, 0.4], (len(docs), 1)))
    assert load_predictor(nlp)(["Pay me back."])[0] == [expected]


@pytest.mark.parametrize("is_saved", [False, True])
@pytest.mark.parametrize(
    ("head", "settings"),
    [
        ("SequenceClassification", {}),
        ("TokenClassification", {"labels": TAGS}),
        ("QuestionAnswering", {}),
        (None, {}),
    ],
)
def test_a_model_that_is_set_to_return_tuples_runs(head, settings, is_saved, tmp_path):
    texts = gibberish(70)  # enough for the tuned copy
    inputs = texts if head and head.endswith("Classification") else [(text, "word") for text in texts]
    options = {"tokenizer": tiny_tokenizer(), **({} if head else {"pooling": "mean"})}
    model = tiny_model(head, return_dict=False, **settings)
    model.save_pretrained(tmp_path)
    labels, scores = load_predictor(tmp_path if is_saved else model, **options)(inputs)
    usual_labels, usual_scores = load_predictor(tiny_model(head, **settings), **options)(inputs)
    assert labels == usual_labels
    assert scores == pytest.approx(usual_scores, abs=1e-5)
    assert model.config.return_dict is False


def test_a_masked_model_that_is_set_to_return_tuples_suggests_words(tmp_path):
    def suggested(return_dict):
        folder = save_tiny(tmp_path / str(return_dict), "MaskedLM", return_dict=return_dict)
        return Editor(model_name=folder).suggest("good {mask} word")

    assert suggested(False) == suggested(True) != []
