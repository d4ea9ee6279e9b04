"""The tables. A change here needs a migration; `tests/storage/test_migrations.py` checks that they agree.

Times are integers since 1970 UTC: `_ms` in milliseconds, `_us` in microseconds.
"""

from datetime import date

from sqlalchemy import BigInteger, Index, Table, text
from sqlmodel import Field, SQLModel


def _only_where_set(name: str, column: str) -> Index:
    condition = text(f"{column} IS NOT NULL")
    return Index(name, column, sqlite_where=condition, postgresql_where=condition)


class PlayerRow(SQLModel, table=True):
    __tablename__ = "player"

    id: str = Field(primary_key=True)
    name: str | None = None
    streak: int = 0
    best_streak: int = 0


class TokenRow(SQLModel, table=True):
    """One device's secret, as a hash."""

    __tablename__ = "token"

    hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="player.id", index=True)


class MatchRow(SQLModel, table=True):
    __tablename__ = "match"
    __table_args__ = (
        _only_where_set("ix_match_due_ms", "due_ms"),
        _only_where_set("ix_match_computer_since_ms", "computer_since_ms"),
    )

    id: str = Field(primary_key=True)
    created_us: int = Field(sa_type=BigInteger)
    played_on: date | None = None

    # The terms, fixed when the match is made.
    origin: str
    opponent: str
    level: int | None = None
    rounds: int
    setup: str
    starter: str
    clock_seconds: int | None = None
    clock_increment: int | None = None
    beginner_help: bool = False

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

    # A summary of the log, for lists and timers, written in the same transaction as the log.
    seq: int = 0
    status: str = ""
    to_act: str | None = None
    winner: str | None = None
    orange_total: int = 0
    pink_total: int = 0
    due_ms: int | None = Field(default=None, sa_type=BigInteger)
    computer_since_ms: int | None = Field(default=None, sa_type=BigInteger)


class SeatRow(SQLModel, table=True):
    """A player may play a seat. Only the seat's owner, whom the match's row names, gets its name and result."""

    __tablename__ = "seat"
    __table_args__ = (Index("ix_seat_history", "player_id", "created_us", "match_id"),)

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    player_id: str = Field(primary_key=True, foreign_key="player.id")
    seat: str
    created_us: int = Field(sa_type=BigInteger)
    """The match's own, repeated so that one index pages a player's history."""
    hidden: bool = False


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


class AccuracyRow(SQLModel, table=True):
    """The solver's verdict on a finished match, kept to save solving it again."""

    __tablename__ = "accuracy"

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    orange: float | None = None
    pink: float | None = None


class LinkRow(SQLModel, table=True):
    """A one-use link, as a hash: to a player on another device, or to one seat of one match."""

    __tablename__ = "link"

    hash: str = Field(primary_key=True)
    made_by: str = Field(foreign_key="player.id", index=True)
    match_id: str | None = Field(default=None, foreign_key="match.id", ondelete="CASCADE", index=True)
    seat: str | None = None
    expires_ms: int = Field(sa_type=BigInteger)


class PuzzleTryRow(SQLModel, table=True):
    """A player's first try at a puzzle, the only one that counts."""

    __tablename__ = "puzzle_try"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    puzzle_id: str = Field(primary_key=True)
    solved: bool
    solved_later: bool | None = None


class KeptFormRow(SQLModel, table=True):
    """A form that was refused, for the page that shows it again."""

    __tablename__ = "kept_form"

    id: str = Field(primary_key=True)
    player_id: str
    """No foreign key: a newcomer has an id before they are stored."""
    content: str
    expires_ms: int = Field(sa_type=BigInteger, index=True)


class HeartbeatRow(SQLModel, table=True):
    """One row. Game time, which clocks run on, is wall time less `downtime_ms`."""

    __tablename__ = "heartbeat"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    beat_ms: int = Field(sa_type=BigInteger)
    downtime_ms: int = Field(sa_type=BigInteger)


def table_of(model: type[SQLModel]) -> Table:
    """The SQLAlchemy Core table behind a model, for the paths that are too hot for the ORM."""
    return SQLModel.metadata.tables[str(model.__tablename__)]
