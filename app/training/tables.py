"""What a player has tried, and what is still to solve."""

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


class PuzzleTryRow(SQLModel, table=True):
    """A player's first try at a puzzle or an exercise, the only one that counts."""

    __tablename__ = "puzzle_try"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    puzzle_id: str = Field(primary_key=True)
    solved: bool
    solved_later: bool | None = None


class MistakeRow(SQLModel, table=True):
    """One of a player's mistakes, until they have solved it as an exercise."""

    __tablename__ = "mistake"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    exercise_id: str = Field(primary_key=True)
    made_ms: int = Field(sa_type=BigInteger)
    due_ms: int = Field(sa_type=BigInteger)


class RunRow(SQLModel, table=True):
    """A player's latest three-minute run."""

    __tablename__ = "run"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    ends_ms: int = Field(sa_type=BigInteger)
    exercise_id: str
    score: int = 0
    missed: str = ""
    """The ids of the exercises that were answered wrongly, with spaces between."""
    last_right: bool | None = None
    best_before: int = 0
