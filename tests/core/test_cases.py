import copy
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from behave import MFT, BehaveError, Editor
from behave.core.cases import Cases
from behave.core.edits import Edit, apply_edits, changed_span, edits_between
from behave.core.factor import Factor
from behave.core.seeding import Rng


def test_a_list_is_several_inputs_and_a_tuple_is_one():
    cases = Cases.build(["a", ("b", "c"), ["d", "e"], ["f"]])
    assert cases.inputs == ["a", ("b", "c"), "d", "e", "f"]
    assert cases.offsets.tolist() == [0, 1, 2, 4, 5]
    assert cases.to_case_list() == ["a", ("b", "c"), ["d", "e"], ["f"]]


def test_a_list_of_labels_is_spread_over_a_list_case_only():
    cases = Cases.build([["a", "b"], ["c", "d"], "e"], labels=[["x", "y"], ("x", "y"), ["x", "y"]])
    assert cases.input_labels.tolist() == ["x", "y", ("x", "y"), ("x", "y"), ["x", "y"]]


@pytest.mark.parametrize(
    ("data", "labels", "message"),
    [
        (["a", "b"], ["x"], "2 cases but 1 labels"),
        ([["a", "b"]], [["x"]], "2 inputs but 1 labels"),
        (["a", []], None, "Case 1 is an empty list"),
        ("abc", None, "not a str"),
        ({"a", "b"}, None, "not a set"),
        ({"data": ["a"]}, None, r"t\.data"),
    ],
)
def test_malformed_cases_are_refused(data, labels, message):
    with pytest.raises(BehaveError, match=message):
        Cases.build(data, labels)


def test_an_id_hashes_inputs_and_label_and_nothing_else():
    ids = Cases.build(["a", "a", "a", "b", ("a",)], ["x", "x", "y", "x", "x"], meta=[1, 2, 3, 4, 5]).ids
    assert ids[0] == ids[1]
    assert len(set(ids)) == 4


def test_ids_never_change():
    # Users write them into their suites as known failures.
    assert Cases.build(["The room was good.", [("a", "b"), ("a", "c")]], ["positive", None]).ids == [
        "4e10c95087d88457",
        "1c0edf6d38308eae",
    ]


def fills_of(data):
    origins = MFT(data, labels="x")._spec().cases.origins
    return [origins[case].fills.get("word") for case in range(len(data))]


def test_origins_follow_cases_through_list_operations():
    first = Editor().template("a {word}", word=["p", "q", "r"]).data
    second = Editor().template("b {word}", word=["s", "t"]).data
    assert fills_of(first[1:] + second[::-1]) == ["q", "r", "t", "s"]
    assert fills_of(["mine"] + first + ["yours"]) == [None, "p", "q", "r", None]  # noqa: RUF005
    first += second
    random.Random(1).shuffle(first)
    first.pop()
    for data in (first, copy.deepcopy(first), pickle.loads(pickle.dumps(first))):
        assert fills_of(data) == [text[-1] for text in first]


@given(st.text("ab c.", max_size=20), st.text("ab c.", max_size=20))
def test_derived_edits_rebuild_the_variant(original, variant):
    assert apply_edits(original, edits_between(original, variant)) == variant
    start, end = changed_span(original, variant)
    assert original.startswith(variant[:start])
    assert original.endswith(variant[end:])


def test_recorded_edits_are_used_only_while_they_hold():
    recorded = [Edit(1, 2, "x", "typos")]
    assert edits_between("abc", "axc", recorded) == recorded
    assert edits_between("abc", "abc d", recorded) == [Edit(3, 3, " d")]


@given(st.lists(st.lists(st.none() | st.integers(0, 3) | st.text("ab", max_size=1)), min_size=1, max_size=3))
def test_factors_hold_their_rows_through_joining_and_compacting(columns):
    joined = Factor.concatenate([Factor.of(column) for column in columns])
    rows = [row for column in columns for row in column]
    assert joined.tolist() == rows
    assert joined.take(np.arange(0, len(rows), 2)).compact().tolist() == rows[::2]


def test_draws_are_pinned_distinct_and_lazy():
    assert Rng(0, "name").sample(range(100), 5) == [70, 60, 89, 43, 83]
    assert sorted(Rng(1).sample(range(50))) == list(range(50))
    assert len(set(Rng(2).sample(range(10**15), 1000))) == 1000
