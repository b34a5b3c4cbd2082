import importlib

import pytest

from behave.core.errors import MissingDependencyError, UsageError
from behave.generate import wordnet


def test_synonyms_leave_out_the_word_and_follow_the_part_of_speech():
    assert "large" in wordnet.synonyms("Big")
    assert "big" not in wordnet.synonyms("Big")
    assert "reserve" in wordnet.synonyms("book", "VERB")
    assert "reserve" not in wordnet.synonyms("book", "NOUN")


def test_antonyms_are_direct_unless_there_are_none():
    assert wordnet.antonyms("hot") == ["cold"]
    assert "small" in wordnet.antonyms("huge")


def test_depth_limits_the_walk():
    assert "canine" in wordnet.hypernyms("dog", depth=1)
    assert "animal" not in wordnet.hypernyms("dog", depth=1)
    assert "animal" in wordnet.hypernyms("dog")
    assert "poodle" in wordnet.hyponyms("dog", depth=1)


def test_related_words_come_from_the_usual_senses():
    assert "pears" in wordnet.related_words("apples")
    assert "nurse" in wordnet.related_words("doctor")
    assert "train" not in wordnet.related_words("doctor")
    assert wordnet.related_words("qzxv") == []


@pytest.mark.parametrize(
    ("word", "inflected", "base"),
    [("movies", "films", "film"), ("purchased", "bought", "buy"), ("kids", "children", "child")],
)
def test_results_take_the_form_of_the_word(word, inflected, base):
    found = wordnet.synonyms(word)
    assert inflected in found
    assert base not in found


def test_an_unknown_word_has_no_relatives_and_an_unknown_part_of_speech_is_refused():
    assert wordnet.synonyms("qzxv") == []
    with pytest.raises(UsageError, match="Did you mean 'NOUN'"):
        wordnet.synonyms("dog", "nouns")


class Absent:
    def get_version(self):
        raise LookupError


class Newer:
    def get_version(self):
        return "3.1"


@pytest.mark.parametrize("reader", [Absent(), Newer()])
def test_a_missing_or_different_wordnet_names_the_command(monkeypatch, reader):
    monkeypatch.setitem(vars(importlib.import_module("nltk.corpus")), "wordnet", reader)
    with pytest.raises(MissingDependencyError, match=r"python -m nltk\.downloader wordnet"):
        wordnet.load_wordnet.__wrapped__()
