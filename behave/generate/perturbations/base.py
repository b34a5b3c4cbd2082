"""The interface of a perturbation."""

from __future__ import annotations

import copy
import dataclasses
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, ClassVar, NamedTuple, TypeVar

from behave.core.classes import is_index
from behave.core.edits import Edit, Field, text_fields
from behave.core.errors import UsageError, brief, suggestion
from behave.core.fields import is_mainly_nested
from behave.core.language import Language
from behave.core.registry import Registrable, Registry
from behave.core.seeding import Rng
from behave.generate.perturbations.chat_mentions import with_swap_in_chat
from behave.generate.perturbations.inputs import chosen_texts, edited, plain, usual_texts, with_docs_as_text
from behave.languages import ENGLISH, DataLanguage, language_of_code

# After this many proposals in a row that give nothing new, an input is taken to have no more variants.
_PATIENCE = 200

# Their rules are English grammar. Another language gets their stand-in, or else no variant.
_ENGLISH_RULES = frozenset(
    {"names", "locations", "numbers", "gender", "synonyms", "spelling", "add_negation", "remove_negation"}
    | {"contractions", "contract", "expand_contractions", "change_fact"}
)
# By the English rule's name: the topic that a language must have, and what reads it.
_STAND_INS: dict[str, tuple[str, Callable[..., Perturbation]]] = {}


class Change(NamedTuple):
    """What a perturbation proposes to do to an input."""

    edits: Sequence[Edit]
    meta: Any = None  # (old, new) for a swap


class Variant(NamedTuple):
    value: Any
    edits: tuple[Edit, ...]
    meta: Any = None


Proposal = TypeVar("Proposal", Change, Variant)
Copied = TypeVar("Copied", bound="Perturbation")
StandInClass = TypeVar("StandInClass", bound=Callable[..., "Perturbation"])


def _replacements(edits: Sequence[Edit], texts: Mapping[Field, str]) -> dict[str, str]:
    return {texts[edit.field][edit.start : edit.end]: edit.text for edit in edits if edit.start < edit.end}


def checked(default: bool | int | tuple[str, ...]) -> Any:
    """An option that must be of its default's kind: a flag, a count, or some of these names."""
    return dataclasses.field(default=default, metadata={"checked": True})


