"""The one rule about pupils: their leaders manage them. They play, learn and choose a face."""

from sqlmodel import Session

from app.core.refusals import Forbidden
from app.players.queries import players
from app.rules import phrase


class Managed(Forbidden):
    def __init__(self) -> None:
        super().__init__("managed", phrase("Your teacher looks after that. Ask them."))


def require_unmanaged(session: Session, player_id: str) -> None:
    """Every use case that changes who a player is, or where they belong, starts with this."""
    if players.pupil_of(session, player_id):
        raise Managed
