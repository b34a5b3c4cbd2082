import json
import math
from collections import Counter

import numpy as np
import pytest
import torch
from sentence_transformers import CrossEncoder

from behave import MFT, TaskSuite, TestSuite, bm25, compare, evaluator, hunt, load_predictor
from behave.core.errors import ModelError, UsageError
from tests.json_server import json_server
from tests.tiny import gibberish, save_tiny, tiny_sentence_model

QUERIES, TEXTS = gibberish(70, seed=1, most_words=3), gibberish(130, seed=2)
CORPUS = {f"d{place}": text for place, text in enumerate(TEXTS)}
LISTED = [{"query": query, "documents": TEXTS[row : row + 4]} for row, query in enumerate(QUERIES)]
PROMPTS = {"query": "good ", "document": "bad "}


def ranked(scores, ids=None):
    order = np.argsort(-np.asarray(scores), kind="stable").tolist()
    return tuple(str(place) if ids is None else ids[place] for place in order)


def ranker(model, **options):
    return load_predictor(model, task="retrieval", **options)


@pytest.fixture(scope="module")
def embedder(tmp_path_factory):
    """A model with prompts and a dot product, and its folder."""
    folder = tmp_path_factory.mktemp("embedder")
    return tiny_sentence_model(folder, prompts=PROMPTS, similarity_fn_name="dot"), str(folder)


@pytest.fixture(scope="module")
def reranker(tmp_path_factory):
    return save_tiny(tmp_path_factory.mktemp("reranker"), labels=["LABEL_0"])


@pytest.mark.parametrize("form", [0, 1], ids=["object", "folder"])
def test_an_embedder_searches_as_the_library_does(embedder, form):
    model = embedder[0]
    scores = model.similarity(model.encode_query(QUERIES), model.encode_document(TEXTS)).numpy()
    predictor = ranker(embedder[form], corpus=CORPUS)
    found = predictor([*QUERIES, *LISTED])[0]
    assert [own[:3] for own in found[:70]] == [ranked(row, list(CORPUS))[:3] for row in scores]
    assert found[70:] == [ranked(row[start : start + 4]) for start, row in enumerate(scores)]
    assert max(map(len, found)) == 100


def test_prompts_and_length_are_options_and_part_of_the_fingerprint(embedder):
    model, folder = embedder
    plain = model.similarity(model.encode(QUERIES), model.encode(TEXTS)).numpy()
    predictors = [
        ranker(folder, **own) for own in ({"query_prompt": "", "document_prompt": ""}, {"max_length": 4}, {})
    ]
    assert predictors[0](LISTED)[0] == [ranked(row[start : start + 4]) for start, row in enumerate(plain)]
    assert predictors[1]([{"query": "a", "documents": ["word good", "word bad"]}])[0] == [(("0", "1"),)]
    assert len({predictor.info().fingerprint for predictor in predictors}) == 3
    with pytest.raises(UsageError, match="never changed"):
        ranker(model, max_length=4)


def test_texts_that_differ_only_beyond_the_limit_tie_in_any_batch(embedder, reranker):
    long = "word " * 30
    inputs = [
        {"query": query, "documents": [long + query, long + "bad " * row]}
        for row, query in enumerate(QUERIES)
    ]
    for model in (embedder[1], reranker):
        assert set(ranker(model, batch_size=3)(inputs)[0]) == {(("0", "1"),)}


class Counting:
    def __init__(self):
        self.seen = Counter()

    def encode(self, texts):
        self.seen.update(texts)
        return [[len(text), 1 + text.count("a")] for text in texts]


def test_each_distinct_text_is_encoded_once_with_its_prompt():
    model, suite = Counting(), TestSuite(task="retrieval", corpus=CORPUS)
    suite.add(MFT(LISTED, labels=0), "listed", "Vocabulary")
    suite.add(MFT(QUERIES, labels="d1"), "searching", "Vocabulary")
    suite.run(model, model_options={"query_prompt": "Q: ", "document_prompt": "D: "}, verbose=False)
    assert model.seen == Counter([*(f"Q: {text}" for text in QUERIES), *(f"D: {text}" for text in TEXTS)])


def test_a_query_with_nothing_to_search_is_refused():
    with pytest.raises(ModelError, match="has no documents to rank for the query 'When"):
        ranker(Counting())(["When?"])


