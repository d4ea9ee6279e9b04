"""Which of the computer's opponents a player has beaten, and whom to play next."""

from dataclasses import dataclass
from typing import Self

from app.core.db.store import Store
from app.engine.levels import LADDER, Level
from app.matches.queries.history import key_of_rival
from app.players.player import Player
from app.review.totals import ResultCounts, Totals, totals_of


@dataclass(frozen=True, slots=True)
class Climb:
    tallies: dict[Level, ResultCounts]

    @classmethod
    def of(cls, totals: Totals) -> Self:
        met = {rival: totals.against.get(key_of_rival(rival)) for rival in LADDER}
        return cls({rival: each.tally if each else ResultCounts() for rival, each in met.items()})

    @property
    def beaten(self) -> list[Level]:
        return [rival for rival in LADDER if self.tallies[rival].won]

    @property
    def next(self) -> Level:
        """The one above the strongest that has been beaten."""
        return (self.beaten[-1].above or LADDER[-1]) if self.beaten else LADDER[0]


class Ladder:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: Player | None) -> Climb:
        return Climb.of(await self._store.read(totals_of, player.id) if player else Totals())
