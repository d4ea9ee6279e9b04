"""Tournaments, their entrants and their pairings."""

from typing import Any

from sqlalchemy import bindparam, delete, exists, func, update
from sqlalchemy import select as core_select
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.core.db.tables import table_of
from app.groups.queries.members import NAME
from app.groups.tables import MemberRow
from app.matches.tables import ActionRow, MatchRow
from app.players.tables import PlayerRow
from app.tournaments.tables import EntrantRow, PairingRow, TournamentRow

_paired_in, _entered_in = col(PairingRow.tournament_id), col(EntrantRow.tournament_id)
_RUNNING = col(TournamentRow.status) == "running"
_OPEN = (col(PairingRow.result).is_(None), col(PairingRow.pink_id).is_not(None))
_GIVE_MATCH = update(table_of(PairingRow)).where(
    _paired_in == bindparam("in_tournament"),
    col(PairingRow.stage) == bindparam("in_stage"),
    col(PairingRow.board) == bindparam("at_board"),
    col(PairingRow.match_id).is_(None),
    *_OPEN,
)


def find(session: Session, tournament_id: str, again: bool = False) -> TournamentRow | None:
    return session.get(TournamentRow, tournament_id, populate_existing=again)


def latest(session: Session, group_id: str, most: int) -> list[TournamentRow]:
    theirs = select(TournamentRow).where(TournamentRow.group_id == group_id)
    unfinished_first = (col(TournamentRow.status) == "finished", col(TournamentRow.created_us).desc())
    return list(session.exec(theirs.order_by(*unfinished_first).limit(most)))


def unfinished(session: Session, group_id: str) -> list[TournamentRow]:
    return list(
        session.exec(
            select(TournamentRow).where(TournamentRow.group_id == group_id, TournamentRow.status != "finished")
        )
    )


def due(session: Session, now_ms: int) -> list[tuple[str, int | None]]:
    """Each with its `ends_ms`."""
    return list(
        session.exec(select(TournamentRow.id, TournamentRow.ends_ms).where(col(TournamentRow.due_ms) <= now_ms))
    )


def entrant(session: Session, tournament_id: str, player_id: str) -> EntrantRow | None:
    return session.get(EntrantRow, (tournament_id, player_id))


def entrants(session: Session, tournament: TournamentRow) -> list[Any]:
    """Rows of `player_id`, `withdrawn`, `name`, `number`, `role` and `here_ms`, by seed. The forgotten have no role."""
    theirs = (col(MemberRow.group_id) == tournament.group_id) & (col(MemberRow.player_id) == col(EntrantRow.player_id))
    query = core_select(
        col(EntrantRow.player_id),
        col(EntrantRow.withdrawn),
        NAME.label("name"),
        col(MemberRow.number),
        col(MemberRow.role),
        col(MemberRow.here_ms),
    )
    joined = (
        query.select_from(EntrantRow)
        .outerjoin(MemberRow, theirs)
        .outerjoin(PlayerRow, col(PlayerRow.id) == col(MemberRow.player_id))
    )
    return list(session.connection().execute(joined.where(_entered_in == tournament.id).order_by(col(EntrantRow.seed))))


def next_seed(session: Session, tournament_id: str) -> int:
    return (session.exec(select(func.max(EntrantRow.seed)).where(_entered_in == tournament_id)).one() or 0) + 1


def pairing(session: Session, tournament_id: str, stage: int, board: int) -> PairingRow | None:
    return session.get(PairingRow, (tournament_id, stage, board))


def give_match(session: Session, tournament_id: str, stage: int, board: int, match_id: str) -> bool:
    """False if the pairing has a match or a result already."""
    values = {"in_tournament": tournament_id, "in_stage": stage, "at_board": board, "match_id": match_id}
    return session.connection().execute(_GIVE_MATCH, values).rowcount == 1


def pairing_of(session: Session, match_id: str) -> PairingRow | None:
    return session.exec(select(PairingRow).where(PairingRow.match_id == match_id)).first()


def pairings(session: Session, tournament_id: str) -> list[Any]:
    """Rows of the pairing's columns, and its match's `blocked`, `to_act`, `status` and `winner`."""
    query = (
        core_select(PairingRow, col(MatchRow.blocked), col(MatchRow.to_act), col(MatchRow.status), col(MatchRow.winner))
        .outerjoin(MatchRow, col(MatchRow.id) == col(PairingRow.match_id))
        .where(_paired_in == tournament_id)
        .order_by(col(PairingRow.stage), col(PairingRow.board))
    )
    return list(session.connection().execute(query))


