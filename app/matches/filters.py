"""Which of a player's matches a list shows."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

ResultFilter: TypeAlias = Literal["won", "lost", "drawn", "open"]


@dataclass(frozen=True, slots=True)
class Filters:
    opponent: str | None = None
    result: ResultFilter | None = None
    hidden: bool | None = False
    """`None` lists both the hidden matches and the others."""
    blocked_too: bool = False
