"""Matches, their logs, and the time that they run on."""

from datetime import date

from sqlalchemy import BigInteger, Index, text
from sqlmodel import Field, SQLModel

from app.core.db.tables import off, only_where_set

_IN_A_GROUP = text("group_id IS NOT NULL")


class MatchRow(SQLModel, table=True):
    __tablename__ = "match"
    __table_args__ = (
        only_where_set("ix_match_due_ms", "due_ms"),
        only_where_set("ix_match_computer_since_ms", "computer_since_ms"),
        only_where_set("ix_match_invited_id", "invited_id"),
        only_where_set("ix_match_group", "group_id", "status"),
        Index("ix_match_status_in_groups", "status", sqlite_where=_IN_A_GROUP, postgresql_where=_IN_A_GROUP),
    )

    id: str = Field(primary_key=True)
    created_us: int = Field(sa_type=BigInteger)
    played_on: date | None = None

    # The terms, fixed when the match is made.
    origin: str
    opponent: str
    level: int | None = None
    rival: str | None = None
    rounds: int
    setup: str
    starter: str
    clock_seconds: int | None = None
    clock_increment: int | None = None
    beginner_help: bool = False
    days_per_move: int | None = None
    no_takebacks: bool = off()
    group_id: str | None = None
    tournament_id: str | None = None
    """Neither is a foreign key: a match outlives its group."""
    anonymous: bool = off()
    """Whether its seats have a public group's generated names, and so make nobody known to anyone."""
    blocked: bool = off()
    """By the operator. It has ended, and nobody can open it."""

    # The running score of the matches that this is a rematch of.
    series_orange: int = 0
    series_pink: int = 0
    series_draws: int = 0

    # Who owns each seat: nobody, for the computer or a guest.
    # Names stay out of the log, so that they can be changed and forgotten.
    orange_id: str | None = None
    pink_id: str | None = None
    orange_name: str | None = None
    pink_name: str | None = None
    invited_id: str | None = None
    """In a challenge, the one player who may take pink's seat. `pink_name` is theirs from the start."""

    # A summary of the log, for lists and timers, written in the same transaction as the log.
    seq: int = 0
    status: str = ""
    to_act: str | None = None
    winner: str | None = None
    ruling: str | None = None
    orange_total: int = 0
    pink_total: int = 0
    due_ms: int | None = Field(default=None, sa_type=BigInteger)
    deadline_ms: int | None = Field(default=None, sa_type=BigInteger)
    computer_since_ms: int | None = Field(default=None, sa_type=BigInteger)


class SeatRow(SQLModel, table=True):
    """A player may play a seat. Only the seat's owner, whom the match's row names, gets its name and result."""

    __tablename__ = "seat"
    __table_args__ = (
        Index("ix_seat_history", "player_id", "created_us", "match_id"),
        Index("ix_seat_open", "player_id", "open"),
        Index("ix_seat_counted", "player_id", "counted", "created_us"),
    )

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    player_id: str = Field(primary_key=True, foreign_key="player.id")
    seat: str
    created_us: int = Field(sa_type=BigInteger)
    """The match's own, repeated so that one index pages a player's history."""
    hidden: bool = False
    open: bool = off()
    """Whether the match is waiting or under way, so that those are found without reading a whole history."""
    counted: bool = off()
    """Whether the player's `TotalsRow` covers the match."""


class ActionRow(SQLModel, table=True):
    """The append-only log. Its key is the lock: of two writers, one gets the sequence number."""

    __tablename__ = "action"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    seq: int = Field(primary_key=True)
    type: str
    seat: str | None = None
    data: str | None = None
    at_ms: int = Field(sa_type=BigInteger)
    clock_ms: int | None = Field(default=None, sa_type=BigInteger)
    """In a timed match, the game time: see `HeartbeatRow`."""


class ScoreRow(SQLModel, table=True):
    __tablename__ = "score"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    starter: str
    winner: str
    ending: str
    points: int


class HeartbeatRow(SQLModel, table=True):
    """One row, and spares while it is held. Game time, which clocks run on, is wall time less `downtime_ms`."""

    __tablename__ = "heartbeat"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    beat_ms: int = Field(sa_type=BigInteger)
    downtime_ms: int = Field(sa_type=BigInteger)
