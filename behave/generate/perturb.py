"""`Perturb`: the perturbations as functions, and `perturb` to apply one to a data set."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from behave.core.errors import UsageError, brief
from behave.core.registry import Config, check_options
from behave.generate.generated import Generated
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


class Perturb:
    """Each method takes a string, a spaCy Doc, or a tuple or dict of them.

    Besides its own options, each takes `n`, `fields` and `seed`. A method that returns one example returns
    a list when it is given `n`; with `meta=True` the result is `(result, meta)`.
    """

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


def _several(name: str, example: Any, *, meta: bool = False, **options: Any) -> Any:
    variants = _variants(name, example, **options)
    examples = [variant.value for variant in variants]
    return (examples, [variant.meta for variant in variants]) if meta else examples


def _one(name: str, example: Any, *, meta: bool = False, **options: Any) -> Any:
    if options.get("n") is not None:
        return _several(name, example, meta=meta, **options)
    first, *_ = _variants(name, example, **options) or [Variant(plain(example), ())]
    return (first.value, first.meta) if meta else first.value
