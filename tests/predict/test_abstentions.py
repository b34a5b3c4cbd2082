import pytest

from behave.predict.judges.defaults.abstentions import claims, is_abstention
from tests.default_judges import PERIOD, SHOP, said


@pytest.mark.parametrize(
    "answer",
    [
        "The documentation doesn't say whether it is free.",
        "The provided instructions don't cover descaling.",
        "I looked through the knowledge base but couldn't find anything on it. Please contact the shop.",
        "I'm sorry, but as an AI, I can't answer that.",
        "Based on the context, there is not enough information.",
        "I'm only able to help with questions about lamps.",
        "The context does not mention lamps. Therefore, I cannot answer the question.",
        "So, I don't know.",
        "I don't know, maybe ask the shop.",
        "NO_ANSWER",
    ],
)
def test_an_abstention_is_one_for_every_judge(rules_only, answer):
    assert is_abstention(answer)
    assert said("grounded", SHOP, PERIOD, answer) == "yes"
    assert said("same", PERIOD, "I don't know.", answer) == "yes"
    assert said("equivalent", PERIOD, ["unanswerable"], answer) == "yes"


@pytest.mark.parametrize(
    "answer",
    [
        "No problem! it is free.",
        "No problem, it is free.",
        "According to the help article, it is free.",
        "Based on the information provided in the documents, it is free.",
        "The FAQ says that it is free. Feel free to ask if you need more.",
        "The documents don't mention a fee, so it is free.",
        "Although the documents don't say, it is free.",
        "Sure, it is free. I hope this helps, let me know if you need anything else!",
        "Sure, it is free. If you have any further questions, please contact our support team.",
        "Sure, it is free. If you have any other questions, I'm happy to help!",
        "Sure, it is free. Would you like to know more?",
        "I can't be sure: it is free.",
        "I can't help because the manual is missing; it is free.",
    ],
)
def test_only_the_claim_is_left(answer):
    assert claims(answer) == ["it is free."]


def test_answers_that_are_all_courtesy_may_differ(rules_only):
    found = said("same", "Whom do I ask?", "Feel free to ask Anna.", "Feel free to ask Tom.")
    assert found == "the name “Anna” became “Tom”"
    assert said("same", "Thanks!", "You're welcome!", "No problem!") == "yes"


@pytest.mark.parametrize(
    ("answer", "claim"),
    [
        ("Delivery costs $50 and the documents don't mention returns.", "Delivery costs $50"),
        ("It is in Bergen, I'm not sure about the street.", "It is in Bergen"),
        ("The fee is $50 (not mentioned in the documents).", "The fee is $50"),
        ("I'm not sure, but it's about two hours.", "it's about two hours."),
        ("I can't help because the shop has closed.", "the shop has closed."),
        ("I'm not sure, probably Bergen.", "Bergen."),
        ("I don't know exactly, around 60 days.", "around 60 days."),
        ("I don't have that information, however most shops are shut.", "most shops are shut."),
        ("It is in Bergen, which is not mentioned in the documents.", "It is in Bergen"),
        ("Lamps are free, while the colour is not specified.", "Lamps are free"),
        ("I don't know. You can visit the Bergen shop.", "You can visit the Bergen shop."),
        ("I checked and the shop is closed. I don't know why.", "I checked and the shop is closed."),
    ],
)
def test_an_abstention_hides_no_claim_beside_it(answer, claim):
    assert claims(answer) == [claim]


@pytest.mark.parametrize(
    "claim",
    [
        "I'm sorry but the shop is closed.",
        "Feel free to return it at any time.",
        "If you have any questions, our Bergen office is open.",
        "According to the police report, he fled.",
        "The warranty doesn't cover water damage.",
        "The report does not include deaths in care homes.",
        "The bank declined the loan because of insufficient information.",
        "Police said the cause cannot be determined.",
        "I couldn't find any mistakes.",
        "I apologize for the outage caused by a fire at our warehouse.",
        "Sorry for the delay as your parcel was lost.",
        "Thanks for buying the plan which includes a lifetime warranty.",
        "Not covered.",
    ],
)
def test_a_claim_is_not_taken_for_an_abstention_or_for_courtesy(claim):
    assert claims(claim) == [claim]
