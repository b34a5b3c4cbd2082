"""Reading and checking whatever a model returns for a batch."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from behave.core.arrays import FloatArray
from behave.core.entities import as_entities
from behave.core.errors import PredictionError, brief, listing
from behave.core.factor import MISSING, Factor
from behave.core.predictions import Output, Predictions, members

MULTILABEL_THRESHOLD = 0.5
_RANGE_SLACK = 1e-6
_SUM_SLACK = 0.02  # probabilities are often rounded before they are written down
_FORMS = "Return a list of labels, a matrix of scores with a row for each input, or (labels, scores)."


def read_output(
    answer: Any, count: int, output: Output | None = None, classes: tuple[Any, ...] | None = None
) -> Predictions:
    """Predictions from a model's answer for `count` inputs. Unnamed score columns are classes 0, 1, ..."""
    if isinstance(answer, Predictions):
        _check_count(len(answer), count, "predictions")
        return answer
    labels, scores = _split(answer)
    if scores is None:
        labels, scores, classes = _labels_or_scores(_rows(labels, count, "predictions"), output, classes)
    else:
        labels, scores = _rows(labels, count, "labels"), _score_array(_rows(scores, count, "rows of scores"))
    return make_predictions(labels, scores, output, classes)


def make_predictions(
    labels: Any,
    scores: FloatArray | None,
    output: Output | None = None,
    classes: tuple[Any, ...] | None = None,
    threshold: float = MULTILABEL_THRESHOLD,
) -> Predictions:
    """Checked predictions. Without `labels`, they follow from a score matrix."""
    if output in ("text", "entities"):
        return _spans_or_answers(labels, scores, output, classes)
    if scores is not None and scores.ndim == 2:
        classes = _columns(scores, classes, output)
    if labels is None:
        assert scores is not None
        assert classes is not None
        output = output or "class"
        column = _labels_from_scores(scores, classes, output, threshold)
    else:
        column = Factor.of(labels).map(_plain_label)
        if output is None:
            is_set = bool(column.values) and all(isinstance(label, frozenset) for label in column.values)
            output = "multilabel" if is_set else "class"
        if output == "multilabel":
            column = column.map(lambda label: _class_set(label, classes))
    predictions = Predictions(column, scores, classes, output)
    return _without_unusable_rows(predictions)


def fail_rows(predictions: Predictions, reasons: Mapping[int, str]) -> Predictions:
    """Turn these rows into errors, so that nothing can be read from them."""
    if not reasons:
        return predictions
    rows = list(reasons)
    codes = predictions.labels.codes.copy()
    codes[rows] = MISSING
    scores = None if predictions.scores is None else predictions.scores.copy()
    if scores is not None:
        scores[rows] = np.nan
    labels = Factor(codes, predictions.labels.values).compact()
    return replace(predictions, labels=labels, scores=scores, errors={**reasons, **predictions.errors})


def _spans_or_answers(
    labels: Any, scores: FloatArray | None, output: Output, classes: tuple[Any, ...] | None
) -> Predictions:
    """A row in the wrong form is an error. A model with no row in the right form is refused."""
    read = as_entities if output == "entities" else _as_answer
    form = "a list of (start, end, type) spans" if output == "entities" else "the text of an answer"
    given = list(labels)
    column = Factor.of(map(read, given))
    wrong = {row: given[row] for row in np.flatnonzero(~column.present).tolist() if given[row] is not None}
    if (len(wrong) == len(given) > 1) or (scores is not None and scores.ndim != 1):
        raise PredictionError(
            f"The model answered {brief(given[0])}{'' if wrong else ' with a row of scores'}, but this task "
            f"needs {form} for each input, and at most one confidence. Pass a model made for the task."
        )
    reasons = {row: f"the model answered {brief(label)}, which is not {form}" for row, label in wrong.items()}
    return _without_unusable_rows(fail_rows(Predictions(column, scores, classes, output), reasons))


def _as_answer(label: Any) -> str | None:
    answer = label.get("answer") if isinstance(label, Mapping) else label
    return str(answer) if isinstance(answer, str | int | np.integer) else None


def _split(answer: Any) -> tuple[Any, Any]:
    """A tuple of two sequences is (labels, scores); a tuple of two labels is not."""
    if isinstance(answer, tuple) and len(answer) == 2 and _is_sequence(answer[0]):
        return answer
    return answer, None


def _is_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _as_numpy(value: Any) -> Any:
    if hasattr(value, "detach"):  # a torch tensor, perhaps in a precision that numpy lacks
        value = value.detach().cpu()
        return (value.double() if value.is_floating_point() else value).numpy()
    return value


def _rows(values: Any, count: int, what: str) -> Any:
    if hasattr(values, "columns"):  # a data frame, whose columns may name the classes
        values = values.to_dict("records")
    values = _as_numpy(values)
    is_unordered = isinstance(values, Mapping | set | frozenset)
    is_scalar = isinstance(values, str | bytes) or getattr(values, "ndim", 1) == 0
    if is_unordered or is_scalar or not isinstance(values, Iterable):
        raise PredictionError(f"The model returned {brief(values)} for {count} inputs. {_FORMS}")
    rows = values if isinstance(values, np.ndarray) else list(values)
    _check_count(len(rows), count, what)
    if isinstance(rows, list) and rows and hasattr(rows[0], "detach"):
        return [_as_numpy(row) for row in rows]
    return rows


def _check_count(found: int, count: int, what: str) -> None:
    if found != count:
        raise PredictionError(f"The model returned {found} {what} for {count} inputs. It must give one each.")


