"""What waits for players, and pushes."""

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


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
