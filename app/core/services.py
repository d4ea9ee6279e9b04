"""How features find each other: a service names those that it needs, and a hook lets a feature hear of others."""

import inspect
from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


class Services:
    """One instance of each service class. It is built when first asked for, from the types in its constructor."""

    def __init__(self) -> None:
        self._built: dict[object, object] = {}

    def __setitem__(self, kind: type, service: object) -> None:
        """Give one that cannot be built in that way, such as the database, or that stands for an abstract class."""
        self._built[kind] = service

    def __getitem__(self, kind: Callable[..., T]) -> T:
        if kind not in self._built:
            needed = (each for each in inspect.signature(kind).parameters.values() if each.default is each.empty)
            self._built[kind] = kind(**{each.name: self[each.annotation] for each in needed})
        return cast(T, self._built[kind])


class Hook(Generic[P, T]):
    """A place in a transaction where features higher in the layout take part. Their `feature.py` adds the functions."""

    def __init__(self) -> None:
        self._functions: list[Callable[P, T]] = []

    def add(self, function: Callable[P, T]) -> None:
        self._functions.append(function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[T]:
        return [function(*args, **kwargs) for function in self._functions]
