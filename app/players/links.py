"""Private links: one-use secrets that add a device to a player, or let someone into one seat."""

from dataclasses import dataclass, field

from sqlmodel import Session

from app.players.device import Device, digest, enrol, new_secret
from app.players.player import Player
from app.rules import Seat, phrase
from app.storage.queries import links
from app.storage.store import Store
from app.storage.tables import LinkRow
from app.system import wall_ms
from app.text.refusals import NotFound

DEVICE_LINK_MINUTES = 15


@dataclass(frozen=True, slots=True)
class DeviceLink:
    maker: Player
    secret: str = field(default_factory=new_secret, repr=False)


@dataclass(frozen=True, slots=True)
class SeatLink:
    maker: Player
    match_id: str
    seat: Seat
    secret: str = field(default_factory=new_secret, repr=False)


class PrivateLinks:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def look_up(self, secret: str) -> DeviceLink | SeatLink:
        """What a link is for. Looking does not use it up."""
        row = await self._store.read(links.find, digest(secret), wall_ms())
        if row is None:
            raise _spent()
        if row.match_id and row.seat:
            return SeatLink(Player(row.made_by), row.match_id, Seat(row.seat), secret)
        return DeviceLink(Player(row.made_by), secret)

    async def make_device_link(self, player: Player) -> DeviceLink:
        link = DeviceLink(player)
        await self._store.write(keep, link, DEVICE_LINK_MINUTES)
        return link

    async def add_device(self, link: DeviceLink) -> Device:
        """The same player, with a token of this device's own."""
        device = Device(link.maker, new_secret(), stored=False)

        def write(session: Session) -> None:
            spend(session, link)
            enrol(session, device)

        await self._store.write(write)
        return device


def keep(session: Session, link: DeviceLink | SeatLink, minutes: int) -> None:
    now = wall_ms()
    row = LinkRow(hash=digest(link.secret), made_by=link.maker.id, expires_ms=now + minutes * 60_000)
    if isinstance(link, SeatLink):
        row.match_id, row.seat = link.match_id, link.seat.value
    links.add(session, row, now)


def spend(session: Session, link: DeviceLink | SeatLink) -> None:
    if not links.spend(session, digest(link.secret)):
        raise _spent()


def _spent() -> NotFound:
    return NotFound("no_such_link", phrase("This link has been used or has expired. Ask for a new one."))
