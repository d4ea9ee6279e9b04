"""Bringing a friend back as the same player, when a shared server's new address has left their cookie behind.

The host holds the link, and could use it. So it is only for a player who has nothing but matches with the host, and
has not come to this address. It signs out their other devices, so that nobody keeps a hidden way into that player.
"""

from dataclasses import replace

from sqlmodel import Session

from app.admin.queries import returning
from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict, NotFound
from app.core.system import digest, wall_ms
from app.matches.model.seat_sharing import require_shareable
from app.matches.seat_links import SEAT_LINK_HOURS
from app.matches.watching import Watching
from app.players import links
from app.players.device import Device
from app.players.devices import Devices
from app.players.links import SeatLink
from app.players.player import Player
from app.players.queries import devices, players
from app.rules import Seat, phrase
from app.web.shared_address import SharedAddress

_KIND = "return:"
"""Goes before the secret when it is hashed, so that no other kind of link can pass for this one, or the reverse."""


class ReturnLinks:
    def __init__(self, store: Store, hub: Hub, watching: Watching, used: Devices, address: SharedAddress) -> None:
        self._store, self._hub, self._watching, self._devices, self._address = store, hub, watching, used, address

    async def make(self, match_id: str, host: Player, secret: str) -> bool:
        """False if the opponent is not a player whom such a link may be made for."""
        match = await self._watching.read(match_id)
        seat = match.require_seat(host.id).other
        require_shareable(match)
        friend_id = match.owners[seat]

        def write(session: Session) -> bool:
            if not (friend_id and match.owns(host.id) and self._may_return(session, friend_id, host)):
                return False
            links.store_link(session, SeatLink(host, match_id, seat, _KIND + secret), SEAT_LINK_HOURS * 60)
            return True

        await self._devices.store_uses()
        return await self._store.write(write)

    async def look_up(self, match_id: str, pasted: str) -> tuple[SeatLink, Player]:
        """The link, and whom it signs in. Looking does not use it up."""
        secret = links.secret_in(pasted) or ""
        row = await self._store.read(returning.find_link, digest(_KIND + secret), match_id, wall_ms())
        if row and row.seat and (friend_id := (await self._watching.read(match_id)).owner_here(Seat(row.seat))):
            return SeatLink(Player(row.made_by), match_id, Seat(row.seat), secret), Player(friend_id)
        raise _spent()

    async def use(self, link: SeatLink, friend: Player, token: str) -> Device:
        """Makes `token` the friend's only one. Safe to repeat with the same token, as a double tap does."""
        device = Device(friend, token)

        def write(session: Session) -> None:
            may_return = self._may_return(session, friend.id, link.maker)
            held = [each.hash for each in devices.of_player(session, friend.id)]
            if device.hash in held:
                return
            if not may_return:
                raise _spent()
            links.use_up_link(session, replace(link, secret=_KIND + link.secret))
            devices.remove(session, friend.id, held)
            devices.add(session, friend.id, device.hash)

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(friend.id), "signed out")
        return device

    def _may_return(self, session: Session, friend_id: str, host: Player) -> bool:
        guest = returning.is_only_a_guest(session, players.lock(session, friend_id), host.id)
        return guest and not returning.has_come_since(session, friend_id, self._address.since_ms)


def require_not_its_maker(link: SeatLink, player: Player | None) -> None:
    if player == link.maker:
        raise Conflict("own_opponent", phrase("This link is for your opponent. Send it to them."))


def _spent() -> NotFound:
    return NotFound("no_such_link", phrase("This link has been used or has expired. Ask for a new one."))
