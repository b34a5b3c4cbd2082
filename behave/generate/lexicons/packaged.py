"""Lists drawn from Faker and pycountry, each checked against the digest that was recorded for it.

`python -m behave.generate.lexicons.record` writes the digests of the installed versions.
"""

from __future__ import annotations

import gettext
import hashlib
import importlib
import json
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import regex

from behave.core.errors import MissingDependencyError
from behave.core.seeding import Rng
from behave.generate.lexicons import own

DIGESTS = "digests.json"
_PLAIN = regex.compile(r"\p{L}[\p{L}\p{M}'’ \-\u200c]*")
_NAME_ATTRIBUTES = {
    "male": ["first_names_male"],
    "female": ["first_names_female"],
    "last_name": ["unisex_last_names", "last_names_male", "last_names"],
}
_ROMANISED_ATTRIBUTES = {
    "male": ["first_romanized_names_male"],
    "female": ["first_romanized_names_female"],
    "last_name": ["last_romanized_names"],
}
ROMANISED = ":latin"  # after a locale, asks for its names in Latin letters


class Source(NamedTuple):
    """One list in another package."""

    kind: str  # male, female, last_name, profession or country
    locale: str

    @property
    def package(self) -> str:
        return "pycountry" if self.kind == "country" else "Faker"

    @property
    def key(self) -> str:
        return f"{self.locale}/{self.kind}"

    def load(self) -> list[str]:
        """The list, if it is the one that this version of behave was released with."""
        record = _recorded()
        try:
            entries = self.read()
        except (ImportError, AttributeError, TypeError, OSError) as error:
            raise self._refusal(f"cannot be read from the installed {self.package}") from error
        if digest(entries) != record["digests"][self.key]:
            raise self._refusal(f"differs in the installed {self.package}, which would change your cases")
        return entries

    def read(self) -> list[str]:
        """The list as the installed package has it."""
        if self.kind == "country":
            return _countries(self.locale)
        if self.kind == "profession":
            return _professions(self.locale)
        names = _names(self.locale, self.kind)
        other = {"male": "female", "female": "male"}.get(self.kind)
        unisex = set(_names(self.locale, other)) if other else set()
        return [name for name in names if name not in unisex]

    def _refusal(self, problem: str) -> MissingDependencyError:
        version = _recorded()["versions"][self.package]
        return MissingDependencyError(
            f'The list {self.key} {problem}. Get the right one with: pip install "{self.package}=={version}"'
        )


def digest(entries: list[str]) -> str:
    return hashlib.blake2b("\n".join(entries).encode(), digest_size=8).hexdigest()


@cache
def _recorded() -> dict[str, dict[str, str]]:
    return dict(
        json.loads((files("behave.generate.lexicons") / "data" / DIGESTS).read_text(encoding="utf-8"))
    )


def _provider(topic: str, locale: str) -> Any:
    return importlib.import_module(f"faker.providers.{topic}.{locale}").Provider


def _names(locale: str, kind: str) -> list[str]:
    provider = _provider("person", locale.removesuffix(ROMANISED))
    *preferred, usual = (_ROMANISED_ATTRIBUTES if locale.endswith(ROMANISED) else _NAME_ATTRIBUTES)[kind]
    names = getattr(provider, next((name for name in preferred if hasattr(provider, name)), usual))
    if isinstance(names, Mapping):  # with frequencies: the commonest come first
        ordered = sorted(names, key=lambda name: (-names[name], name))
    else:
        ordered = _shuffled(names)
    return _plain(name.title() if name.isupper() else name for name in ordered)


def _professions(locale: str) -> list[str]:
    """Job titles of one or two words, as they stand inside a sentence."""
    titles = [title for title in _plain(_provider("job", locale).jobs) if title.count(" ") < 2]
    if not locale.startswith("de"):  # German nouns keep their capital
        titles = [title.lower() for title in titles if not regex.search(r"\p{Lu}{2}", title)]
    return _shuffled(titles)


def _countries(locale: str) -> list[str]:
    """The English list in translation, without ISO's inverted forms such as "Korea, Republik"."""
    import pycountry

    with (Path(pycountry.LOCALES_DIR) / locale / "LC_MESSAGES" / "iso3166-1.mo").open("rb") as catalogue:
        translate = gettext.GNUTranslations(catalogue)
    translate.add_fallback(_Untranslated())
    names = []
    for country in own.countries():
        entry = pycountry.countries.get(alpha_2=country.code)
        name = getattr(entry, "common_name", entry.name)  # type: ignore[union-attr]
        names.append(translate.gettext(name))
    return _plain(names)


class _Untranslated(gettext.NullTranslations):
    """Leaves a name out, where gettext would give it in English."""

    def gettext(self, message: str) -> str:
        return ""


def _plain(entries: Iterable[str]) -> list[str]:
    tidied = (unicodedata.normalize("NFC", " ".join(entry.split())) for entry in entries)
    return list(dict.fromkeys(entry for entry in tidied if _PLAIN.fullmatch(entry)))


def _shuffled(entries: Iterable[str]) -> list[str]:
    """In a fixed order that is not the alphabet's, so that the first few are a fair sample."""
    return Rng("lexicon").sample(sorted(set(entries)))
