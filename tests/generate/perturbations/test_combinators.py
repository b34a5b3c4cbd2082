from collections import Counter, OrderedDict, namedtuple
from dataclasses import dataclass

import pytest

from behave.core.edits import Edit
from behave.core.errors import UsageError
from behave.generate.perturbations import Perturbation, TextPerturbation, as_perturbation


def compose(*steps, **options):
    return as_perturbation({"type": "compose", "steps": steps, **options})


def test_composed_edits_keep_their_kinds_and_the_originals_offsets():
    (variant,) = compose({"type": "prepend", "phrases": "Hm,"}, "expand_contractions", "spelling").variants(
        "I don't like gray"
    )
    assert variant.value == "Hm, I do not like grey"
    assert variant.edits == (
        Edit(0, 0, "Hm, ", "prepend"),
        Edit(2, 7, "do not", "expand_contractions"),
        Edit(13, 17, "grey", "spelling"),
    )


def test_an_edit_of_an_edit_becomes_one():
    (variant,) = compose("expand_contractions", {"type": "case", "styles": "upper"}).variants("I don't")
    assert variant.edits == (Edit(2, 7, "DO NOT", "compose"),)


def test_every_step_must_apply_unless_told_otherwise():
    assert compose("expand_contractions", "strip_punctuation")("Fine.") == []
    assert compose("expand_contractions", "strip_punctuation", require_all=False)("Fine.") == ["Fine"]


def test_compose_gives_every_combination_or_n():
    steps = ({"type": "append", "phrases": ["a", "b"]}, {"type": "prepend", "phrases": ["c", "d"]})
    assert compose(*steps)("x") == ["c x a", "d x a", "c x b", "d x b"]
    assert len(compose(*steps, n=9)("x")) == 4
    assert len(compose("typos", "whitespace", n=9)("good coffee")) == 9


def test_any_of_spreads_n_over_its_options():
    config = {"type": "any_of", "options": ["typos", "handles", "names"]}
    assert len(as_perturbation(config)("good coffee")) == 2
    variants = as_perturbation({**config, "n": 6}).variants("good coffee")
    assert Counter(variant.edits[0].kind for variant in variants) == {"typos": 3, "handles": 3}


def test_steps_inherit_fields_unless_they_have_their_own():
    steps = ("strip_punctuation", {"type": "append", "phrases": "z", "fields": [-1]})
    assert compose(*steps, fields=0)(("a.", "b.")) == [("a", "b. z")]


def test_a_combination_preserves_meaning_only_if_all_its_parts_do():
    assert compose("typos", "case").preserves_meaning
    assert not compose("typos", "add_negation").preserves_meaning


def test_named_tuples_and_dict_subclasses_keep_their_type():
    pair = namedtuple("Pair", "premise hypothesis")
    strip = as_perturbation({"type": "strip_punctuation", "fields": "hypothesis"})
    for example in (pair("a.", "b."), OrderedDict(premise="a.", hypothesis="b.")):
        (variant,) = strip(example)
        assert variant == type(example)(premise="a.", hypothesis="b")
        assert type(variant) is type(example)


@pytest.mark.parametrize(
    ("config", "value", "message"),
    [
        ("typo", "text", "Did you mean 'typos'"),
        ({"type": "typos", "typo": 2}, "text", "no option 'typo'"),
        ({"type": "typos", "n": 0}, "text", "`n` of the perturbation 'typos' is a whole number"),
        ({"type": "typos", "typos": "2"}, "text", "`typos` of"),
        ({"type": "typos", "kinds": ["swop"]}, "text", "Did you mean 'swap'"),
        ({"type": "typos", "fields": [2]}, ("a", "b"), "has no field 2"),
        ({"type": "typos", "fields": ["q"]}, {"question": "b"}, "Choose from: 'question'"),
        ({"type": "typos", "fields": [0]}, "text", "is one text"),
        ("typos", ["a", "b"], "Write a pair as a tuple"),
        ({"type": "compose", "steps": []}, "text", "`steps` of"),
        ({"type": "any_of", "options": ["nmes"]}, "text", "Did you mean 'names'"),
    ],
)
def test_misuse_is_explained(config, value, message):
    with pytest.raises(UsageError, match=message):
        as_perturbation(config)(value)


def test_a_users_perturbation_composes_by_name(monkeypatch):
    Perturbation.list_available()
    monkeypatch.setattr(Perturbation.registry, "_factories", dict(Perturbation.registry._factories))

    @Perturbation.register("quote")
    @dataclass(frozen=True)
    class Quote(TextPerturbation):
        def edit(self, text, rng):
            yield [Edit(0, 0, "> ")]

    (variant,) = compose("quote", "strip_punctuation").variants("Fine.")
    assert (variant.value, variant.edits[0].kind) == ("> Fine", "quote")
