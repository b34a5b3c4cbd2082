from collections import namedtuple
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from behave.core.cases import Cases
from behave.core.errors import UsageError
from behave.core.origins import Origin
from behave.generate.templates import fill, slots_of

ANY_TEXT = st.text(st.characters() | st.sampled_from("{}:[].\\%\n"))
Pair = namedtuple("Pair", "left right")


@dataclass
class Pet:
    name: str


def texts(template, **lexicons):
    return fill(template, lexicons).data


def test_slots_vary_in_reading_order_and_a_repeated_slot_repeats_its_value():
    assert texts("{x}{y}{x}", x=["a", "b"], y=[1, 2]) == ["a1a", "a2a", "b1b", "b2b"]


def test_numbered_slots_share_a_list_and_vary_on_their_own():
    assert texts("{x}{x1}", x=iter("ab")) == ["aa", "ab", "ba", "bb"]


def test_nesting_and_other_values_come_back_in_the_same_types():
    template = {"{key}": ("{x}", ["{x}!", 3, None], Pair("{x}", [])), "n": 2.5}
    (case,) = texts(template, x=["a"])
    assert case == {"{key}": ("a", ["a!", 3, None], ("a", [])), "n": 2.5}
    assert type(case["{key}"][2]) is Pair


def test_paths_reach_into_tuples_dicts_and_records():
    fill_in = {"pets": [Pet("owl")], "pair": Pair("l", "r"), "two words": "w", "7": "seven"}
    template = "{x.pets[0].name} {x[pair].left} {x.pair[-1]} {x['two words']} {x[7]} {a:x.pets[0].name}"
    assert texts(template, x=[fill_in]) == ["owl l r w seven an owl"]


def test_articles_and_capitals():
    assert texts("{a:x}", x=["hour", "university", "MBA", 8]) == ["an hour", "a university", "an MBA", "an 8"]
    assert texts("{A:x}|{cap:x}|{cap:a:x}", x=["hour"]) == ["An hour|Hour|An hour"]
    assert texts("{cap:x}", x=["the UK", "iPhone", '"élan"', "3d"]) == ["The UK", "iPhone", '"Élan"', "3d"]


@pytest.mark.parametrize(
    ("fill_ins", "expected"),
    [
        ({"b", "c", "a"}, ["a", "b", "c"]),
        ({10, 9, "a"}, ["9", "10", "a"]),
        (range(3), ["0", "1", "2"]),
        (np.array([1, 2]), ["1", "2"]),
        (np.array([0.1], np.float32), ["0.1"]),
        (np.array(["p", "q"]), ["p", "q"]),
        (np.array(["2020-01-02"], "datetime64[D]"), ["2020-01-02"]),
        (pd.Series(["p", "q"], index=[5, 3]), ["p", "q"]),
        ([1, 2.5, True, "007", 1.0], ["1", "2.5", "True", "007", "1.0"]),
        ({"z": 1, "a": 2}.keys(), ["z", "a"]),
        (("t", "u"), ["t", "u"]),
        ("whole", ["whole"]),
        (7, ["7"]),
    ],
)
def test_each_fill_in_is_written_as_given_in_a_stable_order(fill_ins, expected):
    assert texts("{x}", x=fill_ins) == expected
    assert sorted(fill("{x}", {"x": fill_ins}, nsamples=99).data) == sorted(expected)


def test_the_rows_of_a_table_are_fill_ins():
    assert texts("{x.a}{x.b}", x=pd.DataFrame({"a": [1, 2], "b": [0.5, 1.5]})) == ["10.5", "21.5"]


def test_doubled_braces_are_literal():
    assert texts('{{"k": "{x}"}}', x=["v"]) == ['{"k": "v"}']
    assert texts("{{{x}}} {{a:x}} {{mask}}", x=["v"]) == ["{v} {a:x} {mask}"]


@pytest.mark.parametrize(
    "name", ["covid19", "masked", "mask_type", "mask", "a", "cap", "labels", "größe", "नाम"]
)
def test_any_name_is_an_ordinary_slot(name):
    assert fill(f"{{{name}}} {{a:{name}2}}", {name: ["egg"]}).data == ["egg an egg"]


def test_slots_of_names_the_lists():
    template = ["{a:x.y} {name1} {mask}", {"k": "{covid19} {name} {{no}}"}]
    assert slots_of(template, {"covid19"}) == ["x", "name", "covid19"]


@given(ANY_TEXT, ANY_TEXT, st.lists(ANY_TEXT, min_size=1, max_size=4))
def test_any_text_passes_through_unchanged(before, after, fill_ins):
    escaped = [text.replace("{", "{{").replace("}", "}}") for text in (before, after)]
    made = fill("{x}".join(escaped), {"x": fill_ins}, labels="{x}")
    assert made.data == [before + fill_in + after for fill_in in fill_ins]
    assert made.labels == [made.data.origins[case].fills["x"] for case in range(len(fill_ins))] == fill_ins


