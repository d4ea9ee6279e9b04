"""What the solver has worked out about finished matches, and each player's totals."""

from sqlalchemy import ForeignKeyConstraint
from sqlmodel import Field, SQLModel


class AccuracyRow(SQLModel, table=True):
    """Each seat's accuracy in a finished match, kept to save solving it again."""

    __tablename__ = "accuracy"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    orange: float | None = None
    pink: float | None = None


class ReviewRow(SQLModel, table=True):
    """The solver's work on a finished round. It goes with the round's score if a takeback reopens that."""

    __tablename__ = "review"
    __table_args__ = (
        ForeignKeyConstraint(["match_id", "number"], ["score.match_id", "score.number"], ondelete="CASCADE"),
    )

    match_id: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    square_values: str
    orange_sight: str
    pink_sight: str
    """What each seat's choices say of how far it sees."""
    laying: str | None = None
    """Its board's value and best swap, once someone has asked."""


class TotalsRow(SQLModel, table=True):
    """A player's results, added up over their seats that are `counted`. To drop it, unmark those seats too."""

    __tablename__ = "totals"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    content: str
