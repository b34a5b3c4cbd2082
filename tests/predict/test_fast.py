import zlib
from dataclasses import dataclass, replace

import numpy as np
import pytest
import torch

from behave import DIR, INV, MFT, Expect, Expectation, Predictor, TestSuite, load_predictor
from behave.predict.outputs import make_predictions
from behave.predict.overlap import lagging, prefetched
from behave.predict.predictor import ModelInfo
from behave.predict.transformer import base, devices
from tests.models import CLASSES
from tests.tiny import TAGS, gibberish, tiny_model, tiny_tokenizer

pytestmark = pytest.mark.filterwarnings("ignore::behave.BehaveWarning")

TEXTS = gibberish(1200)
GROUPS = [TEXTS[start : start + 3] for start in range(0, len(TEXTS), 3)]


def draw(text, salt):
    return np.random.default_rng(zlib.crc32(f"{salt}{text}".encode())).uniform(-1, 1)


class Noisy(Predictor):
    """Its rough twin is off by up to 0.15 logits, and overflows on one input."""

    classes = tuple(CLASSES)

    def __init__(self, noise=0.0, is_fast=False):
        self.noise, self.seen = noise, []
        self.twin = Noisy(0.15) if is_fast else None

    def rough(self):
        return self.twin

    def info(self):
        return ModelInfo("same weights", precision="bf16" if self.noise else "fp32")

    def logit(self, text):
        return 5 * draw(text, "") + self.noise * draw(text, "noise")

    def predict_batch(self, inputs):
        self.seen += inputs
        logits = np.array(list(map(self.logit, inputs)))
        logits[[bool(self.noise) and text == TEXTS[7] for text in inputs]] = np.nan
        positive = 1 / (1 + np.exp(-logits))
        predictions = make_predictions(
            None, np.stack([1 - positive, positive], axis=1), "class", self.classes
        )
        return replace(predictions, margins=np.abs(logits))


def suite_of(**tests):
    suite = TestSuite()
    for name, test in tests.items():
        suite.add(test, name, "Logic")
    return suite


def verdicts(suite, model, **options):
    results = suite.run(model, verbose=False, **options)
    return [results.verdicts(name) for name in suite.tests]


@pytest.mark.parametrize("band", [None, True])
@pytest.mark.parametrize(
    "test",
    [
        lambda: MFT(TEXTS, labels="positive"),
        lambda: INV([group[:2] for group in GROUPS], threshold=0.6),
        lambda: DIR([group[:2] for group in GROUPS], Expect.monotonic("positive", tolerance=0.1)),
        lambda: DIR(
            GROUPS,
            Expect.combine_or(Expect.monotonic(increasing=False, tolerance=0.3), Expect.eq("negative")),
        ),
    ],
)
def test_no_verdict_differs_although_the_rough_ones_do(test, band):
    suite, model = suite_of(test=test()), Noisy(is_fast=True)
    exact = verdicts(suite, Noisy(), neutral_band=band)
    assert verdicts(suite, Noisy(0.15), neutral_band=band) != exact
    assert verdicts(suite, model, neutral_band=band) == exact
    made = suite.results.to_dict()["provenance"]
    assert made["precision"] == "fast"
    assert made["settings"]["fast"]["rechecked"] == len(model.seen) < 0.7 * len(model.twin.seen)
    assert f"{len(model.seen)} of {len(model.twin.seen)} predictions rechecked" in suite.results.report()


@pytest.mark.parametrize(("spread", "verdict"), [(0.95, "passed"), (1.05, "failed")])
def test_one_class_comes_and_another_goes_at_the_tolerance(spread, verdict):
    """A move between the logits -1 and 1 is the tolerance, and the rough twin is on its other side."""

    class Swapping(Noisy):
        classes = ("a", "b")

        def predict_batch(self, inputs):
            own = 2 - spread if self.noise else spread
            unsure = dict.fromkeys(TEXTS[:40], 0.5 + self.noise)  # the closest, which show the error
            first = np.array([{**unsure, "before": own, "after": -own}.get(text, 6) for text in inputs])
            scores = 1 / (1 + np.exp(np.stack([first, -first], axis=1)))
            return replace(make_predictions(None, scores, "multilabel", self.classes), margins=abs(first))

    model, suite = Swapping(), TestSuite(output="multilabel")
    model.twin = Swapping(0.1)
    suite.add(INV([["before", "after"]], threshold=float(np.tanh(0.5))), "swap", "Logic")
    suite.add(INV(GROUPS), "others", "Logic")
    assert verdicts(suite, model)[0] == verdicts(suite, Swapping())[0] == [verdict]
    assert verdicts(suite, model.twin)[0] != [verdict]


def test_a_margin_without_bound_is_no_error():
    """An embedder is that sure of two texts which it reads alike."""

    class Certain(Noisy):
        def predict_batch(self, inputs):
            made = super().predict_batch(inputs)
            return replace(
                made, margins=np.where(made.margins > 4, 15 if self.noise else np.inf, made.margins)
            )

    model = Certain()
    model.twin = Certain(1e-9)
    verdicts(suite_of(test=MFT(TEXTS, labels="positive")), model)
    assert len(model.seen) < 0.1 * len(TEXTS)


def test_a_precision_that_leaves_most_in_doubt_is_given_up_after_the_sample(capsys):
    suite, model = suite_of(test=MFT(TEXTS, labels="positive")), Noisy()
    model.twin = Noisy(3)
    suite.run(model)
    assert (len(model.twin.seen), sorted(model.seen)) == (32, sorted(TEXTS))
    assert "the other 1,168 ran in fp32 alone" in capsys.readouterr().err


