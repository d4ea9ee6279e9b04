"""All that is held on one player, a page at a time. Every table is in one of the three lists here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, or_, select, tuple_
from sqlmodel import Session, SQLModel

from app.storage import tables
from app.storage.tables import table_of

Record = dict[str, Any]
Whose = Callable[[Table, str], ColumnElement[bool]]

_TOKEN, _SEAT, _MATCH = table_of(tables.TokenRow), table_of(tables.SeatRow), table_of(tables.MatchRow)
_MEMBER, _ENTRANT = table_of(tables.MemberRow), table_of(tables.EntrantRow)


@dataclass(frozen=True, slots=True)
class Section:
    model: type[SQLModel]
    whose: Whose = lambda table, player_id: table.c.player_id == player_id
    withheld: tuple[str, ...] = ()
    """Secrets, hashes, and what is someone else's."""


def _named_in(column: str) -> Whose:
    return lambda table, player_id: table.c[column] == player_id


def _through(column: str, other: Table, its_column: str) -> Whose:
    return lambda table, player_id: table.c[column].in_(
        select(other.c[its_column]).where(other.c.player_id == player_id)
    )


def _at_a_board(within: Whose) -> Whose:
    return lambda table, player_id: (
        within(table, player_id) & or_(table.c.orange_id == player_id, table.c.pink_id == player_id)
    )


def _all_but(model: type[SQLModel], *shown: str) -> tuple[str, ...]:
    return tuple(column.name for column in table_of(model).c if column.name not in shown)


_OF_A_DEVICE = _through("token_hash", _TOKEN, "hash")
SECTIONS = {
    "player": Section(tables.PlayerRow, _named_in("id"), ("key_hash", "own_link")),
    "devices": Section(tables.TokenRow, withheld=("hash", "may_merge")),
    "private_links": Section(tables.LinkRow, _named_in("made_by"), ("hash",)),
    "push_subscriptions": Section(tables.SubscriptionRow, _OF_A_DEVICE, ("token_hash", "endpoint", "p256dh", "auth")),
    "pushes_owed": Section(tables.OutboxRow, _OF_A_DEVICE, ("token_hash",)),
    "inbox": Section(tables.InboxRow),
    "refused_forms": Section(tables.KeptFormRow, withheld=("id",)),
    "people": Section(tables.AcquaintanceRow),
    "stopped_challengers": Section(tables.BlockRow),
    "puzzles": Section(tables.PuzzleTryRow),
    "mistakes": Section(tables.MistakeRow),
    "runs": Section(tables.RunRow),
    "totals": Section(tables.TotalsRow),
    "groups": Section(tables.GroupRow, _through("id", _MEMBER, "group_id"), _all_but(tables.GroupRow, "id", "name")),
    "memberships": Section(tables.MemberRow),
    "labels": Section(tables.LabelRow, withheld=("key", "name_key")),
    "group_results": Section(tables.ResultRow, _at_a_board(_through("group_id", _MEMBER, "group_id")), ("before",)),
    "tournaments": Section(
        tables.TournamentRow,
        _through("id", _ENTRANT, "tournament_id"),
        _all_but(tables.TournamentRow, "id", "group_id", "name"),
    ),
    "entries": Section(tables.EntrantRow),
    "pairings": Section(tables.PairingRow, _at_a_board(_through("tournament_id", _ENTRANT, "tournament_id"))),
    "challenges_received": Section(tables.MatchRow, _named_in("invited_id")),
}
IN_A_MATCH = {
    "seats": Section(tables.SeatRow),
    "log": Section(tables.ActionRow),
    "scores": Section(tables.ScoreRow),
    # The solver's values are about the board, which may still be in play.
    "reviews": Section(tables.ReviewRow, withheld=("square_values", "laying")),
    "accuracy": Section(tables.AccuracyRow),
}
ABOUT_NOBODY = (tables.HeartbeatRow, tables.ServerKeyRow, tables.HomeworkRow, tables.HomeworkStepRow)


def page(
    session: Session, name: str, player_id: str, after: Sequence[Any] | None, most: int
) -> tuple[list[Record], Sequence[Any] | None]:
    """Rows of one section, and where its next page begins, if it may have one."""
    section = SECTIONS[name]
    table = table_of(section.model)
    key = list(table.primary_key)
    query = select(table).where(section.whose(table, player_id)).order_by(*key).limit(most)
    rows = _records(session, query.where(tuple_(*key) > tuple(after)) if after else query)
    following = [rows[-1][column.name] for column in key] if len(rows) == most else None
    return [_without(row, section.withheld) for row in rows], following


def matches(
    session: Session, player_id: str, after: Sequence[Any] | None, most: int
) -> tuple[list[Record], Sequence[Any] | None]:
    """The same for the matches in which the player has a seat, the oldest first."""
    place = (_SEAT.c.created_us, _SEAT.c.match_id)
    held = select(_MATCH).join(_SEAT).where(_SEAT.c.player_id == player_id).order_by(*place).limit(most)
    rows = _records(session, held.where(tuple_(*place) > tuple(after)) if after else held)
    found: dict[str, Record] = {row["id"]: row | {name: [] for name in IN_A_MATCH} for row in rows}
    for name, section in IN_A_MATCH.items():
        table = table_of(section.model)
        query = select(table).where(table.c.match_id.in_(found)).order_by(*table.primary_key)
        for row in _records(session, query):
            match = found[row.pop("match_id")]
            anothers_seat = row.get("player_id", player_id) != player_id
            anothers_draft = row.get("type") == "draft" and row["seat"] != match["seats"][0]["seat"]
            if not (anothers_seat or anothers_draft):
                match[name].append(_without(row, section.withheld))
    return list(found.values()), (rows[-1]["created_us"], rows[-1]["id"]) if len(rows) == most else None


def _records(session: Session, query: Select[*tuple[Any, ...]]) -> list[Record]:
    return [dict(row) for row in session.connection().execute(query).mappings()]


def _without(row: Record, withheld: Sequence[str]) -> Record:
    return {name: value for name, value in row.items() if name not in withheld}
