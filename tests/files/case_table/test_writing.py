import csv
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from behave.core.aggregation import as_aggregation
from behave.core.case_list import CaseList
from behave.core.cases import Cases, input_id
from behave.core.edits import Edit
from behave.core.encoding import canonical_text
from behave.core.errors import FileError, UsageError
from behave.core.expectations import as_expectation, load_expectation
from behave.core.origins import Origin, Origins
from behave.core.specs import DEFAULT_AGGREGATION, KnownFailure, SuiteSpec, TestSpec
from behave.files.case_table import read_case_table, write_case_table

pytestmark = pytest.mark.filterwarnings("error")

SUFFIXES = [".csv", ".tsv", ".xlsx", ".jsonl"]


def spec(name, data, labels=None, kind="MFT", expect="eq", meta=None, **options):
    cases = Cases.build(data, labels, meta)
    test = TestSpec(name, "Logic", kind, cases, as_expectation(expect), DEFAULT_AGGREGATION[kind])
    return replace(test, **options)


def essence(test):
    cases = test.cases
    origins = [vars(cases.origins[case]) for case in range(len(cases))]
    return [
        (test.name, test.capability, test.type, test.description, test.max_fail_rate, test.known_failures),
        (test.expectation.fingerprint(), getattr(test.aggregation, "digest", test.aggregation)),
        (cases.ids, cases.is_list.tolist(), cases.left_out, canonical_text([cases.meta, origins])),
    ]


def assert_same(suite, other):
    assert list(map(essence, other.tests)) == list(map(essence, suite.tests))
    for field in fields(SuiteSpec):
        if field.name not in ("tests", "held_out"):
            assert getattr(other, field.name) == getattr(suite, field.name)


def round_trip(suite, path):
    write_case_table(suite, path)
    return read_case_table(path)


def edited(suite, path, change):
    write_case_table(suite, path)
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(change(rows))
    return read_case_table(path)


@pytest.fixture
def suite():
    origins = [Origin("Not {x}", {"x": word}, group="north") for word in ("bad", "good", "dull")]
    plain = spec("plain", CaseList(["Not bad", "Not good", "Not dull"], Origins.of(origins)), [1, 0, 1])
    typo = Origin(source=4, edits=((), (Edit(2, 4, "do", "typos"),), ()))
    typos = CaseList([["Good", "Godo", " Good\r\n"], ["=Bad", "-Bad"]], Origins.of([typo, Origin()]), 3)
    rises = {"type": "monotonic", "label": "pos", "tolerance": 0.1}
    tests = (
        replace(plain, max_fail_rate=0.25, known_failures=(KnownFailure("slang", (plain.cases.ids[2],)),)),
        spec("typos", typos, kind="INV", expect={"type": "inv", "tolerance": 0.2}, description="Two\nlines"),
        spec("rises", [["a", "b"]], kind="DIR", expect=rises, known_failures=(KnownFailure("planned"),)),
        spec("each", [["a", "b"], ["c", "d"]], [["x", "x"], ["x", "y"]], meta=[[{"n": 1}, None], [2, 2]]),
        spec("pairs", [("a", "b"), ("a", "b")], "007"),
        spec("dicts", [{"label": "a", "Text": "", "n": 2}], [frozenset({"x", "y"})]),
        spec("spans", ["Ana flew", "It rained"], [((0, 3, "PER"),), ()]),
        spec("answers", [("c", "q"), ("c", "r")], [["one", "two"], []]),
        spec("arrays", [np.arange(3), "mixed"], [True, 0.5]),
        spec("none", [], kind="INV", expect="inv"),
    )
    return SuiteSpec(
        "mine",
        tests,
        task="sentiment-analysis",
        classes=(0, 1),
        output="class",
        seed=7,
        neutral_band=(0.3, 0.7),
        metrics=("accuracy", {"type": "f1", "average": "macro"}),
        held_out=spec("dev", ["Fine"], 1),
        max_fail_rate=0.5,
        capability_max_fail_rates={"Logic": 0.1},
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("named", [None, ("premise", "hypothesis"), ("label", "variant")])
def test_an_export_reads_back(suite, tmp_path, suffix, named):
    suite = replace(suite, fields=named)
    again = round_trip(suite, tmp_path / f"a{suffix}")
    assert_same(suite, again)
    assert essence(again.held_out) == essence(suite.held_out)


TEXTS = st.text(st.sampled_from(" \t\r\n\"',|=-\0\ud800a1") | st.characters(), max_size=5)
INPUTS = [TEXTS, st.tuples(TEXTS, TEXTS), st.fixed_dictionaries({"a": TEXTS, "A": st.none() | st.integers()})]
SPANS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 6), TEXTS), max_size=2).map(tuple)
LABELS = [TEXTS, st.integers(), st.frozensets(TEXTS, max_size=2), SPANS, st.none() | TEXTS | st.floats()]


