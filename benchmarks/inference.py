"""Inputs per second on the CPU: behave beside the transformers pipeline and ONNX Runtime, in one run.

    python benchmarks/inference.py --paper-suite sentiment_suite.pkl [--only classifier] [--verdicts]

The classifier gets ten cases of each test of the CheckList paper's sentiment suite, and the other models
ten of each test of their built-in suite. Models are loaded and warmed up first. behave's time is a whole
`run`, judging included. ONNX Runtime gets distinct inputs in length-sorted batches, and its logits are not
even decoded.

`--verdicts` instead runs each whole built-in suite in fp32 and `fast`, and counts the verdicts that differ.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
import transformers
from onnx_export import export

from behave import TaskSuite, TestSuite, load_predictor
from behave.predict.batching import Batcher
from behave.predict.plan import plan_run

MODELS = {
    "classifier": ("sentiment-analysis", "distilbert/distilbert-base-uncased-finetuned-sst-2-english"),
    "NLI": ("textual-entailment", "cross-encoder/nli-MiniLM2-L6-H768"),
    "QA": ("question-answering", "distilbert/distilbert-base-cased-distilled-squad"),
    "NER": ("named-entity-recognition", "dslim/bert-base-NER"),
}
EMBEDDER = {"embeddings": ("paraphrase", "sentence-transformers/all-MiniLM-L6-v2")}
CASES_A_TEST, TOKENS_A_BATCH, ROUNDS = 10, 1024, 3

Job = Callable[[], Any]


def pipeline_job(task: str, name: str, tests: list[Any]) -> Job:
    """A call for each test, as CheckList's tutorial makes, with batches of 32."""
    pipeline = transformers.pipeline("ner" if "entity" in task else "text-classification", name, device="cpu")
    rows = [[x if isinstance(x, str) else {"text": x[0], "text_pair": x[1]} for x in test] for test in tests]
    return lambda: [pipeline(own, batch_size=32) for own in rows]


def onnx_job(checkpoint: Any, inputs: list[Any]) -> Job:
    settings, tokenizer = onnxruntime.SessionOptions(), checkpoint.tokenizer
    settings.intra_op_num_threads = torch.get_num_threads()
    with tempfile.TemporaryDirectory() as folder:
        session = onnxruntime.InferenceSession(export(checkpoint.model, tokenizer, Path(folder)), settings)
    names = [each.name for each in session.get_inputs()]

    def job() -> Any:
        encoded = tokenizer(list(dict.fromkeys(inputs)))

        def predict(rows: Any) -> Any:
            batch = tokenizer.pad(
                {name: [encoded[name][row] for row in rows] for name in names}, return_tensors="np"
            )
            return session.run(None, dict(batch))

        return list(Batcher(TOKENS_A_BATCH).run(np.array(list(map(len, encoded["input_ids"]))), predict))

    return job


def speeds(task: str, name: str, suite: TestSuite) -> tuple[int, dict[str, float]]:
    tests = [list(test.inputs()) for test in plan_run(suite._spec(), max_examples=CASES_A_TEST).tests]
    inputs = [value for test in tests for value in test]
    exact, fast = (load_predictor(name, task=task, device="cpu", precision=each) for each in ("fp32", "fast"))
    options = {"max_examples": CASES_A_TEST, "verbose": False, "warn": False}
    jobs = {
        "ONNX Runtime": onnx_job(exact.checkpoint, inputs),
        "fp32": lambda: suite.run(exact, **options),
        "fast": lambda: suite.run(fast, **options),
    }
    if task != "question-answering":  # transformers 5 has no such pipeline
        jobs["pipeline"] = pipeline_job(task, name, tests)
    seconds: dict[str, list[float]] = {way: [] for way in jobs}
    for _ in range(1 + ROUNDS):  # in turns, so that a busy moment slows every way
        for way, job in jobs.items():
            started = time.perf_counter()
            job()
            seconds[way].append(time.perf_counter() - started)
    return len(inputs), {way: len(inputs) / statistics.median(own[1:]) for way, own in seconds.items()}


def compare_speeds(models: dict[str, tuple[str, str]], paper_suite: Path | None) -> None:
    print(
        "| model | inputs | pipeline | ONNX Runtime | fp32 | `fast` "
        "| fp32 ÷ pipeline | fp32 ÷ ONNX | `fast` ÷ ONNX |"
    )
    print("|---" + "|--:" * 8 + "|")
    for title, (task, name) in models.items():
        is_paper = title == "classifier" and paper_suite
        count, speed = speeds(
            task, name, TestSuite.from_file(paper_suite) if is_paper else TaskSuite.constructor(task).suite
        )
        cells = [
            f"{speed[way]:.0f}" if way in speed else ""
            for way in ("pipeline", "ONNX Runtime", "fp32", "fast")
        ]
        pairs = [("fp32", "pipeline"), ("fp32", "ONNX Runtime"), ("fast", "ONNX Runtime")]
        cells += [f"{speed[ours] / speed[peer]:.2f}" if peer in speed else "" for ours, peer in pairs]
        print(f"| {title} | {count:,} | {' | '.join(cells)} |", flush=True)


def compare_verdicts(models: dict[str, tuple[str, str]]) -> int:
    print(
        "| model | cases | predictions rechecked | largest error in logits | verdicts that differ |\n|---"
        + "|--:" * 4
        + "|"
    )
    total = 0
    for title, (task, name) in models.items():
        suite = TaskSuite.constructor(task).suite
        band = {"neutral_band": True} if title == "classifier" else {}
        exact, fast = (
            suite.run(name, precision=each, verbose=False, warn=False, **band) for each in ("fp32", "fast")
        )
        differing = sum(
            a != b
            for test in suite.tests
            for a, b in zip(exact.verdicts(test), fast.verdicts(test), strict=True)
        )
        summary, total = fast.to_dict(), total + differing
        made = summary["provenance"]["settings"]["fast"]
        share = made["rechecked"] / made["predicted"]
        print(
            f"| {title} | {summary['cases']:,} | {share:.1%} | {made['largest_error']:.2f} | {differing} |",
            flush=True,
        )
    return total


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--paper-suite", type=Path, help="without it, the classifier gets the built-in suite")
    parser.add_argument("--only", nargs="+", choices=[*MODELS, *EMBEDDER])
    parser.add_argument("--verdicts", action="store_true")
    arguments = parser.parse_args()
    known = MODELS | EMBEDDER if arguments.verdicts else MODELS
    models = {title: known[title] for title in known if title in (arguments.only or known)}
    if arguments.verdicts:
        return min(compare_verdicts(models), 1)
    compare_speeds(models, arguments.paper_suite)
    return 0


if __name__ == "__main__":
    sys.exit(main())
