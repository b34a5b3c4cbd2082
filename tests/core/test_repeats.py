import random
from itertools import count

import numpy as np
import pytest
from scipy.stats import hypergeom

from behave import DIR, INV, MFT, BehaveError, Expect, TestSuite, compare
from behave.core.repeats.permutation import mid_p_values
from behave.core.repeats.variation import TOO_VARIED
from behave.testing.releases import run_of
from tests.written import outcomes, replying, run

PAIRS = [[f"text {number}", f"text {number}!"] for number in range(300)]


def sampler(original, variant, seed=0):
    """Answers "yes" with one probability for originals, and with another for variants."""
    rng = random.Random(seed)
    return lambda texts: [
        "yes" if rng.random() < (variant if "!" in text else original) else "no" for text in texts
    ]


def fail_rate(results):
    return results.verdicts("test").count("failed") / len(results.verdicts("test"))


@pytest.mark.parametrize("chance", [0.5, 0.8])
def test_a_model_that_ignores_its_input_passes_inv(chance):
    assert fail_rate(run(INV(PAIRS), sampler(chance, chance), "class")) > 0.25
    results = run(INV(PAIRS), sampler(chance, chance), "class", repeats=8)
    assert fail_rate(results) <= 0.05
    disagreement = run_of(results).tests[0].repeats.self_disagreement
    assert disagreement == pytest.approx(2 * chance * (1 - chance), abs=0.03)


@pytest.mark.parametrize("chance", [0.8, 0.9, 1.0])
def test_a_model_that_the_edit_changes_fails_inv(chance):
    results = run(INV(PAIRS), sampler(chance, 1 - chance), "class", repeats=8)
    assert fail_rate(results) >= 0.9
    result = run_of(results).tests[0]
    shown = np.array(result.shown.labels.tolist()).reshape(-1, 2)[
        np.array(results.verdicts("test")) == "failed"
    ]
    assert (shown[:, 0] != shown[:, 1]).all()


def test_many_variants_do_not_add_up_to_false_failures():
    cases = [[f"text {number}", *(f"text {number}{'!' * n}" for n in range(1, 6))] for number in range(150)]
    assert fail_rate(run(INV(cases), sampler(0.5, 0.5), "class", repeats=8)) <= 0.05


@pytest.mark.parametrize("repeats", [2, 3, 12])
def test_a_steady_model_gets_the_verdicts_of_one_draw(repeats):
    results = run(
        INV(PAIRS[:4]),
        lambda texts: [text in ("text 1!", "text 2") for text in texts],
        "class",
        repeats=repeats,
    )
    assert results.verdicts("test") == ["passed", "failed", "failed", "passed"]


@pytest.mark.parametrize(("shift", "least", "most"), [(0, 0, 0.07), (2, 0, 0), (-2, 0.9, 1)])
def test_dir_fails_for_a_move_the_wrong_way_beyond_the_noise(shift, least, most):
    rng = random.Random(0)
    results = run(
        DIR(PAIRS, Expect.monotonic()),
        lambda texts: [rng.gauss(shift * ("!" in text), 1) for text in texts],
        "number",
        repeats=8,
    )
    assert least <= fail_rate(results) <= most


def test_an_expectation_that_demands_a_change_is_not_met_by_noise():
    must_change = Expect.pairwise(lambda before, after, *_: before != after)
    assert fail_rate(run(DIR(PAIRS, must_change), sampler(0.5, 0.5), "class", repeats=8)) > 0.95


@pytest.mark.parametrize(
    ("draws", "verdicts"),
    [
        (None, ["passed", "failed", "failed", "failed", "failed"]),
        ("most", ["passed", "passed", "failed", "failed", "failed"]),
        ("any", ["passed", "passed", "passed", "passed", "failed"]),
    ],
)
def test_a_case_asks_for_all_most_or_any_of_its_draws(draws, verdicts):
    answers = ["no" if draw >= 4 - wrong else "yes" for draw in range(4) for wrong in range(5)]
    results = run(MFT(list("abcde"), labels="yes", draws=draws), replying(answers), "class", repeats=4)
    assert results.verdicts("test") == verdicts
    assert outcomes(results)[-1] == "failed: 4 of 4 draws failed"