def pairings_in_group(session: Session, group_id: str) -> list[PairingRow]:
    return list(session.exec(select(PairingRow).join(TournamentRow).where(TournamentRow.group_id == group_id)))


def open_pairings(session: Session, group_id: str, boards: str) -> list[PairingRow]:
    """Of the group's tournaments that are played on that kind of board, in the order that they were made."""
    in_order = (col(TournamentRow.created_us), col(PairingRow.stage), col(PairingRow.board))
    return list(session.exec(_on_boards(group_id, boards).where(_RUNNING, *_OPEN).order_by(*in_order)))


def pairing_at(session: Session, group_id: str, table: int) -> PairingRow | None:
    """The one that is open at that tablet's table."""
    return session.exec(_on_boards(group_id, "tables").where(_RUNNING, PairingRow.table == table, *_OPEN)).first()


def pairing_played_at(session: Session, group_id: str, table: int, match_id: str) -> PairingRow | None:
    """That match's, even once it is over, if it was sent to that tablet's table."""
    there = _on_boards(group_id, "tables").where(PairingRow.table == table, PairingRow.match_id == match_id)
    return session.exec(there).first()


def _on_boards(group_id: str, boards: str) -> SelectOfScalar[PairingRow]:
    theirs = (TournamentRow.group_id == group_id, TournamentRow.boards == str(boards))
    return select(PairingRow).join(TournamentRow).where(*theirs)


def was_paired(session: Session, player_id: str) -> bool:
    entered = select(EntrantRow.tournament_id).where(EntrantRow.player_id == player_id)
    sides = (col(PairingRow.orange_id) == player_id) | (col(PairingRow.pink_id) == player_id)
    paired = exists().where(_paired_in.in_(entered), sides, col(PairingRow.pink_id).is_not(None))
    return session.exec(select(paired)).one()


def any_open(session: Session, tournament_id: str) -> bool:
    return (
        session.exec(select(PairingRow.board).where(_paired_in == tournament_id, *_OPEN).limit(1)).first() is not None
    )


def any_without_a_board(session: Session, tournament_id: str) -> bool:
    lacking = select(PairingRow.board).where(_paired_in == tournament_id, col(PairingRow.match_id).is_(None), *_OPEN)
    return session.exec(lacking.limit(1)).first() is not None


def all_have_met(session: Session, tournament_id: str) -> bool:
    """Of those who are in a league now. It never pairs two twice."""
    present = select(EntrantRow.player_id).where(_entered_in == tournament_id, col(EntrantRow.withdrawn).is_(None))
    size = len(session.exec(present).all())
    between = (col(PairingRow.orange_id).in_(present), col(PairingRow.pink_id).in_(present))
    return (
        session.exec(select(func.count()).where(_paired_in == tournament_id, *between)).one() == size * (size - 1) // 2
    )


def anything_played(session: Session, tournament_id: str) -> bool:
    """Whether a pairing has a result that counts, or a match with a move in it."""
    moved = exists().where(col(ActionRow.match_id) == PairingRow.match_id, col(ActionRow.type) == "play")
    played = select(PairingRow.board).where(
        _paired_in == tournament_id, ~col(PairingRow.result).startswith("void") | moved
    )
    return session.exec(played.limit(1)).first() is not None


def remove(session: Session, tournament_id: str) -> None:
    """With its matches."""
    its_matches = select(PairingRow.match_id).where(_paired_in == tournament_id)
    session.exec(delete(MatchRow).where(col(MatchRow.id).in_(its_matches)))
    session.exec(delete(TournamentRow).where(col(TournamentRow.id) == tournament_id))


def both_entered(session: Session, one: str, other: str) -> bool:
    theirs = aliased(EntrantRow)
    too = exists().where(col(theirs.tournament_id) == _entered_in, col(theirs.player_id) == other)
    return session.exec(select(EntrantRow.seed).where(EntrantRow.player_id == one, too).limit(1)).first() is not None


def give_to(session: Session, guest_id: str, keeper_id: str) -> None:
    entered = select(EntrantRow.tournament_id).where(EntrantRow.player_id == guest_id)
    for side in (col(PairingRow.orange_id), col(PairingRow.pink_id)):
        session.exec(update(PairingRow).where(_paired_in.in_(entered), side == guest_id).values({side: keeper_id}))
    session.exec(update(TournamentRow).where(col(TournamentRow.id).in_(entered)).values(seq=TournamentRow.seq + 1))
    session.exec(update(EntrantRow).where(col(EntrantRow.player_id) == guest_id).values(player_id=keeper_id))
