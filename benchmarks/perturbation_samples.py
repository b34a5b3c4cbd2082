"""Prints each perturbation's output on real text, as `[old>new]` in context, to be read and judged.

python benchmarks/perturbation_samples.py REFERENCE_FOLDER typos names --texts held-out
"""

import argparse
import hashlib
import json
import re
from pathlib import Path

from behave.core.seeding import Rng
from behave.generate.perturb import Perturb

HALVES = ("development", "held-out")
WNUT_FILES = {"wnut-dev": "emerging.dev.conll", "wnut-test": "emerging.test.annotated"}
SENTENCE_BREAK = re.compile(r'(?<=[a-z)\d"][.!?])\s+(?=[A-Z])')


def read_texts(folder):
    """SQuAD's passages, a sentence at a time, with its questions; and SST-2's sentences."""
    articles = json.loads((folder / "data/squad_v2/small.json").read_text("utf-8"))["data"]
    passages = [passage for article in articles for passage in article["paragraphs"]]
    squad = [sentence for passage in passages for sentence in SENTENCE_BREAK.split(passage["context"])]
    squad += [entry["question"].strip() for passage in passages for entry in passage["qas"]]
    rows = (folder / "data/sst2/dev.tsv").read_text("utf-8").splitlines()[1:]
    return squad, [row.split("\t")[0].strip() for row in rows]


def half_of(text):
    return HALVES[hashlib.md5(text.encode(), usedforsecurity=False).digest()[0] % 2]


def choose_texts(folder, choice):
    if choice in HALVES:
        return [
            [text for text in dict.fromkeys(texts) if half_of(text) == choice] for texts in read_texts(folder)
        ]
    posts = (folder / "data/wnut17" / WNUT_FILES[choice]).read_text("utf-8").split("\n\n")
    return [[" ".join(row.split("\t")[0] for row in post.splitlines()) for post in posts], []]


def sample(corpora, config, count, seed):
    """One variant of each of `count` texts, half from each corpus where it has that many."""
    drawn = []
    for texts in corpora:
        cases = Perturb.perturb(texts, config, nsamples=count, seed=seed).data
        origins = cases.origins
        drawn.append(Rng(seed).sample([origins[case] for case in range(len(cases))]))
    squad = drawn[0][: max(count // 2, count - len(drawn[1]))]
    for origin in squad + drawn[1][: count - len(squad)]:
        yield origin.source, Rng(seed, origin.source).choice(origin.edits[1:])


def marked(text, edits, width):
    pieces, position = [], 0
    for edit in edits:
        gap = text[position : edit.start]
        if len(gap) > 2 * width:
            gap = (gap[:width] if pieces else "") + "…" + gap[-width:]
        new = edit.text if edit.text.isprintable() else ascii(edit.text)
        pieces.append(f"{gap}[{text[edit.start : edit.end]}>{new}]")
        position = edit.end
    return "".join(pieces) + text[position : position + width]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder that holds data/squad_v2, sst2 and wnut17")
    parser.add_argument("perturbations", nargs="+", help="names, or configurations as JSON")
    parser.add_argument("--texts", choices=[*HALVES, *WNUT_FILES], default="held-out")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--width", type=int, default=70, help="characters of context")
    options = parser.parse_args()
    corpora = choose_texts(options.folder, options.texts)
    for given in options.perturbations:
        print(f"## {given}")
        config = json.loads(given) if given.startswith("{") else given
        for number, (text, edits) in enumerate(sample(corpora, config, options.count, options.seed), 1):
            print(number, marked(text, edits, options.width))


if __name__ == "__main__":
    main()
