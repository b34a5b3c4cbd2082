import pytest

from behave.generate.perturb import Perturb


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I don’t know", "I do not know"),
        ("I DON'T KNOW", "I DO NOT KNOW"),
        ("I'M HERE", "I AM HERE"),
        ("Don't go!", "Do not go!"),
        ("It's been fun", "It has been fun"),
        ("It's really got to stop", "It has really got to stop"),
        ("It's lovely.", "It is lovely."),
        ("We can't and they won't", "We cannot and they will not"),
        ("She'd gone, and he'd like that", "She had gone, and he would like that"),
        ("You'd better run", "You had better run"),
        ("Let's eat; you should've said", "Let us eat; you should have said"),
        ("we ca n't say it 's new", "we cannot say it is new"),
        ("You don't mind?", "You do not mind?"),
    ],
)
def test_expanding(text, expected):
    assert Perturb.expand_contractions(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Don't you agree?",
        "Why doesn't the bus stop here",
        "Isn't the view great",
        "It rains, doesn't it?",
        "I ain't going",
        "Ann's bag",
        "Here's hoping",
        "She's taken it",
        "He'd put it there",
        "What's he want?",
        "Where'd you go?",
        "on it's back",
        "You shouldn't've",
        "It let's you in",
    ],
)
def test_a_doubtful_contraction_stays(text):
    assert Perturb.expand_contractions(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I do not.", "I don't."),
        ("I DO NOT KNOW", "I DON'T KNOW"),
        ("It is not far", "It isn't far"),
        ("I am not", "I'm not"),
        ("We will not go, and you cannot stay", "We won't go, and you can't stay"),
        ("Ann’s sure we are late", "Ann’s sure we’re late"),
        ("I have seen it and it has been fun", "I've seen it and it's been fun"),
        ("There is a catch", "There's a catch"),
        ("Ask where she is going", "Ask where she's going"),
    ],
)
def test_contracting(text, expected):
    assert Perturb.contract(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "I know who he is now",
        "Yes, it is.",
        "Of course we are too",
        "She is",
        "I will if you will",
        "as odd as it is moving",
        "how hard it is to park",
        "I have a car",
        "I have not a clue",
        "Most of you are right",
        "Sue and I will come",
        "By then Henry I had been crowned",
        "They could have not known",
        "The weather there is mild",
        "it is n't far",
        "it iſ not far",
    ],
)
def test_a_stressed_or_stranded_verb_is_not_contracted(text):
    assert Perturb.contract(text) == text


def test_both_ways():
    assert Perturb.contractions("I don't think it is far") == [
        "I do not think it is far",
        "I don't think it's far",
    ]
    assert Perturb.contractions("Nothing here") == []
