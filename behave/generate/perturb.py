"""`Perturb`: the perturbations as functions, and `perturb` to apply one to a data set."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from behave.core.errors import UsageError, brief
from behave.core.registry import Config, check_options
from behave.generate.generated import Generated
from behave.generate.lexicons import builtin_lexicons
from behave.generate.perturbations.base import Perturbation, Variant
from behave.generate.perturbations.dataset import UserFunction, VariantMaker, perturb_all
from behave.generate.perturbations.inputs import plain

Function = TypeVar("Function", bound=Callable[..., Any])


def _runs(name: str) -> Callable[[Function], Function]:
    """Lets `Perturb.perturb` run the perturbation behind a method, and so record its exact edits."""

    def mark(function: Function) -> Function:
        _REGISTERED_NAMES[function] = name
        return function

    return mark


_REGISTERED_NAMES: dict[Callable[..., Any], str] = {}


class _WordLists:
    """`Perturb.data`: the lexicons that swaps draw on, under CheckList's keys. Each access is a copy."""

    def __get__(self, instance: object, owner: type) -> dict[str, Any]:
        lexicons = builtin_lexicons()
        kinds = {"men": "male", "women": "female", "last": "last_name"}
        return {
            "name": {key: list(lexicons[kind]) for key, kind in kinds.items()},
            "name_set": {key: set(lexicons[kind]) for key, kind in kinds.items()},
            "city": list(lexicons["city"]),
            "country": list(lexicons["country"]),
        }


class Perturb:
    """Each method takes a string, a spaCy Doc, or a tuple or dict of them.

    Besides its own options, each takes `n`, `fields` and `seed`. A method that returns one example returns
    a list when it is given `n`; with `meta=True` the result is `(result, meta)`.
    """

    data = _WordLists()

    @staticmethod
    def perturb(
        data: Iterable[Any],
        perturb_fn: Callable[..., Any] | Config,
        keep_original: bool = True,
        nsamples: int | None = None,
        *args: Any,
        seed: int | None = 0,
        **kwargs: Any,
    ) -> Generated:
        """A case `[original, *variants]` for each input that can change, or for `nsamples` of them.

        `perturb_fn` is a method of this class, a `Perturbation`, its name or configuration, or a function
        of one example. Further arguments go to it. `.data.left_out` counts the inputs that stay unchanged.
        """
        return perturb_all(
            data,
            _variant_maker(perturb_fn, args, kwargs),
            keep_original=keep_original,
            nsamples=nsamples,
            seed=seed or 0,
            meta=bool(kwargs.get("meta")),
        )

    @staticmethod
    @_runs("typos")
    def add_typos(string: Any, typos: int = 1, **options: Any) -> Any:
        """The text with typing errors; unchanged if it has no word to put one in."""
        return _one("typos", string, typos=typos, **options)

    @staticmethod
    @_runs("strip_punctuation")
    def strip_punctuation(doc: Any, **options: Any) -> Any:
        """The text without its final punctuation."""
        return _one("strip_punctuation", doc, **options)

    @staticmethod
    @_runs("punctuation")
    def punctuation(doc: Any, **options: Any) -> Any:
        """A list: the text without its final punctuation, and with a full stop."""
        return _several("punctuation", doc, **options)

    @staticmethod
    @_runs("contractions")
    def contractions(sentence: Any, **options: Any) -> Any:
        """A list: the text with contractions written out, and with contractions made."""
        return _several("contractions", sentence, **options)

    @staticmethod
    @_runs("expand_contractions")
    def expand_contractions(sentence: Any, **options: Any) -> Any:
        """The text with its contractions written out."""
        return _one("expand_contractions", sentence, **options)

    @staticmethod
    @_runs("contract")
    def contract(sentence: Any, **options: Any) -> Any:
        """The text with contractions made."""
        return _one("contract", sentence, **options)

    @staticmethod
    @_runs("append")
    def append(text: Any, phrases: Sequence[str], **options: Any) -> Any:
        """A list: the text followed by each phrase."""
        return _several("append", text, phrases=phrases, **options)

    @staticmethod
    @_runs("prepend")
    def prepend(text: Any, phrases: Sequence[str], **options: Any) -> Any:
        """A list: the text after each phrase."""
        return _several("prepend", text, phrases=phrases, **options)

    @staticmethod
    @_runs("add_negation")
    def add_negation(doc: Any, **options: Any) -> Any:
        """The text with a main verb negated, or None."""
        return _or_none("add_negation", doc, **options)

    @staticmethod
    @_runs("remove_negation")
    def remove_negation(doc: Any, **options: Any) -> Any:
        """The text without its negations, or None."""
        return _or_none("remove_negation", doc, **options)

    @staticmethod
    @_runs("names")
    def change_names(
        doc: Any,
        meta: bool = False,
        n: int = 10,
        first_only: bool = False,
        last_only: bool = False,
        seed: int | None = None,
        **options: Any,
    ) -> Any:
        """A list of texts with one person renamed, or None. Each meta entry is `(old, new)`."""
        return _or_none(
            "names", doc, meta=meta, n=n, first_only=first_only, last_only=last_only, seed=seed, **options
        )

    @staticmethod
    @_runs("locations")
    def change_location(
        doc: Any, meta: bool = False, seed: int | None = None, n: int = 10, **options: Any
    ) -> Any:
        """A list of texts with one city or country replaced, or None. Each meta entry is `(old, new)`."""
        return _or_none("locations", doc, meta=meta, seed=seed, n=n, **options)

    @staticmethod
    @_runs("numbers")
    def change_number(
        doc: Any, meta: bool = False, seed: int | None = None, n: int = 10, **options: Any
    ) -> Any:
        """A list of texts with one whole number replaced, or None. Each meta entry is `(old, new)`."""
        return _or_none("numbers", doc, meta=meta, seed=seed, n=n, **options)

    @staticmethod
    @_runs("gender")
    def change_gender(text: Any, **options: Any) -> Any:
        """The text with its male and female words swapped."""
        return _one("gender", text, **options)

    @staticmethod
    @_runs("synonyms")
    def change_synonym(text: Any, **options: Any) -> Any:
        """The text with one word replaced by a synonym."""
        return _one("synonyms", text, **options)

    @staticmethod
    @_runs("case")
    def change_case(text: Any, **options: Any) -> Any:
        """A list: the text in lower, upper and title case."""
        return _several("case", text, **options)

    @staticmethod
    @_runs("spelling")
    def change_spelling(text: Any, **options: Any) -> Any:
        """A list: the text in British and in American spelling."""
        return _several("spelling", text, **options)

    @staticmethod
    @_runs("whitespace")
    def change_whitespace(text: Any, **options: Any) -> Any:
        """The text with a space made into other white space."""
        return _one("whitespace", text, **options)

    @staticmethod
    @_runs("accents")
    def change_accents(text: Any, **options: Any) -> Any:
        """The text without its accents or, if it has none, with a stray one."""
        return _one("accents", text, **options)

    @staticmethod
    @_runs("ocr")
    def add_ocr_errors(text: Any, **options: Any) -> Any:
        """The text with a scanner's misreading."""
        return _one("ocr", text, **options)

    @staticmethod
    @_runs("homoglyphs")
    def add_homoglyphs(text: Any, **options: Any) -> Any:
        """The text with a look-alike letter from another script."""
        return _one("homoglyphs", text, **options)

    @staticmethod
    @_runs("emoji")
    def add_emoji(text: Any, **options: Any) -> Any:
        """The text followed by an emoji that shows no feeling."""
        return _one("emoji", text, **options)

    @staticmethod
    @_runs("urls")
    def add_url(text: Any, **options: Any) -> Any:
        """The text with a made-up link."""
        return _one("urls", text, **options)

    @staticmethod
    @_runs("handles")
    def add_handle(text: Any, **options: Any) -> Any:
        """The text with a made-up @handle."""
        return _one("handles", text, **options)


