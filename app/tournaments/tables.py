"""Tournaments, their entrants and their pairings."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel

from app.core.db.tables import only_where_set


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
    boards: str = Field(default="own", sa_column_kwargs={"server_default": "own"})
    """See `places.Boards`."""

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
    table: int | None = None
    """None if each plays on their own device, or while the pair waits for a free table."""
    match_id: str | None = Field(default=None, index=True)
    rated_as: str | None = None
    """If its match was rated, the key of that `ResultRow`. Unlike `match_id`, it stays when the match is removed."""
    result: str | None = None
    """See `progress.result_of`."""
    orange_points: int = 0
    pink_points: int = 0
    ruled: bool = False
    """Whether the result was decided, or corrected, off the board."""
    ended_ms: int | None = Field(default=None, sa_type=BigInteger)
