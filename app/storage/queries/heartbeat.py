"""The row that tells how long no server was running."""

from collections.abc import Callable

from sqlmodel import Session

from app.storage.tables import HeartbeatRow


def latest(session: Session) -> tuple[int, int]:
    """When the last beat was, and the downtime up to then."""
    row = session.get_one(HeartbeatRow, 1)
    return row.beat_ms, row.downtime_ms


def beat(session: Session, wall_ms: Callable[[], int], longest_gap_ms: int) -> tuple[int, int]:
    """Beat. A longer gap than `longest_gap_ms` since any server's last beat was downtime."""
    row = session.get_one(HeartbeatRow, 1, with_for_update=True)
    now = wall_ms()
    gap = now - row.beat_ms
    if abs(gap) > longest_gap_ms:  # a negative gap is the machine's clock being set back
        row.downtime_ms += gap
        row.beat_ms = now
    else:
        row.beat_ms = max(row.beat_ms, now)
    return row.beat_ms, row.downtime_ms
