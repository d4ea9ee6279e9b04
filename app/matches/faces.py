"""The faces that stand in for names in lists of matches."""

from collections.abc import Collection

from sqlmodel import Session, col, select

from app.matches.tables import MatchRow
from app.players.tables import PlayerRow
from app.rules.names import if_visible


def faces_of(session: Session, player_ids: Collection[str]) -> dict[str, str | None]:
    """The face that each has chosen, if any. Those who have been forgotten are left out."""
    here = select(PlayerRow.id, PlayerRow.face).where(col(PlayerRow.id).in_(player_ids), ~col(PlayerRow.gone))
    return dict(session.exec(here).all()) if player_ids else {}


def faces_in(session: Session, rows: Collection[MatchRow]) -> dict[str, str | None]:
    """The same, for both players of each of these matches in which one has no name."""
    owners = [((row.orange_id, row.orange_name), (row.pink_id, row.pink_name)) for row in rows]
    unnamed = (pair for pair in owners if any(owner and not if_visible(name) for owner, name in pair))
    return faces_of(session, {owner for pair in unnamed for owner, _ in pair if owner})
