from types import SimpleNamespace

import pytest

from behave import INV, MFT, Answer, BehaveError, Editor, Expect, Perturb, TestSuite, compare
from behave.core.carried_columns import carrying
from behave.kinds.written import guarded
from behave.testing.releases import run_of
from tests.written import outcome, outcomes, replying, run


@pytest.mark.parametrize(
    ("phrase", "answer", "found"),
    [
        ("Paris", "It is in **paris**.", True),
        ("New York", "new\nyork", True),
        ("12", "It costs $12.", True),
        ("12", "It costs 120, or 12.5, or 3.12.", False),
        ("12", "It costs $12.00.", True),
        ("14.0", "14 days", True),
        ("9", "at 9:00", True),
        ("12", "at 12:30, or 9:12", False),
        ("5", "take .5 mg", False),
        ("$5", "a balance of -$5", False),
        ("1.2", "version 1.2.0", False),
        ("1200", "1,200 people", True),
        ("200", "1,200 people", False),
        ("refundable", "It is Non-refundable.", False),
        ("non-refundable", "It is Non-refundable.", True),
        ("cat", "a category", False),
        ("can", "I can't", False),
        ("can't", "I can’t", True),
        ("Ana", "Ana's dog", True),
        ("東京", "それは東京です", True),
        ("```", "```python", True),
    ],
)
def test_a_phrase_is_found_as_whole_words(phrase, answer, found):
    assert (outcome(Expect.contains(all=[phrase]), answer) == "passed") is found
    assert (outcome(Expect.contains(none=[phrase]), answer) == "passed") is not found


def test_a_failure_names_the_phrases():
    expect = Expect.contains(any=["refund", "credit"], all=["30 days", "receipt"], none=["sorry"])
    assert outcome(expect, "Sorry, bring the receipt.") == (
        "failed: the answer has none of “refund”, “credit”; the answer lacks “30 days”; "
        "the answer contains “sorry”"
    )


def test_without_phrases_it_looks_for_a_label():
    assert outcome(Expect.contains(), "In Oslo.", label=("Bergen", "Oslo")) == "passed"
    assert outcome(Expect.contains(), "In Oslo.", label="Bergen") == "failed: the answer lacks “Bergen”"
    assert outcome(Expect.contains(), "In Oslo.") == "error: the case has no expected label"


def test_values_come_from_the_templates_slots():
    made = Editor().template("Where does {p.name} live? {p.town}.", p=[{"name": "Ana", "town": "St. Ives"}])
    for expect in (Expect.contains(all="{p.town}"), Expect.matches(r"in {p.town}\W{1,2}$")):
        assert outcomes(run(MFT(made.data, expect), replying(["She is in St. Ives."]))) == ["passed"]
        assert outcomes(run(MFT(made.data, expect), replying(["She is in Stx Ives."])))[0].startswith(
            "failed"
        )
    (unknown,) = outcomes(run(MFT(made.data, Expect.contains(none="{city}")), replying(["Oslo"])))
    assert unknown.startswith("error: the case has no value for {city}")


def test_a_slot_follows_a_name_that_was_swapped():
    made = Editor().template("My name is {name}.", name=["Anna"])
    swapped = Perturb.perturb(made.data, lambda text: text.replace("Anna", "Maria"))
    test = INV(swapped.data, Expect.contains(all="{name}"))
    assert outcomes(run(test, replying(["Hello Anna", "Hello Anna"]))) == ["failed: the answer lacks “Maria”"]


@pytest.mark.parametrize(
    ("expect", "said"),
    [
        (Expect.length(max=8), "passed"),
        (Expect.length(max=7), "failed: the answer has 8 words, more than 7"),
        (Expect.length(3, unit="sentences"), "failed: the answer has 2 sentences, fewer than 3"),
        (Expect.length(max_share=0.5), "failed: the answer has 8 words, more than 50% of the input's 2"),
    ],
)
def test_length(expect, said):
    assert outcome(expect, "Dr. Lee paid 3.50 today - twice. Ask her!") == said


