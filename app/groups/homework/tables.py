"""The homework that leaders have set, and members' tries at it."""

from datetime import date

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


class HomeworkRow(SQLModel, table=True):
    """A lesson or some exercises that a leader has set."""

    __tablename__ = "homework"

    id: str = Field(primary_key=True)
    group_id: str = Field(foreign_key="group.id", ondelete="CASCADE", index=True)
    created_us: int = Field(sa_type=BigInteger)
    lesson: str | None = None
    theme: str | None = None
    due: date | None = None


class HomeworkStepRow(SQLModel, table=True):
    __tablename__ = "homework_step"

    homework_id: str = Field(primary_key=True, foreign_key="homework.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    exercise_id: str


class HomeworkTryRow(SQLModel, table=True):
    """A member's tries at one of a homework's exercises, since it was set."""

    __tablename__ = "homework_try"

    homework_id: str = Field(primary_key=True, foreign_key="homework.id", ondelete="CASCADE")
    player_id: str = Field(primary_key=True, foreign_key="player.id", index=True)
    exercise_id: str = Field(primary_key=True)
    solved: bool
    at_once: bool
    """Whether it was solved at the first try."""
