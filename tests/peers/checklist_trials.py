"""Runs in CheckList's own environment: both libraries judge the same generated tests and predictions.

python checklist_trials.py FOLDER   leaves suite.pkl and CheckList's verdicts there
"""

import json
import sys
import warnings
import zlib
from pathlib import Path
from unittest import mock

import numpy as np

sys.modules["nltk"] = mock.MagicMock()  # importing CheckList may download its data

import checklist.expect  # noqa: E402
import checklist.test_suite  # noqa: E402
import checklist.test_types  # noqa: E402

import behave  # noqa: E402

THEIRS = (checklist.test_suite.TestSuite, checklist.test_types, checklist.expect.Expect)
OURS = (behave.TestSuite, behave, behave.Expect)
WORDS = {True: "passed", False: "failed", None: "skipped"}


def probabilities(texts):
    """Variants lie near their original, so that tolerances matter."""

    def draw(text):
        return np.random.default_rng(zlib.crc32(text.encode())).dirichlet([1.5] * 3)

    return np.array([0.7 * draw(text.partition("~")[0]) + 0.3 * draw(text) for text in texts])


def model(texts):
    scores = probabilities(texts)
    return scores.argmax(axis=1), scores


def confident(texts):
    labels, scores = model(texts)
    return labels, scores.max(axis=1)


def build(library, seed, *, own_functions, single_confidence=False):
    make_suite, types, expect = library
    rng, suite = np.random.default_rng(seed), make_suite()
    singles = [f"{seed} text {number}" for number in range(60)]
    groups = [[text, *(f"{text}~{n}" for n in range(rng.integers(1, 5)))] for text in singles]
    labels, tolerance = rng.integers(3, size=60).tolist(), float(rng.choice([0, 0.05, 0.1, 0.3]))
    named = None if single_confidence else int(rng.integers(3))
    up, down = expect.monotonic(named, True, tolerance), expect.monotonic(None, False, tolerance)
    tests = {
        "labels": types.MFT(singles, labels=labels),
        "one label": types.MFT(singles, labels=1),
        "groups": types.MFT(groups, labels=labels),
        "spread labels": types.MFT(
            groups, labels=[rng.integers(3, size=len(own)).tolist() for own in groups]
        ),
        "eq": types.DIR(groups, expect.eq(0)),
        "inv": types.INV(groups, threshold=tolerance),
        "up": types.DIR(groups, up),
        "down": types.DIR(groups, down),
        "and": types.DIR(groups, expect.combine_and(expect.inv(tolerance), up)),
        "or": types.DIR(groups, expect.combine_or(expect.eq(2), down)),
        "sliced": types.DIR(groups, expect.wrap_slice(up, expect.inv(0.1), "all_except_first")),
    }
    if own_functions:
        tests |= {
            "single": types.MFT(singles, expect.single(lambda x, pred, *_: None if "7" in x else pred != 0)),
            "pairwise": types.DIR(groups, expect.pairwise(lambda first, pred, *_: pred >= first)),
            "testcase": types.MFT(groups, expect.testcase(lambda xs, preds, *_: np.array(preds) != 1)),
            "slice": types.DIR(groups, expect.slice_single(down, lambda x, pred, *_: pred != 1)),
        }
    for name, test in tests.items():
        suite.add(test, name, "Logic")
    return suite


def their_verdicts(suite):
    return {name: [WORDS[one] for one in test.results.passed.tolist()] for name, test in suite.tests.items()}


def our_verdicts(suite):
    return {name: suite.results.verdicts(name) for name in suite.tests}


def same(ours, theirs):
    differing = [name for name in theirs if ours[name] != theirs[name]]
    assert not differing, differing
    return sum(map(len, theirs.values()))


def check_judging(seed, predict):
    options = {"own_functions": True, "single_confidence": predict is confident}
    theirs, ours = build(THEIRS, seed, **options), build(OURS, seed, **options)
    theirs.run(predict, verbose=False)
    ours.run(predict, verbose=False)
    live = behave.TaskSuite(suite=theirs, add_default_tests=False)
    same(our_verdicts(live.suite), their_verdicts(theirs))
    live.run(predict, verbose=False)
    same(our_verdicts(live.suite), their_verdicts(theirs))
    handed_over = ours.to_checklist()
    same(our_verdicts(ours), their_verdicts(handed_over))
    handed_over.run(predict, verbose=False, overwrite=True)
    same(our_verdicts(ours), their_verdicts(handed_over))
    return same(our_verdicts(ours), their_verdicts(theirs))


def check_files(folder):
    theirs, ours = (build(library, 0, own_functions=False) for library in (THEIRS, OURS))
    inputs, predictions = folder / "inputs.txt", folder / "predictions.txt"
    for file_format in ("jsonl", None):
        theirs.to_raw_file(inputs, file_format, header="text", n=25, seed=3)
        exported = inputs.read_text()
        ours.to_raw_file(inputs, file_format, header="text", n=25, seed=3)
        assert inputs.read_text() == exported
    assert ours.to_dict(lambda x: {"x": x}) == theirs.to_dict(lambda x: {"x": x})
    rows = [
        (row.argmax(), " ".join(map(repr, row.tolist()))) for row in probabilities(exported.split("\n")[1:])
    ]
    for file_format, line in (("softmax", "{1}\n"), ("pred_and_softmax", "{0} {1}\n"), (None, "{0} {1}\n")):
        predictions.write_text("".join(line.format(*row) for row in rows))
        theirs.run_from_file(predictions, file_format, overwrite=True)
        ours.run_from_file(predictions, file_format)
        same(our_verdicts(ours), their_verdicts(theirs))
    theirs.save(folder / "suite.pkl")
    (folder / "verdicts.json").write_text(json.dumps(their_verdicts(theirs)))


def check_single_tests():
    theirs = checklist.test_types.MFT(["a", "b"], labels=1, name="live", capability="Logic")
    task = behave.TaskSuite(add_default_tests=False)
    task.add_test(theirs)
    assert task.run(lambda texts: [1, 0], verbose=False).verdicts("live") == ["passed", "failed"]
    named = behave.MFT(["a", "b"], labels="yes", name="named").to_checklist(["no", "yes"])
    named.run(lambda texts: (np.array([1, 0]), np.array([[0.1, 0.9], [0.8, 0.2]])), verbose=False)
    assert named.results.passed.tolist() == [True, False]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    check_files(Path(sys.argv[1]))
    check_single_tests()
    print(sum(check_judging(seed, predict) for seed in range(8) for predict in (model, confident)))
