"""Pickles in CheckList's layout, made here from stand-in classes."""

import gzip
import io
import os
import pickle
import sys
import tarfile
import types

import numpy as np
import pytest

from behave import BehaveError, BehaveWarning, Expect, TestSuite


class Payload:
    def __init__(self, marker):
        self.marker = str(marker)

    def __reduce__(self):
        return os.mkdir, (self.marker,)


@pytest.fixture
def pickled(monkeypatch):
    """Makes the bytes of a suite with one MFT."""
    classes = {}
    for module, name in (("checklist.test_suite", "TestSuite"), ("checklist.test_types", "MFT")):
        classes[name] = type(name, (), {"__module__": module})
        monkeypatch.setitem(sys.modules, module, types.SimpleNamespace(**{name: classes[name]}))
    monkeypatch.setitem(sys.modules, "checklist", types.SimpleNamespace())

    def make(protocol=4, **attributes):
        suite, test = classes["TestSuite"](), classes["MFT"]()
        vars(test).update(
            {"data": ["good", "bad"], "labels": [1, 0], "expect": len, "agg_fn": "all"}, **attributes
        )
        vars(suite).update(tests={"words": test}, info={"words": {"capability": "Vocabulary"}})
        return pickle.dumps(suite, protocol)

    return make


def opened(content, folder, name="suite.pkl"):
    (folder / name).write_bytes(content)
    return TestSuite.from_file(folder / name)


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_numpy_values_and_the_sample_come_along(protocol, pickled, tmp_path):
    content = pickled(
        protocol, data=list(np.array(["göod", "bad"])), labels=np.array([1, 0]), run_idxs=np.array([1])
    )
    test = opened(content, tmp_path).tests["words"]
    assert (test.data, test.labels, test.run_idxs.tolist()) == (["göod", "bad"], [1, 0], [1])


def test_an_unknown_function_keeps_its_verdicts_and_is_skipped_until_it_is_replaced(pickled, tmp_path):
    results = {"preds": [1, 1], "confs": [1, 1], "expect_results": [[True], [False]], "passed": [True, False]}
    suite = opened(pickled(results=results), tmp_path)
    assert suite.results.verdicts("words") == ["passed", "failed"]
    assert suite.run(lambda texts: [1, 0], verbose=False).verdicts("words") == ["skipped"] * 2
    suite.tests["words"].set_expect(Expect.eq())
    assert suite.results.verdicts("words") == ["passed"] * 2


def test_results_that_no_longer_fit_are_left_out(pickled, tmp_path):
    with pytest.warns(BehaveWarning, match="cases were added or removed"):
        assert opened(pickled(results={"preds": [1], "passed": [True]}), tmp_path).results is None


@pytest.mark.filterwarnings("ignore::behave.BehaveWarning")
@pytest.mark.parametrize("place", ["expect", "data", "meta", "agg_fn", "templates"])
def test_nothing_in_the_file_runs(place, pickled, tmp_path):
    payload = Payload(tmp_path / "ran")
    opened(pickled(**{place: [payload, payload] if place in ("data", "meta") else payload}), tmp_path)
    assert not (tmp_path / "ran").exists()


def test_class_names_stand_for_the_numbers(pickled, tmp_path):
    (tmp_path / "suite.pkl").write_bytes(pickled())
    assert TestSuite.from_file(tmp_path / "suite.pkl", labels=["no", "yes"]).tests["words"].labels == [
        "yes",
        "no",
    ]


def test_an_archive_is_read_without_unpacking_it(pickled, tmp_path):
    buffer, content = io.BytesIO(), pickled()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        member = tarfile.TarInfo("../outside/mine.pkl")
        member.size = len(content)
        tar.addfile(member, io.BytesIO(content))
    assert list(opened(buffer.getvalue(), tmp_path, "all.tar.gz").tests) == ["words"]
    assert not (tmp_path.parent / "outside").exists()


def test_every_cut_off_file_is_refused(pickled, tmp_path):
    content = pickled()
    for length in range(0, len(content), 7):
        with pytest.raises(BehaveError):
            opened(content[:length], tmp_path)


def doubling(times):
    value = ["x"]
    for _ in range(times):
        value = [value, value]
    return value


def test_files_past_a_limit_are_refused_by_name(pickled, tmp_path):
    cyclic = []
    cyclic.append(cyclic)
    past = {
        "repeats its content": pickled(meta=doubling(40)),
        "nests values": pickled(meta=cyclic),
        "deep": b"\x80\x04" + b"(" * 10_000,
        "unpacks to over": gzip.compress(b"\x80\x04" + bytes(40 * 1024**2)),
    }
    for message, content in past.items():
        with pytest.raises(BehaveError, match=message):
            opened(content, tmp_path)
