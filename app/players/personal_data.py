"""How a feature takes part in "download my data", merging two players, and forgetting one.

Each feature has a `PlayerData` in its `player_data.py`. A new table needs one `Section` there. Its rows are deleted
with their player if it has a foreign key to the player.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, Table, exists, or_, select, update
from sqlmodel import Session, SQLModel

from app.core.db.tables import table_of

RowFilter = Callable[[Table, str], ColumnElement[bool]]
"""Given a table and a player's id, the condition that picks out that player's rows."""


def named_in(*columns: str) -> RowFilter:
    return lambda table, player_id: or_(*(table.c[column] == player_id for column in columns))


def through(column: str, model: type[SQLModel], its_column: str) -> RowFilter:
    """Rows whose `column` matches `its_column` in one of the player's rows of another table."""
    other = table_of(model)
    return lambda table, player_id: table.c[column].in_(
        select(other.c[its_column]).where(other.c.player_id == player_id)
    )


def both(one: RowFilter, other: RowFilter) -> RowFilter:
    return lambda table, player_id: one(table, player_id) & other(table, player_id)


def all_columns_but(model: type[SQLModel], *shown: str) -> tuple[str, ...]:
    return tuple(column.name for column in table_of(model).c if column.name not in shown)


def move_rows(session: Session, model: type[SQLModel], column: str, guest_id: str, keeper_id: str) -> None:
    """Give the keeper all of the guest's rows, except where the keeper already has a row with the same key."""
    table = table_of(model)
    twin = table.alias()
    same = (twin.c[key.name] == (keeper_id if key.name == column else key) for key in table.primary_key)
    session.exec(update(table).where(table.c[column] == guest_id, ~exists().where(*same)).values({column: keeper_id}))


_BY_PLAYER_ID = named_in("player_id")


@dataclass(frozen=True, slots=True)
class Section:
    """One table's part of the download."""

    model: type[SQLModel]
    whose: RowFilter = _BY_PLAYER_ID
    withheld: tuple[str, ...] = ()
    """Columns that are left out: secrets, hashes, and what is someone else's."""
    merged: bool = False
    """Whether a merge moves the guest's rows to the keeper, by their `player_id`."""


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerData:
    """In a merge, the *guest* is the player who goes and the *keeper* is the one who stays."""

    sections: Mapping[str, Section]
    match_sections: Mapping[str, Section] = field(default_factory=dict)
    """Tables with a `match_id`, which are listed inside each of the player's matches."""
    impersonal: Sequence[type[SQLModel]] = ()
    """Tables that say nothing of any player. A test checks that every table is in one of these three."""

    have_met: Callable[[Session, str, str], bool] = lambda *_: False
    """Whether the two players have played each other, and so cannot be merged."""
    before_merge: Callable[[Session, str, str], None] = _nothing
    """Given the guest's id and the keeper's, with both players locked. Groups are locked here, before any match."""
    merge: Callable[[Session, str, str], None] = _nothing
    after_merge: Callable[[Session, str], None] = _nothing
    """Given the keeper's id, once the guest is gone."""

    before_forgetting: Callable[[Session, str], None] = _nothing
    """Takes the locks that must come before the player's own. It changes nothing, as the player may yet be refused."""
    shut_out: Callable[[Session, str], None] = _nothing
    """The first transaction of forgetting. After it, nothing may admit the player, seat them or copy their name."""
    erase_some: Callable[[Session, str, int], bool] = lambda *_: False
    """One short, repeatable step of forgetting, over at most so many matches. False if nothing was left to do."""
