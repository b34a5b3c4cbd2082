import pytest

from behave import DIR, Answer, BehaveError, Expect
from behave.kinds.written.terms import terms
from tests.written import outcome, outcomes, replying, run

REPORT = "Anna Berg sold 1,200 lamps in Oslo on 2031-03-04. She did not raise the price of $5."
ASKED = {"role": "user", "content": "Call Anna."}


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("1,200", "twelve hundred", True),
        ("two hundred and twenty-one thousand", "221000", True),
        ("$4.5m", "4.5 million dollars", True),
        ("the 3rd", "the third", True),
        ("50%", "fifty per cent", True),
        ("two weeks", "14 days", True),
        ("9:00 a.m.", "9 am", True),
        ("1.50", "1.5", True),
        ("14 days", "14 weeks", False),
        ("$5", "€5", False),
        ("-5", "5", False),
        ("1.5", "15", False),
        ("9:30", "9", False),
    ],
)
def test_numbers_are_compared_by_value_and_unit(one, other, is_same):
    [first], [second] = ([term for term in terms(text) if term.sort == "number"] for text in (one, other))
    assert first.matches(second) is is_same


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("Berg sold twelve hundred lamps on March 4.", "passed"),
        ("1. Sales were good.\n2. However, one of the prices stayed.", "passed"),
        ("Berg sold 1,300 lamps.", "failed: the answer has “1,300”, which the input lacks"),
        ("The price is 5 euros.", "failed: the answer has “5 euros”, which the input lacks"),
        ("Maria sold lamps in April.", "failed: the answer has “Maria”, “April”, which the input lacks"),
        ("Mark sold lamps.", "failed: the answer has “Mark”, which the input lacks"),
        ("She raised the price.", "failed: “She raised the price.” drops the negation “not raise”"),
        ("Berg didn't sell lamps.", "failed: “Berg didn't sell lamps.” adds the negation “not sell”"),
    ],
)
def test_a_summary_may_leave_out_but_not_invent(answer, said):
    expect = Expect.preserves(["numbers", "names", "negation"], allow_omissions=True)
    assert outcome(expect, answer, REPORT) == said


@pytest.mark.parametrize(
    ("what", "value", "answer", "said"),
    [
        ("numbers", "Send 3 lamps in 14 days.", "Three lamps, in two weeks.", "passed"),
        ("numbers", "Send 3 lamps in 14 days.", "Send 3 lamps.", "failed: the answer loses “14 days”"),
        ("numbers", {"instruction": "Use 10 words.", "text": "Send 3 lamps."}, "Ship 3 lamps.", "passed"),
        ("numbers", {"item": "lamps", "count": 3}, "Three lamps.", "passed"),
        ("numbers", {"item": "lamps", "count": 3}, "Lamps.", "failed: the answer loses “3”"),
        (
            "numbers",
            {"documents": [{"id": "d17", "page": 2, "text": "Send 3 lamps."}]},
            "Ship 3 lamps.",
            "passed",
        ),
        ("numbers", "How long?", Answer("14 days.", sources=["It takes two weeks."]), "passed"),
        ("names", {"messages": [{"role": "system", "content": "Write in French."}, ASKED]}, "Anna", "passed"),
        ("names", "Call Anna Berg at the United Nations.", "Ring Berg at the UN.", "passed"),
        ("names", "Call Anna in Oslo.", "Call her in Oslo.", "failed: the answer loses “Anna”"),
        ("negation", "It never works.", "Es geht.", "failed: the answer loses “never”"),
        ("links", "See https://a.example/1.", "Go to (https://a.example/1)!", "passed"),
        ("links", "Mail a@b.example now.", "Mail us.", "failed: the answer loses “a@b.example”"),
        ("placeholders", "Hi {name}, 50% off %s", "Hallo {name}, 50% auf %s", "passed"),
        ("placeholders", "Hi {{name}}", "Hallo", "failed: the answer loses “{{name}}”"),
    ],
)
def test_nothing_may_be_lost_by_default(what, value, answer, said):
    assert outcome(Expect.preserves(what), answer, value) == said


def test_preserves_refuses_what_it_cannot_check():
    with pytest.raises(BehaveError, match="Did you mean 'numbers'"):
        Expect.preserves(["number"])
    with pytest.raises(BehaveError, match="cannot check"):
        Expect.preserves([])


DAYS = ["Return it in 14 days.", "Return it in 30 days."]
NAMES = ["Anna Berg leads it.", "Maria Lund leads it."]
OPEN = ["The shop is open today.", "The shop is not open today."]


@pytest.mark.parametrize(
    ("inputs", "answers", "said"),
    [
        (DAYS, ["14", "thirty days"], "passed"),
        (DAYS, ["14 days", "14 days"], "failed: the answer still has “14 days” and lacks “30 days”"),
        (DAYS, ["14", "14 or 30"], "failed: the answer still has “14 days”"),
        (DAYS, ["14", "I don't know"], "failed: the answer lacks “30 days”"),
        (DAYS, ["Soon", "30"], "skipped: the original's answer does not mention what was edited"),
        (["In 14 days.", "In 14 weeks."], ["14 days", "14 weeks"], "passed"),
        (NAMES, ["Berg", "Lund does."], "passed"),
        (NAMES, ["Anna Berg", "Maria Berg"], "failed: the answer still has “Anna Berg”"),
        (OPEN, ["It is open.", "It isn't open."], "passed"),
        (OPEN, ["It is open.", "It is open."], "failed: the answer does not deny “open”"),
        (OPEN[::-1], ["Not open.", "Not open."], "failed: the answer still denies “open”"),
        (
            ["Pots cost $5, pans $5.", "Pots cost $7, pans $5."],
            ["$5", "$5"],
            "skipped: “$5” is still in the input, so the answer may rightly keep it",
        ),
    ],
)
def test_an_answer_follows_the_edit(inputs, answers, said):
    assert outcomes(run(DIR([inputs], Expect.follows_edit()), replying(answers))) == [said]


def test_a_model_that_varies_must_still_follow_the_edit():
    answers = ["14", "14", "14 days", "14 days", "in 14 days", "in 14 days", "14.", "14."]
    results = run(DIR([DAYS], Expect.follows_edit()), replying(answers), repeats=4)
    assert results.verdicts("test") == ["failed"]
