"""Groups, their members and ratings, and their tournaments. Whatever changes a group first locks its row."""

from sqlalchemy import BigInteger, Double, Index
from sqlmodel import Field, SQLModel

from app.storage.tables.parts import off, only_where_set


class GroupRow(SQLModel, table=True):
    __tablename__ = "group"

    id: str = Field(primary_key=True)
    name: str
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
    made: bool = False
    """Whether the group made the player, and its leaders can still replace their key."""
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


class ResultRow(SQLModel, table=True):
    """How one of a group's matches counts, written in the commit that ends it."""

    __tablename__ = "result"
    __table_args__ = (Index("ix_result_order", "group_id", "number", unique=True),)

    match_id: str = Field(primary_key=True)
    group_id: str = Field(foreign_key="group.id", ondelete="CASCADE")
    number: int
    orange_id: str
    pink_id: str
    result: str
    before: str
    """Both ratings as they were, so that a correction replays only what came after."""


class TournamentRow(SQLModel, table=True):
    __tablename__ = "tournament"
    __table_args__ = (
        Index("ix_tournament_group", "group_id", "created_us"),
        only_where_set("ix_tournament_due_ms", "due_ms"),
    )

    id: str = Field(primary_key=True)
    group_id: str = Field(foreign_key="group.id", ondelete="CASCADE")
    created_us: int = Field(sa_type=BigInteger)
    name: str
    format: str
    stages: int | None = None
    """Of a Swiss. If the leader did not say, it is settled when the first starts."""
    minutes: int | None = None
    automatic: bool = False
    """Whether each stage after the first starts by itself."""
    here_only: bool = False
    """Whether it pairs only those who are here, as a live arena in a classroom must."""

    # The terms of its matches.
    rounds: int
    setup: str
    clock_seconds: int | None = None
    clock_increment: int | None = None
    days_per_move: int | None = None
    takebacks: bool
    beginner_help: bool

    status: str = "waiting"
    stage: int = 0
    seq: int = 0
    """Grows with each change. A stage is stored only if nothing has changed since it was worked out."""
    ends_ms: int | None = Field(default=None, sa_type=BigInteger)
    """The game time at which an arena ends. While its group is archived, the time that it has left."""
    closing: str | None = None
    """Once it is to pair nobody else: what becomes of the matches under way."""
    due_ms: int | None = Field(default=None, sa_type=BigInteger)
    """If it has work outstanding, when any server may take that up."""


class EntrantRow(SQLModel, table=True):
    __tablename__ = "entrant"

    tournament_id: str = Field(primary_key=True, foreign_key="tournament.id", ondelete="CASCADE")
    player_id: str = Field(primary_key=True, index=True)
    seed: int
    withdrawn: str | None = None
    """By whom: `self` or `leader`."""


class PairingRow(SQLModel, table=True):
    __tablename__ = "pairing"

    tournament_id: str = Field(primary_key=True, foreign_key="tournament.id", ondelete="CASCADE")
    stage: int = Field(primary_key=True)
    board: int = Field(primary_key=True)
    orange_id: str
    pink_id: str | None = None
    """None in a bye."""
    match_id: str | None = Field(default=None, index=True)
    result: str | None = None
    """See `progress.result_of`."""
    orange_points: int = 0
    pink_points: int = 0
    ruled: bool = False
    """Whether the result was decided, or corrected, off the board."""
    ended_ms: int | None = Field(default=None, sa_type=BigInteger)
