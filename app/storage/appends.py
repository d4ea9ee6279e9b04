"""Writing to the log, with the summary and the round scores that follow from it.

This is the path of every move, so it uses SQLAlchemy Core, a batch at a time.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from sqlalchemy import Connection, bindparam, insert, update
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from app.storage.errors import Collision, MatchGone
from app.storage.queries import groups, scores, totals
from app.storage.tables import ActionRow, MatchRow, SeatRow, table_of

Values: TypeAlias = dict[str, Any]

_MATCH = table_of(MatchRow)
_ADD_MATCH = insert(_MATCH)
_ADD_ACTIONS = insert(table_of(ActionRow))
_SUMMARISE = update(_MATCH).where(_MATCH.c.id == bindparam("match_id"))
_SEAT = table_of(SeatRow)
_MARK_SEATS = update(_SEAT).where(_SEAT.c.match_id == bindparam("of_match"))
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
        groups.lock_all(connection, locked)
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
    connection.execute(_SUMMARISE, [{"match_id": append.match_id, **append.summary} for append in appends])
    # A correction marks its seats too, which makes it wait for anyone who is adding them up.
    if marked := [append for append in appends if append.open is not None or append.corrected]:
        connection.execute(_MARK_SEATS, [{"of_match": each.match_id, "open": bool(each.open)} for each in marked])
    for append in appends:
        if append.scores_kept is not None:
            scores.void_after(connection, append.match_id, append.scores_kept)
        if append.scores_kept is not None or append.corrected:
            totals.drop_if_counted(connection, append.match_id)
    scores.add(connection, [score for append in appends for score in append.scores])


def _add_to_log(connection: Connection, actions: list[Values]) -> None:
    try:
        connection.execute(_ADD_ACTIONS, actions)
    except IntegrityError as error:
        broken = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None)
        if broken in _KEY_TAKEN:
            raise Collision from None
        if broken in _PARENT_MISSING:
            raise MatchGone from None
        raise
