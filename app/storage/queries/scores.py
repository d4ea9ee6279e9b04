"""The score of each finished round, stored beside the log for lists and statistics."""

from typing import Any

from sqlalchemy import Connection, delete, insert

from app.storage.tables import AccuracyRow, ScoreRow, table_of

_SCORE, _ACCURACY = table_of(ScoreRow), table_of(AccuracyRow)
_ADD = insert(_SCORE)


def add(connection: Connection, scores: list[dict[str, Any]]) -> None:
    if scores:
        connection.execute(_ADD, scores)


def void_after(connection: Connection, match_id: str, rounds: int) -> None:
    """A takeback has reopened a round, so the match's accuracy goes too."""
    connection.execute(delete(_SCORE).where(_SCORE.c.match_id == match_id, _SCORE.c.number > rounds))
    connection.execute(delete(_ACCURACY).where(_ACCURACY.c.match_id == match_id))
