"""A player's totals, over the seats that they own. `origins` says which matches count."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import case, func
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.storage.queries.history import FINISHED, NEWEST_FIRST, OPPONENT, OWNED, RESULTS, held_by
from app.storage.queries.inserting import insert_if_new
from app.storage.tables import AccuracyRow, MatchRow, ScoreRow, SeatRow

_seat, _origin = col(SeatRow.seat), col(MatchRow.origin)


def match_totals(session: Session, player_id: str, origins: Collection[str]) -> list[Any]:
    """Rows of `opponent`, `result` and `matches`, over finished matches that count."""
    result = case((RESULTS["won"], "won"), (RESULTS["lost"], "lost"), else_="drawn")
    played = core_select(OPPONENT.label("opponent"), result.label("result"))
    each = played.where(held_by(player_id), OWNED, _origin.in_(origins), FINISHED).subquery()
    return list(session.connection().execute(core_select(each, func.count().label("matches")).group_by(*each.c)))


def round_totals(session: Session, player_id: str, origins: Collection[str]) -> list[Any]:
    """Rows of `opponent`, `started`, `won`, `ending`, `rounds` and `points`, over rounds that count."""
    each = (
        core_select(
            OPPONENT.label("opponent"),
            (col(ScoreRow.starter) == _seat).label("started"),
            (col(ScoreRow.winner) == _seat).label("won"),
            col(ScoreRow.ending),
            col(ScoreRow.points),
        )
        .where(held_by(player_id), OWNED, _origin.in_(origins), col(ScoreRow.match_id) == col(SeatRow.match_id))
        .subquery()
    )
    kinds = (each.c.opponent, each.c.started, each.c.won, each.c.ending)
    sums = (func.count().label("rounds"), func.sum(each.c.points).label("points"))
    return list(session.connection().execute(core_select(*kinds, *sums).group_by(*kinds)))


def recent_accuracy(
    session: Session, player_id: str, origins: Collection[str], size: int
) -> list[tuple[SeatRow, AccuracyRow | None]]:
    query = (
        select(SeatRow, AccuracyRow)
        .join(MatchRow, held_by(player_id))
        .outerjoin(AccuracyRow, col(AccuracyRow.match_id) == col(SeatRow.match_id))
        .where(OWNED, _origin.in_(origins), FINISHED)
    )
    return list(session.exec(query.order_by(*NEWEST_FIRST).limit(size)))


def keep_accuracy(session: Session, match_id: str, seq: int, orange: float | None, pink: float | None) -> None:
    """Store it, unless the match has changed since it was reviewed."""
    if session.exec(select(MatchRow.seq).where(MatchRow.id == match_id).with_for_update()).first() == seq:
        insert_if_new(session, AccuracyRow, match_id=match_id, orange=orange, pink=pink)
