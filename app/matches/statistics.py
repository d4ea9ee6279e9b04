"""A player's results, added up. Imported matches and practice from a review do not count."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from app.engine import Busy
from app.matches import history, review
from app.matches.identity import Player
from app.matches.service import Service
from app.matches.table import moment
from app.rules import Ending, Phrase, Seat
from app.storage.queries import history as history_queries

ACCURACY_MATCHES = 30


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
class Statistics:
    matches: Tally = field(default_factory=Tally)
    as_starter: Tally = field(default_factory=Tally)
    as_setter: Tally = field(default_factory=Tally)
    endings: dict[Ending, Tally] = field(default_factory=lambda: {ending: Tally() for ending in Ending})
    rivals: list[Rival] = field(default_factory=list)
    accuracy: list[Accuracy] = field(default_factory=list)
    """Of the latest finished matches, the oldest first."""
    accuracy_pending: bool = False
    """Whether the solver has yet to review some of them."""


async def of(service: Service, player: Player) -> Statistics:
    stats, against = Statistics(), defaultdict[str, Tally](Tally)
    for row in await service.store.read(history_queries.match_totals, player.id):
        for tally in (stats.matches, against[row.opponent]):
            setattr(tally, row.result, getattr(tally, row.result) + row.matches)
    for row in await service.store.read(history_queries.round_totals, player.id):
        for tally in (stats.as_starter if row.started else stats.as_setter, stats.endings[Ending(row.ending)]):
            tally.add_rounds(row.won, row.rounds, row.points)
        for tally in (stats.matches, against[row.opponent]):
            tally.add_rounds(row.won, 0, row.points)
    names = await history.opponents(service, player)
    stats.rivals = [Rival(key, name, against[key]) for key, name in names.items() if against[key].played]
    await _add_accuracy(service, player, stats)
    return stats


async def _add_accuracy(service: Service, player: Player, stats: Statistics) -> None:
    recent = await service.store.read(history_queries.recent_accuracy, player.id, ACCURACY_MATCHES)
    for held, kept in reversed(recent):
        if kept:
            percents = {Seat.ORANGE: kept.orange, Seat.PINK: kept.pink}
        elif not service.engine.ready:
            stats.accuracy_pending = True
            continue
        else:
            try:
                percents = await _review_and_keep(service, held.match_id)
            except Busy:
                stats.accuracy_pending = True
                continue
        if (percent := percents[Seat(held.seat)]) is not None:
            stats.accuracy.append(Accuracy(held.match_id, moment(held.created_us), percent))


async def _review_and_keep(service: Service, match_id: str) -> dict[Seat, float | None]:
    table = await service.table(match_id)
    percents = (await review.of(service, table)).accuracy
    await service.store.write(
        history_queries.keep_accuracy, match_id, table.game.seq, percents[Seat.ORANGE], percents[Seat.PINK]
    )
    return percents
