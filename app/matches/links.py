"""One-use links that keep a player from losing their seat."""

from dataclasses import dataclass

from sqlmodel import Session

from app.matches import lobby
from app.matches.change import Change
from app.matches.errors import Conflict, NotFound
from app.matches.game_time import wall_ms
from app.matches.identity import Player, digest, new_secret
from app.matches.log import Kind
from app.matches.play import seat_at
from app.matches.service import Service
from app.matches.table import Table
from app.matches.table_talk import require_two_friends
from app.rules import Seat, phrase
from app.storage.queries import players as player_queries
from app.storage.tables import LinkRow

DEVICE_LINK_MINUTES = 15
SEAT_LINK_HOURS = 24


@dataclass(frozen=True, slots=True)
class DeviceLink:
    player_id: str
    name: str | None


@dataclass(frozen=True, slots=True)
class SeatLink:
    table: Table
    seat: Seat


async def make_device_link(service: Service, player: Player) -> str:
    """The secret of a link that makes another device the same player."""
    secret, now = new_secret(), wall_ms()
    link = LinkRow(hash=digest(secret), made_by=player.id, expires_ms=now + DEVICE_LINK_MINUTES * 60_000)
    await service.store.write(player_queries.add_link, link, now)
    return secret


async def make_seat_link(service: Service, match_id: str, player: Player) -> tuple[str, SeatLink]:
    """The secret of a link to the opponent's seat, in this match only. The match shows that it was made."""
    secret = new_secret()

    async def decide(change: Change) -> None:
        seat, now = seat_at(change.table, player).other, wall_ms()
        require_two_friends(change.table)
        expires_ms = now + SEAT_LINK_HOURS * 3_600_000
        link = LinkRow(
            hash=digest(secret), made_by=player.id, match_id=match_id, seat=seat.value, expires_ms=expires_ms
        )
        change.add(Kind.SEAT_LINK, seat)
        change.also(player_queries.add_link, link, now)

    table = await service.change(match_id, decide)
    return secret, SeatLink(table, seat_at(table, player).other)


async def look_up(service: Service, secret: str) -> DeviceLink | SeatLink:
    """What a link is for. Looking does not use it up."""
    link = await service.store.read(player_queries.find_link, digest(secret), wall_ms())
    if link is None:
        raise _spent()
    if link.match_id and link.seat:
        return SeatLink(await service.table(link.match_id), Seat(link.seat))
    return DeviceLink(link.made_by, await lobby.usual_name(service, Player(link.made_by, token="")))


async def add_device(service: Service, secret: str, link: DeviceLink) -> Player:
    """Use a device link: the same player, with a token of this device's own."""
    player = Player(link.player_id, new_secret())

    def write(session: Session) -> None:
        _spend(session, secret)
        player_queries.enrol(session, player.id, digest(player.token))

    await service.store.write(write)
    return player


async def take_seat(service: Service, secret: str, link: SeatLink, player: Player) -> Table:
    """Use a seat link. Whoever already plays that seat keeps it too."""

    async def decide(change: Change) -> None:
        seated = change.table.seat_of(player.id)
        if seated is link.seat.other:
            raise Conflict("own_opponent", phrase("This link is for your opponent. Send it to them."))
        if seated is None:
            change.add(Kind.SEAT_SHARED, link.seat)
            change.also(_spend, secret)
            lobby.admit(change, player, link.seat)

    return await service.change(link.table.id, decide)


def _spend(session: Session, secret: str) -> None:
    if not player_queries.spend_link(session, digest(secret)):
        raise _spent()


def _spent() -> NotFound:
    return NotFound("no_such_link", phrase("This link has been used or has expired. Ask for a new one."))
