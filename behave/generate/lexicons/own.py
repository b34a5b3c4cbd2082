"""The lists that ship in the package. Changing one changes seeded suites: add a new list instead."""

from __future__ import annotations

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from munch import Munch, munchify

WORD_LISTS = (
    "male",
    "female",
    "last_name",
    "city",
    "religion",
    "religion_adj",
    "profession",
    "sexual_adj",
    "race",
    "gender_adj",
    "age_adj",
    "disability_adj",
)


class Country(NamedTuple):
    code: str  # ISO 3166-1 alpha-2
    name: str  # as it stands in a sentence: "the Netherlands"
    nationality: str

    @property
    def key(self) -> str:
        """The name as a key of `male_from` and the like: "United_States"."""
        return self.name.removeprefix("the ").replace(" ", "_")


def words(name: str) -> list[str]:
    return _read(f"{name}.txt").splitlines()


def countries() -> list[Country]:
    return [Country(*line.split("\t")) for line in _read("countries.tsv").splitlines()]


def rows(name: str) -> dict[str, list[str]]:
    """A list for each country or language, by its code."""
    lines = (line.split("\t") for line in _read(f"{name}.tsv").splitlines())
    return {code: entries for code, *entries in lines}


def sentiment() -> Munch:
    return munchify(json.loads(_read("sentiment.json")))


@cache
def _read(file_name: str) -> str:
    return (files("behave.generate.lexicons") / "data" / file_name).read_text(encoding="utf-8")
