"""Making matches and taking seats."""

import secrets
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from app.matches.model.log import Kind
from app.matches.model.seats import SeatedMatch, Series
from app.matches.model.state import MatchState, Status
from app.matches.model.terms import Terms, Wishes
from app.matches.writer import MatchWriter, Pending
from app.players.device import Device, enrol
from app.players.names import Names
from app.players.player import Player
from app.rules import Seat, phrase
from app.storage.queries import matches, players
from app.system import CHANCE, moment, wall_us
from app.text.name_rules import clean_name
from app.text.refusals import Conflict

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 32 that are hard to misread, and that no chat app cuts off


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who sits at one side of a new match. The computer, a guest and an open seat have no player."""

    player: Player | None = None
    name: str | None = None


class Seating:
    def __init__(self, writer: MatchWriter, names: Names) -> None:
        self._writer, self._names = writer, names

    async def create(self, host: Device, wishes: Wishes, today: date) -> SeatedMatch:
        """The creator sits as orange. `today` is their own date, which the match's record carries."""
        terms = wishes.terms(CHANCE)
        typed, other = clean_name(wishes.name), clean_name(wishes.opponent_name) if terms.on_one_device else None
        change = await self.hosted(host, terms, today, typed or await self.usual_name(host), other)
        if typed and not (terms.on_one_device and host.stored):
            change.also(players.remember_name, host.player.id, typed)
        return await self._writer.commit(change)

    async def join(self, match_id: str, guest: Device, name: str | None = None) -> SeatedMatch:
        """Take pink's seat. A player who is already seated keeps the seat that they have."""
        typed, player = clean_name(name), guest.player
        name = typed or await self.usual_name(guest)

        async def decide(change: Pending) -> None:
            match = change.match
            if match.seat_of(player.id):
                return
            if match.state.status is Status.CANCELLED:
                raise Conflict("match_over", phrase("This invite was cancelled."))
            if match.state.status is not Status.WAITING:
                raise Conflict("match_full", phrase("Both seats are taken, but you can watch."))
            change.add(Kind.JOIN, Seat.PINK)
            change.match = replace(
                match, names={**match.names, Seat.PINK: name}, owners={**match.owners, Seat.PINK: player.id}
            )
            change.also(enrol, guest)
            admit(change, player, Seat.PINK)
            change.also(matches.seat_pink, match_id, player.id, name)
            if typed:
                change.also(players.remember_name, player.id, typed)

        return await self._writer.change(match_id, decide)

    async def usual_name(self, device: Device) -> str | None:
        return await self._names.usual(device.player) if device.stored else None

    async def start_between(self, orange: Sitter, pink: Sitter, terms: Terms, played_on: date) -> SeatedMatch:
        return await self._writer.commit(await self.between(orange, pink, terms, played_on))

    async def between(
        self, orange: Sitter, pink: Sitter, terms: Terms, played_on: date | None, earlier: Series | None = None
    ) -> Pending:
        """A match between two given players, under way at once. Nothing is stored until the change is committed."""
        change = await self._begin(orange, pink, terms, played_on, earlier or Series())
        if terms.played_apart:
            change.add(Kind.JOIN, Seat.PINK)
        for seat, sitter in zip(Seat, (orange, pink), strict=True):
            if sitter.player:
                admit(change, sitter.player, seat)
        return change

    async def hosted(
        self, host: Device, terms: Terms, played_on: date | None, name: str | None, other_name: str | None = None
    ) -> Pending:
        """A match in which only the host, who may be new, is seated. Likewise not yet stored."""
        change = await self._begin(Sitter(host.player, name), Sitter(name=other_name), terms, played_on, Series())
        change.also(enrol, host)
        admit(change, host.player, Seat.ORANGE)
        return change

    async def add_rematch(self, change: Pending, seat: Seat, player_id: str) -> None:
        """Add a new match between the same two, on the same terms, with the other player starting.

        A seat link is for one match. Whoever used one comes along only if they agreed the rematch, and it shows there.
        """
        old, agreed = change.match, {player_id, change.state.offered_by}
        orange, pink = (Sitter(Player(owner) if (owner := old.owners[s]) else None, old.names[s]) for s in Seat)
        terms = replace(old.terms, starter=old.terms.starter.other)
        new = await self.between(orange, pink, terms, _hosts_today(old), old.series)
        for holder, held in old.holders.items():
            if holder != old.owners[held] and holder in agreed:
                admit(new, Player(holder), held)
                new.add(Kind.SEAT_LINK, held)
                new.add(Kind.SEAT_SHARED, held)
        change.add(Kind.REMATCH, seat, new.match.id)
        change.rematch = new

    async def _begin(
        self, orange: Sitter, pink: Sitter, terms: Terms, played_on: date | None, earlier: Series
    ) -> Pending:
        created_us, sitters = wall_us(), {Seat.ORANGE: orange, Seat.PINK: pink}
        match = SeatedMatch(
            id="".join(secrets.choice(_ID_LETTERS) for _ in range(16)),  # 80 random bits
            created_us=created_us,
            played_on=played_on,
            state=MatchState.start(terms, created_us // 1000),
            names={seat: sitter.name for seat, sitter in sitters.items()},
            owners={seat: sitter.player.id if sitter.player else None for seat, sitter in sitters.items()},
            holders={},
            earlier=earlier,
        )
        return await self._writer.begin(match)


def admit(change: Pending, player: Player, seat: Seat) -> None:
    """Let a stored player play a seat."""
    match = change.match
    change.also(matches.add_holder, match.id, player.id, seat.value, match.created_us)
    change.match = replace(match, holders={**match.holders, player.id: seat})


def _hosts_today(old: SeatedMatch) -> date:
    """The earlier match's date, moved on by the whole days since: the host's time zone is not stored."""
    now = datetime.now(UTC)
    return old.played_on + (now - moment(old.created_us)) if old.played_on else now.date()