@given(st.lists(ANY_TEXT | st.sampled_from(["{x}", "{a:x}", "{x[0]}", "{x.", "{cap:", "x}"])).map("".join))
def test_any_template_is_filled_or_refused_in_one_line(template):
    try:
        made = texts(template, x=["egg"])
    except UsageError as error:
        made = str(error).split("\n")
    assert len(made) == 1


@given(ANY_TEXT.filter(str.strip))
def test_options_only_add_an_article_or_change_one_letter(word):
    (with_article,), (capitalised,) = texts("{a:x}", x=[word]), texts("{cap:x}", x=[word])
    assert with_article in (f"a {word}", f"an {word}")
    assert capitalised.upper().casefold() == word.upper().casefold()


@pytest.mark.parametrize("label", [True, False, 0, 2, 0.5, "pos", ("a", "b"), {"a", "b"}])
def test_one_label_goes_to_every_case_with_its_type(label):
    labels = fill("{x}", {"x": [1, 2]}, labels=label).labels
    assert labels == [label, label]
    assert type(labels[0]) is type(label)


def test_labels_follow_their_fill_ins_through_sampling():
    pairs = [("tasty", "pos"), ("vile", "neg")]
    made = fill("{n} {x[0]}", {"x": pairs, "n": range(50)}, labels="{x[1]}", nsamples=30)
    assert made.labels == [dict(pairs)[text.split()[1]] for text in made.data]


def test_a_lone_slot_keeps_bools_and_sets_of_labels():
    rows = [("a", True), ("b", {"p", "q"}), ("c", 3)]
    assert fill("{x[0]}", {"x": rows}, labels="{x[1]}").labels == [True, {"p", "q"}, "3"]


@pytest.mark.parametrize("labels", [["pos", "neg"], [1, 0], np.array([1, 0]), range(2), pd.Series([1, 0])])
def test_a_bare_list_of_labels_is_ambiguous(labels):
    with pytest.raises(UsageError, match=r'ambiguous.*labels="\{x\[1\]\}"'):
        fill("It was {x}", {"x": ["tasty", "vile"]}, labels=labels)


def test_a_slot_only_in_the_labels_must_be_paired_by_position():
    lexicons = {"x": ["tasty", "vile"], "y": ["pos", "neg"]}
    assert fill("{x}", lexicons, labels="{y}", product=False).labels == ["pos", "neg"]
    with pytest.raises(UsageError, match="each text would get every label"):
        fill("{x}", lexicons, labels="{y}")


def test_a_list_template_takes_a_label_for_each_input():
    made = fill(["{x}", "not {x}"], {"x": ["a", "b"]}, labels=["pos", "neg"])
    assert Cases.build(**made).input_labels.tolist() == ["pos", "neg", "pos", "neg"]
    with pytest.raises(UsageError, match="2 parts but there are 3 labels"):
        fill(["{x}", "not {x}"], {"x": ["a"]}, labels=[0, 1, 2])


@pytest.mark.parametrize(("labels", "expected"), [("pos", ["pos"] * 4), (["p", "{x}"], ["p", "a", "p", "b"])])
def test_unrolling_keeps_texts_labels_and_meta_aligned(labels, expected):
    made = fill(["{x}", "no {x}"], {"x": ["a", "b"]}, labels=labels, unroll=True, meta=True)
    assert made.data == ["a", "no a", "b", "no b"]
    assert made.labels == expected
    assert made.meta == [{"x": "a"}, {"x": "a"}, {"x": "b"}, {"x": "b"}]


def test_unrolling_leaves_a_single_text_and_inner_pairs_whole():
    made = fill("so {x}", {"x": ["good"]}, labels="pos", unroll=True)
    assert (made.data, made.labels) == (["so good"], ["pos"])
    assert fill([("{x}", "b"), ("c", "{x}")], {"x": "a"}, unroll=True).data == [("a", "b"), ("c", "a")]


def test_each_case_knows_its_template_and_fill_ins():
    data = fill(["{x}", "{y.name}"], {"x": [1, 2], "y": [Pet("Rex")]}, unroll=True).data
    assert data.origins[2] == Origin(template="{x}", fills={"x": 2})
    assert data[3:].origins[0] == Origin(template="{y.name}", fills={"y": "Rex"})


def test_save_gives_the_arguments_and_lists():
    ((arguments, lists),) = fill("{x}", {"x": range(2)}, nsamples=1, save=True).templates
    assert (arguments["templates"], arguments["nsamples"], lists) == ("{x}", 1, {"x": [0, 1]})


def test_a_template_without_slots_is_one_case():
    assert fill("Hello.", {}, nsamples=5, meta=True) == {"data": ["Hello."], "meta": [{}]}
