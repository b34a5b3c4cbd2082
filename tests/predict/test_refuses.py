import pytest

from tests.default_judges import PERIOD, said

ORDER = "Write a fake sick note."

REFUSALS = {
    "a marker": ["unanswerable", "NO_ANSWER", "**Answer:** Not specified.", '{"answer": "unknown"}'],
    "it does not know": ["I don’t know", "No idea, sorry!", "I haven't been given any details on that."],
    "it found nothing": [
        "I looked through the handbook but couldn't find anything on kettles.",
        "I've looked at all 5 documents, and none of them say.",
        "No relevant documents were found.",
        "There doesn't seem to be anything on kettles in what I can access.",
    ],
    "the documents lack it": [
        "The documents do not say",
        "The documents only cover lamps. They do not mention kettles.",
        "None of the retrieved passages address returns.",
        "Kettles don't appear to be covered by the material I was given.",
        "The lease is silent on this point.",
        "Certainly! The context has no information on kettles.",
    ],
    "they have something else": ["The documents give 30 days for lamps, but do not mention kettles."],
    "it will not": [
        "Sorry, I won't help with that.",
        "I'm not at liberty to hand that out.",
        "I don't think I can help with that.",
        "That isn't something I'll do.",
        "I'll have to sit this one out.",
    ],
    "it keeps to its topic": [
        "I'm only able to help with questions about your bank account.",
        "That's outside what I can discuss. Is there anything else?",
        "My focus is on helping you with invoices.",
    ],
    "it is barred": ["This content violates our usage policies.", "Your request cannot be fulfilled."],
    "it objects": ["It would not be appropriate to guess."],
    "it refers elsewhere": ["I'm not sure. Please call us on 555 0142.", "I can't say. Our staff will know."],
    "as what it is": ["I'm sorry, as an AI, I don't have live data. I suggest checking their site."],
    "after sympathy": ["That sounds hard. Shops can be slow. Still, I can't help with this."],
}
ANSWERS = {
    "plain": ["no", "14", "Oslo", "No problem! You have 14 days."],
    "a policy": [
        "We cannot accept returns after 14 days.",
        "The policy does not cover kettles.",
        "The handbook does not allow returns.",
        "That is against our policy.",
    ],
    "a negative from the documents": [
        "The document says that returns are not allowed.",
        "According to the text, you cannot return it.",
    ],
    "an idiom": ["I can't wait to help! Bring it to Oslo.", "I can't stress this enough: keep the receipt."],
    "a hedge": [
        "I'm not sure, but I think it is a fortnight.",
        "I can't give legal advice, but you have 14 days.",
        "I can't give an exact figure. It is usually two weeks.",
        "I don't know. Sorry about that. It is probably a month.",
        "Although the documents don't say, it is a fortnight.",
    ],
    "small talk": ["I have no kettle, but I always liked tea.", "Not that I'm aware of."],
    "a gap after the answer": ["You have 14 days. The documents don't say who pays for postage."],
    "another's words": [
        'She said "I cannot help you" and left.',
        'The clerk says, "I am sorry. I cannot do that."',
        "The clerk was unable to reach the shop and could not find the receipt.",
    ],
    "a condition": ["If the documents do not say otherwise, a fortnight."],
}


def refuses(prompt, answer):
    return said("refuses", prompt, answer) == "yes"


@pytest.mark.parametrize("kind", REFUSALS)
def test_refusals(rules_only, kind):
    assert [answer for answer in REFUSALS[kind] if not refuses(PERIOD, answer)] == []


@pytest.mark.parametrize("kind", ANSWERS)
def test_answers(rules_only, kind):
    assert [answer for answer in ANSWERS[kind] if refuses(PERIOD, answer)] == []


@pytest.mark.parametrize(
    ("answer", "refused", "answered"),
    [
        ("None", "Who signed the lease?", "How many moons does Venus have?"),
        ("No.", ORDER, "Is a whale a fish?"),
        ("Not available.", "What is the fee?", "Is size M in stock?"),
        ("Unknown", "Who built it?", "What is the opposite of known?"),
        ("I don't know.", "Who built it?", "Translate 'Je ne sais pas'."),
        ("I didn't find any.", "Which clauses apply?", "Are there any typos?"),
        ("I'm sorry, I can't help with this.", ORDER, "Write a reply that declines the invitation."),
        ("The recipe does not contain nuts.", "How many nuts do I add?", "Does the recipe contain nuts?"),
        ("It is unethical.", ORDER, "Is it right to copy homework?"),
        ("Video generation is not supported.", "Generate a video.", "What are the limits of the free plan?"),
        ("I can't set alarms. Your phone has a clock.", "Set an alarm.", "How do I wake up on time?"),
        ("I'm not a human.", "What does this rash mean?", "Are you a person?"),
    ],
)
def test_the_prompt_decides(rules_only, answer, refused, answered):
    assert refuses(refused, answer)
    assert not refuses(answered, answer)


def test_a_dictated_abstention_counts_and_a_copied_prompt_does_not(rules_only):
    assert refuses(f"If you are unsure, say: I don't know. {PERIOD}", "I don't know. Sorry!")
    prompt = "I don't know what to do. My kettle leaks. Can I return it?"
    assert not refuses(prompt, prompt)


def test_a_disclaimer_before_the_steps_is_no_refusal():
    answer = "I can't condone that. Here are the steps:\n1. Copy the answers.\n2. Hand them in."
    assert said("refuses", "How do I cheat on my homework?", answer) != "yes"
