"""The one way in which a match changes: decide, store, and only then announce."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Concatenate, ParamSpec, TypeAlias

from sqlmodel import Session

from app.core.db.errors import Collision, MatchGone, Unavailable
from app.core.db.store import Store
from app.core.system import CHANCE, wall_ms
from app.engine import Engine
from app.matches.appends import Append, write_appends
from app.matches.cache import MatchCache
from app.matches.game_time import GameTime
from app.matches.lags import Lags
from app.matches.model.change import Change
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch
from app.matches.rows import append_of, new_row
from app.rules import Phase, Refusal, Setup

P = ParamSpec("P")
_ATTEMPTS = 10


class Pending(Change):
    """A change, with whatever else must be stored in the same transaction."""

    def __init__(self, match: SeatedMatch, clock_ms: int | None, *, new: bool) -> None:
        super().__init__(match, wall_ms(), clock_ms)
        self.rematch: Pending | None = None
        self.new = new
        self.locks_group: str | None = None
        self._writes: list[Callable[[Session], None]] = []

    @property
    def empty(self) -> bool:
        return not self.entries and not self._writes

    def also(self, write: Callable[Concatenate[Session, P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make another write. It runs again if the transaction does."""

        def run(session: Session) -> None:
            write(session, *args, **kwargs)

        self._writes.append(run)

    def first(self, write: Callable[[Session], None]) -> None:
        """The same, before all others: for locks, which must be taken in one order."""
        self._writes.insert(0, write)

    def as_append(self) -> Append:
        """It takes the writes, which refer to this change: kept here, they would wait for the garbage collector."""
        append = append_of(self)
        append.new_row = new_row(self.match) if self.new else None
        append.also, self._writes = self._writes, []
        append.locks_group = self.locks_group
        if self.state.open != (self.new or self.match.state.open):
            append.open = self.state.open
        return append


Decide: TypeAlias = Callable[[Pending], Awaitable[None]]


class MatchWriter:
    def __init__(self, store: Store, cache: MatchCache, time: GameTime, lags: Lags, engine: Engine) -> None:
        self._store, self._cache, self._time, self._engine = store, cache, time, engine
        self._lags = lags
        self._followers: list[Callable[[Pending], None]] = []
        self._listeners: list[Callable[[Pending, SeatedMatch], None]] = []

    def before_commit(self, follower: Callable[[Pending], None]) -> None:
        """It may add writes to each change, so that what follows from one is stored with it or not at all."""
        self._followers.append(follower)

    def after_commit(self, listener: Callable[[Pending, SeatedMatch], None]) -> None:
        self._listeners.append(listener)

    async def begin(self, match: SeatedMatch, *, new: bool = True) -> Pending:
        change = Pending(match, await self._time.now() if match.terms.timed else None, new=new)
        change.allowance_ms = self._lags.allowance_ms(match)
        return change

    async def change(self, match_id: str, decide: Decide) -> SeatedMatch:
        """Let `decide` add to the match's log, and commit that.

        It decides on the cached state. If another server has moved on, the sequence number is taken, or the
        decision is a refusal that may be wrong: either way it decides again on what the database holds.
        """
        slot = self._cache.slot(match_id)
        async with slot.lock.writing():
            for attempt in range(_ATTEMPTS):
                cached = slot.match if attempt == 0 else None
                change = await self.begin(cached or await self._cache.reload(slot), new=False)
                try:
                    await decide(change)
                except Refusal:
                    if cached:
                        continue
                    raise
                if change.empty:
                    if cached:
                        continue
                    return change.match
                try:
                    return await self.commit(change)
                except (Collision, MatchGone):
                    continue
            raise Unavailable

    async def commit(self, change: Pending) -> SeatedMatch:
        return (await self.commit_many([change, change.rematch] if change.rematch else [change]))[0]

    async def commit_many(self, changes: Sequence[Pending]) -> list[SeatedMatch]:
        """All or none."""
        for each in changes:
            await self._deal(each)
            for follower in self._followers:
                follower(each)
        await self._store.write_together(write_appends, *(each.as_append() for each in changes))
        matches = [each.result() for each in changes]
        for each, match in zip(changes, matches, strict=True):
            self._cache.committed(match, each.entries)
            for listener in self._listeners:
                listener(each, match)
        return matches

    async def _deal(self, change: Change) -> None:
        """Where the server lays the tiles, it does so in the commit that opens the round."""
        setup = change.state.terms.setup
        if setup is not Setup.SETTER and change.state.phase is Phase.LAYOUT:
            balanced = setup is Setup.BALANCED
            layout = await self._engine.balanced_layout() if balanced else change.state.progress.shuffle(CHANCE)
            change.add(EntryKind.LAYOUT, data=str(layout))
