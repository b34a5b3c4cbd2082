import unicodedata

import pytest

from behave import INV, MFT, TestSuite, compare
from behave.metrics import load

DIFFERENT = [
    ("$1.50", "$150"),
    ("-5", "5"),
    ("-$5", "$5"),
    ("3.5 mg", "35 mg"),
    (".5", "5"),
    ("C++", "C#"),
    ("C++", "C"),
    ("C#", "C"),
    (".NET", "NET"),
    ("the .com boom", "the com boom"),
    ("A*", "A"),
    ("-½", "½"),
    ("5′", "5″"),
    ("A+", "A-"),
    ("A-", "A"),
    ("1/2", "12"),
    ("1e-5", "1e5"),
    ("2-1", "21"),
    ("3:30", "330"),
    ("1,5", "15"),
    ("5%", "$5"),
    ("<5", ">5"),
    ("5²", "52"),
    ("10^3", "103"),
    ("零下-5度", "零下5度"),
    ("vitamin A", "vitamin"),
    ("Hepatitis A virus", "Hepatitis virus"),
    ("A", ""),
    ("?", ""),
]
SAME = [
    ("北京", "北京。"),
    ("Berlin", "„Berlin“"),
    ("Paris", "« Paris »"),
    ("sí", "¡Sí!"),
    ("café", unicodedata.normalize("NFD", "café")),
    ("Straße", "STRASSE"),
    ("the Nile", "Nile."),
    ("U.S.", "US"),
    (".NET", "“.Net”."),
    ("Node.js", "NodeJS"),
    ("Porto", "...Porto"),
    ("plan B", "*plan B*"),
    ("e-mail", "email"),
    ("COVID-19", "covid19"),
    ("Tom's", "Tom’s"),
    ("1,000", "1000"),
    ("$5", "$ 5."),
    ("-5", "−5"),
    ("1990-1995", "1990–1995"),
    ("42", "４２"),
    ("A", "a."),
    ("Porto", "**Porto**"),
]


def verdicts(expected, answer):
    suite = TestSuite(output="text")
    suite.add(MFT(["second"], labels=expected), "expected", "Logic")
    suite.add(INV([["first", "second"]]), "unchanged", "Logic")
    answers = {"first": expected, "second": answer}
    results = suite.run(lambda texts: [answers[text] for text in texts], verbose=False, warn=False)
    return results.verdicts("expected") + results.verdicts("unchanged")


@pytest.mark.parametrize(("expected", "answer"), DIFFERENT)
def test_punctuation_that_carries_meaning_tells_answers_apart(expected, answer):
    assert verdicts(expected, answer) == ["failed", "failed"]


@pytest.mark.parametrize(("expected", "answer"), SAME)
def test_other_punctuation_does_not_in_any_script(expected, answer):
    assert verdicts(expected, answer) == ["passed", "passed"]


def test_an_upgrade_is_not_taken_for_a_regression(tmp_path, monkeypatch):
    suite = TestSuite(output="text")
    suite.add(
        MFT([f"price {n}" for n in range(20)], labels=[f"${n}.50" for n in range(20)]), "prices", "Logic"
    )

    def run():
        return suite.run(lambda texts: [f"${text.split()[1]}50" for text in texts], verbose=False)

    with monkeypatch.context() as earlier:
        earlier.setattr("behave.kinds.text_answers.answer_key", lambda answer: answer.replace(".", ""))
        old = run()
        old.save(tmp_path / "old.pkl")
    new = run()
    assert (old.to_dict()["failed"], new.to_dict()["failed"]) == (0, 20)
    report = compare(tmp_path / "old.pkl", new).to_dict()
    assert (report["outcome"], report["tests"][0]["old_rate"]) == ("passed", 1)
    assert any("corrected since: 20" in note for note in report["notes"])


def test_squads_own_metric_keeps_squads_normalisation():
    scored = load("squad").compute(
        predictions=[{"id": "1", "prediction_text": "$150"}],
        references=[{"id": "1", "answers": {"text": ["$1.50"], "answer_start": [0]}}],
    )
    assert scored["exact_match"] == 100
