"""A player's copy of all that is held on them, as one JSON object that is never whole in memory."""

import json
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlalchemy import Select, select, tuple_
from sqlmodel import Session

from app.admin.player_data import PLAYER_DATA
from app.core.db.store import Store
from app.core.db.tables import table_of
from app.core.jobs import gently
from app.matches.tables import MatchRow, SeatRow
from app.players.player import Player

Row = dict[str, Any]
Cursor = Sequence[Any] | None
"""The key after which the next page begins. `None` before the first page and after the last."""

SECTIONS = {name: section for feature in PLAYER_DATA for name, section in feature.sections.items()}
MATCH_SECTIONS = {name: section for feature in PLAYER_DATA for name, section in feature.match_sections.items()}
ROWS_AT_ONCE = 200
MATCHES_AT_ONCE = 10
_MATCHES = "matches"
_SEAT, _MATCH = table_of(SeatRow), table_of(MatchRow)


class OwnData:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: Player) -> AsyncIterator[str]:
        """In parts. The next is read only when the last has been taken, so the work stops if the reader goes."""
        opening = "{"
        for name in (*SECTIONS, _MATCHES):
            text, after = await self._store.read(_part, name, player.id, None)
            yield f'{opening}\n"{name}": [{text}'
            while after:
                text, after = await gently(self._store.read(_part, name, player.id, after))
                yield text and f",{text}"
            opening = "],"
        yield "]\n}\n"


def _part(session: Session, name: str, player_id: str, after: Cursor) -> tuple[str, Cursor]:
    rows, after = _matches(session, player_id, after) if name == _MATCHES else _section(session, name, player_id, after)
    return ",".join(f"\n  {json.dumps(row, ensure_ascii=False, default=str)}" for row in rows), after


def _section(session: Session, name: str, player_id: str, after: Cursor) -> tuple[list[Row], Cursor]:
    section = SECTIONS[name]
    table = table_of(section.model)
    key = list(table.primary_key)
    query = select(table).where(section.whose(table, player_id)).order_by(*key).limit(ROWS_AT_ONCE)
    rows = _rows(session, query.where(tuple_(*key) > tuple(after)) if after else query)
    following = [rows[-1][column.name] for column in key] if len(rows) == ROWS_AT_ONCE else None
    return [_without(row, section.withheld) for row in rows], following


def _matches(session: Session, player_id: str, after: Cursor) -> tuple[list[Row], Cursor]:
    """Those in which the player has a seat, the oldest first."""
    key = (_SEAT.c.created_us, _SEAT.c.match_id)
    held = select(_MATCH).join(_SEAT).where(_SEAT.c.player_id == player_id).order_by(*key).limit(MATCHES_AT_ONCE)
    rows = _rows(session, held.where(tuple_(*key) > tuple(after)) if after else held)
    found: dict[str, Row] = {row["id"]: row | {name: [] for name in MATCH_SECTIONS} for row in rows}
    for name, section in MATCH_SECTIONS.items():
        table = table_of(section.model)
        for row in _rows(session, select(table).where(table.c.match_id.in_(found)).order_by(*table.primary_key)):
            match = found[row.pop("match_id")]
            anothers_row = row.get("player_id", player_id) != player_id
            anothers_draft = row.get("type") == "draft" and row["seat"] != match["seats"][0]["seat"]
            if not (anothers_row or anothers_draft):
                match[name].append(_without(row, section.withheld))
    return list(found.values()), (rows[-1]["created_us"], rows[-1]["id"]) if len(rows) == MATCHES_AT_ONCE else None


def _rows(session: Session, query: Select[*tuple[Any, ...]]) -> list[Row]:
    return [dict(row) for row in session.connection().execute(query).mappings()]


def _without(row: Row, withheld: Sequence[str]) -> Row:
    return {name: value for name, value in row.items() if name not in withheld}
