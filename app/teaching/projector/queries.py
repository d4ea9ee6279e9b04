"""The matches that a leader may put on the projector."""

from sqlalchemy import ColumnElement, or_
from sqlmodel import Session, col, select

from app.matches.tables import MatchRow, SeatRow
from app.players.tables import PlayerRow

LISTED = 30


def _may_show(group_id: str) -> tuple[ColumnElement[bool], ...]:
    """The group's own, and any that one of its pupils has played."""
    pupils = select(PlayerRow.id).where(PlayerRow.pupil_of == group_id, col(PlayerRow.erase_after_ms).is_(None))
    theirs = (col(each).in_(pupils) for each in (MatchRow.orange_id, MatchRow.pink_id))
    return or_(col(MatchRow.group_id) == group_id, *theirs), ~col(MatchRow.blocked)


def may_show(session: Session, group_id: str, match_id: str) -> bool:
    return session.exec(select(MatchRow.id).where(MatchRow.id == match_id, *_may_show(group_id))).first() is not None


def latest_of(session: Session, group_id: str, player_id: str) -> dict[str, int]:
    """The length of each one's log, by its id, the newest first."""
    theirs = select(MatchRow.id, MatchRow.seq).join(SeatRow).where(SeatRow.player_id == player_id)
    return dict(
        session.exec(theirs.where(*_may_show(group_id)).order_by(col(SeatRow.created_us).desc()).limit(LISTED)).all()
    )
