"""A class's devices, and its pupils' cards."""

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel


class TabletRow(SQLModel, table=True):
    """A device that belongs to a group and to no player. Whatever changes one first locks the group's row."""

    __tablename__ = "tablet"

    id: str = Field(primary_key=True)
    group_id: str = Field(foreign_key="group.id", ondelete="CASCADE", index=True)
    token_hash: str = Field(index=True, unique=True)
    projector: bool = False
    table: int | None = None
    """A projector has none, and nor has a tablet that is still asking."""
    word: str | None = None
    """While it is asking to be let in: what it shows, so that a leader can tell that it is in the room."""
    asked_ms: int = Field(sa_type=BigInteger)

    match_id: str | None = None
    """The match that it last called to its table. The next three are about that call."""
    orange_ready: bool = False
    pink_ready: bool = False
    put_off: bool = False


class CardRow(SQLModel, table=True):
    """Stored as it is, since a leader can print it again and look the pictures up."""

    __tablename__ = "card"

    player_id: str = Field(primary_key=True, foreign_key="player.id")
    code: str = Field(index=True, unique=True)
    first_picture: str
    second_picture: str
    wrong_tries: int = 0
    """Since the last right one."""
    locked_until_ms: int = Field(default=0, sa_type=BigInteger)
    key_printed: bool = False
    """Whether the pupil still has a card from before release 1.4, whose key needs no pictures."""