@dataclass(frozen=True)
class Perturbation(Registrable, ABC):
    """Turns an input into variants. A subclass is a registered frozen dataclass of its options.

    Args:
        n: the most variants of one input.
        fields: which parts of an input to change, by position, key or path.
    """

    _: KW_ONLY
    n: int | None = None
    fields: Sequence[Field] | None = None

    registry: ClassVar[Registry[Perturbation]] = Registry(
        "perturbation",
        entry_point_group="behave.perturbations",
        builtins=[f"{__package__}.{module.name}" for module in iter_modules([str(Path(__file__).parent)])],
    )

    preserves_meaning: ClassVar[bool] = False  # a reader would take a variant to say the same
    default_n: ClassVar[int | None] = 1  # None for all that it proposes
    reads_label: ClassVar[bool] = False  # `for_label` makes use of a case's expected answer
    needs_label: ClassVar[bool] = False  # and without one there is no variant

    _reads_language: ClassVar[bool] = False
    # No options, so they are set on copies: the language of the data set, and that of the text at hand.
    _data_language: ClassVar[DataLanguage | None] = None
    _language: ClassVar[Language] = language_of_code(ENGLISH)

    def __post_init__(self) -> None:
        if self.n is not None:
            self._check_count("n")
        if self.fields is not None:
            self._check_list("fields", (int, str), "positions, keys or paths")
        for option in dataclasses.fields(self):
            if "checked" in option.metadata:
                self._check_like(option.name, option.default)

    @abstractmethod
    def propose(self, value: Any, seed: int) -> Iterable[Change | Variant]:
        """Changes to the input, best first. They may repeat, do nothing, or go on without end.

        What edits cannot say, such as a new order of documents, is proposed as a whole variant.

        Args:
            value: one input.
            seed: decides each random choice.
        """

    def prepare(self, values: Sequence[Any]) -> None:
        """Called with the inputs that are about to be perturbed, for work that is faster in a batch."""

    def among(self, values: Sequence[Any]) -> Perturbation:
        """The perturbation to use on a data set of these inputs."""
        return self

    def for_label(self, label: Any) -> Perturbation:
        """The perturbation to use on an input that is expected to get this answer."""
        return self

    def in_language(self, language: DataLanguage) -> Perturbation:
        """The perturbation to use on a data set in this language."""
        return self._copy_with(_data_language=language)

    def lacking_language(self, value: Any) -> Language | None:
        """The language of a text of the input, if the perturbation has no rule for it."""
        languages = self._languages(self.texts(with_docs_as_text(value))).values()
        return next((language for language in languages if self._rule_for(language) is None), None)

    @cached_property
    def name(self) -> str:
        return self.registry.name_of(type(self)) or type(self).__name__

    def texts(self, value: Any) -> dict[Field, str]:
        """The texts of an input that it may change."""
        return chosen_texts(value, self.fields)

    def texts_in_step(self, value: Any) -> dict[Field, str]:
        """Those that a swap must keep in step: with documents or messages all, whatever `fields` says."""
        return (usual_texts(value) if is_mainly_nested(value) else {}) | self.texts(value)

    def variants(self, value: Any, seed: int = 0) -> list[Variant]:
        """Distinct variants, none equal to the input. Docs come back as text.

        Args:
            value: one input.
            seed: decides each random choice.
        """
        original, limit = plain(value), self.n or self.default_n
        before = text_fields(original)
        seen, misses = {tuple(before.items())}, 0
        found: list[Variant] = []
        for change in self._proposals(with_docs_as_text(value), seed):
            edits = self._tidied(change.edits, before)
            variant = plain(change.value) if isinstance(change, Variant) else edited(original, edits)
            if isinstance(change, Change) and change.meta and (new_for := _replacements(edits, before)):
                variant = with_swap_in_chat(variant, new_for)
            key = tuple(text_fields(variant).items())
            misses = misses + 1 if key in seen else 0
            if not misses:
                seen.add(key)
                found.append(Variant(variant, edits, change.meta))
            if len(found) == limit or misses == _PATIENCE:
                break
        return found

    def __call__(self, example: Any, seed: int = 0) -> list[Any]:
        return [variant.value for variant in self.variants(example, seed)]

    def _proposals(self, value: Any, seed: int) -> Iterable[Change | Variant]:
        """Those of the rule for the input's language. One rule cannot keep two languages in step."""
        if not self._depends_on_language:
            return self.propose(value, seed)
        languages = list(self._languages(self.texts_in_step(value)).values())
        if len({language.code for language in languages}) != 1:
            return ()
        rule = self._rule_for(languages[0])
        return () if rule is None else rule.propose(value, seed)

    @property
    def _depends_on_language(self) -> bool:
        return self._reads_language or self._has_english_rules

    @property
    def _has_english_rules(self) -> bool:
        """A user's own class may have taken over the name."""
        return self.name in _ENGLISH_RULES and type(self).__module__.startswith("behave.")

    def _languages(self, texts: Mapping[Field, str]) -> dict[Field, Language]:
        if not self._depends_on_language:
            return dict.fromkeys(texts, self._language)
        data = self._data_language or DataLanguage.of(texts.values())
        return dict(zip(texts, data.of_input(list(texts.values())), strict=True))

    def _rule_for(self, language: Language) -> Perturbation | None:
        """What does this job in that language, if anything does."""
        if language.code == ENGLISH or not self._has_english_rules:
            return self if language is self._language else self._copy_with(_language=language)
        if self.name not in _STAND_INS:
            return None
        topic, stand_in = _STAND_INS[self.name]
        if not language.table(topic):
            return None
        return stand_in(self, fields=self.fields)._copy_with(_language=language)

    def _copy_with(self: Copied, **attributes: Any) -> Copied:
        changed = copy.copy(self)
        vars(changed).update(attributes)
        return changed

    def _tidied(self, edits: Sequence[Edit], texts: Mapping[Field, str]) -> tuple[Edit, ...]:
        order = list(texts)
        return tuple(
            edit._replace(kind=edit.kind or self.name)
            for edit in sorted(edits, key=lambda edit: (order.index(edit.field), edit.start, edit.end))
            if texts[edit.field][edit.start : edit.end] != edit.text
        )

    def _check_count(self, option: str) -> None:
        count = getattr(self, option)
        if not is_index(count) or count < 1:
            raise self._bad_option(option, "a whole number from 1 up")
        object.__setattr__(self, option, int(count))

    def _check_like(self, option: str, default: Any) -> None:
        if isinstance(default, tuple):
            self._check_choices(option, default)
        elif not isinstance(default, bool):
            self._check_count(option)
        elif not isinstance(getattr(self, option), bool):
            raise self._bad_option(option, "true or false")

    def _check_list(self, option: str, types: type | tuple[type, ...], what: str) -> None:
        """Store the option as a tuple. One item stands for a list of it."""
        given = getattr(self, option)
        several = isinstance(given, Iterable) and not isinstance(given, str | Mapping)
        items = tuple(given) if several else (given,)
        if not items or not all(isinstance(item, types) and not isinstance(item, bool) for item in items):
            raise self._bad_option(option, f"a list of one or more {what}")
        is_unordered = isinstance(given, set | frozenset)
        object.__setattr__(self, option, tuple(sorted(items, key=repr)) if is_unordered else items)

    def _check_choices(self, option: str, known: Sequence[str]) -> None:
        self._check_list(option, str, "names")
        for choice in getattr(self, option):
            if choice not in known:
                raise UsageError(
                    f"`{option}` of the perturbation {self.name!r} cannot be {choice!r}. "
                    f"{suggestion(choice, known)}"
                )

    def _bad_option(self, option: str, expected: str) -> UsageError:
        given = brief(getattr(self, option))
        return UsageError(f"`{option}` of the perturbation {self.name!r} is {expected}, not {given}.")


