"""The solver's stored work on finished rounds."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, and_, case, delete, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.core.db.tables import insert_if_new
from app.matches.queries.history import NEWEST_FIRST, OWNED, held_by
from app.matches.tables import ActionRow, MatchRow, ScoreRow, SeatRow
from app.review.tables import AccuracyRow, ReviewRow


def square_values(session: Session, match_id: str, seq: int) -> dict[int, str]:
    """By the round's number, for the match as it was at `seq`."""
    if _taken_back_since(session, match_id, seq):
        return {}
    columns = select(ReviewRow.number, ReviewRow.square_values).where(ReviewRow.match_id == match_id)
    return dict(session.exec(columns).all())


def laying(session: Session, match_id: str, seq: int, number: int) -> str | None:
    row = None if _taken_back_since(session, match_id, seq) else session.get(ReviewRow, (match_id, number))
    return row.laying if row else None


def lock_if_current(session: Session, match_id: str, seq: int) -> bool:
    """Lock the match. False if it has gone, or if a round that was over at `seq` may have been reopened since."""
    found = session.exec(select(MatchRow.id).where(MatchRow.id == match_id).with_for_update(key_share=True)).first()
    return found is not None and not _taken_back_since(session, match_id, seq)


def add(session: Session, match_id: str, number: int, square_values: str, orange_sight: str, pink_sight: str) -> bool:
    """False if another server was first."""
    sights = {"orange_sight": orange_sight, "pink_sight": pink_sight}
    return insert_if_new(session, ReviewRow, match_id=match_id, number=number, square_values=square_values, **sights)


def keep_laying(session: Session, match_id: str, seq: int, number: int, text: str) -> None:
    if lock_if_current(session, match_id, seq):
        its_row = (col(ReviewRow.match_id) == match_id, col(ReviewRow.number) == number)
        session.exec(update(ReviewRow).where(*its_row).values(laying=text))


def has_accuracy(session: Session, match_id: str) -> bool:
    return session.get(AccuracyRow, match_id) is not None


def keep_accuracy(session: Session, match_id: str, orange: float | None, pink: float | None) -> None:
    insert_if_new(session, AccuracyRow, match_id=match_id, orange=orange, pink=pink)


def latest_rounds(session: Session, player_id: str, origins: Collection[str], most: int) -> list[Any]:
    """Rows of `match_id`, `created_us` and `sight`, the newest first. `sight` is `None` until it is worked out."""
    sight = case((col(SeatRow.seat) == "orange", col(ReviewRow.orange_sight)), else_=col(ReviewRow.pink_sight))
    its_review = and_(col(ReviewRow.match_id) == ScoreRow.match_id, col(ReviewRow.number) == ScoreRow.number)
    query = (
        core_select(col(SeatRow.match_id), col(SeatRow.created_us), sight.label("sight"))
        .join(MatchRow, held_by(player_id))
        .join(ScoreRow, col(ScoreRow.match_id) == SeatRow.match_id)
        .outerjoin(ReviewRow, its_review)
        .where(OWNED, col(MatchRow.origin).in_(origins))
    )
    return list(session.connection().execute(query.order_by(*NEWEST_FIRST, col(ScoreRow.number).desc()).limit(most)))


def _taken_back_since(session: Session, match_id: str, seq: int) -> bool:
    later = (col(ActionRow.match_id) == match_id, col(ActionRow.seq) > seq, col(ActionRow.type) == "takeback")
    return session.exec(select(ActionRow.seq).where(*later).limit(1)).first() is not None


def drop_accuracy(connection: Connection, match_id: str) -> None:
    connection.execute(delete(AccuracyRow).where(col(AccuracyRow.match_id) == match_id))
