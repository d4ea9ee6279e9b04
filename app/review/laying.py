"""What a board is worth, and its best swap: for one that was played, or one being laid against the computer."""

import json
from contextlib import suppress
from dataclasses import astuple

from app.core.db.errors import Unavailable
from app.core.db.store import Store
from app.engine import Engine
from app.engine.boards import Laying
from app.matches.cache import MatchCache
from app.matches.model import advice
from app.matches.model.decisions import acting_seat
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Advice
from app.matches.writer import MatchWriter, Pending
from app.players.player import Player
from app.review.queries import reviews
from app.review.review import Review
from app.rules import Layout, Position


class Layings:
    def __init__(self, store: Store, cache: MatchCache, writer: MatchWriter, engine: Engine, review: Review) -> None:
        self._store, self._cache, self._writer, self._engine, self._review = store, cache, writer, engine, review

    async def of_layout(self, viewer: Player | None, layout: Layout) -> Laying:
        await self._review.require_not_in_play(viewer, Position(layout))
        return await self._engine.coach.laying(layout)

    async def of_round(self, viewer: Player | None, match: SeatedMatch, index: int) -> Laying:
        layout = await self._review.require_reviewable(viewer, match.state, index)
        round_key = (match.id, match.state.seq, index + 1)
        if text := await self._store.read(reviews.laying, *round_key):
            value, beaten_from, swap, value_after, winning = json.loads(text)
            return Laying(value, tuple(beaten_from), swap and tuple(swap), value_after, tuple(map(tuple, winning)))
        laying = await self._engine.coach.laying(layout)
        with suppress(Unavailable):
            await self._store.write(reviews.keep_laying, *round_key, json.dumps(astuple(laying)))
        return laying

    async def advise(self, match_id: str, player: Player, on_screen: int | None = None) -> SeatedMatch:
        """Put the best swap on the setter's draft. The solver works outside the match's lock."""
        match = await self._cache.read(match_id)
        advice.require_allowed(match.state, acting_seat(match, player.id), on_screen)
        laying = await self.of_layout(player, match.draft)

        async def carry_out(change: Pending) -> None:
            seat = acting_seat(change.match, player.id)
            advice.require_allowed(change.state, seat, on_screen)
            if change.match.draft == match.draft:
                advice.give(change, seat, Advice(laying.value, laying.value_after, laying.swap or ()))

        return await self._writer.change(match_id, carry_out)
