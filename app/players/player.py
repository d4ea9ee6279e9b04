"""Someone who plays. What proves that a request is theirs is a `Device`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    """Public, and no credential."""
