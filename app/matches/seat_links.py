"""Letting an opponent who has lost their browser back into their seat."""

from app.core.refusals import Conflict
from app.matches.model.log import EntryKind
from app.matches.model.seat_sharing import require_shareable
from app.matches.model.seats import SeatedMatch
from app.matches.seating import admit
from app.matches.writer import MatchWriter, Pending
from app.players import links
from app.players.device import Device, enrol
from app.players.links import SeatLink
from app.players.player import Player
from app.rules import phrase

SEAT_LINK_HOURS = 24


class SeatLinks:
    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer

    async def make(self, match_id: str, player: Player, secret: str) -> SeatLink:
        """A link to the opponent's seat, in this match only. The match shows that it was made."""

        def link_in(match: SeatedMatch) -> SeatLink:
            return SeatLink(player, match_id, match.require_seat(player.id).other, secret)

        async def decide(change: Pending) -> None:
            link = link_in(change.match)
            require_shareable(change.match)
            change.add(EntryKind.SEAT_LINK, link.seat)
            change.also(links.store_link, link, SEAT_LINK_HOURS * 60)

        return link_in(await self._writer.change(match_id, decide))

    async def use(self, link: SeatLink, device: Device) -> SeatedMatch:
        """The seat's owner keeps it too, and with it the name and the result."""

        async def decide(change: Pending) -> None:
            seated = change.match.seat_of(device.player.id)
            if seated is link.seat.other:
                raise Conflict("own_opponent", phrase("This link is for your opponent. Send it to them."))
            if seated is None:
                require_shareable(change.match)
                change.add(EntryKind.SEAT_SHARED, link.seat)
                change.also(links.use_up_link, link)
                change.also(enrol, device)
                admit(change, device.player, link.seat)

        return await self._writer.change(link.match_id, decide)
