import pytest
from hypothesis import given
from hypothesis import strategies as st

from behave.generate.articles import article_for

PHRASES = """
    an hour; an honest mistake; an heir; an honour; a house; a hotel; a historic day; an hors d'oeuvre
    a university; a unicorn; a user; a Ukrainian; a Ugandan; a unanimous vote; a utility; a unimodal curve
    an umbrella; an uninformed guess; an unidentified man; an unimportant one; an unusual day; an Uzbek
    an upset; an Uber; a European; a euro; a ewe; an Euler path; a one-off; a once-great town; an onerous task
    an MBA; an FBI agent; an HTML page; an SUV; an LGBTQ group; a BBC show; a UFO; a UN envoy; a USB stick
    a NASA probe; a NATO base; a FIFA ban; a UNESCO site; a UNHCR camp; an NAACP award; a SIM card
    an HONEST MAN; a HUGE MESS; a NEW CAR; an UGLY DOG; an mRNA vaccine; an mp3; an html page; an nth root
    an X-ray; an x-axis; a xylophone; an Xbox; a U-turn; an F; a T-shirt; an S&P fund; a U.S. visa; an M.D.
    an 8; an 11; an 18th birthday; an 80s song; an 800; an 11,000-word essay; an 1850s house; an 18.5% rise
    a 1; a 110; a 180; a 1,100; a 1984 film; an 11000; a 110,000; a 0.8; a .8; a -8; an $8 fee; a 7
    an élan; an Île; an œuvre; an "honest" man; a (useful) one; an yttrium rod; a year; an iPhone
    an O'Brien; a L'Oréal cream; an e-mail; a 🍎; an usher; a UCLA team; a Mr Bean film
"""


@pytest.mark.parametrize(
    "phrase", [phrase.strip() for phrase in PHRASES.strip().replace("\n", ";").split(";")]
)
def test_the_article_follows_the_sound(phrase):
    article, _, rest = phrase.partition(" ")
    assert article_for(rest) == article


@given(st.text())
def test_only_the_first_word_counts(rest):
    assert article_for(f"hour {rest}") == "an"
    assert article_for(f"unit {rest}") == "a"
    assert article_for(rest) in ("a", "an")
