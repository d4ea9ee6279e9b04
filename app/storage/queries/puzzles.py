"""Tries at puzzles, and streaks."""

from sqlmodel import Session

from app.storage.queries.inserting import insert_if_new
from app.storage.tables import PlayerRow, PuzzleTryRow


def streaks(session: Session, player_id: str) -> tuple[int, int]:
    """The current one and the best."""
    row = session.get(PlayerRow, player_id)
    return (row.streak, row.best_streak) if row else (0, 0)


def first_try(session: Session, player_id: str, puzzle_id: str) -> bool | None:
    """Whether the player's first try solved the puzzle, or `None` if they have not tried it."""
    row = session.get(PuzzleTryRow, (player_id, puzzle_id))
    return row.solved if row else None


def count_try(session: Session, player_id: str, puzzle_id: str, solved: bool) -> bool:
    """Whether this try counted, by being the first."""
    if not insert_if_new(session, PuzzleTryRow, player_id=player_id, puzzle_id=puzzle_id, solved=solved):
        return False
    player = session.get_one(PlayerRow, player_id, with_for_update=True)
    player.streak = player.streak + 1 if solved else 0
    player.best_streak = max(player.best_streak, player.streak)
    return True
