"""Writing to the log. This is the path of every move, so it uses SQLAlchemy Core, a batch at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from sqlalchemy import Connection, bindparam, delete, insert, update
from sqlmodel import Session

from app.storage.tables import AccuracyRow, ActionRow, MatchRow, ScoreRow, table_of

Values: TypeAlias = dict[str, Any]

_MATCH, _SCORE, _ACCURACY = table_of(MatchRow), table_of(ScoreRow), table_of(AccuracyRow)
_ADD_ACTIONS = insert(table_of(ActionRow))
_ADD_SCORES = insert(_SCORE)
_SUMMARISE = update(_MATCH).where(_MATCH.c.id == bindparam("match_id"))


@dataclass(slots=True)
class Append:
    """New entries for one match's log, with everything that must be stored together with them."""

    match_id: str
    actions: list[Values]
    summary: Values
    scores: list[Values] = field(default_factory=list)
    scores_kept: int | None = None
    """After a takeback that reopens a round: how many scores still stand."""
    first: Sequence[Callable[[Session], None]] = ()
    """Other writes, such as the rows of a new match or seat."""


def write_appends(connection: Connection, appends: Sequence[Append]) -> None:
    for append in appends:
        if append.first:
            with Session(connection) as session:
                for write in append.first:
                    write(session)
                    session.flush()
    appends = sorted(appends, key=lambda append: append.match_id)  # one order for all servers: no deadlocks
    if actions := [action for append in appends for action in append.actions]:
        connection.execute(_ADD_ACTIONS, actions)
    connection.execute(_SUMMARISE, [{"match_id": append.match_id, **append.summary} for append in appends])
    for append in appends:
        if append.scores_kept is not None:
            voided = (_SCORE.c.match_id == append.match_id, _SCORE.c.number > append.scores_kept)
            connection.execute(delete(_SCORE).where(*voided))
            connection.execute(delete(_ACCURACY).where(_ACCURACY.c.match_id == append.match_id))
    if scores := [score for append in appends for score in append.scores]:
        connection.execute(_ADD_SCORES, scores)