@pytest.mark.parametrize("prefix", ["", "onnx:", "embedding:", "ranker:"])
def test_a_missing_corpus_is_reported_before_the_model_loads(prefix, tmp_path):
    model = f"{prefix}{tmp_path}"  # an empty folder, which cannot be loaded
    suite = TestSuite(task="retrieval")
    suite.add(MFT([LISTED[0], "When?"], labels=0), "searching", "Vocabulary")
    rows = [{"query": "When?", "label": "d1"}]
    for start in (
        lambda: suite.run(model),
        lambda: hunt(model, rows, task="retrieval"),
        lambda: evaluator("retrieval").compute(model, rows),
    ):
        with pytest.raises(ModelError, match="has no documents to rank for the query 'When"):
            start()


def test_a_cross_encoder_ranks_by_its_logits_where_a_sigmoid_would_tie(reranker, tmp_path):
    model = CrossEncoder(reranker, device="cpu")
    with torch.no_grad():
        model.model.classifier.bias += 30
    model.save(str(tmp_path), create_model_card=False)
    pairs = [(own["query"], text) for own in LISTED for text in own["documents"]]
    assert set(model.predict(pairs).tolist()) == {1.0}
    logits = model.predict(pairs, activation_fn=torch.nn.Identity()).reshape(-1, 4)
    clear = [row for row, own in enumerate(logits) if np.diff(np.sort(own)).min() > 1e-3]
    assert len(clear) > 50
    for form in (model, str(tmp_path)):
        found = ranker(form)(LISTED)[0]
        assert [found[row] for row in clear] == [ranked(logits[row]) for row in clear]


def test_a_cross_encoder_reranks_what_bm25_finds_in_a_corpus_and_says_so(reranker):
    suite = TestSuite(task="retrieval", corpus=CORPUS)
    suite.add(MFT([TEXTS[7]], labels="d7"), "searching", "Vocabulary")
    results = suite.run(reranker, model_options={"candidates": 5}, verbose=False, warn=False)
    first_stage = list(bm25([{"query": TEXTS[7], "documents": CORPUS}])[0])[:5]
    assert sorted(ranker(reranker, corpus=CORPUS, candidates=5)([TEXTS[7]])[0][0]) == sorted(first_stage)
    assert any("the 5 documents that BM25 ranks first" in note for note in results.notes)


def test_a_classifier_cannot_rank(tiny_classifier):
    with pytest.raises(ModelError, match="cannot rank documents"):
        ranker(tiny_classifier)


def test_bm25_has_the_textbooks_scores():
    (scores,) = bm25([{"query": "Red fox", "documents": ["red fox, red", "a fox", "grey"]}])
    red, fox = math.log(1 + 2.5 / 1.5), math.log(1 + 1.5 / 2.5)
    assert scores == pytest.approx({"0": red * 2 / 3.65 + fox / 2.65, "1": fox / 2.2, "2": 0})


def test_an_endpoint_gets_candidates_but_never_the_corpus():
    suite = TestSuite(task="retrieval", corpus=CORPUS)
    inputs = [{"query": "own index"}, {"query": "rerank", "candidates": "d5 d6"}]
    suite.add(MFT(inputs, labels=["d9", "d6"]), "served", "Vocabulary")

    def answer(request):
        if "documents" not in request.body:
            return 200, {"results": [{"id": "d9"}, {"id": "d1"}]}
        return 200, {"results": [{"index": 1, "relevance_score": 0.9}, {"index": 0, "relevance_score": 0.2}]}

    with json_server() as server:
        server.answer = answer
        options = {"request": "{input}", "answer": "results", "concurrency": 1}
        assert (
            suite.run(server.url, model_options=options, verbose=False).verdicts("served") == ["passed"] * 2
        )
    assert [request.body.get("documents") for request in server.requests] == [None, TEXTS[5:7]]


@pytest.mark.model
def test_truncating_passages_fails_the_gate(reference_data, tmp_path):
    xquad = json.loads((reference_data / "data/xquad/xquad.en.json").read_text(encoding="utf-8"))
    (tmp_path / "part.json").write_text(json.dumps({"data": xquad["data"][:8]}))
    suite = TaskSuite.constructor("retrieval", extra_args={"data": tmp_path / "part.json"})
    whole, cut = (
        suite.run("sentence-transformers/all-MiniLM-L6-v2", ["Vocabulary"], model_options=own, verbose=False)
        for own in ({}, {"max_length": 32})
    )
    assert compare(whole, cut).outcome == "failed"
    assert compare(whole, whole).outcome == "passed"
