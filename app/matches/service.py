"""What every use case shares, and the one way in which a match changes."""

from collections.abc import Awaitable, Callable
from random import SystemRandom
from typing import TypeAlias

from app.engine import Engine
from app.matches.change import Change
from app.matches.game_time import GameTime
from app.matches.identity import Identities
from app.matches.live import Live
from app.matches.log import Kind
from app.matches.rooms import Rooms
from app.matches.table import Table
from app.matches.tasks import Tasks
from app.rules import Phase, Refusal, Setup
from app.storage.database import Database
from app.storage.errors import Collision, Unavailable
from app.storage.store import Store

Decide: TypeAlias = Callable[[Change], Awaitable[None]]

CHANCE = SystemRandom()
_ATTEMPTS = 10


class Service:
    def __init__(self, database: Database, engine: Engine) -> None:
        self.engine = engine
        self.store = Store(database)
        self.tasks = Tasks()
        self.rooms = Rooms(self.store)
        self.identities = Identities(self.store)
        self.time = GameTime(self.store)
        self.live = Live(self.store, self.rooms, self.identities, self.tasks)
        self.after_commit: list[Callable[[Table], None]] = []

    async def table(self, match_id: str) -> Table:
        """The match as the database has it now."""
        return await self.rooms.read(match_id)

    async def begin(self, table: Table) -> Change:
        return Change(table, await self.time.now() if table.game.terms.clock else None)

    async def change(self, match_id: str, decide: Decide) -> Table:
        """Let `decide` add to the match's log, store that, and only then announce it.

        It decides on the cached state. If another server has moved on, the sequence number is taken, or the
        decision is a refusal that may be wrong: either way it decides again on what the database holds.
        """
        with self.rooms.enter(match_id) as room:
            async with room.lock:
                for attempt in range(_ATTEMPTS):
                    cached = room.table if attempt == 0 else None
                    change = await self.begin(cached or await self.rooms.reload(room))
                    try:
                        await decide(change)
                    except Refusal:
                        if cached:
                            continue
                        raise
                    if change.empty:
                        if cached:
                            continue
                        return change.table
                    try:
                        return await self.commit(change)
                    except Collision:
                        continue
                raise Unavailable

    async def commit(self, change: Change) -> Table:
        changes = [change, change.founded] if change.founded else [change]
        for each in changes:
            await self._deal(each)
        await self.store.append(*(each.as_append() for each in changes))
        tables = [each.result() for each in changes]
        for table in tables:
            with self.rooms.enter(table.id) as room:
                self.live.committed(room, table)
            for listener in self.after_commit:
                listener(table)
        return tables[0]

    async def _deal(self, change: Change) -> None:
        """Where the server lays the tiles, it does so in the commit that opens the round."""
        setup = change.game.terms.setup
        if setup is not Setup.SETTER and change.game.phase is Phase.LAYOUT:
            balanced = setup is Setup.BALANCED
            layout = await self.engine.balanced_layout() if balanced else change.game.match.shuffle(CHANCE)
            change.add(Kind.LAYOUT, data=str(layout))
