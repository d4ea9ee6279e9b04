"""The computer's turn. It thinks outside any transaction, and acts through the same checks as a person."""

import asyncio
from contextlib import suppress

from app.engine import Busy
from app.matches import play
from app.matches.change import Change
from app.matches.errors import Conflict
from app.matches.game_time import wall_ms
from app.matches.play import Action, ActionType
from app.matches.service import Service
from app.matches.terms import COMPUTER_SEAT
from app.rules import square_name

PACE_MS = 600
"""How long a turn takes at least, so that a person can follow it."""


async def take_turn(service: Service, match_id: str) -> None:
    game = (await service.table(match_id)).game
    level, position = game.terms.level, game.match.current.position
    if level is None or not game.computer_to_act:
        return

    async def decide(change: Change) -> None:
        if not play.settle_time(change):
            await play.perform(service, change, COMPUTER_SEAT, action)

    # If the match has moved on, there is nothing to do; if the solver is busy, the timekeeper comes back.
    with suppress(Conflict, Busy):
        if position is None:
            action = Action(ActionType.LAYOUT, game.version, layout=str(await service.engine.lay(level)))
        else:
            square = await service.engine.choose(position, level)
            action = Action(ActionType.PLAY, game.version, square=square_name(square))
        pace = min(PACE_MS, game.clocks.left(COMPUTER_SEAT, service.time.peek()) // 10) if game.clocks else PACE_MS
        await asyncio.sleep(min(pace, max(0, game.changed_ms + pace - wall_ms())) / 1000)
        await service.change(match_id, decide)
