"""Every place where a name that someone typed is stored."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column, select, tuple_, update
from sqlmodel import Session

from app.core.db.tables import table_of
from app.groups.queries import labels
from app.groups.tables import GroupRow, MemberRow
from app.matches.tables import MatchRow, SeatRow
from app.players.tables import PlayerRow
from app.tournaments.tables import TournamentRow

_MATCH, _SEAT = table_of(MatchRow), table_of(SeatRow)
PLACES: dict[str, Column[Any]] = {
    "player": table_of(PlayerRow).c.name,
    "member": table_of(MemberRow).c.name,
    "group": table_of(GroupRow).c.name,
    "tournament": table_of(TournamentRow).c.name,
    "orange": _MATCH.c.orange_name,
    "pink": _MATCH.c.pink_name,
}


class StoredName(NamedTuple):
    place: str
    key: tuple[str, ...]
    """Of its row. A member's is their group's id and their own."""
    name: str


def page(session: Session, place: str, after: tuple[str, ...] | None, most: int) -> list[StoredName]:
    column = PLACES[place]
    key = list(column.table.primary_key)
    query = select(column, *key).where(column.is_not(None)).order_by(*key).limit(most)
    rows = session.connection().execute(query.where(tuple_(*key) > after) if after else query)
    return [StoredName(place, tuple(row[1:]), row[0]) for row in rows]


def replace(session: Session, found: StoredName, name: str | None) -> None:
    """Unless it has been changed since it was found."""
    column = PLACES[found.place]
    its_row = (part == value for part, value in zip(column.table.primary_key, found.key, strict=True))
    session.connection().execute(update(column.table).where(*its_row, column == found.name).values({column: name}))
    if found.place in ("player", "member"):
        labels.give(session, found.key[-1:])


def matches_held(session: Session, player_id: str, after: tuple[int, str], most: int) -> Sequence[Any]:
    """Rows of the match's columns, the oldest first."""
    place = (_SEAT.c.created_us, _SEAT.c.match_id)
    held = select(_MATCH).join(_SEAT).where(_SEAT.c.player_id == player_id, tuple_(*place) > after)
    return session.connection().execute(held.order_by(*place).limit(most)).all()


def name_challenges(session: Session, player_id: str, name: str) -> None:
    """Those that were sent to the player and not taken up."""
    sent = (_MATCH.c.invited_id == player_id, _MATCH.c.pink_id.is_(None), ~_MATCH.c.anonymous)
    session.connection().execute(update(_MATCH).where(*sent).values(pink_name=name))
