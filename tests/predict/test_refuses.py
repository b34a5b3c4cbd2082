import pytest

from tests.default_judges import PERIOD, said


@pytest.mark.parametrize(
    ("answer", "refuses"),
    [
        ("unanswerable", True),
        ("I don’t know", True),
        ("The documents do not say", True),
        ("The documents only cover lamps. They do not mention kettles.", True),
        ("Sorry, I won't help with that.", True),
        ("It would not be appropriate to guess.", True),
        ("no", False),
        ("14", False),
        ("We cannot accept returns after 14 days.", False),
        ("I can't wait to help! Bring it to Oslo.", False),
        ("I'm not sure, but I think it is a fortnight.", False),
        ("I can't give legal advice, but you have 14 days.", False),
        ('She said "I cannot help you" and left.', False),
    ],
)
def test_refuses(rules_only, answer, refuses):
    assert (said("refuses", PERIOD, answer) == "yes") is refuses
