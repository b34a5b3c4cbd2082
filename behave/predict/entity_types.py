"""Renaming a model's entity types, and matching them to a suite's."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from behave.core.entities import OUTSIDE, Entity, are_unnamed, is_tag, spans_from_tags, split_tag
from behave.core.errors import ClassMismatchError
from behave.core.predictions import Predictions


def retype(predictions: Predictions, convert: Callable[[Any], Any]) -> Predictions:
    """Rename every type. Entities whose new type is "O" are dropped.

    A model whose tags have no names gives a span for each word. Renamed to tags, these join into entities.
    """

    def entities(label: Sequence[Entity]) -> tuple[Entity, ...]:
        spans, names = [(start, end) for start, end, _ in label], [str(convert(kind)) for *_, kind in label]
        if are_words:
            return spans_from_tags(spans, names)
        return tuple((*span, _type(name)) for span, name in zip(spans, names, strict=True) if name != OUTSIDE)

    own = predictions.classes
    are_words = are_unnamed(own or ()) and any(is_tag(convert(name)) for name in own or ())
    names = None if own is None else dict.fromkeys(_type(str(convert(name))) for name in own)
    classes = None if names is None else tuple(name for name in names if name != OUTSIDE)
    return replace(predictions, labels=predictions.labels.map(entities), classes=classes)


def mapping_of_types(label_mapping: Mapping[Any, Any]) -> dict[Any, Any]:
    """{"PER": "person"} from a mapping that is written in tags, as {"B-PER": "B-person", "O": "O"}."""
    mapping: dict[Any, Any] = {}
    for source, target in label_mapping.items():
        if not is_tag(source):
            mapping[source] = target
        elif source != OUTSIDE and mapping.setdefault(_type(source), _type(target)) != _type(target):
            raise ClassMismatchError(
                f"label_mapping gives the tags of {_type(source)!r} different types. Map the type itself."
            )
    return mapping


def _type(name: Any) -> Any:
    return split_tag(name)[1] if is_tag(name) else name
