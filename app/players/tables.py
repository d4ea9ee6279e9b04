"""Players, and what is held on each."""

from sqlalchemy import BigInteger, Double
from sqlmodel import Field, SQLModel

from app.core.db.tables import off, only_where_set
from app.core.system import wall_ms


class PlayerRow(SQLModel, table=True):
    __tablename__ = "player"
    __table_args__ = (
        only_where_set("ix_player_key_hash", "key_hash", unique=True),
        only_where_set("ix_player_own_link", "own_link", unique=True),
        only_where_set("ix_player_seen_ms", "seen_ms"),
        only_where_set("ix_player_erase_ms", "erase_ms"),
        only_where_set("ix_player_pupil_of", "pupil_of"),
        only_where_set("ix_player_erase_after_ms", "erase_after_ms"),
    )

    id: str = Field(primary_key=True)
    name: str | None = None
    streak: int = 0
    best_streak: int = 0
    face: str | None = None
    puzzle_level: float | None = Field(default=None, sa_type=Double)
    best_run: int | None = None
    sight: str | None = None
    key_hash: str | None = None
    key_put_off: bool = off()
    """Whether they have said "Not now" to the offer of a key."""
    own_link: str | None = None
    """Stored as it is: it is shown again, and lets its holder do no more than challenge."""
    bot: bool = off()
    gone: bool = off()
    """Whether they have been forgotten, or merged into another player."""
    blocked: bool = off()
    """Whether the operator has shut them out."""
    seen_ms: int | None = Field(default_factory=wall_ms, sa_type=BigInteger)
    """When they were made or last came, to the hour. It outlasts their devices."""
    erase_ms: int | None = Field(default=None, sa_type=BigInteger)
    """While they are being forgotten: when any server may take that up."""
    pupil_of: str | None = None
    """The id of the group whose leaders manage them."""
    erase_after_ms: int | None = Field(default=None, sa_type=BigInteger)
    """Set while a pupil who has lost their group can still be restored. No token or key of theirs works."""


class TokenRow(SQLModel, table=True):
    """One device's secret, as a hash."""

    __tablename__ = "token"
    __table_args__ = (
        only_where_set("ix_token_tablet_id", "tablet_id"),
        only_where_set("ix_token_expires_ms", "expires_ms"),
    )

    hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="player.id", index=True)
    label: str | None = None
    seen_ms: int | None = Field(default=None, sa_type=BigInteger)
    shared: bool = off()
    """Whether other people use the device."""
    may_merge: str | None = None
    """The player who was on the device when this one signed in with their key."""
    may_merge_until_ms: int | None = Field(default=None, sa_type=BigInteger)
    tablet_id: str | None = None
    """The class tablet at which a pupil signed in."""
    expires_ms: int | None = Field(default=None, sa_type=BigInteger)
    key_typed_ms: int | None = Field(default=None, sa_type=BigInteger)
    """When the player's key was last typed or made on it."""


class LinkRow(SQLModel, table=True):
    """A one-use link, as a hash: to a player on another device, or to one seat of one match."""

    __tablename__ = "link"

    hash: str = Field(primary_key=True)
    made_by: str = Field(foreign_key="player.id", index=True)
    match_id: str | None = Field(default=None, foreign_key="match.id", ondelete="CASCADE", index=True)
    seat: str | None = None
    shared: bool = off()
    """Whether it was made on a shared device, and so may well be opened on the same one."""
    expires_ms: int = Field(sa_type=BigInteger)
