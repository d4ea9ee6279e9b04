"""Who has played whom, with their score in matches, and whose challenges a player has stopped."""

from typing import Any

from sqlalchemy import Select, and_, case, delete, except_, func, insert, or_, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.storage.queries.inserting import insert_if_new, insert_or_replace
from app.storage.tables import AcquaintanceRow, BlockRow, MatchRow, PlayerRow, SeatRow, table_of

_KNOWN, _MATCH = table_of(AcquaintanceRow), table_of(MatchRow)
_SCORE = ("player_id", "other_id", "won", "lost", "drawn")


def meet(session: Session, one: str, other: str, match_id: str, created_us: int) -> None:
    for player_id, other_id in sorted([(one, other), (other, one)]):
        pair: dict[str, Any] = {"player_id": player_id, "other_id": other_id}
        insert_or_replace(session, AcquaintanceRow, **pair, last_match_id=match_id, last_us=created_us)


def add_result(session: Session, orange: str, pink: str, oranges: int, pinks: int, draws: int) -> None:
    """The numbers are negative when a takeback reopens a finished match."""
    for player_id, other_id, won, lost in sorted([(orange, pink, oranges, pinks), (pink, orange, pinks, oranges)]):
        pair = update(_KNOWN).where(_KNOWN.c.player_id == player_id, _KNOWN.c.other_id == other_id)
        session.exec(pair.values(won=_KNOWN.c.won + won, lost=_KNOWN.c.lost + lost, drawn=_KNOWN.c.drawn + draws))


def find(session: Session, player_id: str, other_id: str) -> AcquaintanceRow | None:
    return session.get(AcquaintanceRow, (player_id, other_id))


def latest(session: Session, player_id: str, most: int, blocked_too: bool) -> list[tuple[AcquaintanceRow, PlayerRow]]:
    stopped = select(BlockRow.other_id).where(BlockRow.player_id == player_id)
    known = select(AcquaintanceRow, PlayerRow).join(PlayerRow, col(PlayerRow.id) == col(AcquaintanceRow.other_id))
    theirs = known.where(AcquaintanceRow.player_id == player_id, ~col(PlayerRow.blocked))
    theirs = theirs if blocked_too else theirs.where(col(AcquaintanceRow.other_id).not_in(stopped))
    return list(session.exec(theirs.order_by(col(AcquaintanceRow.last_us).desc()).limit(most)))


def blocked_by(session: Session, player_id: str) -> list[tuple[PlayerRow, str | None]]:
    """Each with their alias, if they have one."""
    stopped = select(PlayerRow, BlockRow.alias).join(BlockRow, col(BlockRow.other_id) == col(PlayerRow.id))
    return list(session.exec(stopped.where(BlockRow.player_id == player_id).order_by(PlayerRow.id)))


def blocks(session: Session, player_id: str, other_id: str) -> bool:
    return session.get(BlockRow, (player_id, other_id)) is not None


def block(session: Session, player_id: str, other_id: str, alias: str | None) -> None:
    insert_if_new(session, BlockRow, player_id=player_id, other_id=other_id, alias=alias)


def unblock(session: Session, player_id: str, other_id: str) -> None:
    session.exec(delete(BlockRow).where(col(BlockRow.player_id) == player_id, col(BlockRow.other_id) == other_id))


def recount(session: Session, player_id: str) -> None:
    """Work out a player's rows, and others' rows about them, from the matches."""
    session.exec(delete(_KNOWN).where(or_(_KNOWN.c.player_id == player_id, _KNOWN.c.other_id == player_id)))
    session.exec(insert(_KNOWN).from_select([*_SCORE, "last_match_id", "last_us"], _from_matches(player_id)))


def find_last_again(session: Session, one: str, other: str) -> None:
    """After their last match has been removed. With none left, the two no longer know each other."""
    owners = (_MATCH.c.orange_id, _MATCH.c.pink_id)
    seats = [table_of(SeatRow).alias() for _ in owners]
    both = (
        and_(seat.c.match_id == _MATCH.c.id, seat.c.player_id == each, seat.c.player_id.in_(owners))
        for seat, each in zip(seats, (one, other), strict=True)
    )
    between = core_select(_MATCH.c.id, _MATCH.c.created_us).where(*both, ~_MATCH.c.anonymous)
    if last := session.connection().execute(between.order_by(seats[0].c.created_us.desc()).limit(1)).first():
        meet(session, one, other, *last)
    else:
        session.exec(delete(_KNOWN).where(_KNOWN.c.player_id.in_((one, other)), _KNOWN.c.other_id.in_((one, other))))


def miscounted(session: Session) -> list[tuple[str, str]]:
    """A player who is part of the way through being forgotten is left out."""
    counted = _from_matches().subquery()
    true, stored = (core_select(*(table.c[name] for name in _SCORE)) for table in (counted, _KNOWN))
    wrong = [
        row for query in (except_(true, stored), except_(stored, true)) for row in session.connection().execute(query)
    ]
    going = set(session.exec(select(PlayerRow.id).where(col(PlayerRow.erase_ms).is_not(None))))
    return sorted({(row.player_id, row.other_id) for row in wrong if not going & {row.player_id, row.other_id}})


def _from_matches(player_id: str | None = None) -> Select[*tuple[Any, ...]]:
    """Every match with two owners who still hold their seats counts, apart from a public group's."""
    mine, theirs = table_of(SeatRow).alias("mine"), table_of(SeatRow).alias("theirs")
    owners, winner = (_MATCH.c.orange_id, _MATCH.c.pink_id), _MATCH.c.winner
    pair = (mine.c.player_id, theirs.c.player_id)
    query = core_select(
        mine.c.player_id,
        theirs.c.player_id.label("other_id"),
        _MATCH.c.id,
        _MATCH.c.created_us,
        case((winner == mine.c.seat, 1), else_=0).label("won"),
        case((winner == theirs.c.seat, 1), else_=0).label("lost"),
        case((and_(_MATCH.c.status == "finished", winner.is_(None)), 1), else_=0).label("drawn"),
        func.row_number().over(partition_by=pair, order_by=_MATCH.c.created_us.desc()).label("place"),
    ).where(
        *(seat.c.match_id == _MATCH.c.id for seat in (mine, theirs)),
        *(each.in_(owners) for each in pair),
        mine.c.player_id != theirs.c.player_id,
        ~_MATCH.c.anonymous,
    )
    if player_id:
        held = select(SeatRow.match_id).where(SeatRow.player_id == player_id)
        query = query.where(_MATCH.c.id.in_(held), or_(*(each == player_id for each in pair)))
    met = query.subquery()
    sums = (func.sum(met.c[name]).label(name) for name in ("won", "lost", "drawn"))
    last = (func.max(case((met.c.place == 1, met.c.id))), func.max(met.c.created_us))
    return core_select(met.c.player_id, met.c.other_id, *sums, *last).group_by(met.c.player_id, met.c.other_id)
