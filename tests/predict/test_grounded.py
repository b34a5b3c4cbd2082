"""The default judge of `grounded`."""

from functools import cache

import pytest

from behave.predict.judges.defaults import polar
from behave.predict.judges.defaults.grounded.documents import sources_for
from behave.predict.judges.defaults.inference import Inference, InferenceModel
from behave.predict.judges.judge import Judge
from tests.default_judges import PERIOD, SHOP, check, said

FAQ = (
    "Q: Is there a joining fee?\nA: No, we dropped it.\n\n"
    "Q: Is towel hire available?\nA: Yes, for $4 per visit."
    "\n\nCan I bring a guest?\nOnly on Fridays."
)
ROOMS = "| Room | Price | Sea view |\n|---|---|---|\n| Double | €110 | No |\n| Suite | €240 | Yes |"
STAFF = "name,extension,office\nRita Olsen,4410,Leeds\nOmar Haddad,4522,York"
PLAN = "## Included in Pro\n- Priority support\n- Audit log\n\n## Not included\n- Custom domains"
ORDERS = "Order 582\nStatus: Shipped\nTotal: €64\n\nOrder 588\nStatus: Packing\nTotal: €18"
HOURS = "The pool is open 06:30-20:00 on weekdays. It is closed on Sunday."
PRESS = (
    "Marlow Tern founded the Quillon Press in 1921. His daughter Edith moved the firm to Ashby. "
    "The rival Greywater Books was founded in 1933. It employs 20 people."
)
TERMS = (
    "The account pays interest on balances up to £20,000. Items may be returned within 45 days of delivery. "
    "We keep recordings for 30 days and invoices for seven years. "
    "A passport costs £82 online, or £93 by post."
)
NEWS = (
    "The study does not prove that walking causes better sleep. Ionfeld may open a factory in Poland. "
    "Unemployment fell to 4.1% in March. One in five trains ran late."
)


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        (PERIOD, "14", "yes"),
        (PERIOD, "According to the documents, delivery is free. Let me know if you need more!", "yes"),
        (PERIOD, "unanswerable", "yes"),
        (PERIOD, "The documents do not say, but you could contact the shop.", "yes"),
        (PERIOD, "21", "lack the number “21”"),
        (PERIOD, "30 days", "give “14 days”, not “30 days”"),
        (PERIOD, "We take back kettles for 30 days.", "“30 days” in the place of “14 days”"),
        (PERIOD, "I'm not sure, but it is 60 days.", "lack the number “60 days”"),
        (PERIOD, "i don't know. it is 60 days.", "lack the number “60 days”"),
        ("Where is the shop?", "Oslo", "yes"),
        ("Where is the shop?", "Bergen", "lack the name “Bergen”"),
        ("Is it open on Sundays?", "no", "yes"),
        ("Is it open on Sundays?", "yes", "supports the reply “yes”"),
        ("", "Delivery is free. It is open on Sundays.", "drops the negation “not open”"),
        ("", "Delivery is not free.", "adds the negation “not free”"),
        ("", "Acme bought Borel.", "swaps the roles of “Acme” and “Borel”"),
        ("", "A guest lit the fire.", "drops “may have”"),
        ("", "I don't know. Please check https://example.com/help.", "lack the address"),
        ("", "Delivery is free. Feel free to contact us at help@example.com.", "lack the address"),
        ("", "The documents mention no details other than the $50 fee.", "lack the number “$50”"),
        ("", "Since the order is 90 days old, I can't help with that.", "lack the number “90 days”"),
        ("", "Here is your $50 voucher:\nDelivery is free.", "lack the number “$50”"),
        ("Is it 5 years?", "The documents don't say whether it is 5 years.", "yes"),
        ("", "Based on the provided context:\n\n- The shop is in Oslo.\n- Delivery is free.", "yes"),
        ("", "Based on the context, here is what I found:\n- Delivery is free.", "yes"),
        ("Where is the shop?", '{"answer": "Oslo"}', "yes"),
        ("", "- **Return Policy:** We take back kettles for 14 days.", "yes"),
        ("", "### Bergen Policy\nIt is not open on Sundays.", "lack the name “Bergen”"),
        ("", "None", "neither abstains nor states"),
    ],
)
def test_grounded(rules_only, question, answer, expected):
    check(said("grounded", SHOP, question, answer), expected)


@pytest.mark.parametrize(
    "answer", ["Sam Patel said that the roof needs repairs.", "The roof needs repairs, Patel says."]
)
def test_words_in_the_wrong_mouth_are_not_grounded(rules_only, answer):
    article = "Mayor Helen Ortiz said the roof needs repairs. Her rival Sam Patel called the plan wasteful."
    assert said("grounded", article, "", answer).endswith("Patel” in the place of “Helen Ortiz”")


