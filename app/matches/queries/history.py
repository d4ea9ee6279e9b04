"""Lists of a player's matches. Every query starts from the index of that player's seats."""

from collections.abc import Collection
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, String, and_, case, cast, exists, func, literal, or_, true, tuple_, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.engine.levels import Level
from app.matches.filters import Filters, ResultFilter
from app.matches.tables import ActionRow, MatchRow, SeatRow

Listed: TypeAlias = tuple[MatchRow, SeatRow]

_seat, _winner, _status = col(SeatRow.seat), col(MatchRow.winner), col(MatchRow.status)
FINISHED = _status == "finished"
OWNED = case((_seat == "orange", col(MatchRow.orange_id)), else_=col(MatchRow.pink_id)) == col(SeatRow.player_id)
"""A result belongs to the seat's owner, and not to someone who was let in, or who lent their device."""
RESULTS: dict[ResultFilter, ColumnElement[bool]] = {
    "won": and_(OWNED, _winner == _seat),
    "lost": and_(OWNED, _winner != _seat),
    "drawn": and_(OWNED, FINISHED, _winner.is_(None)),
    "open": col(SeatRow.open) == true(),
}
_opponent_name = case((_seat == "orange", col(MatchRow.pink_name)), else_=col(MatchRow.orange_name))
_BETWEEN_LEVELS = [rival.value for rival in Level if rival.steps_up]
OPPONENT = case(
    (col(MatchRow.origin) == "imported", literal("imported")),
    (col(MatchRow.rival).in_(_BETWEEN_LEVELS), literal("computer-") + col(MatchRow.rival)),
    (col(MatchRow.opponent) == "computer", literal("computer-") + cast(col(MatchRow.level), String)),
    (col(MatchRow.opponent) == "local", literal("local")),
    (_seat == "orange", col(MatchRow.pink_id)),
    else_=col(MatchRow.orange_id),
)
"""Who a match was against: a player's id, what `key_of_rival` gives, `local` or `imported`."""
NEWEST_FIRST = (col(SeatRow.created_us).desc(), col(SeatRow.match_id).desc())


def key_of_rival(rival: Level) -> str:
    return f"computer-{rival if rival.steps_up else rival.number}"


def held_by(player_id: str) -> ColumnElement[bool]:
    return and_(col(SeatRow.player_id) == player_id, col(SeatRow.match_id) == col(MatchRow.id))


def page(session: Session, player_id: str, filters: Filters, after: tuple[int, str] | None, size: int) -> list[Listed]:
    query = select(MatchRow, SeatRow).where(held_by(player_id))
    if filters.hidden is not None:
        query = query.where(col(SeatRow.hidden) == filters.hidden)
    if not filters.blocked_too:
        query = query.where(~col(MatchRow.blocked))
    if filters.opponent:
        query = query.where(filters.opponent == OPPONENT)
    if filters.result:
        query = query.where(RESULTS[filters.result])
    if after:
        query = query.where(tuple_(col(SeatRow.created_us), col(SeatRow.match_id)) < after)
    return list(session.exec(query.order_by(*NEWEST_FIRST).limit(size)))


def open_matches(session: Session, player_id: str, size: int) -> list[Listed]:
    """Matches still to finish, those where it is the player's turn first."""
    on_one_device = and_(col(MatchRow.opponent) == "local", _status == "playing")
    turn = case((or_(col(MatchRow.to_act) == _seat, on_one_device), 0), else_=1)
    query = select(MatchRow, SeatRow).where(held_by(player_id), RESULTS["open"], ~col(SeatRow.hidden))
    return list(session.exec(query.order_by(turn, *NEWEST_FIRST).limit(size)))


def count(session: Session, player_id: str) -> int:
    return session.exec(select(func.count()).where(SeatRow.player_id == player_id)).one()


def has_finished_one(session: Session, player_id: str) -> bool:
    played = select(MatchRow.id).where(held_by(player_id), FINISHED, MatchRow.origin == "played")
    return session.exec(played.limit(1)).first() is not None


def who_resigned(session: Session, match_ids: Collection[str]) -> dict[str, tuple[str | None, str | None]]:
    """In those of these matches that were given up or forfeited: the seat that lost, and the cause of a forfeit."""
    gave_up = col(ActionRow.type).in_(["resign_match", "resign_between_rounds", "forfeit"])
    columns = select(ActionRow.match_id, ActionRow.seat, ActionRow.data)
    rows = session.exec(columns.where(col(ActionRow.match_id).in_(match_ids), gave_up))
    return {match_id: (seat, cause) for match_id, seat, cause in rows}


def open_with_layouts(session: Session, player_id: str, layouts: Collection[str]) -> list[str]:
    """The player's unfinished matches, hidden ones too, in which one of these layouts has been laid."""
    laid = (
        col(ActionRow.match_id) == col(MatchRow.id),
        col(ActionRow.type) == "layout",
        col(ActionRow.data).in_(layouts),
    )
    return list(session.exec(select(MatchRow.id).where(held_by(player_id), RESULTS["open"], exists().where(*laid))))


def set_hidden(session: Session, player_id: str, match_id: str, hidden: bool) -> None:
    theirs = (col(SeatRow.player_id) == player_id, col(SeatRow.match_id) == match_id)
    session.exec(update(SeatRow).where(*theirs).values(hidden=hidden))


def opponents(session: Session, player_id: str) -> list[Any]:
    """Rows of `opponent`, `name` and `seat` (the player's), one for each opponent, the latest first."""
    place = func.row_number().over(partition_by=OPPONENT, order_by=NEWEST_FIRST)
    columns = (OPPONENT.label("opponent"), _opponent_name.label("name"), _seat, col(SeatRow.created_us))
    listed = (held_by(player_id), OPPONENT.is_not(None), ~col(MatchRow.blocked))
    met = core_select(*columns, place.label("place")).where(*listed).subquery()
    return list(
        session.connection().execute(core_select(met).where(met.c.place == 1).order_by(met.c.created_us.desc()))
    )


def open_with_friends(session: Session, player_id: str, most: int) -> list[str]:
    """Those of the player's own in which someone else may be waiting for them."""
    apart = select(MatchRow.id).where(held_by(player_id), OWNED, RESULTS["open"], MatchRow.opponent == "friend")
    return list(session.exec(apart.limit(most)))
