"""What an operator asks of a running server."""

from collections.abc import Awaitable, Callable

from app.core.db.readers import Lane
from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.hub import Hub
from app.engine import Engine
from app.matches import game_time


class Health:
    def __init__(self, store: Store, hub: Hub, engine: Engine, background: Background) -> None:
        self._store, self._hub, self._engine, self._background = store, hub, engine, background

    async def require_database(self) -> None:
        await self._store.read_in(Lane.LOOKUPS, game_time.latest_beat)

    @property
    def open_streams(self) -> int:
        return self._hub.watchers

    @property
    def solver_queue(self) -> int:
        return self._engine.queued

    def sample_every(self, seconds: float, sample: Callable[[], Awaitable[None]]) -> None:
        self._background.every(seconds, sample)

    def end_streams(self) -> None:
        self._hub.close_watchers()
