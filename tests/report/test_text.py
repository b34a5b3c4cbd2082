import io
import re

import pytest

from behave import DIR, INV, MFT, Expect, TestSuite
from behave.report.wording import percent
from tests.models import CLASSES, keyword_scores


class Terminal(io.StringIO):
    def isatty(self):
        return True


def results_of(**tests):
    suite = TestSuite(name="reviews")
    for name, test in tests.items():
        suite.add(test, name, test.capability or "Vocabulary")
    return suite.run(lambda inputs: keyword_scores(map(str, inputs)), classes=CLASSES, verbose=False)


def test_the_table_comes_first_then_each_test_with_its_interval_and_examples():
    report = results_of(
        typos=INV([["It was bad.", "It was bda."]], capability="Robustness"),
        praise=MFT(
            ["good", "no bad", "so good", "very good"], labels="positive", description="Plain praise."
        ),
        complaint=DIR([["Fine.", "Fine. Too bad."]], Expect.monotonic("positive")),
    ).report()
    in_order = [
        r"Failure rate +MFT +INV +DIR +All",
        r"Vocabulary +25\.0% +- +100\.0% +40\.0%",
        r"Robustness +- +100\.0% +- +100\.0%",
        r"praise \(MFT\)\n +Plain praise\.\n +fails 25\.0% \(1 of 4; 95% interval 4\.6–69\.9%\)",
        r"no bad  \[negative 0\.89; expected positive\]",
        r"→ Fine\. «Too bad\.»  \[negative 0\.89, positive 0\.11\]",
        r"• It was «bad»\.  \[negative 0\.89\]\n +→ It was «bda»\.  \[positive 0\.51\]",
    ]
    assert re.search(".*".join(in_order), report, re.DOTALL)


def test_a_long_text_is_cut_around_its_edit():
    filler = "and so on " * 100
    report = results_of(
        long=INV([[(f"{filler}bad {filler}", "Why?"), (f"{filler}fine {filler}", "Why?")]])
    ).report()
    assert re.search(r"→ ….{60,100}«fine».{100,200}… \| Why\?", report)


def test_a_terminal_gets_colour_and_users_text_stays_text(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    hostile = "bad [red]x[/] :smile: \x1b[2J\r\u202e"
    results = results_of(**{hostile: INV([[hostile, "fine"]], capability=hostile, description=hostile)})
    results.summary(file=(terminal := Terminal()))
    assert "\x1b[1;4;32mfine" in terminal.getvalue()
    for report in (terminal.getvalue(), results.report()):
        assert "bad [red]x[/] :smile: \\x1b[2J\\r\\u202e" in report
        assert not re.search("\x1b\\[2J|\r|\u202e", report)


@pytest.mark.parametrize(("rate", "text"), [(0, "0.0%"), (1e-6, "<0.1%"), (0.99999, ">99.9%"), (1, "100.0%")])
def test_a_rate_never_rounds_to_none_or_all(rate, text):
    assert percent(rate) == text
