"""What training holds on a player."""

from sqlmodel import Session

from app.players.personal_data import PlayerData, Section
from app.players.queries import players
from app.training.tables import MistakeRow, PuzzleTryRow, RunRow


def _keep_the_best(session: Session, guest_id: str, keeper_id: str) -> None:
    guest, keeper = players.lock(session, guest_id), players.lock(session, keeper_id)
    players.change(
        session,
        keeper_id,
        best_streak=max(guest.best_streak, keeper.best_streak),
        best_run=max(guest.best_run or 0, keeper.best_run or 0),
        puzzle_level=keeper.puzzle_level or guest.puzzle_level,
    )


PLAYER_DATA = PlayerData(
    sections={
        "puzzles": Section(PuzzleTryRow, merged=True),
        "mistakes": Section(MistakeRow, merged=True),
        "runs": Section(RunRow),
    },
    merge=_keep_the_best,
)