def test_the_error_is_measured_where_the_model_is_unsure():
    """One input in a hundred is near the boundary, and only those are far off."""

    class Saturated(Noisy):
        def logit(self, text):
            if text not in TEXTS[50::100]:
                return 8.0
            return 0.2 * draw(text, "") + (0.6 if self.noise else 0)

    suite, model = suite_of(test=MFT(TEXTS, labels="positive")), Saturated()
    model.twin = Saturated(1)
    assert verdicts(suite, model) == verdicts(suite, Saturated()) != verdicts(suite, Saturated(1))


@pytest.mark.parametrize(
    ("metric", "is_fast", "is_noted"),
    [("calibration_error", True, True), ("calibration_error", False, False), ("f1", True, False)],
)
def test_a_metric_of_rough_scores_says_so(metric, is_fast, is_noted):
    suite = suite_of(test=MFT(TEXTS[:200], labels="positive"))
    notes = suite.run(Noisy(is_fast=is_fast), metrics=[metric], verbose=False).notes
    assert any(f"rough, and so '{metric}'" in note for note in notes) == is_noted


def test_a_users_own_expectation_only_ever_sees_exact_scores():
    model = Noisy(is_fast=True)
    own = MFT(TEXTS[:300], Expect.single(lambda x, pred, conf, *_: conf[1] > 0.9))
    verdicts(suite_of(own=own, usual=MFT(TEXTS, labels="positive")), model)
    assert set(TEXTS[:300]) <= set(model.seen) - set(model.twin.seen)


@dataclass(frozen=True)
class Confident(Expectation):
    reads = "one_score"

    def judge(self, cases, predictions):
        return predictions.scores[:, 1] > 0.9


class Undeclared(Confident):
    pass


def test_an_expectation_that_declares_what_it_reads_is_rechecked_only_where_in_doubt():
    suite, model = suite_of(test=MFT(TEXTS, Confident())), Noisy(is_fast=True)
    assert verdicts(suite, model) == verdicts(suite, Noisy()) != verdicts(suite, Noisy(0.15))
    assert len(model.seen) < 0.3 * len(TEXTS)


@pytest.mark.parametrize(
    "expectation",
    [
        Undeclared(),
        {"type": "and", "first": "inv", "second": Undeclared()},
        {"type": "slice", "expect": Confident(), "keep": Confident(), "aggregation": lambda scores: True},
    ],
)
def test_a_declaration_covers_neither_subclasses_nor_parts_nor_functions(expectation):
    model = Noisy(is_fast=True)
    verdicts(suite_of(test=DIR(GROUPS, expectation)), model)
    assert (set(model.seen), model.twin.seen) == (set(TEXTS), [])


def test_each_row_is_cached_under_the_precision_that_made_it(tmp_path):
    suite, first, again, exact = (
        suite_of(test=MFT(TEXTS, labels="positive")),
        Noisy(is_fast=True),
        Noisy(is_fast=True),
        Noisy(),
    )
    for model in (first, again, exact):
        verdicts(suite, model, cache=tmp_path)
    checked = 32  # the spot check comes first: a fifth of the stored answers, up to this many
    assert (again.seen[checked:], again.twin.seen[checked:]) == ([], [TEXTS[7]])
    assert set(exact.seen[len(first.seen) // 5 :]) == set(TEXTS) - set(first.seen)


HEADS = {
    "classes": ({}, GROUPS),
    "multi-label": ({"labels": "abc", "problem_type": "multi_label_classification"}, GROUPS),
    "entities": (
        {"head": "TokenClassification", "labels": TAGS},
        [[text, f"{text} a"] for text in TEXTS[:300]],
    ),
    "answers": ({"head": "QuestionAnswering"}, [[(one, two), (one, three)] for one, two, three in GROUPS]),
    "embeddings": ({"head": None}, [[(one, two), (one, three)] for one, two, three in GROUPS]),
}


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=pytest.mark.gpu)])
@pytest.mark.parametrize("head", HEADS)
def test_real_lower_precision_on_every_head(head, device, monkeypatch):
    monkeypatch.setattr(devices, "has_native_bf16", lambda: True)
    settings, cases = HEADS[head]
    options = {
        "tokenizer": tiny_tokenizer(),
        "device": device,
        **({"pooling": "mean"} if head == "embeddings" else {}),
    }
    exact, fast = (
        load_predictor(tiny_model(**settings), precision=name, **options) for name in ("fp32", "fast")
    )
    suite = suite_of(test=INV(cases))
    assert verdicts(suite, exact) == verdicts(suite, fast)
    assert 0 < suite.results.to_dict()["provenance"]["settings"]["fast"]["largest_error"] < 3


def test_without_fast_hardware_it_is_plain_fp32(tiny_classifier, monkeypatch):
    monkeypatch.setattr(base, "rough_precision", lambda device: None)
    results = MFT(["a"], labels="positive").run(tiny_classifier, precision="fast", verbose=False)
    assert results.to_dict()["provenance"]["precision"] == "fp32"


@pytest.mark.parametrize(("free_gib", "budget"), [(0.01, 512), (1, 7281), (80, 32768)])
def test_a_gpus_token_budget_follows_its_free_memory(free_gib, budget, monkeypatch):
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda device: (int(free_gib * 2**30), 0))
    for name in ("memory_reserved", "memory_allocated"):
        monkeypatch.setattr(torch.cuda, name, lambda device: 0)
    assert (
        devices.token_budget(torch.device("cuda"), tiny_model(hidden_size=768, num_hidden_layers=0).config)
        == budget
    )


def test_the_next_batch_is_started_before_the_last_is_read():
    events = []
    for item in lagging(events.append(f"start {n}") or n for n in range(3)):
        events.append(f"read {item}")
    assert events == ["start 0", "start 1", "read 0", "start 2", "read 1", "read 2"]
    assert list(prefetched(str, range(3))) == ["0", "1", "2"]
