"""A player's own affairs: their name, and being forgotten."""

from app.matches.change import Change
from app.matches.game import Status
from app.matches.identity import Player
from app.matches.log import Kind
from app.matches.service import Service
from app.matches.terms import Opponent
from app.storage.queries import history as history_queries
from app.storage.queries import players as player_queries
from app.storage.queries.history import Filters
from app.text.name_rules import clean_name


async def rename(service: Service, player: Player, typed: str | None) -> str | None:
    name = clean_name(typed)
    await service.store.write(player_queries.rename, player.id, name)
    service.live.player_changed(player.id)
    return name


async def forget(service: Service, player: Player) -> None:
    """Remove the player's name and tokens. Matches under way are resigned, so that no friend waits for ever."""

    async def resign(change: Change) -> None:
        seat = change.table.seat_of(player.id)
        if seat and change.game.playing:
            change.add(Kind.RESIGN_MATCH, seat)
        elif seat and change.game.status is Status.WAITING:  # or a friend could join just before it is deleted
            change.add(Kind.CANCEL, seat)

    under_way = Filters(result="open", hidden=None)
    for match, _ in await service.store.read(history_queries.page, player.id, under_way, None, None):
        if match.opponent == Opponent.FRIEND:
            await service.change(match.id, resign)
    await service.store.write(player_queries.forget, player.id)
    service.live.player_changed(player.id)
