"""Recomputing every group's ratings, for `watch-game check`."""

from collections.abc import Iterator

from sqlalchemy import func
from sqlmodel import Session, col, select

from app.core.db.database import Database
from app.groups import hooks
from app.groups.ratings import ledger, queries
from app.groups.tables import GroupRow
from app.matches.model.results import Result
from app.matches.tables import ActionRow, MatchRow


def group_faults(database: Database) -> Iterator[str]:
    """Each group is read in one transaction, so servers may go on writing."""
    with Session(database.reader) as session:
        group_ids = session.exec(select(GroupRow.id)).all()
    for group_id in group_ids:
        with Session(database.reader) as session:
            for fault in (*_miscounted(session, group_id), *ledger.faults(session, group_id)):
                yield f"Group {group_id}: {fault}"


def _miscounted(session: Session, group_id: str) -> Iterator[str]:
    counted = {row.match_id: row.result for row in queries.since(session, group_id, 0)}
    pairings = {key: value for each in hooks.paired_results(session, group_id) for key, value in each.items()}
    played = _both_moved(session, group_id)
    matches = select(MatchRow.id, MatchRow.status, MatchRow.winner).where(MatchRow.group_id == group_id)
    for match_id, status, winner in session.exec(matches):
        if ended := ledger.result_of_match(status, winner):
            paired, ruled = pairings.get(match_id, (ended, False))
            due = paired if ruled else ended
            if counted.get(match_id) != (due if match_id in played else Result.VOID) or paired != due:
                yield f"match {match_id} does not count as it ended, which is as “{due}”"


def _both_moved(session: Session, group_id: str) -> set[str]:
    """The group's matches in which each player has placed or moved a pawn."""
    plays = select(ActionRow.match_id).join(MatchRow).where(MatchRow.group_id == group_id, ActionRow.type == "play")
    return set(session.exec(plays.group_by(ActionRow.match_id).having(func.count(col(ActionRow.seat).distinct()) == 2)))
