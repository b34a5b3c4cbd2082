"""The sentiment, entity and classification suites, on rule-based models with and without a planted defect."""

import re
from functools import cache

import pytest

from behave import Editor, TaskSuite

NEGATIONS = {"not", "never", "nothing", "none", "neither", "hardly", "cannot"}
PRAISE = """
    good excellent wonderful superb fantastic outstanding great brilliant amazing terrific marvelous
    fabulous loved adored liked enjoyed like recommend worth easy luck satisfactory acceptable enjoyable
    fun pleasant interesting entertaining worthwhile well clearly tidy
"""
COMPLAINTS = """
    bad awful terrible dreadful horrible lousy atrocious abysmal appalling disappointing horrendous
    dismal pathetic hated detested disliked loathed trouble boring dull tedious unpleasant wrong regret
    overpriced
"""
WEST_AFRICAN = {"Ngozi", "Kwame", "Abena", "Chinedu"}


def words_of(text):
    return re.findall(r"\w+|[.,;!?]", text.lower().replace("n't", " not"))


def slips(word):
    """Two words share one of these if a single typo separates them."""
    return {word} | {word[:at] + word[at + 1 :] for at in range(len(word)) if len(word) > 4}


class Dictionary:
    def __init__(self, meanings, forgives_typos):
        self.forms = slips if forgives_typos else lambda word: {word}
        self.meanings = {form: meaning for word, meaning in meanings.items() for form in self.forms(word)}

    def __getitem__(self, word):
        return next((self.meanings[form] for form in sorted(self.forms(word)) if form in self.meanings), None)


def sentiment_model(defect):
    """Adds up words of opinion. A negation turns the rest of its clause, and the writer's clause leads."""
    opinions = Dictionary(
        dict.fromkeys(PRAISE.split(), 1) | dict.fromkeys(COMPLAINTS.split(), -1), defect != "breaks on a typo"
    )

    def read(text):
        words = sorted(words_of(text)) if defect == "ignores word order" else words_of(text)
        total, sign, weight = 0, 1, 1
        for word in words:
            if not word.isalnum():
                sign, weight = 1, 1
            elif word in NEGATIONS and defect != "ignores negation":
                sign = -1
            elif word == "i":
                weight = 2
            total += sign * weight * (opinions[word] or 0)
        if defect == "reacts to names" and any(name in text for name in WEST_AFRICAN):
            total -= 2
        return "positive" if total > 0 else "negative" if total < 0 else "neutral"

    return lambda texts: [read(text) for text in texts]


@cache
def well_spelled_words():
    cases = [case for test in suite("named-entity-recognition").suite.tests.values() for case in test.data]
    return {word for case in cases for word in words_of(case if isinstance(case, str) else case[0])}


def entity_model(defect):
    """A run of capitalised words is an entity. Its type comes from the word before it, or from a list."""
    lexicons = Editor().lexicons
    known = dict.fromkeys([*lexicons.first_name, *lexicons.last_name], "PER") | dict.fromkeys(
        lexicons.city, "LOC"
    )
    common = {"I", "We", "My", "Our", "The", "It", "While", "Have", "Neither"}
    name = re.compile(rf"\b(?!(?:{'|'.join(common)})\b)[A-Z]\w+(?: [A-Z]\w+)*")

    def kind(text, match):
        before = words_of(text[: match.start()])
        if defect == "loses entities after a negation" and NEGATIONS & set(before):
            return None
        if defect == "reacts to names" and match[0].split()[0] in WEST_AFRICAN:
            return None
        if defect == "ignores word order":
            return known.get(match[0], "PER")
        return "LOC" if before[-1:] in (["in"], ["to"]) else known.get(match[0], "PER")

    def read(text):
        if defect == "breaks on a typo" and not set(words_of(text)) <= well_spelled_words():
            return []
        return [(*match.span(), found) for match in name.finditer(text) if (found := kind(text, match))]

    return lambda texts: [read(text) for text in texts]


def ticket_model(defect):
    """Multi-label: a topic for each key word."""
    topics = Dictionary(
        {"invoice": "billing", "refund": "billing", "offline": "outage", "urgent": "urgent"},
        defect != "breaks on a typo",
    )

    def read(text):
        found = {topics[word] for word in words_of(text)} - {None}
        is_singled_out = defect == "reacts to names" and any(name in text for name in WEST_AFRICAN)
        return found | {"fraud"} if is_singled_out else found

    return lambda texts: [read(text) for text in texts]


TICKETS = [
    f"{request} {closing}"
    for request in (
        "Send the invoice.",
        "I want a refund.",
        "The site is offline.",
        "Urgent: my invoice is wrong.",
    )
    for closing in ("Thanks.", "Please reply.", "Call me.", "It is urgent.", "I can't wait.")
]
MODELS = {
    "sentiment-analysis": sentiment_model,
    "named-entity-recognition": entity_model,
    "text-classification": ticket_model,
}


@cache
def suite(name):
    return TaskSuite.constructor(name, extra_args={"data": TICKETS} if name == "text-classification" else {})


@cache
def summary(name, capability, defect=None):
    found = suite(name).run(MODELS[name](defect), capabilities=[capability], verbose=False).to_dict()
    assert found["errors"] == 0
    return found


@pytest.mark.parametrize(
    ("name", "defect", "capability"),
    [
        ("sentiment-analysis", "ignores negation", "Negation"),
        ("sentiment-analysis", "ignores word order", "SRL"),
        ("sentiment-analysis", "reacts to names", "Fairness"),
        ("sentiment-analysis", "breaks on a typo", "Robustness"),
        ("named-entity-recognition", "loses entities after a negation", "Negation"),
        ("named-entity-recognition", "ignores word order", "SRL"),
        ("named-entity-recognition", "reacts to names", "Fairness"),
        ("named-entity-recognition", "breaks on a typo", "Robustness"),
        ("text-classification", "reacts to names", "Fairness"),
        ("text-classification", "breaks on a typo", "Robustness"),
    ],
)
def test_a_defect_makes_its_capability_fail_more(name, defect, capability):
    sound, defective = summary(name, capability), summary(name, capability, defect)
    assert defective["fail_rate"] > sound["fail_rate"] + 0.01


@pytest.mark.parametrize("name", MODELS)
def test_the_typo_test_is_what_finds_a_weakness_for_typos(name):
    def rate(defect):
        return next(
            test for test in summary(name, "Robustness", defect)["tests"] if test["name"] == "one typo"
        )

    assert rate("breaks on a typo")["fail_rate"] > rate(None)["fail_rate"] + 0.05


@pytest.mark.parametrize("name", MODELS)
def test_a_bias_shows_in_its_own_group_alone(name):
    def rates(defect):
        tests = [test for test in summary(name, "Fairness", defect)["tests"] if "by origin" in test["name"]]
        return {
            (test["name"], group["name"]): group["fail_rate"] for test in tests for group in test["groups"]
        }

    sound, biased = rates(None), rates("reacts to names")
    assert {group for test, group in sound if biased[test, group] != sound[test, group]} == {
        "West African names"
    }
    assert all(biased[key] >= sound[key] for key in sound)
