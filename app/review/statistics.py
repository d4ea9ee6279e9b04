"""A player's statistics: sight, totals and accuracy."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from sqlmodel import Session

from app.core.db.store import Store
from app.core.jobs import Background
from app.core.system import moment
from app.engine.coach.sight import Sight
from app.matches.model.terms import COUNTED_ORIGINS
from app.players.player import Player
from app.review import sights, totals
from app.review.history import opponent_name
from app.review.queries import reviews, statistics
from app.review.reviewer import Reviewer
from app.review.sights import SightThen
from app.review.totals import ResultCounts, Totals
from app.rules import Phrase, Seat

ACCURACY_MATCHES = 30
_PATIENCE_SECONDS = 3
"""How long to wait for rounds that are still to be reviewed, before answering without them."""


@dataclass(frozen=True, slots=True)
class OpponentTally:
    key: str
    name: str | Phrase
    tally: ResultCounts


@dataclass(frozen=True, slots=True)
class Accuracy:
    match_id: str
    at: datetime
    percent: float


@dataclass(slots=True)
class Figures:
    totals: Totals = field(default_factory=Totals)
    opponents: list[OpponentTally] = field(default_factory=list)
    """The latest first."""
    sight: Sight | None = None
    sight_over_time: list[SightThen] = field(default_factory=list)
    accuracy: list[Accuracy] = field(default_factory=list)
    """Of the latest finished matches, the oldest first."""
    pending: list[str] = field(default_factory=list)
    """The matches that the solver has yet to review."""
    worth_adding_up: bool = False


class Statistics:
    def __init__(self, store: Store, reviewer: Reviewer, background: Background) -> None:
        self._store, self._reviewer, self._background = store, reviewer, background

    async def of(self, player: Player, most_opponents: int | None = None) -> Figures:
        figures = await self._store.read(_read, player.id, most_opponents)
        if figures.worth_adding_up:
            self._background.start(("totals", player.id), partial(self._add_up, player.id))
        if figures.pending and (done := self._reviewer.hurry(reversed(figures.pending))):
            with suppress(TimeoutError):
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    for each in done:
                        await each.wait()
            figures = await self._store.read(_read, player.id, most_opponents)
        return figures

    async def _add_up(self, player_id: str) -> None:
        while await self._store.write(totals.add_up_some, player_id):
            pass


def _read(session: Session, player_id: str, most_opponents: int | None) -> Figures:
    summed = totals.totals_of(session, player_id)
    rounds = reviews.latest_rounds(session, player_id, COUNTED_ORIGINS, sights.CHARTED_ROUNDS)
    finished = statistics.recent_accuracy(session, player_id, COUNTED_ORIGINS, ACCURACY_MATCHES)
    percents = ((row, getattr(row, row.seat)) for row in reversed(finished))
    pending = [row.match_id for row in rounds if row.sight is None] + [r.match_id for r in finished if not r.reviewed]
    return Figures(
        totals=summed,
        opponents=_opponents(session, summed, most_opponents),
        sight=sights.now(rounds),
        sight_over_time=sights.over_time(rounds),
        accuracy=[Accuracy(row.match_id, moment(row.created_us), each) for row, each in percents if each is not None],
        pending=list(dict.fromkeys(pending)),
        worth_adding_up=totals.worth_adding_up(session, player_id),
    )


def _opponents(session: Session, summed: Totals, most: int | None) -> list[OpponentTally]:
    played = [(key, each) for key, each in summed.against.items() if each.tally.played]
    latest = sorted(played, key=lambda pair: pair[1].latest, reverse=True)[:most]
    names, met = statistics.names_at(session, [each.latest[1] for _, each in latest]), []
    for key, each in latest:
        _, match_id, own_seat = each.latest
        seat = Seat(own_seat).other
        met.append(OpponentTally(key, opponent_name(key, names.get(match_id, {}).get(seat), seat), each.tally))
    return met
