"""Game time runs only while some server is up and can write, so an outage is charged to nobody.

While any clock is running, every server writes a heartbeat to one shared row. The first beat after a silence adds
that silence to the row's downtime, and game time is wall time less the downtime. A beat never waits for the row:
while someone else holds it, beats go to a spare row, which a later beat folds back in.
"""

import secrets

from sqlmodel import Session, col, select

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.system import wall_ms
from app.matches.fail_fast_lock import FailFastLock
from app.matches.tables import HeartbeatRow

LONGEST_GAP_MS = 1000
"""A longer silence is downtime. The timekeeper beats twice as often."""


def latest_beat(session: Session) -> tuple[int, int]:
    """When the last beat was, and the downtime up to then. Game time tells which is last: it never goes back."""
    now_ms = wall_ms()
    beats = session.exec(select(HeartbeatRow.beat_ms, HeartbeatRow.downtime_ms))
    beat_ms, downtime_ms = max(beats, key=lambda each: (each[0] - each[1], -abs(now_ms - each[0])))
    return beat_ms, downtime_ms


def store_beat(session: Session, longest_gap_ms: int) -> tuple[int, int]:
    """Write a heartbeat. A longer gap than `longest_gap_ms` since any server's last beat was downtime."""
    free = session.exec(select(HeartbeatRow).order_by(col(HeartbeatRow.id)).with_for_update(skip_locked=True)).all()
    beat_ms, downtime_ms = latest_beat(session)
    now = wall_ms()
    gap = now - beat_ms
    if abs(gap) > longest_gap_ms:  # a negative gap is the machine's clock being set back
        beat_ms, downtime_ms = now, downtime_ms + gap
    else:
        beat_ms = max(beat_ms, now)
    row = free[0] if free else HeartbeatRow(id=2 + secrets.randbelow(2**30), beat_ms=0, downtime_ms=0)
    row.beat_ms, row.downtime_ms = beat_ms, downtime_ms
    session.add(row)
    for spare in free[1:]:
        session.delete(spare)
    return beat_ms, downtime_ms


class GameTime:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._beat_ms = self._downtime_ms = 0
        self._beating = FailFastLock()

    async def load(self) -> None:
        self._beat_ms, self._downtime_ms = await self._store.read_in(ReadLane.CLOCKS, latest_beat)

    async def beat(self) -> None:
        self._beat_ms, self._downtime_ms = await self._store.write_first(store_beat, LONGEST_GAP_MS)

    async def now(self) -> int:
        """The game time, good enough to charge a clock by."""
        if not self.running:
            async with self._beating.writing():
                if not self.running:
                    await self.beat()
        return self.peek()

    def peek(self) -> int:
        """The game time, for showing. It stands still when beats have stopped."""
        return (wall_ms() if self.running else self._beat_ms) - self._downtime_ms

    @property
    def running(self) -> bool:
        """Whether our own beat is so recent that no server can have counted new downtime."""
        return abs(wall_ms() - self._beat_ms) <= LONGEST_GAP_MS

    @property
    def downtime_ms(self) -> int:
        """What to add to a game time to get the time of day at which it comes, if no server stops."""
        return self._downtime_ms
