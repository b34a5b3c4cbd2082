"""Refusing labels that could only be attached to the wrong cases."""

from __future__ import annotations

from typing import Any

import numpy as np

from behave.core.errors import UsageError, brief
from behave.generate.templates.slots import Binding
from behave.generate.templates.syntax import parse, strings_of
from behave.generate.templates.values import is_collection

_PAIR_THEM = (
    'Pair each fill-in with its label, as in x=[("tasty", "pos"), ("vile", "neg")] with the slot {x[0]} and '
    'labels="{x[1]}"'
)


def checked_labels(labels: Any, template: Any, *, unrolled: bool) -> Any:
    """`labels` in plain types. A list must have a label for each input of a case, or be made of slots."""
    if isinstance(labels, np.generic | np.ndarray):
        labels = labels.tolist()
    elif is_collection(labels) and not isinstance(labels, tuple | set | frozenset):
        labels = list(labels)
    if not isinstance(labels, list):
        return labels
    if isinstance(template, list) or unrolled:
        if len(labels) != len(template):
            raise UsageError(
                f"The template has {len(template)} parts but there are {len(labels)} labels: "
                f"{brief(labels)}. Give one for each part, or a single label."
            )
    elif not any(parse(string).fields for string in strings_of(labels)):
        raise UsageError(
            f"labels={brief(labels)} is ambiguous: one label for each case, or all of them for every case? "
            f"{_PAIR_THEM}, or give every case several labels as a set."
        )
    return labels


def bind_labels(labels: Any, binding: Binding, *, product: bool) -> None:
    """Add the labels' slots. In a product, one that the text lacks would give each text every label."""
    in_text = set(binding.slots)
    binding.add(labels)
    for name, slot in binding.slots.items():
        if product and name not in in_text and len(slot.values) > 1:
            raise UsageError(
                f"{{{name}}} is in the labels but not in the template, so each text would get every label. "
                f"{_PAIR_THEM}, or pass product=False."
            )
