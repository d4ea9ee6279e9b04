"""What the server does unasked: it drops flags and plays the computer's turns.

All that is due is in the database, so any server can pick it up, and the log's key lets only one of them act.
"""

import asyncio
from functools import partial

from app.matches import computer
from app.matches.change import Change
from app.matches.game_time import LONGEST_GAP_MS, wall_ms
from app.matches.play import settle_time
from app.matches.service import Service
from app.matches.table import Table
from app.storage.queries import matches as match_queries

TICK_MS = LONGEST_GAP_MS // 2
_ORPHAN_MS = 2000  # by now, the server that saw the computer's turn begin would have moved
_MOST_AT_ONCE = 200


class Timekeeper:
    def __init__(self, service: Service) -> None:
        self._service = service

    def start(self) -> None:
        self._service.after_commit.append(self._committed)
        self._service.tasks.every(TICK_MS / 1000, self._tick)

    def _committed(self, table: Table) -> None:
        if table.game.computer_to_act:
            self._wake_computer(table.id)

    def _wake_computer(self, match_id: str) -> None:
        self._service.tasks.start(("computer", match_id), partial(computer.take_turn, self._service, match_id))

    async def _tick(self) -> None:
        service = self._service
        overdue, deadlines = await service.store.read(
            match_queries.waiting_on_the_server, wall_ms() - _ORPHAN_MS, _MOST_AT_ONCE
        )
        for match_id in overdue:
            self._wake_computer(match_id)
        if deadlines:
            await service.time.beat()
        for match_id, due_ms in deadlines.items():
            if due_ms <= service.time.peek() + TICK_MS:
                service.tasks.start(("deadline", match_id), partial(self._meet_deadline, match_id, due_ms))

    async def _meet_deadline(self, match_id: str, due_ms: int) -> None:
        async def decide(change: Change) -> None:
            settle_time(change)

        await asyncio.sleep(min(TICK_MS, max(0, due_ms + 5 - self._service.time.peek())) / 1000)
        await self._service.change(match_id, decide)
