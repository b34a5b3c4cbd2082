import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers

from behave import DIR, INV, MFT, BehaveError, Expect, load_predictor
from behave.predict.transformer.devices import pick_device

SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
TEXTS = ["good", "a bad word", "", "word " * 40, "good", "Ünïcode 😀"]


def pipeline_scores(model, inputs, classes):
    pipeline = transformers.pipeline("text-classification", model, top_k=None, truncation=True, device="cpu")
    inputs = [
        {"text": value[0], "text_pair": value[1]} if isinstance(value, tuple) else value for value in inputs
    ]
    rows = [{entry["label"]: entry["score"] for entry in row} for row in pipeline(inputs)]
    return np.array([[row[name] for name in classes] for row in rows])


def test_scores_equal_the_pipelines_for_texts_and_pairs(tiny_classifier):
    inputs = [*TEXTS, ("Is it open?", "Is it shut?"), ("word " * 30, "good")]
    predictor = load_predictor(tiny_classifier)
    labels, scores = predictor(inputs)
    expected = pipeline_scores(tiny_classifier, inputs, predictor.classes)
    assert np.ptp(expected[:, 0]) > 0.1
    np.testing.assert_allclose(scores, expected, atol=1e-4)
    assert labels == [predictor.classes[column] for column in expected.argmax(axis=1)]


@pytest.mark.model
def test_scores_equal_the_pipelines_on_a_real_model(reference_data):
    rows = (reference_data / "data/sst2/dev.tsv").read_text(encoding="utf-8").splitlines()[1:49]
    texts = [row.split("\t")[0] for row in rows] + ["so very long " * 200]
    predictor = load_predictor(SST2)
    np.testing.assert_allclose(
        predictor(texts)[1], pipeline_scores(SST2, texts, predictor.classes), atol=1e-4
    )


def test_a_pair_is_one_input_and_a_dict_is_read_by_its_keys(tiny_classifier):
    predictor = load_predictor(tiny_classifier)
    _, scores = predictor([("good", "bad"), {"hypothesis": "bad", "premise": "good"}, ("bad", "good")])
    np.testing.assert_allclose(scores[0], scores[1], atol=1e-6)
    assert abs(scores[0, 0] - scores[2, 0]) > 1e-4
    for unreadable in ({"a": "x", "b": "y"}, ("a", "b", "c"), 7):
        with pytest.raises(BehaveError, match="reads a text or a pair"):
            predictor([unreadable])


def test_a_variant_whose_edit_was_cut_off_is_skipped(tiny_classifier):
    long = "word " * 600 + "end"
    data = [
        [long, long + " bad"],
        [long, "bad " + long],
        ["good", "good bad"],
        [("good", long), ("bad", long)],
    ]
    for test in (INV(data, name="t"), DIR(data, Expect.monotonic(tolerance=0), name="t")):
        results = test.run(tiny_classifier, verbose=False)
        summary = results.to_dict()
        assert [verdict == "skipped" for verdict in results.verdicts("t")] == [True, False, False, False]
        assert summary["tests"][0]["truncated"] == 6
        assert "truncated: 6" in " ".join(summary["notes"])


def test_an_input_that_just_fits_is_not_truncated(tiny_classifier):
    test = MFT(["word " * 22, "word " * 23], labels="positive")
    assert test.run(tiny_classifier, verbose=False).to_dict()["tests"][0]["truncated"] == 1


def test_a_model_in_training_is_run_without_dropout_and_left_as_it_was(tiny_classifier):
    model = transformers.AutoModelForSequenceClassification.from_pretrained(tiny_classifier).train()
    model.bert.embeddings.eval()
    with pytest.raises(BehaveError, match="tokenizer="):
        load_predictor(model)
    predictor = load_predictor(model, tokenizer=tiny_classifier)
    np.testing.assert_allclose(predictor(TEXTS)[1], load_predictor(tiny_classifier)(TEXTS)[1], atol=1e-5)
    assert model.training
    assert not model.bert.embeddings.training


def test_the_fingerprint_follows_the_weights_and_not_the_name(tiny_classifier, tmp_path):
    pipeline = transformers.pipeline(
        "text-classification", shutil.copytree(tiny_classifier, tmp_path / "copy").as_posix()
    )
    predictor = load_predictor(pipeline)
    predictor(TEXTS)
    before = predictor.info().fingerprint
    assert before == load_predictor(tiny_classifier).info().fingerprint
    pipeline.model.classifier.bias.data[0] += 1e-3
    assert predictor.info().fingerprint != before


def test_a_checkpoint_without_a_trained_head_or_tokenizer_is_refused(tiny_classifier, tmp_path):
    transformers.AutoModel.from_pretrained(tiny_classifier).save_pretrained(tmp_path / "bare")
    transformers.AutoTokenizer.from_pretrained(tiny_classifier).save_pretrained(tmp_path / "bare")
    with pytest.raises(BehaveError, match="head"):
        load_predictor(tmp_path / "bare", task="sentiment-analysis")
    (tmp_path / "mute").mkdir()
    for name in ("config.json", "model.safetensors"):
        shutil.copy(Path(tiny_classifier) / name, tmp_path / "mute")
    with pytest.raises(BehaveError, match="tokenizer"):
        load_predictor(tmp_path / "mute")


@pytest.mark.parametrize(
    ("cuda", "mps", "expected"), [(1, True, "cuda:0"), (0, True, "mps"), (0, False, "cpu")]
)
def test_the_best_device_is_picked(monkeypatch, cuda, mps, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: bool(cuda))
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: mps)
    assert str(pick_device()) == expected


@pytest.mark.parametrize(("device", "message"), [("cuda:99", "not available"), ("gpu", "no device 'gpu'")])
def test_a_device_that_is_not_there_is_refused(device, message):
    with pytest.raises(BehaveError, match=message):
        pick_device(device)


@pytest.mark.gpu
@pytest.mark.parametrize(("precision", "tolerance"), [("fp32", 1e-4), ("fp16", 0.02), ("bf16", 0.1)])
def test_cuda_is_picked_and_agrees_with_the_cpu(tiny_classifier, precision, tolerance):
    predictor = load_predictor(tiny_classifier, precision=precision)
    assert predictor.info().device.startswith("cuda")
    expected = load_predictor(tiny_classifier, device="cpu")(TEXTS)[1]
    np.testing.assert_allclose(predictor(TEXTS)[1], expected, atol=tolerance)


@pytest.mark.gpu
def test_a_run_recovers_when_cuda_really_runs_out_of_memory(tiny_classifier):
    config = transformers.AutoConfig.from_pretrained(tiny_classifier, intermediate_size=16384)
    model = transformers.AutoModelForSequenceClassification.from_config(config).cuda()
    predictor = load_predictor(model, tokenizer=tiny_classifier)
    texts = [f"{number} " + "word " * 16 for number in range(3000)]
    expected = predictor(texts)[1]
    torch.cuda.empty_cache()
    failures = torch.cuda.memory_stats()["num_ooms"]
    allowed = torch.cuda.memory_reserved() + 300 * 1024**2
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.get_device_properties(0).total_memory)
    try:
        scores = load_predictor(model, tokenizer=tiny_classifier, batch_size=3000)(texts)[1]
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > failures
    np.testing.assert_allclose(scores, expected, atol=1e-4)
