"""Randomness that depends on a seed and the content at hand, and on nothing else."""

from __future__ import annotations

import hashlib
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from behave.core.encoding import canonical_text

Item = TypeVar("Item")


def derive_seed(*parts: Any) -> int:
    """A 64-bit seed from a seed and whatever should join it, such as a test's name."""
    text = canonical_text(parts).encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), "big")


class Rng:
    """Draws that repeat on any machine and version.

    Python and numpy may change how they shuffle and sample, so only the Mersenne Twister's raw bits
    are used.
    """

    def __init__(self, *parts: Any) -> None:
        self._bits = random.Random(derive_seed(*parts)).getrandbits

    def below(self, bound: int) -> int:
        """A uniform integer from 0 to `bound - 1`."""
        if bound < 1:
            raise ValueError("there is nothing to draw from")
        width = bound.bit_length()
        while (draw := self._bits(width)) >= bound:
            pass
        return draw

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def permutation(self, size: int) -> Iterator[int]:
        """`range(size)` in random order. Memory grows with what is drawn, so `size` may be huge."""
        moved: dict[int, int] = {}
        for position in range(size):
            pick = position + self.below(size - position)
            yield moved.get(pick, pick)
            moved[pick] = moved.pop(position, position)

    def sample(self, items: Sequence[Item], count: int | None = None) -> list[Item]:
        """Up to `count` of the items (all, by default) in random order, without replacement."""
        return [items[index] for index in islice(self.permutation(len(items)), count)]
