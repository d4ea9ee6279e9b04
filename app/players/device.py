"""A browser or program that acts for a player, and the secret token that proves it."""

from dataclasses import dataclass, field
from typing import Self

from sqlmodel import Session

from app.core.refusals import ByTheOperator, Forbidden, SignedOut
from app.core.system import digest, new_secret
from app.players.player import Player
from app.players.queries import devices, players
from app.rules.phrases import phrase


@dataclass(frozen=True, slots=True)
class Device:
    player: Player
    token: str = field(repr=False)
    enrolled: bool = True
    """False until its token is in the database."""
    leads: bool = field(default=False, compare=False)
    """Whether its player leads a group."""
    has_key: bool = field(default=False, compare=False)
    blocked: bool = field(default=False, compare=False)
    pupil: bool = field(default=False, compare=False)
    expires: bool = field(default=False, compare=False)
    """Whether it is signed in for a while only, as a classroom's computer or tablet is."""

    @property
    def remembered(self) -> bool:
        """Whether a browser keeps its player when someone else plays, so that anyone there can switch back."""
        return not (self.leads or self.pupil)

    @property
    def hash(self) -> str:
        return digest(self.token)

    @classmethod
    def of(cls, owner: players.Owner, token: str) -> Self:
        player = Player(owner.player_id)
        return cls(
            player,
            token,
            leads=owner.leads,
            has_key=owner.has_key,
            blocked=owner.blocked,
            pupil=owner.pupil,
            expires=owner.expires,
        )

    @classmethod
    def newcomer(cls, token: str | None = None) -> Self:
        """Someone who is stored only once they do something. One token makes one player, however often it is sent."""
        token = token or new_secret()
        return cls(Player(digest("player:" + token)[:20]), token, enrolled=False)


class Blocked(Forbidden, ByTheOperator):
    def __init__(self) -> None:
        super().__init__("blocked", phrase("Whoever runs this site has blocked this player."))


def enrol(session: Session, device: Device) -> None:
    """Store a newcomer. Safe to repeat, as a double click does."""
    if not device.enrolled and not players.enrol(session, device.player.id, device.hash):
        raise SignedOut


def add_device(session: Session, player: Player, tablet_id: str | None = None, expires_ms: int | None = None) -> Device:
    token = new_secret()
    devices.add(session, player.id, digest(token), tablet_id, expires_ms)
    owner = players.owners_of_tokens(session, [digest(token)]).get(digest(token))
    return Device.of(owner, token) if owner else Device(player, token)
