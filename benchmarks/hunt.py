"""Guided hunting against random search, over the same edits and with the same budget.

python benchmarks/hunt.py sst2/dev.tsv [--max-examples N] [--finds FILE]
"""

import argparse
import time
from pathlib import Path

import behave

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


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
    print("| search | broken | attempts | AUCCESS | seconds |\n|---|---|---|---|---|")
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
        broken[strategy] = figures["broken"]
        print(
            f"| {strategy} | {figures['broken']} of {figures['inputs']} | {figures['attempts']:,} | "
            f"{figures['auccess']:.3f} | {seconds:.0f} |",
            flush=True,
        )
        if arguments.finds and strategy == "guided":
            found.save(arguments.finds)
    print(f"\nGuided hunting broke {broken['guided'] / broken['random']:.2f} times as many inputs.")


if __name__ == "__main__":
    main()
