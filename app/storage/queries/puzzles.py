"""Tries at puzzles, and streaks."""

from sqlmodel import Session

from app.storage.queries.inserting import insert_if_new
from app.storage.tables import PlayerRow, PuzzleTryRow


def streaks(session: Session, player_id: str) -> tuple[int, int]:
    """The current one and the best."""
    row = session.get(PlayerRow, player_id)
    return (row.streak, row.best_streak) if row else (0, 0)


def tried(session: Session, player_id: str, puzzle_id: str) -> PuzzleTryRow | None:
    return session.get(PuzzleTryRow, (player_id, puzzle_id))


def count_try(session: Session, player_id: str, puzzle_id: str, solved: bool) -> None:
    """Only the first try changes the streak."""
    if insert_if_new(session, PuzzleTryRow, player_id=player_id, puzzle_id=puzzle_id, solved=solved):
        player = session.get_one(PlayerRow, player_id, with_for_update=True)
        player.streak = player.streak + 1 if solved else 0
        player.best_streak = max(player.best_streak, player.streak)
    elif solved:
        session.get_one(PuzzleTryRow, (player_id, puzzle_id)).solved_later = True
