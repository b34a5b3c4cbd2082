"""How often explain names a planted cause first, and how often it names one when there is none.

    python benchmarks/explain_simulation.py [--trials 400]

Each trial builds a test through the public interface and runs it on a model whose failures are drawn from
the trial's seed. A planted cause counts as named only if the first finding has exactly its values.
"""

import argparse
import contextlib
import io
import random
import sys
from functools import partial

from behave import INV, MFT, Editor, Perturb, TestSuite
from behave.analysis.comparison import compare_runs
from behave.analysis.explain import explain_comparison

LEAST_NAMED, MOST_FALSE = 0.95, 0.05

CLASSES = ["right", "wrong"]
VERBS = ["like", "love", "dislike", "enjoy", "admire", "trust", "value", "praise", "prefer", "miss"]
THINGS = [f"item{number}" for number in range(40)]
NAMES = [f"Name{number}" for number in range(100)]
FRAMES = [
    "{name} may {verb} the {thing}.",
    "We {verb} this {thing}, {name}.",
    "{name}, I {verb} that {thing}.",
]
WORDS = ["table", "river", "garden", "window", "market", "silver", "planet", "forest", "bridge", "candle"]
PHRASES = [f"See page {number}." for number in range(6)]


def run(test, fails):
    """The results on a model that is wrong on just the texts in `fails`."""
    suite = TestSuite()
    suite.add(test, name="trial", capability="Vocabulary")
    with contextlib.redirect_stderr(io.StringIO()):
        return suite.run(
            lambda texts: ["wrong" if text in fails else "right" for text in texts], classes=CLASSES
        )


def draw(rng, texts, chance):
    return {text for text in dict.fromkeys(texts) if rng.random() < chance(text)}


def filled(seed, templates, size):
    lists = {"verb": VERBS, "thing": THINGS, "name": NAMES}
    first, *others = [Editor().template(text, **lists, nsamples=size, seed=seed) for text in templates]
    return sum(others, first).data


def has(text, *words):
    return any(f" {word} " in text for word in words)


def one_value(seed, high=0.9, low=0.06):
    rng, data = random.Random(seed), filled(seed, FRAMES[:1], 200)
    verb = rng.choice(VERBS)
    fails = draw(rng, data, lambda text: high if has(text, verb) else low)
    return run(MFT(data, labels="right"), fails).explain(), ("fill", {verb})


def three_values(seed):
    rng, data = random.Random(seed), filled(seed, FRAMES, 100)
    verbs = rng.sample(VERBS, 3)
    fails = draw(rng, data, lambda text: 0.9 if has(text, *verbs) else 0.06)
    return run(MFT(data, labels="right"), fails).explain(), ("fill", set(verbs))


def one_template(seed):
    rng, data = random.Random(seed), filled(seed, FRAMES, 70)
    fails = draw(rng, data, lambda text: 0.6 if text.startswith("We") else 0.06)
    return run(MFT(data, labels="right"), fails).explain(), ("template", {FRAMES[1]})


def value_of_one_template(seed):
    """The template fails more than the others, but only as the shadow of one of its own fill-ins."""
    own = Editor().template(
        "Ask {name} {when} please.", name=NAMES, when=["now", "soon", "later"], nsamples=75
    )
    rng, data = random.Random(seed), filled(seed, FRAMES, 60) + own.data
    fails = draw(rng, data, lambda text: 0.9 if has(text, "soon") else 0.06)
    return run(MFT(data, labels="right"), fails).explain(), ("fill", {"soon"})


def no_cause(seed):
    rng = random.Random(seed)
    data, rate = filled(seed, FRAMES, rng.choice([15, 70, 300])), rng.choice([0.03, 0.1, 0.3, 0.5, 0.9])
    return run(MFT(data, labels="right"), draw(rng, data, lambda text: rate)).explain(), None


def perturbed(seed, perturbation, size, **options):
    rng = random.Random(seed)
    texts = [" ".join(rng.sample(WORDS, 5)) for _ in range(size)]
    cases = Perturb.perturb(list(dict.fromkeys(texts)), perturbation, seed=seed, **options).data
    return rng, cases, {variant: case[0] for case in cases for variant in case[1:]}


def changed_words(variant, original):
    return [word for word, now in zip(original.split(), variant.split(), strict=False) if word != now]


def first_word(seed):
    rng, cases, original = perturbed(seed, "typos", 200)
    fails = draw(rng, original, lambda text: 0.06 if text.split()[0] == original[text].split()[0] else 0.8)
    return run(INV(cases), fails).explain(), ("position", {"first word"})


