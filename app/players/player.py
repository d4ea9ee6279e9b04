"""Someone who plays. What proves that a request is theirs is a `Device`."""

import re
from dataclasses import dataclass

_ID = re.compile(r"[0-9a-f]{20}")


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    """Public, and no credential."""


def is_player_id(text: str) -> bool:
    """Whether it could be one, and so is safe to look up."""
    return _ID.fullmatch(text) is not None
