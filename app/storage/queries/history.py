"""A player's matches: lists and totals. Every query starts from the index of that player's seats."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, String, and_, case, cast, exists, func, literal, or_, tuple_, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.storage.queries import matches as match_queries
from app.storage.queries.matches import StoredMatch
from app.storage.queries.players import insert_if_new
from app.storage.tables import AccuracyRow, ActionRow, MatchRow, ScoreRow, SeatRow

Result: TypeAlias = Literal["won", "lost", "drawn", "open"]
Listed: TypeAlias = tuple[MatchRow, SeatRow]

_seat, _winner, _status = col(SeatRow.seat), col(MatchRow.winner), col(MatchRow.status)
_finished = _status == "finished"
_RESULTS: dict[Result, ColumnElement[bool]] = {
    "won": _winner == _seat,
    "lost": _winner != _seat,
    "drawn": and_(_finished, _winner.is_(None)),
    "open": _status.in_(["waiting", "playing"]),
}
_counted = col(MatchRow.origin) == "played"
_opponent_name = case((_seat == "orange", col(MatchRow.pink_name)), else_=col(MatchRow.orange_name))
_opponent = case(
    (col(MatchRow.origin) == "imported", literal("imported")),
    (col(MatchRow.opponent) == "computer", literal("computer-") + cast(col(MatchRow.level), String)),
    (col(MatchRow.opponent) == "local", literal("local")),
    (_seat == "orange", col(MatchRow.pink_id)),
    else_=col(MatchRow.orange_id),
)
"""Who a match was against: a player's id, `computer-LEVEL`, `local` or `imported`."""
_newest_first = (col(SeatRow.created_us).desc(), col(SeatRow.match_id).desc())


@dataclass(frozen=True, slots=True)
class Filters:
    opponent: str | None = None
    result: Result | None = None
    hidden: bool | None = False
    """`None` lists both the hidden matches and the others."""


def _of(player_id: str) -> ColumnElement[bool]:
    return and_(col(SeatRow.player_id) == player_id, col(SeatRow.match_id) == col(MatchRow.id))


def page(
    session: Session, player_id: str, filters: Filters, after: tuple[int, str] | None, size: int | None
) -> list[Listed]:
    query = select(MatchRow, SeatRow).where(_of(player_id))
    if filters.hidden is not None:
        query = query.where(col(SeatRow.hidden) == filters.hidden)
    if filters.opponent:
        query = query.where(_opponent == filters.opponent)
    if filters.result:
        query = query.where(_RESULTS[filters.result])
    if after:
        query = query.where(tuple_(col(SeatRow.created_us), col(SeatRow.match_id)) < after)
    return list(session.exec(query.order_by(*_newest_first).limit(size)))


def load_many(session: Session, match_ids: Sequence[str]) -> list[StoredMatch]:
    return [stored for match_id in match_ids if (stored := match_queries.load(session, match_id))]


def open_matches(session: Session, player_id: str, size: int) -> list[Listed]:
    """Matches still to finish, those where it is the player's turn first."""
    on_one_device = and_(col(MatchRow.opponent) == "local", _status == "playing")
    turn = case((or_(col(MatchRow.to_act) == _seat, on_one_device), 0), else_=1)
    query = select(MatchRow, SeatRow).where(_of(player_id), _RESULTS["open"], ~col(SeatRow.hidden))
    return list(session.exec(query.order_by(turn, *_newest_first).limit(size)))


def open_with_layouts(session: Session, player_id: str, layouts: Collection[str]) -> list[str]:
    """The player's unfinished matches, hidden ones too, in which one of these layouts has been laid."""
    laid = (
        col(ActionRow.match_id) == col(MatchRow.id),
        col(ActionRow.type) == "layout",
        col(ActionRow.data).in_(layouts),
    )
    return list(session.exec(select(MatchRow.id).where(_of(player_id), _RESULTS["open"], exists().where(*laid))))


def set_hidden(session: Session, player_id: str, match_id: str, hidden: bool) -> None:
    theirs = (col(SeatRow.player_id) == player_id, col(SeatRow.match_id) == match_id)
    session.exec(update(SeatRow).where(*theirs).values(hidden=hidden))


def _rows(session: Session, query: Any) -> list[Any]:
    return list(session.connection().execute(query))


def opponents(session: Session, player_id: str) -> list[Any]:
    """Rows of `opponent`, `name` and `seat` (the player's), one for each opponent, the latest first."""
    place = func.row_number().over(partition_by=_opponent, order_by=_newest_first)
    columns = (_opponent.label("opponent"), _opponent_name.label("name"), _seat, col(SeatRow.created_us))
    met = core_select(*columns, place.label("place")).where(_of(player_id), _opponent.is_not(None)).subquery()
    return _rows(session, core_select(met).where(met.c.place == 1).order_by(met.c.created_us.desc()))


def match_totals(session: Session, player_id: str) -> list[Any]:
    """Rows of `opponent`, `result` and `matches`, over finished matches that count."""
    result = case((_RESULTS["won"], "won"), (_RESULTS["lost"], "lost"), else_="drawn")
    played = core_select(_opponent.label("opponent"), result.label("result"))
    each = played.where(_of(player_id), _counted, _finished).subquery()
    return _rows(session, core_select(each, func.count().label("matches")).group_by(*each.c))


def round_totals(session: Session, player_id: str) -> list[Any]:
    """Rows of `opponent`, `started`, `won`, `ending`, `rounds` and `points`, over rounds that count."""
    each = (
        core_select(
            _opponent.label("opponent"),
            (col(ScoreRow.starter) == _seat).label("started"),
            (col(ScoreRow.winner) == _seat).label("won"),
            col(ScoreRow.ending),
            col(ScoreRow.points),
        )
        .where(_of(player_id), _counted, col(ScoreRow.match_id) == col(SeatRow.match_id))
        .subquery()
    )
    kinds = (each.c.opponent, each.c.started, each.c.won, each.c.ending)
    sums = (func.count().label("rounds"), func.sum(each.c.points).label("points"))
    return _rows(session, core_select(*kinds, *sums).group_by(*kinds))


def recent_accuracy(session: Session, player_id: str, size: int) -> list[tuple[SeatRow, AccuracyRow | None]]:
    query = (
        select(SeatRow, AccuracyRow)
        .join(MatchRow, _of(player_id))
        .outerjoin(AccuracyRow, col(AccuracyRow.match_id) == col(SeatRow.match_id))
        .where(_counted, _finished)
    )
    return list(session.exec(query.order_by(*_newest_first).limit(size)))


def keep_accuracy(session: Session, match_id: str, seq: int, orange: float | None, pink: float | None) -> None:
    """Store it, unless the match has changed since it was reviewed."""
    if session.exec(select(MatchRow.seq).where(MatchRow.id == match_id).with_for_update()).first() == seq:
        insert_if_new(session, AccuracyRow, match_id=match_id, orange=orange, pink=pink)
