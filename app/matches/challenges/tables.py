"""Who has played whom, and whose challenges a player has stopped."""

from sqlalchemy import BigInteger, Index
from sqlmodel import Field, SQLModel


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
    alias: str | None = None
    """The generated name under which they challenged, if the player knows no other."""
