"""What players do at the table that changes no position: drafting a layout, going on, and reacting."""

from random import Random

from app.matches.change import Change
from app.matches.errors import Conflict
from app.matches.identity import Player
from app.matches.log import Kind
from app.matches.play import require_layer, seat_at
from app.matches.service import CHANCE, Service
from app.matches.table import Table
from app.matches.terms import Opponent
from app.rules import Layout, Malformed, Seat, Square, phrase

REACTIONS = {
    "hello": phrase("Hello!"),
    "good_luck": phrase("Good luck!"),
    "good_move": phrase("Good move!"),
    "oops": phrase("Oops!"),
    "thanks": phrase("Thanks!"),
    "good_game": phrase("Good game!"),
}
LOST_SEAT = "lost_seat"
"""The remark of a visitor who says that a seat is theirs."""


def draft_of(table: Table) -> Layout:
    """The board in front of the setter. Until they touch it, it is a shuffle that this round always gives."""
    return table.game.draft or Layout.shuffled(Random(f"{table.id}/{len(table.game.match.rounds)}"))


async def redraft(service: Service, match_id: str, player: Player, swap: tuple[Square, Square] | None) -> Table:
    """Swap two tiles of the draft, or shuffle it."""

    async def decide(change: Change) -> None:
        game, seat = change.game, seat_at(change.table, player)
        if game.terms.opponent is Opponent.LOCAL:
            seat = game.to_act or seat
        require_layer(game, seat)
        layout = draft_of(change.table).swapped(*swap) if swap else Layout.shuffled(CHANCE)
        change.add(Kind.DRAFT, seat, str(layout))

    return await service.change(match_id, decide)


async def go_on(service: Service, match_id: str, player: Player, rounds_seen: int) -> Table:
    """Leave a round's final position for the next round."""

    async def decide(change: Change) -> None:
        seat = seat_at(change.table, player)
        if change.game.seen_by(seat) < rounds_seen < len(change.game.match.rounds):
            change.add(Kind.GO_ON, seat, str(rounds_seen))

    return await service.change(match_id, decide)


async def react(service: Service, match_id: str, player: Player, reaction: str) -> Table:
    table = await service.table(match_id)
    seat = seat_at(table, player)
    if reaction not in REACTIONS:
        raise Malformed("bad_reaction", phrase("The reactions are: %(names)s.", names=list(REACTIONS)))
    service.live.remark(match_id, seat, reaction, seconds=5)
    return table


async def ask_for_seat(service: Service, match_id: str, seat: Seat) -> Table:
    """Tell the table that a visitor says that this seat is theirs."""
    table = await service.table(match_id)
    require_two_friends(table)
    service.live.remark(match_id, seat, LOST_SEAT, seconds=30)
    return table


def require_two_friends(table: Table) -> None:
    if table.game.terms.opponent is not Opponent.FRIEND or not table.both_seats_held:
        raise Conflict("no_opponent", phrase("A seat can be given back only in a match between two friends."))
