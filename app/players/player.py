"""Someone who plays. What proves that a request is theirs is a `Device`."""

import re
from dataclasses import dataclass

from sqlmodel import Session

from app.core.refusals import Unidentified
from app.players.queries import players
from app.players.tables import PlayerRow

_ID = re.compile(r"[0-9a-f]{20}")


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    """Public, and no credential."""


def is_player_id(text: str) -> bool:
    """Whether it could be one, and so is safe to look up."""
    return _ID.fullmatch(text) is not None


def locked(session: Session, player_id: str) -> PlayerRow:
    """Refuses one who has been forgotten or merged in the meantime."""
    row = players.lock(session, player_id)
    if row.gone:
        raise Unidentified
    return row