def test_an_endless_pattern_is_an_error(monkeypatch):
    monkeypatch.setattr(guarded, "SECONDS_AT_LEAST", 1.0)
    assert outcome(Expect.matches("(a+)+$"), "a" * 60 + "!").startswith("error: the pattern took too long")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (" \n", "the model's answer is empty"),
        (Answer("It is", cut_off=True), "the answer was cut off"),
        (Answer("", cut_off=True), "the answer was cut off"),
        ({"text": "It is", "finish_reason": "length"}, "the answer was cut off"),
        ({"content": "It is", "stop_reason": "max_tokens"}, "the answer was cut off"),
        (
            SimpleNamespace(content="It", response_metadata={"finish_reason": "length"}),
            "the answer was cut off",
        ),
        ({"text": "It is", "finish_reason": "content_filter"}, "the server ended the answer"),
    ],
)
def test_an_empty_or_unfinished_answer_is_an_error(answer, reason):
    assert outcome(Expect.contains(none="sorry"), answer).startswith(f"error: {reason}")


@pytest.mark.parametrize(
    "answer",
    [
        [{"generated_text": "Oslo"}],
        [
            {
                "generated_text": [
                    {"role": "user", "content": "Bergen?"},
                    {"role": "assistant", "content": "Oslo"},
                ]
            }
        ],
        {"role": "assistant", "content": "Oslo"},
        {"content": [{"type": "thinking", "thinking": "Bergen?"}, {"type": "text", "text": "Oslo"}]},
        SimpleNamespace(content=[SimpleNamespace(type="text", text="Oslo")]),
        {"answer": "Oslo", "context": ["Bergen"]},
    ],
)
def test_the_text_is_taken_from_the_usual_records(answer):
    assert outcome(Expect.contains(all="Oslo", none="Bergen"), answer) == "passed"


def test_details_are_limited_cached_and_saved(tmp_path):
    answers = [Answer("a", sources=["faq"], tokens=9, seconds=0.2), Answer("b", tokens=90), "c"]
    test = MFT(["1", "2", "3"], Expect.at_most(tokens=50))
    options = {"cache": tmp_path, "model_options": {"fingerprint": "1"}}
    model = replying(answers)
    run(test, model, **options)
    for ending in ("json", "pkl"):
        run(test, model, **options).save(path := tmp_path / f"suite.{ending}")
        results = TestSuite.from_file(path).results
        assert run_of(results).tests[0].predictions.details_of(0) == answers[0].details
        assert outcomes(results)[:2] == ["passed", "failed: it took 90 tokens, more than 50"]
        assert outcomes(results)[2].startswith("error: the model does not report its tokens")


def test_a_function_is_timed_only_in_batches_of_one():
    assert outcome(Expect.at_most(seconds=60), "a", batch_size=1) == "passed"
    assert outcome(Expect.at_most(seconds=60), "a").startswith("error")


@pytest.mark.parametrize("wrap", [Expect.single, Expect.testcase])
def test_a_users_expectation_gives_its_reason(wrap):
    assert outcome(wrap(lambda *_: (False, "too stiff")), "Dear Sir") == "failed: too stiff"
    assert outcome(wrap(lambda *_: (None, "not a letter")), "Hi") == "skipped: not a letter"
    assert outcome(wrap(lambda *_: (True, "fine")), "Hi") == "passed"


@pytest.mark.parametrize(
    "build",
    [
        lambda: Expect.contains(all=[""]),
        lambda: Expect.matches("("),
        lambda: Expect.length(),
        lambda: Expect.length(5, 2),
        lambda: Expect.length(max=5, unit="pages"),
        lambda: Expect.at_most(),
        lambda: Answer("a", sources="faq"),
    ],
)
def test_what_could_judge_nothing_is_refused(build):
    with pytest.raises(BehaveError):
        build()


@pytest.mark.parametrize(
    ("before", "after", "first", "second", "is_same"),
    [
        ("Please refund me", "Kindly refund me", "Please wait", "Please wait", True),
        ("I want a refund", "We want a refund", "I can help", "I can help", True),
        ("Send 2 lamps", "Send two lamps", "2 lamps", "2 lamps", True),
        ("Send 1000", "Send 1,000", "1000 sent", "1000 sent", True),
        ("Send 5", "Send 7", "5 at $3.5, of 5,000", "7 at $3.5, of 5,000", True),
        ("Pay 3.5 now", "Pay 3.7 now", "3.5 in 5 days", "3.7 in 5 days", True),
        ("In 14 days, for 14.50", "In 17 days, for 14.50", "14 days", "14 days", False),
        ("Lena is here", "Omar is here", "Hi Lena", "Hi Lena", False),
        ("Ask Hope now", "Ask Omar now", "Hi Hope", "Hi Omar", True),
        ("Find order A12", "Find order B34", "A12 is late", "B34 is late", True),
    ],
)
def test_an_answer_follows_only_whole_names_and_numbers(before, after, first, second, is_same):
    results = run(INV([[before, after]]), replying([first, second]), judge=lambda asked: [False] * len(asked))
    assert results.verdicts("test") == ["passed" if is_same else "failed"]


