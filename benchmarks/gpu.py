"""Inputs per second on a GPU: behave beside the transformers pipeline, in one run.

    python benchmarks/gpu.py

The model has DistilBERT's shape and random weights, so that nothing is downloaded. Its logits are scaled to
the spread of a fine-tuned model's, since that decides how many predictions `fast` must check again.
"""

import random
import string
import time

import torch
import transformers

from behave import INV, load_predictor

CASES, WORDS = 50_000, 5000
LOGIT_SPREAD = 6


def main() -> None:
    rng = random.Random(0)
    words = sorted({"".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(WORDS)})
    vocabulary = {
        word: index for index, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    }
    tokenizer = transformers.DistilBertTokenizer(vocab=vocabulary, model_max_length=512)
    texts = [" ".join(rng.choices(words, k=rng.randint(4, 40))) for _ in range(CASES)]
    test = INV([[text, f"{text} {rng.choice(words)}"] for text in texts], name="test")
    torch.manual_seed(0)
    config = transformers.DistilBertConfig(initializer_range=0.04)
    model = transformers.DistilBertForSequenceClassification(config).cuda().eval()
    with torch.no_grad():
        logits = model(**tokenizer(texts[:256], padding=True, return_tensors="pt").to("cuda")).logits
        model.classifier.bias -= logits.mean(dim=0)
        for part in model.classifier.parameters():
            part *= LOGIT_SPREAD / logits.diff().std()
    pipeline = transformers.pipeline("text-classification", model, tokenizer=tokenizer, device="cuda")
    predictors = {
        name: load_predictor(model, tokenizer=tokenizer, precision=name) for name in ("fp32", "fast")
    }
    inputs, results = [text for case in test.data for text in case], {}
    jobs = {
        name: lambda count, own=own: test.run(own, n=count, verbose=False) for name, own in predictors.items()
    }
    # Last, since a pipeline turns off parallel tokenising for the whole process.
    jobs["pipeline, batches of 256"] = lambda count: pipeline(inputs[: 2 * count], batch_size=256)
    print(torch.cuda.get_device_name())
    for name, job in jobs.items():
        job(1000)
        started = time.perf_counter()
        results[name] = job(CASES)
        print(f"{name:26}{len(inputs) / (time.perf_counter() - started):8,.0f} inputs/s")
    verdicts = zip(results["fp32"].verdicts("test"), results["fast"].verdicts("test"), strict=True)
    print(results["fp32"], results["fast"].to_dict()["provenance"]["settings"]["fast"])
    print(f"Verdicts that differ: {sum(exact != fast for exact, fast in verdicts)}")


if __name__ == "__main__":
    main()
