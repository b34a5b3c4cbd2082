"""Save a pruned copy of a text classifier, to have a second release to compare with the first.

    python examples/compressed_model.py pruned-sst2
    behave run sentiment-analysis --model pruned-sst2 -o new.pkl

In each linear layer of the encoder, the weights nearest to zero are set to zero. Nothing is retrained.
"""

import argparse

from torch import nn
from torch.nn.utils import prune
from transformers import AutoModelForSequenceClassification, AutoTokenizer

SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"


def save_pruned(source: str, folder: str, sparsity: float) -> None:
    model = AutoModelForSequenceClassification.from_pretrained(source)
    for layer in model.base_model.modules():
        if isinstance(layer, nn.Linear):
            prune.l1_unstructured(layer, "weight", amount=sparsity)
            prune.remove(layer, "weight")  # makes the zeros permanent, so that the folder loads as usual
    model.save_pretrained(folder)
    AutoTokenizer.from_pretrained(source).save_pretrained(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Save a pruned copy of a text classifier.")
    parser.add_argument("folder", help="where to save the copy")
    parser.add_argument("--model", default=SST2, help="a hub name or a folder (default: %(default)s)")
    parser.add_argument("--sparsity", type=float, default=0.5, help="share of weights to drop (default: 0.5)")
    arguments = parser.parse_args()
    if not 0 <= arguments.sparsity < 1:
        parser.error("--sparsity is a share from 0 to below 1")
    save_pruned(arguments.model, arguments.folder, arguments.sparsity)
    print(f"Saved a copy with {arguments.sparsity:.0%} of its encoder weights pruned to {arguments.folder}.")


if __name__ == "__main__":
    main()
