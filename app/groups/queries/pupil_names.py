"""Where someone outside the class can read a match, a pupil's seat has the name of their face."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, or_
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.core.db.tables import table_of
from app.groups.access import INSIDE
from app.groups.queries import members
from app.matches.challenges.people import name_of_face
from app.matches.queries import matches
from app.matches.tables import MatchRow, SeatRow
from app.players.queries import players
from app.players.tables import PlayerRow
from app.rules import Seat

_MATCH = table_of(MatchRow)


def hide_in(session: Session, match: Any) -> dict[Seat, str | None]:
    """Given a match's row, stores and returns the names that had to change.

    A guest beside a pupil, on one device or in a record, has no name: it may be a classmate's, or their own.
    """
    owners = {Seat.ORANGE: match.orange_id, Seat.PINK: match.pink_id or match.invited_id}
    sitters = {seat: players.find(session, owner) for seat, owner in owners.items() if owner}
    names: dict[Seat, str | None] = {}
    for seat, sitter in sitters.items():
        if sitter is None or sitter.pupil_of is None or match.anonymous:
            continue
        other = sitters.get(seat.other)
        if match.group_id is None or (other and not _knows(session, other, sitter, match.group_id)):
            names[seat] = name_of_face(sitter)
    guests = [seat for seat, owner in owners.items() if owner is None and getattr(match, f"{seat}_name")]
    if guests and _held_by_a_pupil(session, match.id):
        names |= dict.fromkeys(guests)
    changed = {seat: name for seat, name in names.items() if name != getattr(match, f"{seat}_name")}
    for seat, name in changed.items():
        matches.name_seat(session, match.id, seat.value, name)
    return changed


def _held_by_a_pupil(session: Session, match_id: str) -> bool:
    holders = select(PlayerRow.pupil_of).join(SeatRow).where(SeatRow.match_id == match_id)
    return any(session.exec(holders))


def _knows(session: Session, other: PlayerRow, pupil: PlayerRow, group_id: str) -> bool:
    member = members.find(session, group_id, other.id)
    return other.gone or other.pupil_of == pupil.pupil_of or (member is not None and member.role in INSIDE)


def hide_after_renaming(session: Session, player_ids: Collection[str]) -> None:
    for player_id in player_ids:
        if players.pupil_of(session, player_id):
            _hide_in_those_of(session, player_id)


def hide_from(session: Session, player_id: str, group_id: str) -> None:
    """From someone who has gone from a group, and keeps its matches in their history."""
    _hide_in_those_of(session, player_id, _MATCH.c.group_id == group_id)


def _hide_in_those_of(session: Session, player_id: str, *where: ColumnElement[bool]) -> None:
    session.flush()
    held = _MATCH.c.id.in_(select(SeatRow.match_id).where(SeatRow.player_id == player_id))
    for theirs in (held, _MATCH.c.invited_id == player_id):
        for match in session.connection().execute(core_select(_MATCH).where(theirs, *where)).all():
            hide_in(session, match)


def group_to_hide_in(session: Session, match_id: str) -> str | None:
    """The match's group, if a pupil has a seat in it or is challenged to one."""
    seated = or_(*(_MATCH.c[column] == PlayerRow.id for column in ("orange_id", "pink_id", "invited_id")))
    query = core_select(_MATCH.c.group_id).where(_MATCH.c.id == match_id, seated, col(PlayerRow.pupil_of).is_not(None))
    group_id: str | None = session.connection().scalar(query.limit(1))
    return group_id
