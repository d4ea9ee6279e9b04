"""The tables. A change here needs a migration; `tests/storage/test_migrations.py` checks that they agree.

Times are integers since 1970 UTC: `_ms` in milliseconds, `_us` in microseconds.
"""

from datetime import date
from typing import Any

from sqlalchemy import BigInteger, Index, Table, false, text
from sqlmodel import Field, SQLModel


def _only_where_set(name: str, column: str, *, unique: bool = False) -> Index:
    condition = text(f"{column} IS NOT NULL")
    return Index(name, column, unique=unique, sqlite_where=condition, postgresql_where=condition)


def _off() -> Any:
    """A flag that rows from before it was added have unset."""
    return Field(default=False, sa_column_kwargs={"server_default": false()})


class PlayerRow(SQLModel, table=True):
    __tablename__ = "player"
    __table_args__ = (
        _only_where_set("ix_player_key_hash", "key_hash", unique=True),
        _only_where_set("ix_player_own_link", "own_link", unique=True),
    )

    id: str = Field(primary_key=True)
    name: str | None = None
    streak: int = 0
    best_streak: int = 0
    key_hash: str | None = None
    key_put_off: bool = _off()
    """Whether they have said "Not now" to the offer of a key."""
    own_link: str | None = None
    """Stored as it is: it is shown again, and lets its holder do no more than challenge."""
    bot: bool = _off()


class TokenRow(SQLModel, table=True):
    """One device's secret, as a hash."""

    __tablename__ = "token"

    hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="player.id", index=True)
    label: str | None = None
    seen_ms: int | None = Field(default=None, sa_type=BigInteger)
    shared: bool = _off()
    """Whether other people use the device."""
    may_merge: str | None = None
    """The player who was on the device when this one signed in with their key."""
    may_merge_until_ms: int | None = Field(default=None, sa_type=BigInteger)


class MatchRow(SQLModel, table=True):
    __tablename__ = "match"
    __table_args__ = (
        _only_where_set("ix_match_due_ms", "due_ms"),
        _only_where_set("ix_match_computer_since_ms", "computer_since_ms"),
        _only_where_set("ix_match_invited_id", "invited_id"),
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
    days_per_move: int | None = None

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
    )

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    player_id: str = Field(primary_key=True, foreign_key="player.id")
    seat: str
    created_us: int = Field(sa_type=BigInteger)
    """The match's own, repeated so that one index pages a player's history."""
    hidden: bool = False
    open: bool = _off()
    """Whether the match is waiting or under way, so that those are found without reading a whole history."""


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


class AcquaintanceRow(SQLModel, table=True):
    """Someone whom a player has played, and the player's score in matches. Each pair has two rows."""

    __tablename__ = "acquaintance"
    __table_args__ = (Index("ix_acquaintance_latest", "player_id", "last_us"),)

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    other_id: str = Field(primary_key=True, foreign_key="player.id", index=True)
    won: int = 0
    lost: int = 0
    drawn: int = 0
    last_match_id: str
    last_us: int = Field(sa_type=BigInteger)
    """When that match was made."""


class BlockRow(SQLModel, table=True):
    """A player has stopped another's challenges."""

    __tablename__ = "block"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    other_id: str = Field(primary_key=True, foreign_key="player.id", index=True)


class InboxRow(SQLModel, table=True):
    """Something that waits for a player. Their turns are not here: those are read from the matches."""

    __tablename__ = "inbox"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE", index=True)
    kind: str = Field(primary_key=True)
    at_ms: int = Field(sa_type=BigInteger)
    detail: str | None = None


class SubscriptionRow(SQLModel, table=True):
    """Where one device's pushes go."""

    __tablename__ = "subscription"

    token_hash: str = Field(primary_key=True, foreign_key="token.hash", ondelete="CASCADE")
    endpoint: str = Field(index=True, unique=True)
    origin: str
    p256dh: str
    auth: str
    language: str
    site_url: str
    """The address at which the device knows this site."""


class OutboxRow(SQLModel, table=True):
    """A push that is owed, written in the transaction that made it so. Any server may claim it once it is due."""

    __tablename__ = "outbox"
    __table_args__ = ({"sqlite_with_rowid": False},)

    match_id: str = Field(primary_key=True, foreign_key="match.id", ondelete="CASCADE")
    token_hash: str = Field(primary_key=True, foreign_key="subscription.token_hash", ondelete="CASCADE")
    kind: str = Field(primary_key=True)
    seq: int
    """The entry of the match's log that caused it."""
    due_ms: int = Field(sa_type=BigInteger, index=True)
    attempts: int = 0


class ServerKeyRow(SQLModel, table=True):
    """A key pair that all servers share."""

    __tablename__ = "server_key"

    name: str = Field(primary_key=True)
    private: str
    public: str


class HeartbeatRow(SQLModel, table=True):
    """One row. Game time, which clocks run on, is wall time less `downtime_ms`."""

    __tablename__ = "heartbeat"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    beat_ms: int = Field(sa_type=BigInteger)
    downtime_ms: int = Field(sa_type=BigInteger)


def table_of(model: type[SQLModel]) -> Table:
    """The SQLAlchemy Core table behind a model, for the paths that are too hot for the ORM."""
    return SQLModel.metadata.tables[str(model.__tablename__)]
