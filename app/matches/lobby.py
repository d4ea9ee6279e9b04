"""Making matches and taking seats."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Literal

from sqlmodel import Session

from app.matches.change import Change
from app.matches.errors import Conflict
from app.matches.game import Game, Status
from app.matches.identity import Player, digest
from app.matches.log import Kind
from app.matches.service import CHANCE, Service
from app.matches.table import Series, Table, moment, new_match_id
from app.matches.terms import Opponent, Terms, TimeControl
from app.rules import Seat, Setup, phrase
from app.storage.queries import matches as match_queries
from app.storage.queries import players as player_queries
from app.text.name_rules import clean_name

DEFAULT_LEVEL = 2
HELPED_LEVELS = (1, 2)


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the creator asks for. Whatever is `None` gets the default that suits the opponent."""

    name: str | None = None
    rounds: int = 4
    setup: Setup = Setup.SETTER
    opponent: Opponent = Opponent.FRIEND
    opponent_name: str | None = None
    level: int | None = None
    starter: Literal["me", "opponent", "random"] | None = None
    clock: TimeControl | None = None
    beginner_help: bool | None = None

    def terms(self) -> Terms:
        level = (self.level or DEFAULT_LEVEL) if self.opponent is Opponent.COMPUTER else None
        starter = self.starter or ("opponent" if self.opponent is Opponent.FRIEND else "me")
        seat = CHANCE.choice(list(Seat)) if starter == "random" else Seat.ORANGE if starter == "me" else Seat.PINK
        helped = level in HELPED_LEVELS if self.beginner_help is None else self.beginner_help
        return Terms(self.rounds, self.setup, self.opponent, seat, level, self.clock, helped)


async def create(service: Service, player: Player, wishes: Wishes, today: date | None = None) -> Table:
    """The creator sits as orange. `today` is their own date, which the match's record carries."""
    local = wishes.opponent is Opponent.LOCAL
    typed, other = clean_name(wishes.name), clean_name(wishes.opponent_name) if local else None
    names = {Seat.ORANGE: typed or await usual_name(service, player), Seat.PINK: other}
    change = await found(service, player, wishes.terms(), names, today or datetime.now(UTC).date())
    if typed and not (local and player.stored):
        change.also(player_queries.remember_name, player.id, typed)
    return await service.commit(change)


async def join(service: Service, match_id: str, player: Player, name: str | None = None) -> Table:
    """Take pink's seat. A player who is already seated keeps the seat that they have."""
    typed = clean_name(name)
    name = typed or await usual_name(service, player)

    async def decide(change: Change) -> None:
        table = change.table
        if table.seat_of(player.id):
            return
        if table.game.status is Status.CANCELLED:
            raise Conflict("match_over", phrase("This invite was cancelled."))
        if table.game.status is not Status.WAITING:
            raise Conflict("match_full", phrase("Both seats are taken, but you can watch."))
        change.add(Kind.JOIN, Seat.PINK)
        change.table = replace(
            table, names={**table.names, Seat.PINK: name}, owners={**table.owners, Seat.PINK: player.id}
        )
        admit(change, player, Seat.PINK)
        change.also(match_queries.seat_pink, match_id, player.id, name)
        if typed:
            change.also(player_queries.remember_name, player.id, typed)

    return await service.change(match_id, decide)


async def usual_name(service: Service, player: Player | None) -> str | None:
    row = await service.store.read(player_queries.get, player.id) if player and player.stored else None
    return row.name if row else None


def admit(change: Change, player: Player, seat: Seat) -> None:
    """Let a player play a seat, storing the player too if they are new."""
    table = change.table
    if not player.stored:
        change.also(player_queries.enrol, player.id, digest(player.token))
    change.also(match_queries.add_holder, table.id, player.id, seat.value, table.created_us)
    change.table = replace(table, holders={**table.holders, player.id: seat})


async def found(
    service: Service, host: Player, terms: Terms, names: Mapping[Seat, str | None], played_on: date | None
) -> Change:
    """Begin a match with its host seated. Nothing is stored until the change is committed."""
    change = await _begin(service, terms, names, {Seat.ORANGE: host.id, Seat.PINK: None}, played_on, Series())
    admit(change, host, Seat.ORANGE)
    return change


async def found_rematch(service: Service, change: Change, seat: Seat, agreed: set[str | None]) -> None:
    """Add to `change` a new match between the same two, on the same terms, with the other player starting.

    A seat link is for one match. Whoever used one comes along only if they `agreed` the rematch, and it shows there.
    """
    old = change.table
    terms = replace(old.game.terms, starter=old.game.terms.starter.other)
    new = await _begin(service, terms, old.names, old.owners, _hosts_today(old), old.series)
    if terms.opponent is Opponent.FRIEND:
        new.add(Kind.JOIN, Seat.PINK)
    for player_id, held in old.holders.items():
        by_link = player_id != old.owners[held]
        if by_link and player_id not in agreed:
            continue
        admit(new, Player(player_id, token=""), held)
        if by_link:
            new.add(Kind.SEAT_LINK, held)
            new.add(Kind.SEAT_SHARED, held)
    change.add(Kind.REMATCH, seat, new.table.id)
    change.founded = new


def _hosts_today(old: Table) -> date:
    """The earlier match's date, moved on by the whole days since: the host's time zone is not stored."""
    now = datetime.now(UTC)
    return old.played_on + (now - moment(old.created_us)) if old.played_on else now.date()


async def _begin(
    service: Service,
    terms: Terms,
    names: Mapping[Seat, str | None],
    owners: Mapping[Seat, str | None],
    played_on: date | None,
    earlier: Series,
) -> Change:
    created_us = time.time_ns() // 1000
    game = Game.start(terms, created_us // 1000)
    table = Table(new_match_id(), created_us, played_on, game, names, owners, {}, earlier)

    def add_row(session: Session) -> None:
        session.add(table.row())

    change = await service.begin(table)
    change.also(add_row)
    return change