def test_an_error_in_one_draw_is_the_cases():
    test = MFT(["a"], Expect.contains(all="yes"), draws="any")
    assert outcomes(run(test, replying(["yes", "", "yes"]), repeats=3)) == [
        "error: the model's answer is empty"
    ]


@pytest.mark.parametrize("ending", ["json", "pkl"])
def test_each_draw_is_cached_and_saved(tmp_path, ending):
    numbers = count()
    options = {"cache": tmp_path, "model_options": {"fingerprint": "1"}}

    def model(texts):
        return [next(numbers) for _ in texts]

    run(INV(PAIRS[:1], Expect.inv(1)), model, "number", repeats=2, **options)
    results = run(INV(PAIRS[:1], Expect.inv(1)), model, "number", repeats=3, **options)
    results.save(path := tmp_path / f"suite.{ending}")
    opened = TestSuite.from_file(path).results
    assert [draw.labels.tolist() for draw in run_of(opened).tests[0].draws] == [[0, 1], [2, 3], [4, 5]]
    assert outcomes(opened) == outcomes(results)
    assert compare(results, opened).passed


def test_runs_with_different_repeats_are_not_compared():
    old, new = (run(MFT(list("abc"), labels="yes"), sampler(1, 1), "class", repeats=n) for n in (8, 1))
    assert compare(old, new).outcome == "not judged"


def test_for_two_labels_the_p_value_is_fishers():
    answers = np.array([1] * 7 + [0] + [1] * 2 + [0] * 6)
    tables = hypergeom(16, 9, 8)
    (p_value,) = mid_p_values((answers[:, None] != answers)[None])
    assert p_value == pytest.approx(2 * (tables.sf(7) + tables.pmf(7) / 2))


@pytest.mark.parametrize("repeats", [0, 2.0, True, 1000])
def test_a_bad_number_of_repeats_is_refused(repeats):
    with pytest.raises(BehaveError, match="repeats is a whole number"):
        run(INV(PAIRS), sampler(1, 1), "class", repeats=repeats)


@pytest.mark.parametrize("repeats", [2, 8])
def test_a_model_that_never_repeats_itself_neither_fails_nor_passes(repeats):
    numbers = count()
    results = run(
        INV(PAIRS[:20]), lambda texts: [{"n": next(numbers)} for _ in texts], "json", repeats=repeats
    )
    assert set(outcomes(results)) == {f"skipped: {TOO_VARIED}"}
    assert run_of(results).tests[0].repeats.self_disagreement == 1


@pytest.mark.parametrize("repeats", [2, 3, 9])
def test_few_draws_can_fail_a_plain_fall(repeats):
    rng = random.Random(0)
    test = DIR(PAIRS[:1], Expect.monotonic())
    results = run(
        test, lambda texts: [rng.random() - 5 * ("!" in own) for own in texts], "number", repeats=repeats
    )
    assert fail_rate(results) == 1


@pytest.mark.parametrize(
    ("draws", "said"),
    [("all", "failed: the answer contains “secret” (1 of 4 draws failed)"), ("most", "passed")],
)
def test_variation_does_not_excuse_what_a_list_asks_of_each_answer(draws, said):
    answers = [{"say": "hi"}] * 7 + [{"say": "secret"}]
    test = INV(PAIRS[:1], Expect.draws([Expect.inv(), Expect.contains(none="secret")], draws))
    assert outcomes(run(test, replying(answers), "json", repeats=4)) == [said]


@pytest.mark.parametrize(
    ("output", "answer"),
    [
        ("json", lambda rng, is_edited: {"id": rng.random(), "city": "Bergen" if is_edited else "Oslo"}),
        ("number", lambda rng, is_edited: rng.gauss(50 * is_edited, 10)),
    ],
)
def test_a_change_shows_through_noise_that_breaks_every_pair(output, answer):
    rng = random.Random(0)
    results = run(
        INV(PAIRS[:20]), lambda texts: [answer(rng, "!" in own) for own in texts], output, repeats=8
    )
    assert fail_rate(results) == 1
