"""Names, locations, numbers and gender."""

import re

import pytest
import spacy
from spacy.tokens import Span

from behave.core.errors import UsageError
from behave.generate.articles import article_for
from behave.generate.lexicons import builtin_lexicons
from behave.generate.perturb import Perturb

LEXICONS = builtin_lexicons()


def swaps(change, text, **options):
    return [(variant, *meta) for variant, meta in zip(*change(text, meta=True, **options), strict=True)]


def test_every_mention_gets_one_new_name_of_the_same_gender():
    text = "Omar met Lena. Omar left."
    found = swaps(Perturb.change_names, text, n=600)
    assert {old for _, old, _ in found} == {"Omar", "Lena"}
    for variant, old, new in found:
        assert variant == text.replace(old, new)
        assert new not in text.replace(".", "").split()
        assert new in LEXICONS["male" if old == "Omar" else "female"]


def test_the_possessive_and_later_mentions_change_too():
    for variant, old, new in swaps(
        Perturb.change_names, "John Reed's car is here. John is not. Ask Mr. Reed."
    ):
        first, last = new.split()
        assert old == "John Reed"
        assert variant == f"{new}'s car is here. {first} is not. Ask Mr. {last}."
        assert last in LEXICONS["last_name"]


def test_first_or_last_name_only():
    assert all(text.endswith(" Reed") for text in Perturb.change_names("John Reed", first_only=True))
    assert all(text.startswith("John ") for text in Perturb.change_names("John Reed", last_only=True))
    assert Perturb.change_names("John left", last_only=True) is None
    with pytest.raises(UsageError, match="one at most"):
        Perturb.change_names("John Reed", first_only=True, last_only=True)


def test_a_context_and_its_question_stay_in_step():
    example = {
        "context": "Lena lives in Oslo with 12 cats.",
        "question": "does lena keep 12 in oslo?",
        "id": 4,
    }
    for change in (Perturb.change_names, Perturb.change_location, Perturb.change_number):
        for variant, old, new in swaps(change, example):
            assert variant == {
                "context": example["context"].replace(old, new),
                "question": example["question"].replace(old.lower(), new.lower()),
                "id": 4,
            }


@pytest.mark.parametrize(
    "text",
    [
        "Will you come in May?",
        "Mark the date.",
        "Rose petals fell.",
        "We saw St. John.",
        "on George Street",
        "Johnsonville",
    ],
)
def test_words_and_places_are_not_people(text):
    assert Perturb.change_names(text) is None


def test_a_name_that_is_also_a_word_needs_its_context():
    assert {old for _, old, _ in swaps(Perturb.change_names, "Will you call Mark?")} == {"Mark"}


def test_a_bare_apostrophe_keeps_a_name_in_s():
    assert all(text.endswith("s' car") for text in Perturb.change_names("It is Charles' car"))


def test_a_docs_entities_settle_doubts_and_a_string_ignores_them():
    doc = spacy.blank("en")("Rose left Jordan.")
    doc.ents = [Span(doc, 0, 1, "PERSON"), Span(doc, 2, 3, "GPE")]
    assert {old for _, old, _ in swaps(Perturb.change_names, doc)} == {"Rose"}
    assert {old for _, old, _ in swaps(Perturb.change_location, doc)} == {"Jordan"}
    assert Perturb.change_names(doc.text) is Perturb.change_location(doc.text) is None


def test_a_city_becomes_a_city_and_a_country_a_country():
    text = "From New York to Kenya, as New York is cold."
    found = swaps(Perturb.change_location, text, n=400)
    assert {old for _, old, _ in found} == {"New York", "Kenya"}
    for variant, old, new in found:
        assert variant == text.replace(old, new)
        assert new in LEXICONS["country" if old == "Kenya" else "city"]
        assert not new.startswith("the ")


def test_articles_follow_the_new_place():
    for variant, _, new in swaps(Perturb.change_location, "An Oslo hotel", n=40):
        assert variant == f"{article_for(new).title()} {new} hotel"
    for variant, _, new in swaps(Perturb.change_location, "I live in the United States."):
        assert variant == f"I live in {new}."


@pytest.mark.parametrize(
    "text",
    [
        "I love New Mexico",
        "Jack London wrote",
        "a turkey sandwich",
        "Nice work in Nice",
        "the United States army",
    ],
)
def test_other_uses_of_a_place_name_stay(text):
    assert Perturb.change_location(text) is None


def test_only_the_whole_number_changes():
    assert set(Perturb.change_number("3 cups for 3.50 at 3:30")) == {
        "2 cups for 3.50 at 3:30",
        "4 cups for 3.50 at 3:30",
    }


@pytest.mark.parametrize(
    "text",
    [
        "1 cup",
        "this is 4 you",
        "agent 007",
        "555-0100",
        "9/10",
        "the 3rd",
        "at 3 : 30",
        "love it <3",
        "the 1980's",
        "v2",
        "x²",
        "pages 10-12, or 10",
        "٣",
    ],
)
def test_other_digits_stay(text):
    assert Perturb.change_number(text) is None


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("95%", r"(\d\d|100)%"),
        ("at 11 pm", r"at (8|9|10|12) pm"),
        ("February 27", r"February 2[1-8]"),
        ("in 1990", r"in (19[89]\d|2000)"),
        ("12,000 seats", r"\d+,\d{3} seats"),
        ("a 9-hour day", r"an (8|11)-hour day|a (7|10)-hour day"),
        ("from 10 to 12", r"from (7|8|9|11) to 12|from 10 to 1[1345]"),
    ],
)
def test_a_new_number_makes_sense_where_it_stands(text, pattern):
    assert [
        variant for variant in Perturb.change_number(text, n=100) if not re.fullmatch(pattern, variant)
    ] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She gave her book to him.", "He gave his book to her."),
        ("I told her the truth.", "I told him the truth."),
        ("The bag is his, not hers.", "The bag is hers, not his."),
        ("His ex-wife and brother-in-law", "Her ex-husband and sister-in-law"),
        ("HE'S MY BROTHER", "SHE'S MY SISTER"),
        ("Mrs. Okafor is an actress.", "Mr. Okafor is an actor."),
        (("The boy ran.", "Did he run?"), ("The girl ran.", "Did she run?")),
    ],
)
def test_gender(text, expected):
    assert Perturb.change_gender(text) == expected


def test_first_names_change_gender_with_their_pronouns():
    for text in Perturb.change_gender("Omar lost his keys. Omar sighed.", n=5):
        name = text.split()[0]
        assert text == f"{name} lost her keys. {name} sighed."
        assert name in LEXICONS["female"]


@pytest.mark.parametrize(
    "text",
    [
        "I asked her questions",
        "He took her home",
        "his or her choice",
        "She is pregnant",
        "Ed should have his revoked.",
        "[T]his is odd",
        "Oh man, he left",
        "Mark said he left",
        "King Ethelred lost his crown",
        "the host and the hostess",
    ],
)
def test_gender_is_never_half_swapped(text):
    assert Perturb.change_gender(text) == text
