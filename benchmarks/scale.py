"""Judges, saves and loads large suites in behave and in CheckList 0.0.11, through the same calls.

    python benchmarks/scale.py --peer "$(.ci/checklist-peer .peer)"

Each library works in a process of its own, so that its peak memory is its own.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

INPUTS_PER_INV_CASE = 10
LEAST_RATIOS = {"judge MFT": 5, "judge INV": 5, "save": 40, "load": 5}
MOST_GROWTH = 12


def library(name: str) -> tuple[Any, Any, Any]:
    if name == "behave":
        from behave import INV, MFT, TestSuite
    else:
        from checklist.test_suite import TestSuite
        from checklist.test_types import INV, MFT
    return MFT, INV, TestSuite


def timed(job: Callable[[], Any]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def predictions(count: int) -> tuple[Any, Any]:
    scores = np.random.default_rng(0).dirichlet([1, 1, 8], count)
    return scores.argmax(axis=1), scores


def texts(count: int) -> list[str]:
    return [f"Review number {number} says that the flight was good." for number in range(count)]


def measure_mft(name: str, count: int, path: str) -> dict[str, float]:
    mft, _, test_suite = library(name)
    suite, (labels, scores) = test_suite(), predictions(count)
    suite.add(mft(texts(count), labels=2, name="praise", capability="Vocabulary"))
    suite.get_raw_examples()  # CheckList must have exported before it can judge
    judging = timed(lambda: suite.run_from_preds_confs(labels, scores, True))
    saving = timed(lambda: suite.save(path))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return {"judge MFT": judging, "save": saving, "peak GiB": peak, "MFT failures": failures(suite)}


def measure_inv(name: str, count: int, _: str) -> dict[str, float]:
    _, inv, test_suite = library(name)
    suite, (labels, scores), flat = test_suite(), predictions(count), texts(count)
    cases = [flat[start : start + INPUTS_PER_INV_CASE] for start in range(0, count, INPUTS_PER_INV_CASE)]
    suite.add(inv(cases, name="rewording", capability="Robustness"))
    suite.get_raw_examples()  # CheckList must have exported before it can judge
    judging = timed(lambda: suite.run_from_preds_confs(labels, scores, True))
    return {"judge INV": judging, "INV failures": failures(suite)}


def measure_load(name: str, _: int, path: str) -> dict[str, float]:
    test_suite = library(name)[2]
    return {"load": timed(lambda: test_suite.from_file(path))}


def failures(suite: Any) -> int:
    (test,) = suite.tests.values()
    return int(test.get_stats().fails)


STEPS = {step.__name__: step for step in (measure_mft, measure_inv, measure_load)}


def measure(python: str, name: str, count: int) -> dict[str, float]:
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for step in STEPS:
            job = json.dumps([step, name, count, str(Path(folder, "suite.pkl"))])
            done = subprocess.run([python, __file__, "--job", job], stdout=subprocess.PIPE, check=True)
            figures |= json.loads(done.stdout.splitlines()[-1])
    return figures


def median_of_five(count: int) -> dict[str, float]:
    """behave's steps are short enough for one slow write to double them."""
    runs = [measure(sys.executable, "behave", count) for _ in range(5)]
    return {name: float(np.median([run[name] for run in runs])) for name in runs[0]}


def report(peer: dict[str, float], ours: dict[str, float], tenth: dict[str, float]) -> bool:
    met = (
        all(peer[name] == ours[name] for name in ("MFT failures", "INV failures")) and ours["peak GiB"] < 0.93
    )
    print(f"{'':14}{'CheckList':>12}{'behave':>10}{'ratio':>8}{'10x cases cost':>16}")
    for step, least in LEAST_RATIOS.items():
        ratio, growth = peer[step] / ours[step], ours[step] / tenth[step]
        met &= ratio >= least and growth <= MOST_GROWTH
        print(f"{step:14}{peer[step]:>10.2f} s{ours[step]:>8.2f} s{ratio:>8.1f}{growth:>15.1f}x")
    for name in ("peak GiB", "MFT failures", "INV failures"):
        print(f"{name:14}{peer[name]:>12.6g}{ours[name]:>10.6g}")
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="the Python of an environment with CheckList")
    parser.add_argument("--inputs", type=int, default=1_000_000)
    parser.add_argument("--job", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.job:
        step, *job = json.loads(arguments.job)
        print(json.dumps(STEPS[step](*job)))
        return 0
    if not arguments.peer:
        parser.error("--peer is needed")
    ours, tenth = (median_of_five(arguments.inputs // share) for share in (1, 10))
    return 0 if report(measure(arguments.peer, "checklist", arguments.inputs), ours, tenth) else 1


if __name__ == "__main__":
    sys.exit(main())
