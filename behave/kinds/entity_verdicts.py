"""Comparing the entities of two texts, whose offsets differ where one was edited."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from behave.core.cases import Cases
from behave.core.edit_tracking import Rewrite, occurrences, rewrites
from behave.core.entities import Entity, Span, as_entities, without_edges
from behave.core.factor import Factor
from behave.core.kind import Graded
from behave.core.predictions import Predictions
from behave.core.verdicts import Status, Unjudged, Verdicts

_UNTRACEABLE = Unjudged(Status.SKIPPED, "the edit rewrote an entity together with the words around it")
_NOT_SPANS = Unjudged(Status.ERROR, "the expected label is not a list of (start, end, type) spans")
_NOT_TEXT = Unjudged(Status.ERROR, "entities are spans of one text, and the input is not one")

# A result for each input, as `Verdicts.from_scores` reads it.
_Result = float | Unjudged


class _Match(NamedTuple):
    """How the entities that were found in a text meet those that were wanted."""

    unclaimed: set[Entity]  # found and not wanted, each without its edges
    missed: list[Entity]  # where they should have been found
    untraceable: int  # wanted entities that have no known place after the edit

    @property
    def result(self) -> _Result:
        """Above zero if they agree; otherwise minus the number of entities missed or made up."""
        if self.untraceable and not self.missed:
            return _UNTRACEABLE
        made_up = max(len(self.unclaimed) - self.untraceable, 0)
        return -float(len(self.missed) + made_up) or 1.0


def judge_entities(cases: Cases, predictions: Predictions, label: Any = None) -> Verdicts:
    """The entities are `label`, or the case's. A label for a whole case follows each variant's edits."""
    expected = cases.expected(label)
    resolved = expected.map(lambda spans: None if as_entities(spans) is None else predictions.resolve(spans))
    results: list[_Result] = []
    for row, (wanted, found) in enumerate(zip(resolved.tolist(), predictions.labels.tolist(), strict=True)):
        match = None if wanted is None else _match_expected(cases, row, label, wanted, found)
        results.append(match.result if match else _NOT_SPANS if wanted is None else _NOT_TEXT)
    return Verdicts.from_scores(results)


def expected_entities(cases: Cases, row: int, label: Any = None) -> Any:
    """Where `judge_entities` looks for them in one input. None if the edit left none a known place."""
    wanted = cases.input_labels[row] if label is None else label
    if not cases.is_variant[row] or (spans := as_entities(wanted)) is None:
        return wanted
    match = _match_expected(cases, row, label, spans, found=())
    return None if match is None or match.result is _UNTRACEABLE else tuple(sorted(match.missed))


def same_entities(cases: Cases, predicted: Factor) -> Verdicts:
    """Each variant has the original's entities, wherever the edit has put them."""
    matches = (_match_original(cases, predicted, row) for row in range(len(predicted)))
    return Verdicts.from_scores([match.result if match else _NOT_TEXT for match in matches])


def grade_expected(cases: Cases, predictions: Predictions, row: int, label: Any = None) -> list[Graded]:
    """What `judge_entities` makes of each entity of one input."""
    wanted = predictions.resolve(cases.input_labels[row] if label is None else label)
    found = predictions.labels[row]
    return _graded(cases.inputs[row], found, _match_expected(cases, row, label, wanted, found))


def grade_same(cases: Cases, predicted: Factor, row: int) -> list[Graded]:
    """What `same_entities` makes of each entity of one variant."""
    return _graded(cases.inputs[row], predicted[row], _match_original(cases, predicted, row))


def _graded(text: str, found: Sequence[Entity], match: _Match | None) -> list[Graded]:
    """Empty if a wanted entity cannot be traced, since then any of those found may be the right one."""
    if match is None or match.untraceable:
        return []
    wrong = {entity for entity in found if (*without_edges(text, *entity[:2]), entity[2]) in match.unclaimed}
    return [
        Graded(
            f"{text[entity[0] : entity[1]]} ({entity[2]})",
            "wrong" if entity in wrong else "right" if entity in found else "missed",
            entity,
        )
        for entity in sorted({*found, *match.missed})
    ]


def _match_expected(
    cases: Cases, row: int, label: Any, wanted: Sequence[Entity], found: Sequence[Entity] | None
) -> _Match | None:
    is_own = label is None and cases.has_label_for_each(row)
    rewrite = _rewrite(cases, row, unchanged=is_own or not cases.is_variant[row])
    return None if rewrite is None else _match(wanted, found or (), rewrite, {})


def _match_original(cases: Cases, predicted: Factor, row: int) -> _Match | None:
    first = int(cases.original_of_input[row])
    rewrite = _rewrite(cases, row, unchanged=row == first)
    if rewrite is None:
        return None
    known = {}
    if cases.has_label_for_each(row):
        before, after = (as_entities(cases.input_labels[own]) or () for own in (first, row))
        known = _paired(before, after, rewrite)
    return _match(predicted[first] or (), predicted[row] or (), rewrite, known)


def _rewrite(cases: Cases, row: int, *, unchanged: bool) -> Rewrite | None:
    text = cases.inputs[row]
    if not isinstance(text, str):
        return None
    return Rewrite(text, text, (), True) if unchanged else next(iter(rewrites(cases, row)), None)


def _match(
    wanted: Sequence[Entity], found: Sequence[Entity], rewrite: Rewrite, known: dict[Span, Span]
) -> _Match:
    unclaimed = {(*without_edges(rewrite.after, start, end), kind) for start, end, kind in found}
    missed, untraceable = [], 0
    for start, end, kind in wanted:
        span = without_edges(rewrite.before, start, end)
        places = [known[span]] if span in known else _places(span, rewrite)
        hits = {(*without_edges(rewrite.after, *place), kind) for place in places or ()} & unclaimed
        unclaimed -= hits
        if places and not hits:
            missed.append((*places[0], kind))
        untraceable += places is None
    return _Match(unclaimed, missed, untraceable)


def _places(span: Span, rewrite: Rewrite) -> list[Span] | None:
    if not rewrite.edits:
        return [span]
    followed = rewrite.follow(*span)
    if rewrite.is_recorded and followed is not None:
        return followed
    # A diff takes a move for a deletion or a replacement, so words that are still there are looked up.
    words = rewrite.before[slice(*span)]
    before, after = occurrences(words, rewrite.before), occurrences(words, rewrite.after)
    if span in before and len(before) == len(after):
        moved = after[before.index(span)]
        return followed if followed and moved in followed else [moved]
    return followed


def _paired(original: Sequence[Entity], variant: Sequence[Entity], rewrite: Rewrite) -> dict[Span, Span]:
    """Where both texts mark their entities: the same words pair up, and then the rest in order."""
    old = [without_edges(rewrite.before, start, end) for start, end, _ in original]
    new = [without_edges(rewrite.after, start, end) for start, end, _ in variant]
    pairs = {}
    for span in list(old):
        words = rewrite.before[slice(*span)]
        if twin := next((other for other in new if rewrite.after[slice(*other)] == words), None):
            pairs[span] = twin
            old.remove(span)
            new.remove(twin)
    return pairs | (dict(zip(old, new, strict=True)) if len(old) == len(new) else {})
