"""Where each device's pushes go, and the pushes that are still to send."""

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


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
