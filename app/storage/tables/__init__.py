"""The tables. A change here needs a migration; `tests/storage/test_migrations.py` checks that they agree.

Times are integers since 1970 UTC: `_ms` in milliseconds, `_us` in microseconds.
"""

from app.storage.tables.coaching import HomeworkRow, HomeworkStepRow, MistakeRow, ReviewRow, RunRow, TotalsRow
from app.storage.tables.groups import EntrantRow, GroupRow, LabelRow, MemberRow, PairingRow, ResultRow, TournamentRow
from app.storage.tables.inbox import InboxRow, OutboxRow, ServerKeyRow, SubscriptionRow
from app.storage.tables.matches import AccuracyRow, ActionRow, HeartbeatRow, MatchRow, ScoreRow, SeatRow
from app.storage.tables.parts import table_of
from app.storage.tables.players import (
    AcquaintanceRow,
    BlockRow,
    KeptFormRow,
    LinkRow,
    PlayerRow,
    PuzzleTryRow,
    TokenRow,
)

__all__ = [
    "AccuracyRow",
    "AcquaintanceRow",
    "ActionRow",
    "BlockRow",
    "EntrantRow",
    "GroupRow",
    "HeartbeatRow",
    "HomeworkRow",
    "HomeworkStepRow",
    "InboxRow",
    "KeptFormRow",
    "LabelRow",
    "LinkRow",
    "MatchRow",
    "MemberRow",
    "MistakeRow",
    "OutboxRow",
    "PairingRow",
    "PlayerRow",
    "PuzzleTryRow",
    "ResultRow",
    "ReviewRow",
    "RunRow",
    "ScoreRow",
    "SeatRow",
    "ServerKeyRow",
    "SubscriptionRow",
    "TokenRow",
    "TotalsRow",
    "TournamentRow",
    "table_of",
]
