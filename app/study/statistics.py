"""A player's results, added up."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from app.engine import Busy
from app.matches.cache import MatchCache
from app.matches.model.terms import Origin
from app.players.player import Player
from app.rules import Ending, Phrase, Seat
from app.storage.queries import statistics
from app.storage.store import Store
from app.study.history import History
from app.study.review import Review
from app.system import moment

ACCURACY_MATCHES = 30
_COUNTED = [origin.value for origin in Origin if origin.counts_in_statistics]


@dataclass(slots=True)
class Tally:
    won: int = 0
    lost: int = 0
    drawn: int = 0
    points_for: int = 0
    points_against: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    def add_rounds(self, won: bool, rounds: int, points: int) -> None:
        if won:
            self.won, self.points_for = self.won + rounds, self.points_for + points
        else:
            self.lost, self.points_against = self.lost + rounds, self.points_against + points


@dataclass(frozen=True, slots=True)
class Rival:
    key: str
    name: str | Phrase
    tally: Tally
    """Matches won, lost and drawn, and the points of all rounds."""


@dataclass(frozen=True, slots=True)
class Accuracy:
    match_id: str
    at: datetime
    percent: float


@dataclass(slots=True)
class Figures:
    matches: Tally = field(default_factory=Tally)
    as_starter: Tally = field(default_factory=Tally)
    as_setter: Tally = field(default_factory=Tally)
    endings: dict[Ending, Tally] = field(default_factory=lambda: {ending: Tally() for ending in Ending})
    rivals: list[Rival] = field(default_factory=list)
    accuracy: list[Accuracy] = field(default_factory=list)
    """Of the latest finished matches, the oldest first."""
    accuracy_pending: bool = False
    """Whether the solver has yet to review some of them."""


class Statistics:
    def __init__(self, store: Store, cache: MatchCache, history: History, review: Review) -> None:
        self._store, self._cache, self._history, self._review = store, cache, history, review

    async def of(self, player: Player) -> Figures:
        figures, against = Figures(), defaultdict[str, Tally](Tally)
        for row in await self._store.read(statistics.match_totals, player.id, _COUNTED):
            for tally in (figures.matches, against[row.opponent]):
                setattr(tally, row.result, getattr(tally, row.result) + row.matches)
        for row in await self._store.read(statistics.round_totals, player.id, _COUNTED):
            role = figures.as_starter if row.started else figures.as_setter
            for tally in (role, figures.endings[Ending(row.ending)]):
                tally.add_rounds(row.won, row.rounds, row.points)
            for tally in (figures.matches, against[row.opponent]):
                tally.add_rounds(row.won, 0, row.points)
        names = await self._history.opponents(player)
        figures.rivals = [Rival(key, name, against[key]) for key, name in names.items() if against[key].played]
        await self._add_accuracy(player, figures)
        return figures

    async def _add_accuracy(self, player: Player, figures: Figures) -> None:
        recent = await self._store.read(statistics.recent_accuracy, player.id, _COUNTED, ACCURACY_MATCHES)
        for held, kept in reversed(recent):
            if kept:
                percents = {Seat.ORANGE: kept.orange, Seat.PINK: kept.pink}
            elif not self._review.ready:
                figures.accuracy_pending = True
                continue
            else:
                try:
                    percents = await self._review_and_keep(held.match_id)
                except Busy:
                    figures.accuracy_pending = True
                    continue
            if (percent := percents[Seat(held.seat)]) is not None:
                figures.accuracy.append(Accuracy(held.match_id, moment(held.created_us), percent))

    async def _review_and_keep(self, match_id: str) -> dict[Seat, float | None]:
        state = (await self._cache.read(match_id)).state
        percents = (await self._review.of_match(state)).accuracy
        await self._store.write(
            statistics.keep_accuracy, match_id, state.seq, percents[Seat.ORANGE], percents[Seat.PINK]
        )
        return percents
