"""Reviews finished rounds in the background and stores the results. Moves and the computer's turns come first.

The queue is only in memory. A match that it loses is queued again when a player's statistics are next read.
"""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from cachetools import TTLCache
from sqlmodel import Session

from app.core.db.store import Store
from app.core.jobs import Background
from app.core.services import Hook
from app.engine import Busy, Engine
from app.engine.review import SolvedRound
from app.matches.cache import MatchCache
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Status
from app.matches.rated_boards import RatedBoards
from app.matches.writer import MatchWriter, Pending
from app.players.queries import players
from app.review import sights
from app.review.moments import Mistake, mistakes_in
from app.review.queries import reviews
from app.review.review import MatchReview
from app.rules import Seat

TICK_SECONDS = 1
_LULL_SECONDS = 0.1
"""While moves come faster than this, one match is reviewed in each tick."""
_MOST_QUEUED = 10_000
_CATCH_UP_SECONDS = 600

mistakes_found: Hook[[Session, str, list[Mistake], int], None] = Hook()
"""Called as a review is stored, with a player's id, their new mistakes, and when the match last changed."""


class Reviewer:
    def __init__(
        self, store: Store, cache: MatchCache, engine: Engine, rated: RatedBoards, background: Background
    ) -> None:
        self._rated = rated
        self._store, self._cache, self._engine, self._background = store, cache, engine, background
        self._matches: dict[str, None] = {}
        self._players: dict[str, None] = {}
        self._hurried: dict[str, asyncio.Event] = {}
        self._caught_up: TTLCache[str, bool] = TTLCache(_MOST_QUEUED, _CATCH_UP_SECONDS)
        self._one_at_a_time = asyncio.Lock()
        self._last_move = 0.0

    def follow(self, writer: MatchWriter) -> None:
        writer.after_commit(self._committed)

    def catch_up(self, player_ids: Iterable[str]) -> None:
        """Queue whichever of these players' latest matches have no review yet."""
        for player_id in player_ids:
            if player_id not in self._caught_up and len(self._players) < _MOST_QUEUED:
                self._players[player_id], self._caught_up[player_id] = None, True

    def later(self, match_id: str) -> None:
        if len(self._matches) < _MOST_QUEUED:
            self._matches[match_id] = None

    def hurry(self, match_ids: Iterable[str]) -> list[asyncio.Event]:
        """Review these without waiting for a lull, and set an event for each. There are none while the solver loads."""
        if not self._engine.ready or len(self._hurried) > _MOST_QUEUED:
            return []
        self._background.start(self._review_hurried, self._review_hurried)
        return [self._hurried.setdefault(match_id, asyncio.Event()) for match_id in match_ids]

    async def tick(self) -> None:
        while self._engine.ready and (self._matches or self._players):
            if self._matches:
                await self._review(_pop_first(self._matches))
            else:
                await self._find_unreviewed(_pop_first(self._players))
            if time.monotonic() - self._last_move < _LULL_SECONDS:
                return

    def _committed(self, change: Pending, match: SeatedMatch) -> None:
        self._last_move, before, after = time.monotonic(), change.match.state, match.state
        ended = len(after.rounds) != len(before.rounds) or after.progress.over != before.progress.over
        if ended and match.terms.origin.counts_in_statistics:
            self.later(match.id)

    async def _review_hurried(self) -> None:
        """The latest asked for first, so that one long history does not keep everyone else waiting."""
        while self._hurried:
            match_id, done = self._hurried.popitem()
            try:
                await self._review(match_id)
            finally:
                done.set()

    async def _find_unreviewed(self, player_id: str) -> None:
        lacking, out_of_date = await self._store.read(sights.still_to_do, player_id)
        for match_id in lacking:
            self.later(match_id)
        if out_of_date:
            await self._store.write(_refresh, [player_id])

    async def _review(self, match_id: str) -> None:
        async with self._one_at_a_time:
            for match in await self._cache.read_many([match_id]):
                with suppress(Busy):
                    await self._solve_and_store(match)

    async def _solve_and_store(self, match: SeatedMatch) -> None:
        state = match.state
        stored = await self._store.read(reviews.square_values, match.id, state.seq)
        scored = {index: each for index, each in enumerate(state.rounds) if each.outcome}
        new, solved = [index for index in scored if index + 1 not in stored], dict[int, SolvedRound]()
        if not new and (state.open or await self._store.read(reviews.has_accuracy, match.id)):
            return
        if await self._rated.among(position for index in new if (position := scored[index].position)):
            return  # even an accuracy would hint at the best moves on a board that is in rated play
        for index, round_ in scored.items():
            if round_.position and (text := stored.get(index + 1)):
                solved[index] = SolvedRound.from_text(round_.position, text)
            elif round_.position:
                solved[index] = await self._engine.coach.solve(round_.position, awaited=False)
        texts = await self._engine.coach.behind(partial(_texts_to_store, match, solved, new))
        await self._store.write(_store_review, match, MatchReview.of(state, solved), texts)


def _pop_first(queue: dict[str, None]) -> str:
    del queue[first := next(iter(queue))]
    return first


def _texts_to_store(match: SeatedMatch, solved: dict[int, SolvedRound], new: list[int]) -> dict[int, list[str]]:
    return {
        index: [
            solved[index].text if index in solved else "",
            *(sights.evidence_text(match.state, index, solved.get(index), seat) for seat in Seat),
        ]
        for index in new
    }


def _store_review(session: Session, match: SeatedMatch, review: MatchReview, texts: dict[int, list[str]]) -> None:
    counts = match.terms.origin.counts_in_statistics
    owners = {owner: seat for seat, owner in match.owners.items() if owner and counts}
    here = players.lock_existing(session, owners)
    if not reviews.lock_if_current(session, match.id, match.state.seq):
        return
    added = [index for index, each in texts.items() if reviews.add(session, match.id, index + 1, *each)]
    if match.state.status is Status.FINISHED:
        reviews.keep_accuracy(session, match.id, review.accuracy[Seat.ORANGE], review.accuracy[Seat.PINK])
    for player_id in here:
        made = [each for each in mistakes_in(match.state, review, owners[player_id]) if each.index in added]
        mistakes_found(session, player_id, made, match.state.changed_ms)
        sights.refresh(session, player_id)


def _refresh(session: Session, player_ids: list[str]) -> None:
    for player_id in players.lock_existing(session, player_ids):
        sights.refresh(session, player_id)
