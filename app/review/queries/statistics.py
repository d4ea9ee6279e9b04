"""A player's results, over the seats that they own. `origins` says which matches count."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import false
from sqlalchemy import select as core_select
from sqlmodel import Session, col

from app.matches.queries.history import FINISHED, NEWEST_FIRST, OPPONENT, OWNED, held_by
from app.matches.tables import MatchRow, ScoreRow, SeatRow
from app.review.tables import AccuracyRow

_OF_A_SEAT = (col(SeatRow.match_id), col(SeatRow.created_us), col(SeatRow.seat))
_origin = col(MatchRow.origin)


def results(
    session: Session, player_id: str, origins: Collection[str], match_ids: Collection[str] | None = None
) -> list[Any]:
    """A row for each scored round, or one for a match with none: in those matches, or in all that are not `counted`."""
    of_the_match: tuple[Any, ...] = (
        OPPONENT.label("opponent"),
        FINISHED.label("finished"),
        col(MatchRow.winner).label("match_winner"),
    )
    of_the_round = (col(ScoreRow.starter), col(ScoreRow.winner), col(ScoreRow.ending), col(ScoreRow.points))
    which = col(SeatRow.counted) == false() if match_ids is None else col(SeatRow.match_id).in_(match_ids)
    query = (
        core_select(*_OF_A_SEAT, *of_the_match, *of_the_round)
        .join(MatchRow, held_by(player_id))
        .outerjoin(ScoreRow, col(ScoreRow.match_id) == SeatRow.match_id)
        .where(OWNED, _origin.in_(origins), OPPONENT.is_not(None), which)
    )
    return list(session.connection().execute(query))


def names_at(session: Session, match_ids: Collection[str]) -> dict[str, dict[str, str | None]]:
    """The name at each seat of those matches."""
    columns = core_select(col(MatchRow.id), col(MatchRow.orange_name), col(MatchRow.pink_name))
    rows = session.connection().execute(columns.where(col(MatchRow.id).in_(match_ids)))
    return {match_id: {"orange": orange, "pink": pink} for match_id, orange, pink in rows}


def recent_accuracy(session: Session, player_id: str, origins: Collection[str], size: int) -> list[Any]:
    """Rows of the seat, `reviewed`, `orange` and `pink`, for the latest finished matches."""
    reviewed = col(AccuracyRow.match_id).is_not(None).label("reviewed")
    query = (
        core_select(*_OF_A_SEAT, reviewed, col(AccuracyRow.orange), col(AccuracyRow.pink))
        .join(MatchRow, held_by(player_id))
        .outerjoin(AccuracyRow, col(AccuracyRow.match_id) == col(SeatRow.match_id))
        .where(OWNED, _origin.in_(origins), FINISHED)
    )
    return list(session.connection().execute(query.order_by(*NEWEST_FIRST).limit(size)))
