"""What the reference runs cannot tell apart."""

import pytest

from behave import DIR, INV, MFT
from tests.models import looking_up, verdicts_of


def answering(test, answers):
    from behave import TestSuite

    suite = TestSuite(output="text")
    suite.add(test, "test", "QA")
    return suite.run(looking_up(answers), verbose=False, warn=False).verdicts("test")


@pytest.mark.parametrize(
    ("answer", "label", "verdict"),
    [
        ("an agent", "agent", "passed"),
        ("tan", "hat", "passed"),
        ("The dog", "dog", "failed"),
        ("Bo..", "Bo", "passed"),
    ],
)
def test_answers_lose_leading_characters_and_not_words(answer, label, verdict):
    assert answering(MFT(["q"], expect="checklist_answer", labels=label), {"q": answer}) == [verdict]


def test_built_in_expectations_do_not_normalise_answers():
    answers = {"q": "the dog", "r": "Dog"}
    assert answering(MFT(["q"], expect="checklist_eq", labels="dog"), answers) == ["failed"]
    assert answering(MFT(["q"], labels="dog"), answers) == ["passed"]
    assert answering(INV([["q", "r"]], expect="checklist_inv"), answers) == ["failed"]


def test_a_shift_that_lands_on_the_tolerance_passes():
    scores = {"a": [0.25, 0.25, 0.5], "on": [0.375, 0.25, 0.375], "past": [0.375, 0.26, 0.365]}
    expect = {"type": "checklist_shift", "labels": [0, 2], "tolerance": 0.25}
    assert verdicts_of(DIR([["a", "on"], ["a", "past"]], expect), looking_up(scores)) == ["passed", "failed"]


def test_a_triplet_whose_first_pair_differs_always_fails():
    answers = {"yes": 1, "no": 0}
    cases = [["yes", "yes", "yes"], ["yes", "yes", "no"], ["no", "yes", "no"], ["yes", "no", "no"]]
    test = MFT(cases, expect={"type": "checklist_triplet", "labels": [0, 1]})
    assert verdicts_of(test, looking_up(answers)) == ["passed", "failed", "failed", "skipped"]
