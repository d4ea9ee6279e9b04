"""Making matches and taking seats.

A name that the request did not supply is read in the transaction that stores the seat. So a player who is renamed
or forgotten at the same moment never comes back under the old name.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import partial

from sqlmodel import Session

from app.core.refusals import Conflict, Unidentified
from app.core.system import CHANCE, moment, new_id, wall_us
from app.matches.model.log import EntryKind
from app.matches.model.rematches import no_rematch
from app.matches.model.seats import SeatedMatch, Series, not_invited
from app.matches.model.state import MatchState, Status
from app.matches.model.terms import MatchOptions, Terms
from app.matches.queries import matches
from app.matches.writer import MatchWriter, Pending
from app.players.device import Device, enrol
from app.players.player import Player
from app.players.queries import players
from app.rules import Refusal, Seat, phrase
from app.rules.names import clean_name


@dataclass(frozen=True, slots=True)
class Sitter:
    """Who sits at one side of a new match. The computer, a guest and an open seat have no player."""

    player: Player | None = None
    name: str | None = None
    """A player with none goes by their usual name."""


class Seating:
    def __init__(self, writer: MatchWriter) -> None:
        self._writer = writer

    async def create(self, host: Device, wishes: MatchOptions, today: date) -> SeatedMatch:
        """The creator sits as orange. `today` is their own date, which the match's record carries."""
        return await self._writer.commit(await self.wished_for(host, wishes, today))

    async def wished_for(self, host: Device, wishes: MatchOptions, today: date) -> Pending:
        """The same, not yet stored."""
        terms = wishes.terms(CHANCE)
        typed, other = clean_name(wishes.name), clean_name(wishes.opponent_name) if terms.on_one_device else None
        change = await self.hosted(host, Sitter(host.player, typed), Sitter(name=other), terms, today)
        if wishes.help_if_new:
            change.add(EntryKind.HELP_IF_NEW)
        if typed and not (terms.on_one_device and host.enrolled):
            change.also(_remember_name, host.player.id, typed)
        return change

    async def share_device(self, host: Device, orange: Sitter, pink: Sitter, terms: Terms, today: date) -> SeatedMatch:
        """A match on the host's device, in which the host need not play. A player who is given a name keeps it."""
        if orange.player and orange.player == pink.player:
            raise Conflict("same_player", phrase("One player cannot sit on both sides. Choose someone else for one."))
        change = await self.hosted(host, orange, pink, terms, today)
        for sitter in (orange, pink):
            if sitter.player and sitter.name:
                change.also(_remember_name, sitter.player.id, sitter.name)
        return await self._writer.commit(change)

    async def join(self, match_id: str, guest: Device, name: str | None = None) -> SeatedMatch:
        """Take pink's seat. A player who is already seated keeps the seat that they have."""
        typed, player = clean_name(name), guest.player

        async def decide(change: Pending) -> None:
            match = change.match
            if match.seat_of(player.id):
                return
            if match.invited not in (None, player.id):
                raise not_invited()
            if match.state.status is Status.CANCELLED:
                raise Conflict("match_over", phrase("This invite was cancelled."))
            if match.state.status is not Status.WAITING:
                raise Conflict("match_full", phrase("Both seats are taken, but you can watch."))
            change.actor = Seat.PINK
            change.add(EntryKind.JOIN, Seat.PINK)
            change.match = replace(match, owners={**match.owners, Seat.PINK: player.id})
            change.also(enrol, guest)
            admit(change, player, Seat.PINK)
            change.also(matches.seat_pink, match_id, player.id)
            name_seat(change, Seat.PINK, lambda session: typed or players.name_of(session, player.id))
            if typed:
                change.also(_remember_name, player.id, typed)

        return await self._writer.change(match_id, decide)

    async def between(
        self,
        orange: Sitter,
        pink: Sitter,
        terms: Terms,
        played_on: date | None,
        earlier: Series | None = None,
        if_forgotten: Callable[[], Refusal] = Unidentified,
    ) -> Pending:
        """A match between two given players, under way at once. Nothing is stored until the change is committed."""
        change = await self._begin(orange, pink, terms, played_on, earlier or Series())
        if terms.played_apart:
            change.add(EntryKind.JOIN, Seat.PINK)
        _sit_down(change, orange, pink, if_forgotten)
        return change

    async def hosted(self, host: Device, orange: Sitter, pink: Sitter, terms: Terms, played_on: date | None) -> Pending:
        """A match that the host, who may be new, can play even if neither seat is theirs. Likewise not yet stored."""
        change = await self._begin(orange, pink, terms, played_on, Series())
        change.actor = Seat.ORANGE
        change.also(enrol, host)
        _sit_down(change, orange, pink, Unidentified)
        if not change.match.seat_of(host.player.id):
            admit(change, host.player, Seat.ORANGE)
        return change

    async def add_rematch(self, change: Pending, seat: Seat, player_id: str) -> None:
        """Add a new match between the same two, on the same terms, with the other player starting.

        It is between those who agreed it. So someone who was let into a seat owns that side of the rematch, and can
        begin nothing in the name of the seat's first owner.
        """
        old, owners = change.match, dict(change.match.owners)
        if old.terms.needs_consent:
            # Where nobody was let in, the offer was the owner's, who may since have been merged into another player.
            asker = change.state.offered_by if seat.other in change.state.seats_shared else old.owners[seat.other]
            owners = {seat: player_id, seat.other: asker}
            if asker not in old.holders:
                raise no_rematch()
        still_here = (owner if owner in old.holders else None for owner in map(owners.get, Seat))
        orange, pink = (Sitter(Player(owner) if owner else None) for owner in still_here)
        terms = replace(old.terms, starter=old.terms.starter.other)
        if old.state.help_if_new:  # both have now finished a match
            terms = replace(terms, beginner_help=False)
        new = await self.between(orange, pink, terms, _hosts_today(old), old.series, if_forgotten=no_rematch)
        for each in Seat:
            name_seat(new, each, partial(matches.name_at, match_id=old.id, seat=each.value))
        if not new.match.seat_of(player_id):  # they lent their device
            admit(new, Player(player_id), Seat.ORANGE, no_rematch)
        new.actor = seat
        change.add(EntryKind.REMATCH, seat, new.match.id)
        change.rematch = new

    async def _begin(
        self, orange: Sitter, pink: Sitter, terms: Terms, played_on: date | None, earlier: Series
    ) -> Pending:
        created_us, sitters = wall_us(), {Seat.ORANGE: orange, Seat.PINK: pink}
        match = SeatedMatch(
            id=new_id(),
            created_us=created_us,
            played_on=played_on,
            state=MatchState.start(terms, created_us // 1000),
            names={seat: sitter.name for seat, sitter in sitters.items()},
            owners={seat: sitter.player.id if sitter.player else None for seat, sitter in sitters.items()},
            holders={},
            earlier=earlier,
        )
        return await self._writer.begin(match)


def admit(change: Pending, player: Player, seat: Seat, if_forgotten: Callable[[], Refusal] = Unidentified) -> None:
    """Let a stored player play a seat."""
    match = change.match

    def write(session: Session) -> None:
        matches.add_holder(session, match.id, player.id, seat.value, match.created_us)
        stored = players.find(session, player.id)
        if stored is None or stored.gone:
            raise if_forgotten()
        if stored.face:
            change.match = replace(change.match, faces=(*change.match.faces, (player.id, stored.face)))
        if stored.bot:
            change.match = replace(change.match, bots=change.match.bots | {player.id})

    change.also(write)
    change.match = replace(match, holders={**match.holders, player.id: seat})


def _remember_name(session: Session, player_id: str, name: str) -> None:
    """Only a leader renames a pupil."""
    if not players.pupil_of(session, player_id):
        players.remember_name(session, player_id, name)


def _sit_down(change: Pending, orange: Sitter, pink: Sitter, if_forgotten: Callable[[], Refusal]) -> None:
    for seat, sitter in zip(Seat, (orange, pink), strict=True):
        if sitter.player:
            admit(change, sitter.player, seat, if_forgotten)
            terms = change.match.terms
            if sitter.name is None and not (terms.imported or terms.group):  # a record or a group gives the names
                name_seat(change, seat, partial(players.name_of, player_id=sitter.player.id))


def name_seat(change: Pending, seat: Seat, read: Callable[[Session], str | None]) -> None:
    """Give a seat the name that is read in the change's own transaction."""

    def write(session: Session) -> None:
        name = read(session)
        matches.name_seat(session, change.match.id, seat.value, name)
        change.match = replace(change.match, names={**change.match.names, seat: name})

    change.also(write)


def _hosts_today(old: SeatedMatch) -> date:
    """The earlier match's date, moved on by the whole days since: the host's time zone is not stored."""
    now = datetime.now(UTC)
    return old.played_on + (now - moment(old.created_us)) if old.played_on else now.date()