def _variant_maker(perturb_fn: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> VariantMaker:
    options = {option: value for option, value in kwargs.items() if option != "meta"}
    if inspect.isfunction(perturb_fn) and perturb_fn in _REGISTERED_NAMES:
        parameters = list(inspect.signature(perturb_fn).parameters.values())[1:]
        names = [each.name for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
        options |= {
            name: value for name, value in zip(names, args, strict=False) if name not in ("meta", "seed")
        }
        perturb_fn, args = _REGISTERED_NAMES[perturb_fn], args[len(names) :]
    if isinstance(perturb_fn, type) and issubclass(perturb_fn, Perturbation):
        check_options(perturb_fn, options, f"The perturbation {perturb_fn.__name__}")
        perturb_fn = perturb_fn(**options)
    if not isinstance(perturb_fn, Perturbation | str | Mapping):
        if not callable(perturb_fn):
            raise UsageError(
                f"Perturb with a name or a function, such as Perturb.add_typos, not {brief(perturb_fn)}."
            )
        return UserFunction(perturb_fn, args, kwargs)
    if args:
        raise UsageError(f"Give the perturbation's options by name, such as n=3, not as {brief(args)}.")
    if isinstance(perturb_fn, Perturbation):
        check_options(
            type(perturb_fn), {**_options_of(perturb_fn), **options}, f"The perturbation {perturb_fn.name!r}"
        )
        return replace(perturb_fn, **options)
    config = {"type": perturb_fn} if isinstance(perturb_fn, str) else perturb_fn
    return Perturbation.registry.build({**config, **options})


def _options_of(perturbation: Perturbation) -> dict[str, Any]:
    return {name: getattr(perturbation, name) for name in inspect.signature(type(perturbation)).parameters}


def _variants(name: str, example: Any, seed: int | None = 0, **options: Any) -> list[Variant]:
    return Perturbation.registry.build({"type": name, **options}).variants(example, seed or 0)


def _shaped(variants: Sequence[Variant], *, meta: bool, as_list: bool) -> Any:
    examples, entries = [each.value for each in variants], [each.meta for each in variants]
    result = (examples, entries) if as_list else (examples[0], entries[0])
    return result if meta else result[0]


def _several(name: str, example: Any, *, meta: bool = False, **options: Any) -> Any:
    return _shaped(_variants(name, example, **options), meta=meta, as_list=True)


def _one(name: str, example: Any, *, meta: bool = False, **options: Any) -> Any:
    variants, as_list = _variants(name, example, **options), options.get("n") is not None
    unchanged = [] if as_list else [Variant(plain(example), ())]
    return _shaped(variants or unchanged, meta=meta, as_list=as_list)


def _or_none(name: str, example: Any, *, meta: bool = False, **options: Any) -> Any:
    variants = _variants(name, example, **options)
    return _shaped(variants, meta=meta, as_list=options.get("n") is not None) if variants else None
