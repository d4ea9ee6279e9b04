"""What a report reads besides a player's totals. None of it goes through their whole history."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import and_, case
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.matches.model.terms import COUNTED_ORIGINS
from app.matches.queries.history import OWNED, held_by
from app.matches.tables import MatchRow, ScoreRow, SeatRow
from app.review.tables import ReviewRow
from app.review.totals import ResultCounts
from app.teaching.wood.queries import not_tapped_in
from app.training.tables import MistakeRow, PuzzleTryRow


class Tried(NamedTuple):
    solved: bool
    at_once: bool


def first_rounds(session: Session, player_id: str, most: int) -> list[Any]:
    """Rows of `match_id` and `sight`, the oldest first. `sight` is `None` until it is worked out."""
    sight = case((col(SeatRow.seat) == "orange", col(ReviewRow.orange_sight)), else_=col(ReviewRow.pink_sight))
    its_review = and_(col(ReviewRow.match_id) == ScoreRow.match_id, col(ReviewRow.number) == ScoreRow.number)
    query = (
        core_select(col(SeatRow.match_id), sight.label("sight"))
        .join(MatchRow, held_by(player_id))
        .join(ScoreRow, col(ScoreRow.match_id) == SeatRow.match_id)
        .outerjoin(ReviewRow, its_review)
        .where(OWNED, col(MatchRow.origin).in_(COUNTED_ORIGINS))
        .order_by(col(SeatRow.created_us), col(SeatRow.match_id), col(ScoreRow.number))
    )
    return list(session.connection().execute(query.limit(most)))


def on_wood(session: Session, group_id: str) -> defaultdict[str, ResultCounts]:
    """Each player's results in the group's tournaments on wooden boards, but for those that are also matches."""
    tallies = defaultdict[str, ResultCounts](ResultCounts)
    for meeting in not_tapped_in(session, group_id):
        for player_id in meeting.players if meeting.decided else ():
            tallies[player_id].add(meeting.winner == player_id if meeting.winner else None, 1, 0)
    return tallies


def tries_among(session: Session, player_id: str, exercise_ids: Collection[str]) -> dict[str, Tried]:
    columns = select(PuzzleTryRow.puzzle_id, PuzzleTryRow.solved, PuzzleTryRow.solved_later)
    rows = session.exec(
        columns.where(PuzzleTryRow.player_id == player_id, col(PuzzleTryRow.puzzle_id).in_(exercise_ids))
    )
    return {exercise_id: Tried(first or bool(later), first) for exercise_id, first, later in rows}


def latest_mistakes(session: Session, player_ids: Collection[str], most: int) -> list[tuple[str, str]]:
    """Players' ids, each with the exercise made from a mistake that they have yet to put right."""
    columns = select(MistakeRow.player_id, MistakeRow.exercise_id).where(col(MistakeRow.player_id).in_(player_ids))
    return list(session.exec(columns.order_by(col(MistakeRow.made_ms).desc()).limit(most)))
