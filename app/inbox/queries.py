"""What waits for a player."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, true, tuple_
from sqlmodel import Session, col, select

from app.core.db.tables import insert_or_replace
from app.inbox.tables import InboxRow
from app.matches.challenges.tables import BlockRow
from app.matches.queries.history import OWNED, held_by
from app.matches.tables import MatchRow, SeatRow
from app.players.queries import players

_player, _match, _kind = col(InboxRow.player_id), col(InboxRow.match_id), col(InboxRow.kind)
_BETWEEN_FRIENDS = col(MatchRow.opponent) == "friend"
_HOLDERS = select(SeatRow.player_id).where(SeatRow.match_id == bindparam("match_id"), SeatRow.seat == bindparam("seat"))
_THEIRS = (_player == bindparam("whose"), _kind.in_(bindparam("kinds", expanding=True)))
_OLDER = select(_match, _kind).where(*_THEIRS).order_by(col(InboxRow.at_ms).desc()).offset(bindparam("most"))
_DROP_OLDER = delete(InboxRow).where(*_THEIRS, tuple_(_match, _kind).in_(_OLDER))


def turns(session: Session, player_id: str) -> list[MatchRow]:
    theirs = select(MatchRow).join(SeatRow, col(SeatRow.match_id) == col(MatchRow.id))
    waiting = (col(SeatRow.open) == true(), col(MatchRow.to_act) == col(SeatRow.seat), _BETWEEN_FRIENDS)
    return list(session.exec(theirs.where(SeatRow.player_id == player_id, *waiting)))


def stored(session: Session, player_id: str) -> list[tuple[InboxRow, MatchRow, str | None]]:
    """Each with its match and the player's seat, which someone who is challenged has yet to take."""
    held = (col(SeatRow.match_id) == _match) & (col(SeatRow.player_id) == _player)
    query = select(InboxRow, MatchRow, SeatRow.seat).join(MatchRow, col(MatchRow.id) == _match).outerjoin(SeatRow, held)
    return list(session.exec(query.where(_player == player_id, ~col(MatchRow.blocked))))


def in_match(session: Session, player_id: str, match_id: str) -> list[InboxRow]:
    return list(session.exec(select(InboxRow).where(_player == player_id, _match == match_id)))


def holders(session: Session, match_id: str, seat: str, unless_blocking: str | None = None) -> list[str]:
    query = _HOLDERS
    if unless_blocking:
        blockers = select(BlockRow.player_id).where(BlockRow.other_id == unless_blocking)
        query = query.where(col(SeatRow.player_id).not_in(blockers))
    return list(session.connection().scalars(query, {"match_id": match_id, "seat": seat}))


def locked_holders(session: Session, match_id: str, seat: str, unless_blocking: str | None = None) -> list[str]:
    """The same, once any merging or forgetting of them is over."""
    players.lock_all(session, holders(session, match_id, seat), lightly=True)
    return holders(session, match_id, seat, unless_blocking)


def add(session: Session, player_id: str, match_id: str, kind: str, at_ms: int, detail: str | None = None) -> None:
    insert_or_replace(session, InboxRow, player_id=player_id, match_id=match_id, kind=kind, at_ms=at_ms, detail=detail)


def keep_newest(session: Session, player_id: str, kinds: Collection[str], most: int) -> None:
    session.connection().execute(_DROP_OLDER, {"whose": player_id, "kinds": list(kinds), "most": most})


def remove(session: Session, match_id: str, kinds: Collection[str], player_ids: Collection[str] | None = None) -> None:
    """From these players' inboxes, or from everyone's."""
    query = delete(InboxRow).where(_match == match_id, _kind.in_(kinds))
    session.exec(query if player_ids is None else query.where(_player.in_(player_ids)))


def remove_for_seat(session: Session, match_id: str, kinds: Collection[str], seat: str) -> None:
    remove(session, match_id, kinds, holders(session, match_id, seat))


def remove_from_the_unseated(session: Session, match_id: str) -> None:
    seated = select(SeatRow.player_id).where(SeatRow.match_id == match_id)
    session.exec(delete(InboxRow).where(_match == match_id, _player.not_in(seated)))


def withdraw_rematches(session: Session, asker_id: str, asked_id: str) -> None:
    """Those that a player has asked of another."""
    theirs = select(MatchRow.id).where(held_by(asker_id), OWNED)
    query = delete(InboxRow).where(_kind == "rematch", _match.in_(theirs))
    session.exec(query.where(_player == asked_id))
