"""Writing to the log, with the summary and the round scores that follow from it.

This is the path of every move, so it writes a batch at a time, with statements that are built once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import Any, TypeAlias

from sqlalchemy import Connection, Dialect, Insert, Update, bindparam, delete, insert, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from app.core.db.errors import Collision, MatchGone
from app.core.db.tables import table_of
from app.core.services import Hook
from app.matches.tables import ActionRow, MatchRow, ScoreRow, SeatRow

Values: TypeAlias = dict[str, Any]

lock_groups = Hook[[Connection, set[str]], None]()
"""Called first, with the ids of the groups whose rows the other writes need."""
round_reopened = Hook[[Connection, str], None]()
"""Called with the id of a match in which a takeback has undone a round's score."""
result_changed = Hook[[Connection, str], None]()
"""The same, and also when a leader has corrected its result."""

_MATCH, _SEAT, _SCORE = table_of(MatchRow), table_of(SeatRow), table_of(ScoreRow)
_ADD_MATCH, _ADD_ACTIONS, _ADD_SCORES = insert(_MATCH), insert(table_of(ActionRow)), insert(_SCORE)
_SUMMARISE = update(_MATCH).where(_MATCH.c.id == bindparam("match_id"))
_MARK_SEATS = update(_SEAT).where(_SEAT.c.match_id == bindparam("of_match"))
_VOID_SCORES = delete(_SCORE).where(_SCORE.c.match_id == bindparam("match_id"), _SCORE.c.number > bindparam("kept"))

_KEY_TAKEN = ("SQLITE_CONSTRAINT_PRIMARYKEY", "23505")
_PARENT_MISSING = ("SQLITE_CONSTRAINT_FOREIGNKEY", "23503")


@dataclass(slots=True)
class Append:
    """New entries for one match's log, with everything that must be stored together with them."""

    match_id: str
    actions: list[Values]
    summary: Values
    scores: list[Values] = field(default_factory=list)
    scores_kept: int | None = None
    """After a takeback that reopens a round: how many scores still stand."""
    corrected: bool = False
    """Whether a match that had ended gets another result."""
    open: bool | None = None
    """If the match has just ended or been reopened: whether it is open now."""
    new_row: Values | None = None
    """The rest of the match's row, if it has none yet."""
    locks_group: str | None = None
    """The group whose row those writes need."""
    also: Sequence[Callable[[Session], None]] = ()
    """Other writes, such as a seat's row. They follow the log's, so only the writer that moved first makes them."""


def write_appends(connection: Connection, appends: Sequence[Append]) -> None:
    appends = sorted(appends, key=lambda append: append.match_id)  # one order for all servers: no deadlocks
    if locked := {append.locks_group for append in appends if append.locks_group}:
        lock_groups(connection, locked)
    if rows := [append.new_row | append.summary for append in appends if append.new_row]:
        connection.execute(_ADD_MATCH, rows)
    if actions := [action for append in appends for action in append.actions]:
        _add_to_log(connection, actions)
    for append in appends:
        if append.also:
            with Session(connection) as session:
                for write in append.also:
                    write(session)
                    session.flush()
    _execute_compiled(connection, _SUMMARISE, [{"match_id": append.match_id, **append.summary} for append in appends])
    # A correction updates its seats too, so that it waits for anyone who is adding up statistics from them.
    if marked := [append for append in appends if append.open is not None or append.corrected]:
        connection.execute(_MARK_SEATS, [{"of_match": each.match_id, "open": bool(each.open)} for each in marked])
    for append in appends:
        if append.scores_kept is not None:
            connection.execute(_VOID_SCORES, {"match_id": append.match_id, "kept": append.scores_kept})
            round_reopened(connection, append.match_id)
        if append.scores_kept is not None or append.corrected:
            result_changed(connection, append.match_id)
    if scores := [score for append in appends for score in append.scores]:
        _execute_compiled(connection, _ADD_SCORES, scores)


def _add_to_log(connection: Connection, actions: list[Values]) -> None:
    try:
        _execute_compiled(connection, _ADD_ACTIONS, actions)
    except IntegrityError as error:
        broken = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None)
        if broken in _KEY_TAKEN:
            raise Collision from None
        if broken in _PARENT_MISSING:
            raise MatchGone from None
        raise


def _execute_compiled(connection: Connection, statement: Insert | Update, rows: list[Values]) -> None:
    """Skips SQLAlchemy's work on each row, so every value must be a plain string, an integer or `None`."""
    sql, parameters_of = _compiled(statement, connection.dialect, tuple(rows[0]))
    connection.exec_driver_sql(sql, list(map(parameters_of, rows)))


@lru_cache(maxsize=16)
def _compiled(
    statement: Insert | Update, dialect: Dialect, names: tuple[str, ...]
) -> tuple[str, Callable[[Values], Any]]:
    """The SQL, and what makes its parameters from a row: SQLite takes them in order, and PostgreSQL by name."""
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    return str(compiled), itemgetter(*compiled.positiontup) if compiled.positiontup else dict
