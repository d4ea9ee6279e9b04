"""Comparing a backup with what came after it. Either side may be of any release."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, inspect

from app.core.db.backup.erasures import Erased, ErasedKind
from app.core.db.sqlite import files

_SEATS = "SELECT id, orange_id, pink_id FROM match"
_PLACES = "SELECT group_id, joined_us, player_id FROM member"
_NEVER_CAME = "SELECT player_id FROM member WHERE made AND player_id NOT IN (SELECT player_id FROM token)"
_TABLES = {ErasedKind.PLAYER: "player", ErasedKind.GROUP: "group", ErasedKind.MATCH: "match"}


def continues(later: Path, earlier: Path) -> bool:
    """Whether the database was neither lost nor put back in between. Even a forgotten player leaves their id."""
    with files.untouched(later) as new, files.untouched(earlier) as old:
        return _ids(old, "SELECT id FROM player") <= _ids(new, "SELECT id FROM player")


def held(backup: Connection, erased: Collection[Erased]) -> set[Erased]:
    """Those of them that the backup would bring back."""
    there = set[Erased]()
    for kind in {each.kind for each in erased}:
        if inspect(backup).has_table(_TABLES[kind]):
            there |= {Erased(kind, each) for each in _ids(backup, f'SELECT id FROM "{_TABLES[kind]}"')}
    return there.intersection(erased) - {Erased(ErasedKind.PLAYER, each) for each in _gone(backup)}


def forgotten_since(backup: Connection, live: Connection) -> set[Erased]:
    """The players whom the database itself shows to be forgotten, whether or not a list has them.

    Two others leave a bare id without having asked to: one who was merged into another player, and a pupil whose card
    was unused when their group let them go. A restore gives those back.
    """
    gone = _gone(live)
    going = {each.id for each in held(backup, {Erased(ErasedKind.PLAYER, each) for each in gone})}
    if going:
        then, now = _holders(backup), _holders(live)
        going -= {holder for place, holder in then.items() if place in now and now[place] not in gone}
        if inspect(backup).has_table("member"):
            going -= _ids(backup, _NEVER_CAME)
    return {Erased(ErasedKind.PLAYER, each) for each in going}


def _holders(connection: Connection) -> dict[tuple[str, Any], str]:
    """Who has each seat of a match, and each place in a group."""
    holders: dict[tuple[str, Any], str] = {}
    for match_id, *owners in connection.exec_driver_sql(_SEATS):
        holders |= {(match_id, seat): owner for seat, owner in enumerate(owners) if owner}
    if inspect(connection).has_table("member"):
        holders |= {(group_id, joined): member for group_id, joined, member in connection.exec_driver_sql(_PLACES)}
    return holders


def _gone(connection: Connection) -> set[str]:
    marked = any(column["name"] == "gone" for column in inspect(connection).get_columns("player"))
    return _ids(connection, "SELECT id FROM player WHERE gone") if marked else set()


def _ids(connection: Connection, query: str) -> set[str]:
    return set(connection.exec_driver_sql(query).scalars())