class TextPerturbation(Perturbation):
    """Changes each chosen text on its own: variant `k` holds the `k`th change to every one of them.

    Args:
        n: the most variants of one input.
        fields: which parts of an input to change, by position, key or path.
    """

    @abstractmethod
    def edit(self, text: str, rng: Rng) -> Iterable[Sequence[Edit]]:
        """The edits of each variant of one text. Their kind and field are filled in.

        Args:
            text: the text to change.
            rng: the source of each random choice, so that a seed gives the same variants.
        """

    def propose(self, value: Any, seed: int) -> Iterator[Change]:
        texts = self.texts(value)
        rules = [self._rule_for(language) for language in self._languages(texts).values()]
        streams = [
            rule.edit(text, Rng(seed, self.name, text)) if isinstance(rule, TextPerturbation) else ()
            for rule, text in zip(rules, texts.values(), strict=True)
        ]
        for row in zip_longest(*streams, fillvalue=()):
            per_field = zip(texts, row, strict=True)
            yield Change([edit._replace(field=field) for field, edits in per_field for edit in edits])

    def _proposals(self, value: Any, seed: int) -> Iterable[Change | Variant]:
        return self.propose(value, seed)  # each text may have a language of its own


def stands_in_for(*names: str, topic: str) -> Callable[[StandInClass], StandInClass]:
    """Makes a class take the place of these English rules, in each language that has the topic."""

    def decorate(stand_in: StandInClass) -> StandInClass:
        _STAND_INS.update(dict.fromkeys(names, (topic, stand_in)))
        return stand_in

    return decorate


def as_perturbation(value: Any) -> Perturbation:
    """From a perturbation, its registered name, or a configuration."""
    return value if isinstance(value, Perturbation) else Perturbation.registry.build(value)


def round_robin(streams: Iterable[Iterator[Proposal]]) -> Iterator[Proposal]:
    """A change from each stream in turn, until all have run out."""
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        if (change := next(stream, None)) is not None:
            waiting.append(stream)
            yield change
