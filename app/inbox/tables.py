"""What waits for players."""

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
