"""The people whom a player has played. Nothing lists anyone else."""

from dataclasses import dataclass

from app.players.player import Player
from app.players.profiles import Someone
from app.storage.queries import acquaintances
from app.storage.store import Store

MOST_PEOPLE = 200


@dataclass(frozen=True, slots=True, kw_only=True)
class Known(Someone):
    """With the player's score against them, in matches."""

    won: int
    lost: int
    drawn: int


class People:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def played(self, player: Player, most: int = MOST_PEOPLE) -> list[Known]:
        """The latest first, without those whose challenges are stopped."""
        return [
            Known(id=other.id, name=other.name, bot=other.bot, won=score.won, lost=score.lost, drawn=score.drawn)
            for score, other in await self._store.read(acquaintances.latest, player.id, most)
        ]

    async def blocked(self, player: Player) -> list[Someone]:
        rows = await self._store.read(acquaintances.blocked_by, player.id)
        return [Someone(id=row.id, name=row.name, bot=row.bot) for row in rows]
