"""Finding what has been kept long enough, and deleting matches."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, and_, delete, exists, false, or_, tuple_, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from app.groups.tables import MemberRow
from app.matches.tables import ActionRow, MatchRow, SeatRow
from app.players.tables import PlayerRow
from app.tournaments.tables import PairingRow, TournamentRow

_id, _status = col(MatchRow.id), col(MatchRow.status)


def match_ids_after(session: Session, after: str, most: int) -> Sequence[str]:
    return session.exec(select(MatchRow.id).where(_id > after).order_by(_id).limit(most)).all()


def expired(session: Session, match_ids: Collection[str], invites_ms: int | None, matches_ms: int | None) -> list[str]:
    """Untaken invites and ended matches in which nothing has happened since those times, the oldest first.

    A tournament keeps its matches until it is over.
    """
    needed = exists().where(col(TournamentRow.id) == MatchRow.tournament_id, col(TournamentRow.status) != "finished")
    old = or_(_still(("waiting", "cancelled"), invites_ms), _still(("finished", "unfinished"), matches_ms))
    query = select(MatchRow.id).where(_id.in_(match_ids), old, ~needed)
    return list(session.exec(query.order_by(col(MatchRow.created_us))))


def _still(statuses: Collection[str], since_ms: int | None) -> ColumnElement[bool]:
    if since_ms is None:
        return false()
    latest = (col(ActionRow.match_id) == _id, col(ActionRow.seq) == MatchRow.seq)
    stirred = exists().where(*latest, col(ActionRow.at_ms) >= since_ms)
    return and_(_status.in_(statuses), col(MatchRow.created_us) < since_ms * 1000, ~stirred)


def idle_players(session: Session, since_ms: int, after: tuple[int, str], most: int) -> list[tuple[int, str]]:
    """Each as when they last came and their id, in that order."""
    place = (col(PlayerRow.seen_ms), col(PlayerRow.id))
    idle = select(*place).where(col(PlayerRow.seen_ms) < since_ms, tuple_(*place) > after)
    return [(seen_ms or 0, player_id) for seen_ms, player_id in session.exec(idle.order_by(*place).limit(most))]


def overdue_pupils(session: Session, now_ms: int) -> Sequence[str]:
    return session.exec(select(PlayerRow.id).where(col(PlayerRow.erase_after_ms) <= now_ms)).all()


def may_go(session: Session, player_id: str, since_ms: int) -> bool:
    """Whether they are idle, and lead no group in which anyone is not.

    A new match counts as a visit, since two can play on a device that makes its requests as only one of them.
    """
    seated = exists().where(col(SeatRow.player_id) == player_id, col(SeatRow.created_us) >= since_ms * 1000)
    other = aliased(MemberRow)
    in_use = (
        select(MemberRow.group_id)
        .join(other, col(other.group_id) == MemberRow.group_id)
        .join(PlayerRow, col(PlayerRow.id) == other.player_id)
        .where(MemberRow.player_id == player_id, MemberRow.role == "leader")
        .where(col(other.role).in_(("leader", "member")), col(PlayerRow.seen_ms) >= since_ms)
    )
    idle = select(PlayerRow.id).where(PlayerRow.id == player_id, col(PlayerRow.seen_ms) < since_ms, ~seated)
    return session.exec(idle).first() is not None and session.exec(in_use.limit(1)).first() is None


def groups_of(session: Session, match_ids: Collection[str]) -> set[str]:
    return set(filter(None, session.exec(select(MatchRow.group_id).where(_id.in_(match_ids)))))


def lock_matches(session: Session, match_ids: Collection[str]) -> Sequence[MatchRow]:
    """Waits for any move that is being stored in one."""
    return session.exec(select(MatchRow).where(_id.in_(match_ids)).order_by(_id).with_for_update()).all()


def seats_in(session: Session, match_ids: Collection[str]) -> Sequence[tuple[str, str, bool]]:
    """Each as its match, its holder, and whether the holder's totals cover it."""
    seats = select(SeatRow.match_id, SeatRow.player_id, SeatRow.counted)
    return session.exec(seats.where(col(SeatRow.match_id).in_(match_ids))).all()


def delete_matches(session: Session, match_ids: Collection[str]) -> None:
    """A pairing keeps its result and points."""
    connection = session.connection()
    connection.execute(update(PairingRow).where(col(PairingRow.match_id).in_(match_ids)).values(match_id=None))
    connection.execute(delete(MatchRow).where(_id.in_(match_ids)))
