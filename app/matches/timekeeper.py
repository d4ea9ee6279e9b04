"""What the server does unasked: it ends rounds on time, enforces deadlines and plays the computer's turns.

All that is due is in the database, so any server can pick it up, and the log's key lets only one of them act.
"""

import asyncio
from functools import partial

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.jobs import Background
from app.core.system import wall_ms
from app.matches.computer import Computer
from app.matches.game_time import LONGEST_GAP_MS, GameTime
from app.matches.model.decisions import settle_time
from app.matches.model.seats import SeatedMatch
from app.matches.queries import matches
from app.matches.writer import MatchWriter, Pending

TICK_MS = LONGEST_GAP_MS // 2
_ORPHAN_MS = 2000  # by now, the server that saw the computer's turn begin would have moved
_MOST_AT_ONCE = 200


class Timekeeper:
    def __init__(
        self, store: Store, writer: MatchWriter, time: GameTime, computer: Computer, background: Background
    ) -> None:
        self._store, self._writer, self._time = store, writer, time
        self._computer, self._background = computer, background

    def start(self) -> None:
        self._writer.after_commit(self._committed)
        self._background.every(TICK_MS / 1000, self._tick)

    def _committed(self, _: Pending, match: SeatedMatch) -> None:
        if match.state.computer_to_act:
            self._wake_computer(match.id)

    def _wake_computer(self, match_id: str) -> None:
        self._background.start(("computer", match_id), partial(self._computer.take_turn, match_id))

    async def _tick(self) -> None:
        overdue, deadlines = await self._store.read_in(
            ReadLane.CLOCKS, matches.waiting_on_the_server, wall_ms() - _ORPHAN_MS, _MOST_AT_ONCE
        )
        for match_id in overdue:
            self._wake_computer(match_id)
        if deadlines:
            await self._time.beat()
        for match_id, due_ms in deadlines.items():
            if due_ms <= self._time.peek() + TICK_MS:
                self._background.start(("deadline", match_id), partial(self._meet_deadline, match_id, due_ms))

    async def _meet_deadline(self, match_id: str, due_ms: int) -> None:
        allowance_ms = 0

        async def decide(change: Pending) -> None:
            nonlocal allowance_ms
            settle_time(change)
            allowance_ms = change.allowance_ms if change.state.due_ms == due_ms else 0

        await asyncio.sleep(min(TICK_MS, max(0, due_ms + 5 - self._time.peek())) / 1000)
        await self._writer.change(match_id, decide)
        if allowance_ms:  # a move may be on its way
            await asyncio.sleep(max(0, due_ms + allowance_ms + 5 - self._time.peek()) / 1000)
            await self._writer.change(match_id, decide)
