"""What a group's projector has been told to show, and the votes on it."""

from sqlalchemy import BigInteger
from sqlmodel import Field, Session, SQLModel

from app.core.system import wall_ms

LAPSE_MS = 60 * 60_000
"""What was left on the projector is gone by the next lesson."""


class ProjectionRow(SQLModel, table=True):
    __tablename__ = "projection"

    group_id: str = Field(primary_key=True, foreign_key="group.id", ondelete="CASCADE")
    what: str = "tournament"
    step: int = 0
    subject: str = ""
    """A class puzzle's id, or the tiles and moves of the round against the computer."""
    voting: bool = False
    votes: str = "{}"
    """JSON: the square that each voter chose. A voter is a hash, which is new for each question."""
    version: int = 0
    """Counts the changes other than votes, so that a late tap is not taken for the next question."""
    changed_ms: int = Field(default=0, sa_type=BigInteger)


def current(session: Session, group_id: str, lock: bool = False) -> ProjectionRow | None:
    row = session.get(ProjectionRow, group_id, with_for_update=lock or None, populate_existing=lock)
    return row if row and wall_ms() - row.changed_ms < LAPSE_MS else None


def is_voting(session: Session, group_id: str) -> bool:
    row = current(session, group_id)
    return row is not None and row.voting


def clear(session: Session, group_id: str) -> None:
    if row := current(session, group_id, lock=True):
        row.changed_ms, row.votes = 0, "{}"
