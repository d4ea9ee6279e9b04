"""Reading and writing one match."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, and_, bindparam, delete, insert, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.core.db.tables import table_of
from app.matches.tables import ActionRow, MatchRow, SeatRow
from app.players.tables import PlayerRow

_MATCH, _SEAT, _ACTION, _PLAYER = table_of(MatchRow), table_of(SeatRow), table_of(ActionRow), table_of(PlayerRow)
_IN_NO_GROUP = _MATCH.c.group_id.is_(None)
_MATCH_BY_ID = core_select(_MATCH).where(_MATCH.c.id == bindparam("id"))
_HOLDERS = (
    core_select(_SEAT.c.player_id, _SEAT.c.seat, _PLAYER.c.bot, _PLAYER.c.face)
    .join(_PLAYER, _PLAYER.c.id == _SEAT.c.player_id)
    .where(_SEAT.c.match_id == bindparam("id"))
)
_ACTIONS_AFTER = (
    core_select(_ACTION.c.type, _ACTION.c.seat, _ACTION.c.data, _ACTION.c.at_ms, _ACTION.c.clock_ms)
    .where(_ACTION.c.match_id == bindparam("id"), _ACTION.c.seq > bindparam("seq"))
    .order_by(_ACTION.c.seq)
)
# A big stage runs these for hundreds of boards, and building a statement costs more than running it.
_ADD_HOLDER = insert(_SEAT)
_CHANGE_MATCH = update(_MATCH).where(_MATCH.c.id == bindparam("match_id"))
_KNOWN_OWNERS = core_select(_MATCH.c.orange_id, _MATCH.c.pink_id).where(
    _MATCH.c.id == bindparam("id"), ~_MATCH.c.anonymous
)


@dataclass(frozen=True, slots=True)
class StoredMatch:
    row: Row[*tuple[Any, ...]]
    """The columns of `MatchRow`."""
    holders: Sequence[Row[*tuple[Any, ...]]]
    actions: Sequence[Row[*tuple[Any, ...]]]


def load(session: Session, match_id: str, after_seq: int = 0) -> StoredMatch | None:
    """A match, with the part of its log that follows `after_seq`."""
    connection = session.connection()
    row = connection.execute(_MATCH_BY_ID, {"id": match_id}).first()
    if row is None:
        return None
    holders = connection.execute(_HOLDERS, {"id": match_id}).all()
    actions = (
        connection.execute(_ACTIONS_AFTER, {"id": match_id, "seq": after_seq}).all() if row.seq > after_seq else ()
    )
    return StoredMatch(row, holders, actions)


def load_many(session: Session, match_ids: Sequence[str]) -> list[StoredMatch]:
    return [stored for match_id in match_ids if (stored := load(session, match_id))]


def seq_and_names(session: Session, match_ids: Sequence[str]) -> dict[str, tuple[int, str | None, str | None]]:
    columns = select(MatchRow.id, MatchRow.seq, MatchRow.orange_name, MatchRow.pink_name)
    rows = session.exec(columns.where(col(MatchRow.id).in_(match_ids), ~col(MatchRow.blocked)))
    return {match_id: (seq, orange, pink) for match_id, seq, orange, pink in rows}


def waiting_on_the_server(session: Session, computer_before_ms: int, most: int) -> tuple[list[str], dict[str, int]]:
    """The matches where the computer is overdue, and the nearest deadlines, in game time."""
    since, due = col(MatchRow.computer_since_ms), col(MatchRow.due_ms)
    overdue = session.exec(select(MatchRow.id).where(since < computer_before_ms).order_by(since).limit(most))
    deadlines = session.exec(select(MatchRow.id, due).where(due.is_not(None)).order_by(due).limit(most))
    return list(overdue), {match_id: due_ms for match_id, due_ms in deadlines if due_ms is not None}


def add_holder(session: Session, match_id: str, player_id: str, seat: str, created_us: int) -> None:
    values = {"match_id": match_id, "player_id": player_id, "seat": seat, "created_us": created_us, "open": True}
    session.connection().execute(_ADD_HOLDER, values)


def keep_only_holder(session: Session, match_id: str, seat: str, player_id: str) -> None:
    others = (col(SeatRow.match_id) == match_id, col(SeatRow.seat) == seat, col(SeatRow.player_id) != player_id)
    session.exec(delete(SeatRow).where(*others))


def seat_pink(session: Session, match_id: str, player_id: str) -> None:
    session.exec(update(MatchRow).where(col(MatchRow.id) == match_id).values(pink_id=player_id))


def find(session: Session, match_id: str) -> MatchRow | None:
    return session.get(MatchRow, match_id)


def has_action(session: Session, match_id: str, kind: str) -> bool:
    found = select(ActionRow.seq).where(ActionRow.match_id == match_id, ActionRow.type == kind)
    return session.exec(found.limit(1)).first() is not None


def row_of(session: Session, match_id: str) -> Row[*tuple[Any, ...]]:
    """As it is now, whatever the session has read before."""
    return session.connection().execute(_MATCH_BY_ID, {"id": match_id}).one()


def owners_if_known(session: Session, match_id: str) -> tuple[str | None, str | None] | None:
    """`None` if they play under generated names."""
    owners = session.connection().execute(_KNOWN_OWNERS, {"id": match_id}).first()
    return (owners.orange_id, owners.pink_id) if owners else None


def name_at(session: Session, match_id: str, seat: str) -> str | None:
    column = MatchRow.orange_name if seat == "orange" else MatchRow.pink_name
    return session.exec(select(column).where(MatchRow.id == match_id)).first()


def name_seat(session: Session, match_id: str, seat: str, name: str | None) -> None:
    session.connection().execute(_CHANGE_MATCH, {"match_id": match_id, f"{seat}_name": name})


def rename_seats(
    session: Session, player_id: str, old: str | None, name: str | None, where: ColumnElement[bool] = _IN_NO_GROUP
) -> None:
    """Change the name at each seat that the player owns, in the matches that `where` picks.

    Imported records keep their names, and so does a match on one device where orange was given someone else's.
    """
    lent = and_(_MATCH.c.opponent == "local", _MATCH.c.pink_id.is_(None), _MATCH.c.orange_name.is_distinct_from(old))
    held = _MATCH.c.id.in_(select(SeatRow.match_id).where(SeatRow.player_id == player_id))
    for seat in ("orange", "pink"):
        own = update(_MATCH).where(held, _MATCH.c[f"{seat}_id"] == player_id, _MATCH.c.origin != "imported", ~lent)
        session.exec(own.where(where).values({f"{seat}_name": name}))
    challenged = update(_MATCH).where(_MATCH.c.invited_id == player_id, _MATCH.c.pink_id.is_(None))
    session.exec(challenged.where(where).values(pink_name=name))
