"""A table of word lists, each read on first use."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import Any

from behave.core.errors import UnknownNameError, brief, listing, suggestion


class _UnknownAttributeError(UnknownNameError, AttributeError):
    """What `hasattr` expects of a missing name."""


class Lexicons(MutableMapping[str, Any]):
    """Lists, or further tables, by name. `lexicons.male` is `lexicons["male"]`."""

    _loaders: dict[str, Callable[[], Any] | None]
    _loaded: dict[str, Any]

    def __init__(self, loaders: Mapping[str, Callable[[], Any]]) -> None:
        vars(self).update(_loaders=dict(loaders), _loaded={})

    def __getitem__(self, name: str) -> Any:
        if name not in self._loaded:
            load = self._loaders.get(name)
            if load is None:
                raise UnknownNameError(f"There is no lexicon called {brief(name)}. {suggestion(name, self)}")
            self._loaded[name] = load()
        return self._loaded[name]

    def __setitem__(self, name: str, values: Any) -> None:
        self._loaders[name] = None
        self._loaded[name] = values

    def __delitem__(self, name: str) -> None:
        del self._loaders[name]
        self._loaded.pop(name, None)

    def __contains__(self, name: object) -> bool:
        return name in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except UnknownNameError as error:
            raise _UnknownAttributeError(str(error)) from None

    def __setattr__(self, name: str, values: Any) -> None:
        self[name] = values

    def copy(self) -> Lexicons:
        table = Lexicons({})
        vars(table).update(_loaders=dict(self._loaders), _loaded=dict(self._loaded))
        return table

    __copy__ = copy

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return f"Lexicons({listing(self)})"