def _labels_or_scores(
    rows: Any, output: Output | None, classes: tuple[Any, ...] | None
) -> tuple[Any, FloatArray | None, tuple[Any, ...] | None]:
    first: Any = next((row for row in rows if row is not None), None)
    if output == "text" and all(isinstance(row, Mapping) and "score" in row for row in rows):
        return rows, _score_array([row["score"] for row in rows]), classes
    if output in ("text", "entities"):
        return rows, None, classes
    if _is_scored_label(first):
        return [row["label"] for row in rows], _score_array([row["score"] for row in rows]), classes
    if _is_sequence(first) and len(first) and all(map(_is_scored_label, first)):
        rows = [{entry["label"]: entry["score"] for entry in row} for row in rows]
        first = rows[0]
    if isinstance(first, Mapping) and first and all(map(_is_number, first.values())):
        names = classes or tuple(sorted(first, key=str))
        return None, _named_scores(rows, names), names
    if _is_score_row(first, rows, output):
        return None, _score_array(rows), classes
    return rows, None, classes


def _is_scored_label(value: Any) -> bool:
    """The `{"label": ..., "score": ...}` of a transformers pipeline."""
    return isinstance(value, Mapping) and value.keys() == {"label", "score"}


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float | np.number | np.bool_)


def _is_score_row(first: Any, rows: Any, output: Output | None) -> bool:
    if not (_is_sequence(first) and len(first) and all(map(_is_number, first))):
        return False
    if any(isinstance(value, float | np.floating) for value in first):
        return True
    # Whole numbers are scores when they are indicators; otherwise the row is one structured label.
    same_width = all(row is None or (_is_sequence(row) and len(row) == len(first)) for row in rows)
    return same_width and all(0 <= value <= 1 for row in rows if row is not None for value in row)


def _named_scores(rows: Sequence[Any], names: tuple[Any, ...]) -> FloatArray:
    for row in rows:
        if row is not None and (not isinstance(row, Mapping) or row.keys() != set(names)):
            raise PredictionError(
                f"The model scored the classes {listing(names)} for one input and gave {brief(row)} for "
                "another. It must score every class each time (top_k=None for a transformers pipeline)."
            )
    return _score_array([None if row is None else [row[name] for name in names] for row in rows])


def _score_array(rows: Any) -> FloatArray:
    try:
        if isinstance(rows, list) and any(row is None for row in rows):
            shape = np.shape(next((row for row in rows if row is not None), 0.0))
            rows = [np.full(shape, np.nan) if row is None else row for row in rows]
        scores = np.array(rows, dtype=np.float64)
    except (TypeError, ValueError):
        raise PredictionError(
            f"The model's scores are not numbers in rows of one length: {brief(rows[:2])}. {_FORMS}"
        ) from None
    if scores.ndim > 2:
        raise PredictionError(f"The model's scores have the shape {scores.shape}. {_FORMS}")
    return scores


def _columns(scores: FloatArray, classes: tuple[Any, ...] | None, output: Output | None) -> tuple[Any, ...]:
    width = scores.shape[1]
    if width < (1 if output == "multilabel" else 2):
        raise PredictionError(
            f"The model returned {width} score for each input, so it would always answer the same class. "
            "Return a column for each class, such as [1 - p, p]."
        )
    if classes is not None and len(classes) != width:
        raise PredictionError(f"The model has the classes {listing(classes)} but returned {width} scores.")
    return classes or tuple(range(width))


def _labels_from_scores(
    scores: FloatArray, classes: tuple[Any, ...], output: Output, threshold: float
) -> Factor:
    if output != "multilabel":
        return Factor(scores.argmax(axis=1).astype(np.int32), classes)
    patterns, codes = np.unique(scores > threshold, axis=0, return_inverse=True)
    sets = tuple(frozenset(classes[column] for column in np.flatnonzero(row)) for row in patterns)
    return Factor(codes.reshape(-1).astype(np.int32), sets)


def _plain_label(label: Any) -> Any:
    if isinstance(label, np.ndarray):
        return label.tolist()
    if isinstance(label, float) and label != label:
        return None
    return frozenset(label) if isinstance(label, set) else label


def _class_set(label: Any, classes: tuple[Any, ...] | None) -> frozenset[Any]:
    items = members(label)
    is_indicator = isinstance(label, list | tuple) and all(item in (0, 1) for item in items)
    if classes is not None and is_indicator and len(items) == len(classes):
        return frozenset(name for name, chosen in zip(classes, items, strict=True) if chosen)
    return frozenset(items)


def _without_unusable_rows(predictions: Predictions) -> Predictions:
    reasons = dict.fromkeys(np.flatnonzero(~predictions.labels.present).tolist(), "the model gave no answer")
    if predictions.scores is None:
        return fail_rows(predictions, reasons)
    scores = predictions.scores.reshape(len(predictions), -1)
    finite = np.isfinite(scores).all(axis=1)
    reasons |= dict.fromkeys(np.flatnonzero(~finite).tolist(), "the model's scores are NaN or infinite")
    usable = scores[finite]
    probabilities = bool(((usable >= -_RANGE_SLACK) & (usable <= 1 + _RANGE_SLACK)).all())
    if predictions.has_class_scores and predictions.output == "class":
        probabilities &= bool((np.abs(usable.sum(axis=1) - 1) <= _SUM_SLACK).all())
    return fail_rows(replace(predictions, probabilities=probabilities), reasons)