@st.composite
def any_test(draw, name):
    inputs = draw(st.sampled_from([*INPUTS, st.one_of(INPUTS), st.dictionaries(TEXTS, TEXTS, max_size=2)]))
    label = draw(st.sampled_from(LABELS))
    data = draw(st.lists(inputs | st.lists(inputs, min_size=1, max_size=3), min_size=1, max_size=3))
    sizes = [len(case) if isinstance(case, list) else 2 for case in data]
    labels = [draw(label | st.lists(label, min_size=size, max_size=size)) for size in sizes]
    return spec(name, data, labels, kind=draw(st.sampled_from(["MFT", "INV", "DIR"])))


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(any_test("one"), any_test("two"), st.sampled_from([None, "multilabel", "entities"]))
def test_any_cases_keep_their_ids(tmp_path_factory, suffix, one, two, output):
    suite = SuiteSpec(tests=(one, two), output=output)
    assert_same(suite, round_trip(suite, tmp_path_factory.getbasetemp() / f"any-cases{suffix}"))


def test_a_plain_export_is_a_plain_table(tmp_path):
    test, good = spec("praise", ["Good"], "pos"), input_id("Good")
    write_case_table(SuiteSpec("mine", (test,)), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().splitlines() == [
        "test,case,text,label,capability,type,id,input_id,suite",
        f'praise,1,Good,pos,Logic,MFT,{test.cases.ids[0]},{good},"{{""name"": ""mine""}}"',
    ]


def test_sorting_changes_nothing(suite, tmp_path):
    assert_same(suite, edited(suite, tmp_path / "a.csv", reversed))


def test_deleting_editing_and_adding_leave_the_rest_alone(suite, tmp_path):
    def change(rows):
        rows[1]["text"] = "Not nice"
        return [{"test": "plain", "text": "Not awful", "label": "1"}, *rows[1:]]

    again = edited(suite, tmp_path / "a.csv", change)
    plain = again.tests[0]
    assert (plain.cases.inputs, plain.cases.labels.tolist()) == (
        ["Not nice", "Not dull", "Not awful"],
        [0, 1, 1],
    )
    assert plain.cases.ids[1] == suite.tests[0].cases.ids[2]
    assert (plain.max_fail_rate, plain.known_failures) == (0.25, suite.tests[0].known_failures)
    assert_same(replace(suite, tests=suite.tests[1:]), replace(again, tests=again.tests[1:]))


def test_a_variant_never_takes_the_place_of_its_original(suite, tmp_path):
    with pytest.raises(FileError, match="line 5: the original of this variant is gone"):
        edited(suite, tmp_path / "a.csv", lambda rows: rows[:3] + rows[4:])
    with pytest.raises(FileError, match="already has an original, on line 5"):
        edited(suite, tmp_path / "a.csv", lambda rows: [*rows, rows[3]])


def test_spans_follow_an_edited_text(tmp_path):
    suite = SuiteSpec(tests=(spec("spans", ["Ana flew"], [((0, 3, "PER"),)]),), output="entities")
    again = edited(suite, tmp_path / "a.csv", lambda rows: [rows[0] | {"text": "Then Ana flew"}])
    assert again.tests[0].cases.labels.tolist() == [((5, 8, "PER"),)]
    with pytest.raises(FileError, match=r"line 2: .*does not have 'Ana'"):
        edited(suite, tmp_path / "a.csv", lambda rows: [rows[0] | {"text": "Omar flew"}])


def test_functions_come_back_inert(tmp_path):
    expect = {"type": "function", "scope": "single", "function": lambda *_: True}
    suite = SuiteSpec(
        tests=(spec("own", ["a"], expect=expect, aggregation=as_aggregation(lambda s: s.any())),)
    )
    again = round_trip(suite, tmp_path / "a.csv")
    assert_same(suite, again)
    assert "trust_code" in again.tests[0].problem()
    assert again.tests[0].trusted().aggregation.function(np.array([0, 1]))


def test_an_expectation_of_a_missing_plugin_is_kept(tmp_path):
    suite = SuiteSpec(
        tests=(spec("plugin", ["a"], expectation=load_expectation({"type": "theirs", "n": 1})),)
    )
    assert round_trip(suite, tmp_path / "a.csv").tests[0].expectation.to_config() == {
        "type": "theirs",
        "n": 1,
    }


@pytest.mark.parametrize(
    ("test", "message"),
    [(spec("odd", [object()], "x"), "Cannot export the test 'odd'"), (spec("odd ", ["a"], "x"), "spaces")],
)
def test_what_a_table_cannot_hold_is_refused(tmp_path, test, message):
    with pytest.raises(UsageError, match=message):
        write_case_table(SuiteSpec(tests=(test,)), tmp_path / "a.csv")
    assert not list(tmp_path.iterdir())