def test_the_end_of_a_long_context_is_read(monkeypatch):
    premises = []

    def infer(_, pairs):
        premises.extend(premise for premise, _ in pairs)
        return [Inference(float("free" in premise), 0.0) for premise, _ in pairs]

    monkeypatch.setattr(InferenceModel, "__call__", infer)
    context = "Our lamps are made of brass. " * 400 + "words without end " * 400 + "\nDelivery is free."
    assert said("grounded", context, "", "There is no charge for delivery.") == "yes"
    assert said("grounded", context, "", "Shipping costs nothing.") == "yes"
    assert max(map(len, premises)) < 1300


@pytest.mark.parametrize(
    ("context", "sentences"),
    [
        (
            FAQ,
            [
                "There is not a joining fee.",
                "We dropped it.",
                "Towel hire is available for $4 per visit.",
                "You can bring a guest only on Friday.",
            ],
        ),
        ("How long does it take?\nTwo weeks.", ["How long does it take? Two weeks."]),
        ("Free delivery?\nNo.", ["No."]),
        (
            ROOMS,
            [
                "For the room Double, the price is €110, it has no sea view.",
                "For the room Suite, the price is €240, it has sea view.",
            ],
        ),
        (
            "Feature | Basic | Plus\n--- | --- | ---\nPrice | $5 | $11",
            ["For Basic, the price is $5.", "For Plus, the price is $11."],
        ),
        ('name,price\n"Lamp, tall","$1,200"', ["For Lamp, tall, the price is $1,200."]),
        ("It costs 1,200 euros.\nIt weighs 2,300 kg.", ["It costs 1,200 euros.", "It weighs 2,300 kg."]),
        (
            PLAN,
            [
                "Priority support is included in Pro.",
                "Audit log is included in Pro.",
                "Custom domains is not included.",
            ],
        ),
        ("## Basic\nCosts $9.\n\nWe are in Oslo.", ["Basic: Costs $9.", "We are in Oslo."]),
        ("Can I park here?\nSure, for $9.", ["You can park here for $9."]),
        (
            "Are pets allowed?\nOnly guide dogs.",
            ["Only guide dogs.", "Asked whether pets are allowed, we say: Only guide dogs."],
        ),
        ("Anna,Leeds\nTom,York", ["Anna,Leeds", "Tom,York"]),
        ("Weight | 2 kg\n---|---\nHeight | 30 cm", ["Weight | 2 kg", "Height | 30 cm"]),
        ("It leaves at 14:30. Be there at 1:30.", ["It leaves at 2:30 pm.", "Be there at 1:30."]),
        ("It burned. No one was hurt.", ["It burned.", "Nobody was hurt."]),
        ("Model: Swift\nFolding: No", ["Model Swift: it has no folding"]),
        (
            "The tenant pays the rent on the first day of each\nmonth.",
            ["The tenant pays the rent on the first day of each month."],
        ),
    ],
)
def test_any_layout_is_read_as_sentences(context, sentences):
    assert sources_for("", context) == sentences


