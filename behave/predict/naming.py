"""Applying what the user says about a model's classes: `classes=` and `label_mapping`."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from behave.core.classes import ClassIndex, checked_classes, class_key, is_index, is_numbered
from behave.core.entities import are_unnamed, types_of
from behave.core.errors import ClassMismatchError, UsageError, brief, listing
from behave.core.factor import Factor
from behave.core.predictions import Predictions, members
from behave.predict.entity_types import mapping_of_types, retype
from behave.predict.outputs import fail_rows

HOW_TO_NAME_COLUMNS = "Name them in the model's order with classes=[...] (--classes a,b)."


def name_classes(
    predictions: Predictions,
    classes: Sequence[Any] | None = None,
    label_mapping: Mapping[Any, Any] | None = None,
) -> Predictions:
    """Predictions whose labels and columns bear the user's names, and agree with each other."""
    if classes is not None and predictions.output == "entities":
        predictions = _with_types(predictions, checked_classes(classes))
    elif classes is not None:
        predictions = _with_classes(predictions, checked_classes(classes))
    if predictions.classes is not None and predictions.output in ("class", "multilabel"):
        predictions = _within_classes(predictions)
    return _mapped(predictions, label_mapping) if label_mapping else predictions


def rename(predictions: Predictions, convert: Callable[[Any], Any]) -> Predictions:
    """Rename every class. Classes that get the same name are merged, and their probabilities added."""
    if predictions.output == "entities":
        return retype(predictions, convert)
    labels = _convert_labels(predictions, convert)
    if predictions.classes is None:
        return replace(predictions, labels=labels)
    names = Factor.of(map(convert, predictions.classes))
    scores = predictions.scores
    merges = len(names.values) < len(names)
    if merges and scores is not None and scores.ndim == 2:
        merge = np.sum if predictions.probabilities and predictions.output == "class" else np.max
        columns = [merge(scores[:, names.codes == code], axis=1) for code in range(len(names.values))]
        scores = np.stack(columns, axis=1)
    positional = predictions.positional and not merges
    return replace(predictions, labels=labels, scores=scores, classes=names.values, positional=positional)


def number_classes(predictions: Predictions, names: Sequence[str]) -> Predictions:
    """Each class that is one of `names` takes its position there as its name."""
    index = ClassIndex(names)
    own = answered_classes(predictions) if predictions.classes is None else predictions.classes
    if predictions.output != "class" or any(map(is_numbered, own)):
        return predictions
    return rename(predictions, lambda name: index.position(name) if name in index else name)


def answered_classes(predictions: Predictions) -> list[Any]:
    """The distinct classes among the labels."""
    labels = predictions.labels.compact().values
    if predictions.output == "multilabel":
        return sorted({name for label in labels for name in label}, key=str)
    if predictions.output == "entities":
        return sorted({kind for label in labels for _, _, kind in label})
    return list(labels)


def fail_strangers(predictions: Predictions, known: ClassIndex, whose: str) -> Predictions:
    """Make an error of each row whose label is none of the known classes."""
    labels = predictions.labels
    reasons: dict[int, str] = {}
    for code, label in enumerate(labels.values):
        names = members(label) if predictions.output == "multilabel" else [label]
        if any(name not in known for name in names):
            reason = f"the model answered {brief(label)}, which is none of {whose} classes"
            reasons |= dict.fromkeys(np.flatnonzero(labels.codes == code).tolist(), reason)
    return fail_rows(predictions, reasons)


def _convert_labels(predictions: Predictions, convert: Callable[[Any], Any]) -> Factor:
    if predictions.output == "multilabel":
        return predictions.labels.map(lambda label: frozenset(map(convert, label)))
    return predictions.labels.map(convert)


def _with_types(predictions: Predictions, names: tuple[Any, ...]) -> Predictions:
    """`names` are the tags of a model that numbers them, or the types of one that does not list them."""
    own = predictions.classes
    if own is None:
        return replace(predictions, classes=types_of(map(str, names)))
    if len(own) != len(names) or not are_unnamed(own):
        raise ClassMismatchError(
            f"The model's entity types are {listing(own)}, which {listing(names)} cannot name. Give a tag "
            "for each numbered one, or rename them with label_mapping."
        )
    return retype(predictions, dict(zip(own, names, strict=True)).get)


def _with_classes(predictions: Predictions, classes: tuple[Any, ...]) -> Predictions:
    own, given = predictions.classes, ClassIndex(classes)
    if own is not None and len(own) != len(classes):
        raise ClassMismatchError(
            f"The model has {len(own)} classes ({listing(own)}), but {len(classes)} names were given "
            f"({listing(classes)}). Give one name for each."
        )
    for position, name in enumerate(own or ()):
        if not is_numbered(name) and given.position(name) not in (None, position):
            raise ClassMismatchError(
                f"The model's own classes are {listing(own or ())}, but they were named in another order: "
                f"{listing(classes)}. Leave the names out, or rename with label_mapping."
            )
    positions = ClassIndex(
        (own or range(len(classes))) if _labels_are_positions(predictions, classes) else ()
    )

    def convert(label: Any) -> Any:
        position = positions.position(label)
        return given.spelling(label) if position is None else classes[position]

    return replace(
        predictions, labels=_convert_labels(predictions, convert), classes=classes, positional=True
    )


def _labels_are_positions(predictions: Predictions, classes: tuple[Any, ...]) -> bool:
    """With classes such as 1 to 5, the label 1 may mean the second column or the first class."""
    if not any(map(is_numbered, classes)):
        return True
    scores = predictions.scores
    if scores is None or scores.ndim != 2 or predictions.output != "class":
        return predictions.classes is not None
    return bool((predictions.label_columns == scores.argmax(axis=1))[predictions.labels.present].all())


def _within_classes(predictions: Predictions) -> Predictions:
    classes = ClassIndex(predictions.classes or ())
    answered = answered_classes(predictions)
    strangers = [label for label in answered if label not in classes]
    unnamed = not predictions.positional and all(map(is_index, classes.classes))
    if strangers and unnamed and predictions.has_class_scores:
        raise ClassMismatchError(
            f"The model answers {listing(answered)}, but its {len(classes.classes)} score columns have no "
            f"names. {HOW_TO_NAME_COLUMNS}"
        )
    if strangers and len(strangers) == len(answered):
        raise ClassMismatchError(
            f"The model answers {listing(answered)}, but its classes are {listing(classes.classes)}. "
            "Give the classes as the model spells them, and rename them with label_mapping."
        )
    spelled = replace(predictions, labels=_convert_labels(predictions, classes.spelling))
    return fail_strangers(spelled, classes, "its") if strangers else spelled


def _mapped(predictions: Predictions, label_mapping: Mapping[Any, Any]) -> Predictions:
    if not isinstance(label_mapping, Mapping):
        raise UsageError(f"label_mapping is a dict of model class: suite class, not {brief(label_mapping)}.")
    if predictions.output == "entities":
        label_mapping = mapping_of_types(label_mapping)
    sources, targets = ClassIndex(label_mapping), list(label_mapping.values())
    if predictions.classes is not None:
        keys = set(map(class_key, predictions.classes))
        if unknown := [name for name in label_mapping if class_key(name) not in keys]:
            raise ClassMismatchError(
                f"label_mapping renames {listing(unknown)}, but the model's classes are "
                f"{listing(predictions.classes)}. Its keys are the model's names, its values the suite's."
            )
    target_names = ClassIndex(Factor.of(targets).values)

    def convert(label: Any) -> Any:
        position = sources.position(label)
        return target_names.spelling(label) if position is None else targets[position]

    return rename(predictions, convert)
