"""Which lists go by which names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from behave.generate.lexicons import own
from behave.generate.lexicons.table import Lexicons


def builtin_lexicons(language: str = "english") -> Lexicons:
    """A new table of the built-in lists. Changing it changes no other."""
    loaders: dict[str, Callable[[], Any]] = {name: partial(own.words, name) for name in own.WORD_LISTS}
    loaders |= {
        "country": lambda: [country.name for country in own.countries()],
        "nationality": lambda: [country.nationality for country in own.countries()],
        "sentiment": own.sentiment,
    }
    male, female = loaders["male"], loaders["female"]
    loaders["first_name"] = lambda: [name for pair in zip(male(), female(), strict=False) for name in pair]
    return Lexicons(loaders)
