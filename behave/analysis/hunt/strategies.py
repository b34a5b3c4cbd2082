"""Which combination of an input's moves to try next."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from behave.analysis.hunt.moves import Move, Site
from behave.core.seeding import Rng

Combination = frozenset[int]  # positions among the moves

STRATEGIES = ("guided", "random")
_PATIENCE = 100
_RESOLUTION = 2**30
_LARGE_STEP = 2.0  # logits
_LEAST_WEIGHT = 0.02
_SAME_WORD_AGAIN = 0.35  # the chance that a move is swapped for another on its word


class KindEffects:
    """How far each kind of edit moves this model, learnt from the attempts on all inputs together."""

    def __init__(self, kinds: Iterable[str]) -> None:
        self._column = {kind: column for column, kind in enumerate(dict.fromkeys(kinds))}
        self._together, self._moved = np.eye(len(self._column)), np.ones(len(self._column))
        self._weights: list[float] | None = None

    def learn(self, kinds: Sequence[str], progress: float) -> None:
        counts = np.bincount([self._column[kind] for kind in kinds], minlength=len(self._column))
        self._together += np.outer(counts, counts)
        self._moved += counts * min(abs(progress), _LARGE_STEP)
        self._weights = None

    def weight(self, kind: str) -> float:
        """Never zero: a kind that is harmless on most inputs may break this one."""
        if self._weights is None:
            effects = np.maximum(np.linalg.solve(self._together, self._moved), 0)
            self._weights = ((effects / max(effects.max(), 1e-9)) ** 2 + _LEAST_WEIGHT).tolist()
        return self._weights[self._column[kind]]


class RandomSearch:
    """Each attempt is a new draw of as many moves as are allowed."""

    def __init__(self, moves: Sequence[Move], most: int, rng: Rng) -> None:
        self.moves, self._most, self._rng = moves, most, rng
        self._tried: set[Combination] = {frozenset()}

    def propose(self) -> Combination | None:
        """None once there is nothing new to try."""
        for miss in range(_PATIENCE):
            size = self._most if miss < _PATIENCE / 2 else 1 + self._rng.below(self._most)
            combination = self._next() if miss < _PATIENCE / 4 else self._filled([], self._shuffled(), size)
            if combination not in self._tried:
                self._tried.add(combination)
                return combination
        return None

    def learn(self, combination: Combination, progress: float) -> None:
        """`progress` is how much nearer to another answer the model came, in logits."""

    def _next(self) -> Combination:
        return self._filled([], self._shuffled(), self._most)

    def _shuffled(self) -> Iterable[int]:
        return self._rng.permutation(len(self.moves))

    def _filled(self, kept: Sequence[int], candidates: Iterable[int], size: int) -> Combination:
        chosen = list(kept)
        for candidate in candidates:
            if len(chosen) >= size:
                break
            if all(self.moves[candidate].fits_with(self.moves[other]) for other in chosen):
                chosen.append(candidate)
        return frozenset(chosen)


class GuidedSearch(RandomSearch):
    """Touches every word once, and then varies the attempts that came nearest, a move at a time."""

    def __init__(self, moves: Sequence[Move], most: int, rng: Rng, effects: KindEffects) -> None:
        super().__init__(moves, most, rng)
        self._effects = effects
        self._at: dict[Site, list[int]] = defaultdict(list)
        for position, move in enumerate(moves):
            self._at[move.sites[0]].append(position)
        # Long words carry more of the meaning, so they go first.
        self._untouched = sorted(self._at, key=lambda site: self._lot(_length(site) ** 2), reverse=True)
        self._results: list[tuple[float, Combination]] = []  # the best first
        self._progress_at: dict[Site, list[float]] = defaultdict(list)

    def learn(self, combination: Combination, progress: float) -> None:
        self._effects.learn([self.moves[move].kind for move in combination], progress)
        self._results.append((progress, combination))
        self._results.sort(key=lambda result: -result[0])
        for move in combination:
            self._progress_at[self._site(move)].append(progress)

    def _next(self) -> Combination:
        self._untouched = [site for site in self._untouched if self._reach(site) > 2 * _LEAST_WEIGHT]
        if self._untouched:
            sites, self._untouched = self._untouched[: self._most], self._untouched[self._most :]
            return self._filled([], chain(map(self._move_at, sites), self._moves_by_promise()), self._most)
        if not self._results or self._results[0][0] == self._results[-1][0]:
            return super()._next()  # the model gives no scores, or they have not moved
        rank = min(int(-math.log(self._uniform())), len(self._results) - 1)
        *kept, dropped = self._rng.sample(sorted(self._results[rank][1]))
        again = [self._move_at(self._site(dropped))] if self._uniform() < _SAME_WORD_AGAIN else []
        return self._filled(kept, chain(again, self._moves_by_promise()), self._most)

    def _moves_by_promise(self) -> Iterable[int]:
        """A move for each word. Words from the better attempts tend to lead, and so do little tried ones."""
        means = {site: sum(own) / len(own) for site, own in self._progress_at.items()}
        ranks = {site: rank for rank, site in enumerate(sorted(means, key=means.__getitem__, reverse=True))}

        def promise(site: Site) -> float:
            tries = len(self._progress_at.get(site, ()))
            return self._lot(
                self._reach(site) * _length(site) / (ranks.get(site, 0) + 2) / math.sqrt(1 + tries)
            )

        return map(self._move_at, sorted(self._at, key=promise, reverse=True))

    def _reach(self, site: Site) -> float:
        return max(self._effects.weight(self.moves[move].kind) for move in self._at[site])

    def _move_at(self, site: Site) -> int:
        return max(self._at[site], key=lambda move: self._lot(self._effects.weight(self.moves[move].kind)))

    def _site(self, move: int) -> Site:
        return self.moves[move].sites[0]

    def _lot(self, weight: float) -> float:
        """The highest of several lots falls to each with a chance in proportion to its weight."""
        return math.log(self._uniform()) / weight

    def _uniform(self) -> float:
        return (self._rng.below(_RESOLUTION) + 0.5) / _RESOLUTION


def _length(site: Site) -> int:
    return site[2] - site[1] + 1


def searches(
    strategy: str, moves: Sequence[Sequence[Move]], most: int, rngs: Iterable[Rng]
) -> list[RandomSearch]:
    """One for each input's moves."""
    if strategy == "random":
        return [RandomSearch(own, most, rng) for own, rng in zip(moves, rngs, strict=True)]
    effects = KindEffects(move.kind for own in moves for move in own)
    return [GuidedSearch(own, most, rng, effects) for own, rng in zip(moves, rngs, strict=True)]
