"""Guided hunting against random search, over the same edits and with the same budget.

python benchmarks/hunt.py sst2/dev.tsv [--max-examples N] [--finds FILE]
"""

import argparse
import time
from pathlib import Path

import behave

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
BUDGETS = (10, 25, 50, 100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--max-examples", type=int)
    parser.add_argument("--perturbations", nargs="+", help="default: all that keep the meaning")
    parser.add_argument("--max-edits", type=int, default=3)
    parser.add_argument("--finds", type=Path, help="save the guided hunt's finds here")
    arguments = parser.parse_args()
    model, broken = behave.load_predictor(arguments.model), {}
    print(f"| search | broken within {' | '.join(map(str, BUDGETS))} | AUCCESS | attempts | seconds |")
    print("|---" + "|--:" * (len(BUDGETS) + 3) + "|")
    for strategy in ("guided", "random"):
        started = time.perf_counter()
        found = behave.hunt(
            model,
            arguments.data,
            strategy=strategy,
            max_edits=arguments.max_edits,
            perturbations=arguments.perturbations,
            max_examples=arguments.max_examples,
            verbose=False,
        )
        figures, seconds = found.to_dict(), time.perf_counter() - started
        shares = found.evaluator.compute_all_metrics()["independent_solved_by"]
        broken[strategy] = [round(shares[budget] * figures["inputs"]) for budget in BUDGETS]
        print(
            f"| {strategy} | {' | '.join(map(str, broken[strategy]))} | {figures['auccess']:.3f} | "
            f"{figures['attempts']:,} | {seconds:.0f} |",
            flush=True,
        )
        if arguments.finds and strategy == "guided":
            found.save(arguments.finds)
    ratios = [f"{ours / max(blind, 1):.2f}" for ours, blind in zip(*broken.values(), strict=True)]
    print(f"| guided ÷ random | {' | '.join(ratios)} | | | |")


if __name__ == "__main__":
    main()
