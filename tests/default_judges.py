"""What the tests of the default judges share."""

from behave.predict.judges.judge import Judge
from behave.predict.judges.roles import ROLES

SHOP = (
    "We take back kettles for 14 days.\n\nWe take back lamps for 30 days.\n\nDelivery is free.\n\n"
    "The shop is in Oslo. It is not open on Sundays.\n\nBorel bought Acme. A guest may have lit the fire."
)
PERIOD = "How long do I have to return a kettle?"


def said(role, *values):
    """Yes, or else the reason."""
    [opinion] = Judge(role, None).ask([dict(zip(ROLES[role].keys, values, strict=True))])
    assert not isinstance(opinion, str), opinion
    return "yes" if opinion[0] > 0.5 else opinion[1]


def check(found, expected):
    assert found == "yes" if expected == "yes" else found != "yes" and expected in found, found
