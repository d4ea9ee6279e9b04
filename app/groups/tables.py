"""Groups and their members. Whatever changes a group first locks its row."""

from enum import StrEnum

from sqlalchemy import BigInteger, Double
from sqlmodel import Field, SQLModel

from app.core.db.tables import off


class Kind(StrEnum):
    CLASS = "class"
    """A newcomer who joins it by its code is a pupil."""
    CLUB = "club"


class GroupRow(SQLModel, table=True):
    __tablename__ = "group"

    id: str = Field(primary_key=True)
    name: str
    kind: str = Field(default="club", sa_column_kwargs={"server_default": "club"})
    code: str = Field(index=True, unique=True)
    code_open: bool = True
    approval: bool = False
    hide_ratings: bool = False
    takebacks: bool = True
    beginner_help: bool = False
    archived: bool = False
    blocked: bool = off()
    """By the operator. It is archived too, and nobody can open it."""
    public: bool = Field(default=False, index=True)
    anonymous: bool = False
    """Whether its members have generated names. Once it has been public, they always do."""
    results: int = 0
    """How many `ResultRow`s it has."""
    erase_after_ms: int | None = Field(default=None, sa_type=BigInteger)
    """Set while it is deleted, and can still be restored. It is archived too."""
    was_archived: bool = off()
    """Whether it was archived already when it was deleted."""


class MemberRow(SQLModel, table=True):
    __tablename__ = "member"

    group_id: str = Field(primary_key=True, foreign_key="group.id", ondelete="CASCADE")
    player_id: str = Field(primary_key=True, foreign_key="player.id", index=True)
    role: str
    """`leader`, `member`, `waiting` for approval, or `former`."""
    name: str | None = None
    """What the group calls them, if not by their own name."""
    number: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    """What follows their name to tell them from namesakes, if not 0."""
    joined_us: int = Field(sa_type=BigInteger)
    here_ms: int = Field(default=0, sa_type=BigInteger)
    """When they last had one of the group's pages or matches open."""
    seeks_until_ms: int = Field(default=0, sa_type=BigInteger)
    """Until when they will play anyone."""

    # These follow from the results.
    rating: float = Field(default=1500, sa_type=Double)
    deviation: float = Field(default=350, sa_type=Double)
    volatility: float = Field(default=0.06, sa_type=Double)
    won: int = 0
    drawn: int = 0
    lost: int = 0


class LabelRow(SQLModel, table=True):
    """A name and number that someone has had in a group, and so nobody else can."""

    __tablename__ = "label"

    key: str = Field(primary_key=True)
    """A hash of the group and the label."""
    group_id: str = Field(foreign_key="group.id", ondelete="CASCADE", index=True)
    name_key: str = Field(index=True)
    """The same without the number, so namesakes share it."""
    number: int
    player_id: str | None = Field(default=None, index=True)
    """None once they are erased."""
