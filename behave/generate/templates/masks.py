"""Finding fill-ins for `{mask}`, from samples of the sentences around it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from behave.core.errors import UsageError, brief
from behave.core.seeding import Rng
from behave.generate.templates.drawing import Space
from behave.generate.templates.gaps import Gap, Gapped, Suggester, Suggestion
from behave.generate.templates.rendering import Choices
from behave.generate.templates.slots import Binding
from behave.generate.templates.syntax import Text, strings_of

DEFAULT_TOP = 100
_SAMPLED_SENTENCES = 5


def mask_names(binding: Binding) -> list[str]:
    return [name for name, slot in binding.slots.items() if slot.is_mask]


def suggestions_for(
    name: str,
    binding: Binding,
    template: Any,
    suggester: Suggester,
    space_options: Mapping[str, bool],
    seed: int,
) -> list[Suggestion]:
    """What the model offers for one mask, over the strings of the template that hold it."""
    strings = [
        string
        for string in dict.fromkeys(strings_of(template))
        if any(field.name == name for field in binding.texts[string].fields)
    ]
    _check(name, binding, strings)
    around = binding.narrowed(strings)
    positions = Space(around, strings, **space_options).sample(_SAMPLED_SENTENCES, Rng(seed, strings))
    choices = Choices(around, positions)
    sentences = [sentence for string in strings for sentence in _gapped(binding.texts[string], name, choices)]
    top = max((field.top for field in binding.slots[name].fields if field.top), default=DEFAULT_TOP)
    return suggester(list(dict.fromkeys(sentences)), top) if sentences else []


def _check(name: str, binding: Binding, strings: list[str]) -> None:
    paths = set()
    for string in strings:
        masks = [field for field in binding.texts[string].fields if binding.slots[field.name].is_mask]
        if any(field.name != name for field in masks):
            raise UsageError(
                f"{brief(string)} has differently numbered masks. Write {{{name}}} for each: "
                "the masks of one string are filled together, each with its own word."
            )
        paths |= {field.path for field in masks}
    words = {(word,) for word in range(len(paths))}
    for field in binding.slots[name].fields:
        if field.path not in words & paths:
            raise UsageError(f"{field.written} names a word that no mask in the template's text stands for.")


def _gapped(text: Text, name: str, choices: Choices) -> list[Gapped]:
    stretches: list[Text] = [Text(text.literals[:1], ())]
    gaps = []
    for field, literal in zip(text.fields, text.literals[1:], strict=True):
        if field.name == name:
            gaps.append(Gap(int(field.path[0]), field.style))
            stretches.append(Text((literal,), ()))
        else:
            last = stretches[-1]
            stretches[-1] = Text((*last.literals, literal), (*last.fields, field))
    return [Gapped(literals, tuple(gaps)) for literals in zip(*map(choices.join, stretches), strict=True)]
