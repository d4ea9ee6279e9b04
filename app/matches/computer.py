"""The computer's turn. It thinks outside any transaction, and acts through the same checks as a person."""

import asyncio
from contextlib import suppress

from app.core.refusals import Conflict
from app.core.system import wall_ms
from app.engine import Busy, Engine
from app.matches.cache import MatchCache
from app.matches.game_time import GameTime
from app.matches.model.decisions import Action, ActionType, decide, settle_time
from app.matches.writer import MatchWriter, Pending
from app.rules import square_name

PACE_MS = 600
"""How long a turn takes at least, so that a person can follow it."""


class Computer:
    def __init__(self, cache: MatchCache, writer: MatchWriter, time: GameTime, engine: Engine) -> None:
        self._cache, self._writer, self._time, self._engine = cache, writer, time, engine

    async def take_turn(self, match_id: str) -> None:
        state = (await self._cache.read_for_play(match_id)).state
        seat, rival, position = state.terms.computer_seat, state.terms.computer, state.round.position
        if seat is None or rival is None or not state.computer_to_act:
            return

        async def carry_out(change: Pending) -> None:
            if not settle_time(change):
                decide(change, seat, action)

        # If the match has moved on, there is nothing to do; if the solver is busy, the timekeeper comes back.
        with suppress(Conflict, Busy):
            if position is None:
                action = Action(ActionType.LAYOUT, state.version, layout=str(await self._engine.lay(rival)))
            else:
                square = await self._engine.choose(position, rival)
                action = Action(ActionType.PLAY, state.version, square=square_name(square))
            pace = min(PACE_MS, state.clocks.left(seat, self._time.peek()) // 10) if state.clocks else PACE_MS
            await asyncio.sleep(min(pace, max(0, state.changed_ms + pace - wall_ms())) / 1000)
            await self._writer.change(match_id, carry_out)