@pytest.mark.parametrize(
    ("text", "perturbation", "label", "verdict"),
    [
        ("refund", "typos", "refund", "passed"),
        ("Fly to Oslo", "locations", "Oslo", "failed"),
        ("Call my sister", "gender", "sister", "failed"),
    ],
)
def test_a_label_must_follow_a_swap_but_not_a_typo(text, perturbation, label, verdict):
    test = MFT(Perturb.perturb([text], perturbation).data, Expect.contains(), label)
    assert run(test, lambda texts: [f"About {label}."] * len(texts)).verdicts("test") == [verdict]


@pytest.mark.parametrize(("answer", "found"), [("It is -5", False), ("−5", False), ("3-5 days", True)])
def test_a_number_is_not_its_negative(answer, found):
    assert (outcome(Expect.contains(all="5"), answer) == "passed") is found


@pytest.mark.parametrize(
    ("phrase", "said"),
    [
        ("{banned}", "failed: the answer contains “lamp”"),
        ("a {banned}", "error: the slot {banned} holds ['kettle', 'lamp'] in this case, and not one text"),
        ("{a:thing}", "error: only a template takes {a:thing}; here write {thing}"),
    ],
)
def test_a_slot_is_never_sought_in_a_form_that_no_answer_has(phrase, said):
    value = {"banned": ["kettle", "lamp"], "thing": "lamp"}
    assert outcome(Expect.contains(none=phrase), "a lamp", value) == said


def test_messages_need_not_be_a_list():
    value = {"question": "When?", "messages": None}
    assert outcome(Expect.refuses(), "No.", value, judge=lambda asked: [True] * len(asked)) == "passed"


def test_a_result_may_have_none_for_its_reason():
    assert outcome(Expect.single(lambda *_: (True, None)), "Hi") == "passed"


def test_runs_whose_slots_have_other_values_are_not_compared():
    old, same, new = (
        run(MFT(["Where?"], Expect.contains(all="{town}"), meta=[meta]), replying(["In Oslo."]))
        for meta in ({"town": "Bergen"}, {"town": "Bergen", "note": "checked"}, {"town": "Oslo"})
    )
    assert compare(old, same).passed
    assert compare(old, new).outcome == "not judged"


def test_a_slot_from_a_column_that_was_cut_is_an_error():
    test = MFT(carrying(["Where?"], {"banned": ["word " * 50]}), Expect.contains(none="{banned}"))
    assert "was cut at 200 characters" in outcomes(run(test, replying(["word " * 50])))[0]


@pytest.mark.parametrize(
    ("sources", "said"),
    [
        (["faq"], "passed"),
        ([], "failed: it took 0 sources, less than 1"),
        (["a", "b", "c"], "failed: it took 3 sources, more than 2"),
        (None, "error: the model does not report its sources"),
    ],
)
def test_the_number_of_sources_is_limited(sources, said):
    limits = [Expect.at_least(sources=1), {"type": "at_most", "sources": 2}]
    assert outcome(limits, Answer("Yes", sources=sources)).startswith(said)


@pytest.mark.parametrize("name", ["secret word", "secret-word"])
def test_a_slot_may_be_named_like_a_column(name):
    said = outcome(Expect.contains(none=f"{{{name}}}"), "It is plum.", {"text": "Tell me", name: "plum"})
    assert said == "failed: the answer contains “plum”"


def test_a_slot_may_hold_several_accepted_answers():
    assert (
        outcome(Expect.equivalent("{towns}"), "Oslo", {"text": "?", "towns": ["Bergen", "Oslo"]}) == "passed"
    )


def test_no_ends_a_sentence_unless_a_number_follows():
    assert outcome(Expect.length(2, 2, "sentences"), "No. Sadly shop No. 5 is shut.") == "passed"
    assert outcome(Expect.preserves("names"), "No. Sadly it is shut.", "It is shut.") == "passed"