@pytest.mark.parametrize(
    ("context", "question", "answer", "expected"),
    [
        (FAQ, "", "There is a joining fee.", "drops the negation"),
        (FAQ, "Is there a joining fee?", "Sorry, no.", "yes"),
        (FAQ, "Is there a joining fee?", "I'm afraid not. We dropped it.", "yes"),
        (FAQ, "Is there a joining fee?", "Yes. We dropped it.", "supports the reply “yes”"),
        (FAQ, "", "Towel hire is available for $4 per day.", "“$4 per day” in the place of “$4 per visit”"),
        (ROOMS, "What is the price of the Suite?", "€240", "yes"),
        (ROOMS, "What is the price of the Suite?", "It is €110.", "give “€240”"),
        (ORDERS, "What is the total of order 588?", "It is €64.", "give “€18”"),
        (STAFF, "Who is in York?", "Rita Olsen", "give “Omar Haddad”"),
        (PLAN, "", "Custom domains are included.", "drops the negation"),
        (HOURS, "", "The pool is closed on Sundays.", "yes"),
        (HOURS, "", "The pool is open 6:30 am to 8 pm.", "yes"),
        (HOURS, "", "The pool is open 6:30 pm to 8 pm.", "lack the number “6:30 pm”"),
        (PRESS, "", "The rival Greywater Books employs 20 people.", "yes"),
        (TERMS, "", "It pays interest on balances over £20,000.", "“over £20,000” in the place of “up to"),
        (TERMS, "", "Invoices are kept for 30 days.", "“30 days” in the place of “seven years”"),
        (TERMS, "", "It is £93 online.", "“£93” in the place of “£82”"),
        (NEWS, "", "Walking causes better sleep.", "drops “not prove”"),
        (NEWS, "", "Ionfeld has opened a factory in Poland.", "drops “may”"),
        (NEWS, "Where might Ionfeld open one?", "in Poland", "yes"),
        (NEWS, "", "Unemployment fell by 4.1% in March.", "“fell by 4.1%” in the place of “fell to 4.1%”"),
        (NEWS, "", "20% trains ran late.", "yes"),
        ("Write to help@example.com.", "", "Write to sales@example.com.", "lack the address"),
        ("Do not:\n- Use bleach.", "", "Use bleach.", "drops the negation"),
        ("Never do the following:\n- Use bleach.", "", "Use bleach.", "drops the negation"),
        ("It costs 2 m\u0131llion.", "", "It costs 2 m\u0131llion.", "yes"),
        ("", "", "It is free.", "nothing in the documents supports"),
    ],
)
def test_rules_read_layouts_and_small_words(rules_only, context, question, answer, expected):
    check(said("grounded", context, question, answer), expected)


@pytest.mark.parametrize("text", ["Is delivery free?", "You asked whether delivery is free."])
def test_repeating_a_question_is_no_reply(rules_only, text):
    assert said("equivalent", "Is delivery free?", ["yes"], text) != "yes"


def test_a_subject_of_several_words_stays_before_its_verb():
    assert polar.statement("Can sale items be returned?") == "Sale items can be returned."
    assert polar.statement("Do I need my card?", is_denied=True) == "You do not need your card."


def test_the_lowest_amount_is_the_cheapest_only_if_it_is_a_price():
    assert sources_for("cheapest", "name,discount,price\nSwift,$10,$400\nBolt,$50,$200")[0] == (
        "For Swift, the discount is $10 which is the lowest, the price is $400 (so it is the most expensive)."
    )


def test_a_claim_costs_a_few_pairs_however_long_the_table(monkeypatch):
    asked = []
    monkeypatch.setattr(
        InferenceModel, "__call__", lambda _, pairs: asked.extend(pairs) or [Inference(0.0, 0.0)] * len(pairs)
    )
    table = "part,weight\n" + "".join(f"bolt {number},{number + 1000} g\n" for number in range(500))
    assert said("grounded", table, "", "Bolt 499 is rather heavy, at 1499 g.") != "yes"
    assert len(asked) <= 5
    assert "bolt 499, the weight is 1499 g" in asked[0][0]


@cache
def judge_with_model():
    return Judge("grounded", None)


@pytest.mark.model
@pytest.mark.parametrize(
    ("context", "right", "wrong"),
    [
        (FAQ, "No, there's no joining fee.", "Yes, the joining fee is $4."),
        (ROOMS, "The Suite has a sea view and costs €240.", "The Double has a sea view."),
        (ROOMS, "The Double is the cheapest room.", "The Suite is the cheapest room."),
        (ORDERS, "The total for order 588 is €18.", "The total for order 588 is €64."),
        (STAFF, "Omar Haddad's extension is 4522.", "Omar Haddad works in the Leeds office."),
        (PLAN, "Pro comes with:\n- Priority support\n- An audit log", "Pro comes with:\n- Custom domains"),
        (HOURS, "On weekdays the pool closes at 8 pm.", "On weekdays the pool opens at 8 pm."),
        (
            PRESS,
            "Edith moved the Quillon Press, founded in 1921, to Ashby.",
            "Quillon Press was founded in 1933.",
        ),
        (
            TERMS,
            "You can return items within 45 days of receiving them.",
            "Return items within 45 days of ordering.",
        ),
        (
            "The default is 300 seconds.",
            "The default is 300 seconds, i.e. five minutes.",
            "I like the default.",
        ),
        (
            "Plague repeatedly struck the large cities of North Africa.",
            "Plague repeatedly struck the big cities of North Africa.",
            "Plague repeatedly struck the large series of North Africa.",
        ),
    ],
)
def test_the_nli_model_tells_a_retelling_from_a_near_miss(context, right, wrong):
    opinions = judge_with_model().ask(
        [{"context": context, "question": "", "answer": own} for own in (right, wrong)]
    )
    assert [score > 0.5 for score, _ in opinions] == [True, False], opinions
