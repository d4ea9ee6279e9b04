"""Giving all that one player has to another."""

from typing import Any

from sqlalchemy import delete, exists, or_, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from app.core.db.tables import table_of
from app.inbox.tables import InboxRow
from app.matches.challenges import queries as challenge_queries
from app.matches.challenges.tables import BlockRow
from app.matches.tables import MatchRow, SeatRow
from app.players.queries import players
from app.review.queries import totals
from app.tournaments import queries as tournament_queries
from app.training.tables import MistakeRow, PuzzleTryRow


def have_met(session: Session, one: str, other: str) -> bool:
    """Whether they have sat on opposite sides, even in a seat that one was only let into, or entered one tournament."""
    theirs = aliased(SeatRow)
    opposite = (
        col(theirs.match_id) == SeatRow.match_id,
        col(theirs.player_id) == other,
        col(theirs.seat) != SeatRow.seat,
    )
    apart = select(SeatRow.match_id).join(MatchRow).where(SeatRow.player_id == one, MatchRow.opponent == "friend")
    let_in = session.exec(apart.where(exists().where(*opposite)).limit(1)).first()
    known = challenge_queries.acquaintance(session, one, other) is not None
    return let_in is not None or known or tournament_queries.both_entered(session, one, other)


def merge(session: Session, guest_id: str, keeper_id: str) -> None:
    """Both rows are locked already. The guest's devices are signed out: nobody gets the keeper without the key."""
    guest, keeper = players.lock(session, guest_id), players.lock(session, keeper_id)
    name, best_streak = keeper.name or guest.name, max(guest.best_streak, keeper.best_streak)
    if guest.name != name:
        players.rename(session, guest_id, name)
    if keeper.name != name:
        players.rename(session, keeper_id, name)
    players.change(session, keeper_id, best_streak=best_streak, bot=guest.bot or keeper.bot)
    best_run, level = max(guest.best_run or 0, keeper.best_run or 0), keeper.puzzle_level or guest.puzzle_level
    sight = keeper.sight or guest.sight
    players.change(session, keeper_id, best_run=best_run, puzzle_level=level, sight=sight)
    players.change(session, keeper_id, face=keeper.face or guest.face)
    players.still_here(session, totals.seated_with(session, guest_id))  # waits for any who are adding up
    totals.drop_for_merge(session, guest_id)
    _move_matches(session, guest_id, keeper_id)
    _move(session, PuzzleTryRow, "player_id", guest_id, keeper_id)
    _move(session, MistakeRow, "player_id", guest_id, keeper_id)
    _move(session, InboxRow, "player_id", guest_id, keeper_id)
    for column in ("player_id", "other_id"):
        _move(session, BlockRow, column, guest_id, keeper_id)
    challenge_queries.unblock(session, keeper_id, keeper_id)
    players.clear(session, guest_id)
    challenge_queries.recount(session, keeper_id)


def _move_matches(session: Session, guest_id: str, keeper_id: str) -> None:
    held = col(MatchRow.id).in_(select(SeatRow.match_id).where(SeatRow.player_id == guest_id))
    owners = (col(MatchRow.orange_id), col(MatchRow.pink_id))
    # Where both hold a seat of one match, it is the owner's seat that lasts.
    owned = select(MatchRow.id).where(held, or_(*(owner == guest_id for owner in owners)))
    session.exec(delete(SeatRow).where(col(SeatRow.player_id) == keeper_id, col(SeatRow.match_id).in_(owned)))
    for owner in owners:
        session.exec(update(MatchRow).where(held, owner == guest_id).values({owner: keeper_id}))
    session.exec(update(MatchRow).where(col(MatchRow.invited_id) == guest_id).values(invited_id=keeper_id))
    _move(session, SeatRow, "player_id", guest_id, keeper_id)


def _move(session: Session, model: Any, column: str, guest_id: str, keeper_id: str) -> None:
    """All the guest's rows but those that the keeper has too."""
    table = table_of(model)
    twin = table.alias()
    same = (twin.c[key.name] == (keeper_id if key.name == column else key) for key in table.primary_key)
    session.exec(update(table).where(table.c[column] == guest_id, ~exists().where(*same)).values({column: keeper_id}))
