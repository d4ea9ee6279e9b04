"""Tries at puzzles, streaks, runs, and mistakes that are still to solve."""

from collections.abc import Collection

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.core.db.tables import insert_if_new
from app.players.tables import PlayerRow
from app.training.tables import MistakeRow, PuzzleTryRow, RunRow


def tried_among(session: Session, player_id: str, puzzle_ids: Collection[str]) -> dict[str, bool]:
    """With whether each has been solved, at any try."""
    theirs = select(PuzzleTryRow).where(
        PuzzleTryRow.player_id == player_id, col(PuzzleTryRow.puzzle_id).in_(puzzle_ids)
    )
    return {row.puzzle_id: bool(row.solved or row.solved_later) for row in session.exec(theirs)}


def note_try(session: Session, player_id: str, puzzle_id: str, solved: bool) -> bool:
    """Whether it is their first."""
    first = insert_if_new(session, PuzzleTryRow, player_id=player_id, puzzle_id=puzzle_id, solved=solved)
    if solved and not first:
        session.get_one(PuzzleTryRow, (player_id, puzzle_id)).solved_later = True
    return first


def move_streak(player: PlayerRow, solved: bool) -> None:
    player.streak = player.streak + 1 if solved else 0
    player.best_streak = max(player.best_streak, player.streak)


def run_of(session: Session, player_id: str) -> RunRow | None:
    return session.get(RunRow, player_id)


def add_mistake(session: Session, player_id: str, exercise_id: str, made_ms: int, due_ms: int) -> None:
    insert_if_new(session, MistakeRow, player_id=player_id, exercise_id=exercise_id, made_ms=made_ms, due_ms=due_ms)


def keep_latest_mistakes(session: Session, player_id: str, most: int) -> None:
    theirs = col(MistakeRow.player_id) == player_id
    latest = select(MistakeRow.exercise_id).where(theirs).order_by(col(MistakeRow.made_ms).desc()).limit(most)
    session.exec(delete(MistakeRow).where(theirs, col(MistakeRow.exercise_id).not_in(latest)))


def mistakes_of(session: Session, player_id: str) -> list[MistakeRow]:
    """The soonest due first."""
    theirs = select(MistakeRow).where(MistakeRow.player_id == player_id)
    return list(session.exec(theirs.order_by(col(MistakeRow.due_ms), MistakeRow.exercise_id)))


def find_mistake(session: Session, player_id: str, exercise_id: str) -> MistakeRow | None:
    return session.get(MistakeRow, (player_id, exercise_id))
