"""A player's stored totals, and which of their seats those cover."""

from collections.abc import Collection

from sqlalchemy import Connection, delete, false, select, true, update
from sqlmodel import Session

from app.storage.queries.inserting import insert_if_new
from app.storage.tables import SeatRow, TotalsRow, table_of

_SEAT, _TOTALS = table_of(SeatRow), table_of(TotalsRow)
_NOT_COUNTED_YET = (_SEAT.c.counted == false(), _SEAT.c.open == false())


def stored(session: Session, player_id: str) -> str:
    return session.connection().scalar(select(_TOTALS.c.content).where(_TOTALS.c.player_id == player_id)) or ""


def locked(session: Session, player_id: str) -> TotalsRow:
    insert_if_new(session, TotalsRow, player_id=player_id, content="")
    return session.get_one(TotalsRow, player_id, with_for_update=True)


def to_count(session: Session, player_id: str, most: int) -> list[str]:
    """Closed matches that the totals lack, the oldest first."""
    query = select(_SEAT.c.match_id).where(_SEAT.c.player_id == player_id, *_NOT_COUNTED_YET)
    return list(session.connection().scalars(query.order_by(_SEAT.c.created_us).limit(most)))


def mark_counted(session: Session, player_id: str, match_ids: Collection[str]) -> list[str]:
    """Returns those that were still closed, and not counted."""
    those = update(_SEAT).where(_SEAT.c.player_id == player_id, _SEAT.c.match_id.in_(match_ids), *_NOT_COUNTED_YET)
    return list(session.connection().scalars(those.values(counted=True).returning(_SEAT.c.match_id)))


def players_with_one(session: Session) -> list[str]:
    return list(session.connection().scalars(select(_TOTALS.c.player_id)))


def counted(session: Session, player_id: str) -> list[str]:
    theirs = select(_SEAT.c.match_id).where(_SEAT.c.player_id == player_id, _SEAT.c.counted == true())
    return list(session.connection().scalars(theirs))


def drop(session: Session, player_id: str) -> None:
    _drop(session.connection(), [player_id])


def drop_if_counted(connection: Connection, match_id: str) -> None:
    """For a match that has been reopened, corrected or deleted."""
    counted = select(_SEAT.c.player_id).where(_SEAT.c.match_id == match_id, _SEAT.c.counted)
    _drop(connection, list(connection.scalars(counted)))


def seated_with(session: Session, player_id: str) -> list[str]:
    """Everyone who has a seat in one of the player's matches, and so may have totals that name them."""
    theirs = select(_SEAT.c.match_id).where(_SEAT.c.player_id == player_id)
    return list(session.connection().scalars(select(_SEAT.c.player_id).where(_SEAT.c.match_id.in_(theirs)).distinct()))


def drop_for_merge(session: Session, guest_id: str) -> None:
    _drop(session.connection(), seated_with(session, guest_id))


def _drop(connection: Connection, player_ids: list[str]) -> None:
    for player_id in sorted(player_ids):
        connection.execute(delete(_TOTALS).where(_TOTALS.c.player_id == player_id))
        theirs = update(_SEAT).where(_SEAT.c.player_id == player_id, _SEAT.c.counted == true())
        connection.execute(theirs.values(counted=False))
