"""What is the same for all the viewers of one reading is worked out once, and lasts as long as the reading."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")
_made: WeakKeyDictionary[object, dict[Hashable, Any]] = WeakKeyDictionary()


def once_for(reading: object, key: Hashable, make: Callable[[], T]) -> T:
    """What is made must not refer to the reading."""
    kept = _made.setdefault(reading, {})
    if key not in kept:
        kept[key] = make()
    result: T = kept[key]
    return result