def one_word(seed):
    rng, cases, original = perturbed(seed, "typos", 100, n=3)
    word = rng.choice(WORDS)
    fails = draw(rng, original, lambda text: 0.8 if word in changed_words(text, original[text]) else 0.06)
    return run(INV(cases), fails).explain(), ("word", {word})


def one_kind(seed):
    rng, cases, original = perturbed(seed, {"type": "any_of", "options": ["typos", "homoglyphs", "ocr"]}, 150)
    fails = draw(rng, original, lambda text: 0.06 if text.isascii() else 0.8)
    return run(INV(cases), fails).explain(), ("perturbation", {"homoglyphs"})


def one_phrase(seed):
    rng, cases, original = perturbed(seed, {"type": "append", "phrases": PHRASES}, 60)
    phrase = rng.choice(PHRASES)
    fails = draw(rng, original, lambda text: 0.8 if text.endswith(phrase) else 0.06)
    return run(INV(cases), fails).explain(), ("text", {phrase})


def no_cause_in_edits(seed):
    rng, cases, original = perturbed(seed, "typos", 200)
    rate = rng.choice([0.03, 0.1, 0.3, 0.5])
    return run(INV(cases), draw(rng, original, lambda text: rate)).explain(), None


def fragile_inputs(seed):
    """Some inputs fail under nearly any typo. Their words are no cause, however many variants hit them."""
    rng = random.Random(seed)
    words = [word + ending for word in WORDS for ending in ("", "s", "ed", "ing")]
    texts = list(dict.fromkeys(" ".join(rng.sample(words, 2)) for _ in range(60)))
    cases = Perturb.perturb(texts, "typos", seed=seed, n=10).data
    chances = {}
    for case in cases:
        chances |= dict.fromkeys(case[1:], 0.95 if rng.random() < 0.15 else 0.02)
    return run(INV(cases), draw(rng, chances, chances.get)).explain(), None


def release(seed, planted):
    """The old model already fails on one verb, which must not be blamed on the new one."""
    rng, data = random.Random(seed), filled(seed, FRAMES, 100)
    known, broken = rng.sample(VERBS, 2)
    before = draw(rng, data, lambda text: 0.9 if has(text, known) else 0.06)
    after = before | draw(rng, data, lambda text: 0.8 if planted and has(text, broken) else 0.06)
    old, new = (run(MFT(data, labels="right"), fails)._current_run() for fails in (before, after))
    return explain_comparison(compare_runs(old, new)), ("fill", {broken}) if planted else None


PLANTED = {
    "MFT, one fill-in": one_value,
    "MFT, three fill-ins": three_values,
    "MFT, one template": one_template,
    "MFT, a fill-in of one template": value_of_one_template,
    "INV, the first word": first_word,
    "INV, one word": one_word,
    "INV, one kind of edit": one_kind,
    "INV, one appended phrase": one_phrase,
    "comparison, one fill-in": partial(release, planted=True),
}
# These show where the power runs out, and have no target.
FAINT = {
    "MFT, one fill-in at 60% against 10%": partial(one_value, high=0.6, low=0.1),
    "MFT, one fill-in at 40% against 10%": partial(one_value, high=0.4, low=0.1),
}
RANDOM = {
    "MFT, random failures": no_cause,
    "INV, random failures": no_cause_in_edits,
    "INV, fragile inputs": fragile_inputs,
    "comparison, random new failures": partial(release, planted=False),
}


def measure(scenario, trials):
    """The shares of trials that name the planted cause first, and that have any other finding."""
    named = false = 0
    for seed in range(trials):
        findings, planted = scenario(seed)
        first = [(each.kind, set(each.values)) for finding in findings[:1] for each in finding.conditions]
        is_named = first == [planted]
        named += is_named
        false += len(findings) > is_named
    return named / trials, false / trials


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=400)
    trials = parser.parse_args().trials
    met = True
    print(f"{f'{trials} trials each':<40}{'named first':>12}{'other finding':>15}")
    for name, scenario in (PLANTED | FAINT | RANDOM).items():
        named, false = measure(scenario, trials)
        print(f"{name:<40}{'-' if name in RANDOM else f'{named:.1%}':>12}{false:>15.1%}", flush=True)
        met &= name in FAINT or (false <= MOST_FALSE if name in RANDOM else named >= LEAST_NAMED)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
