"""Recomputing every group's ratings, for `watch-game check`."""

from collections.abc import Iterator

from sqlmodel import Session

from app.groups.ratings import ledger
from app.groups.tournaments import progress
from app.groups.tournaments.model.results import Result
from app.storage.database import Database
from app.storage.queries import results


def group_faults(database: Database) -> Iterator[str]:
    """Each group is one snapshot, so servers may go on writing."""
    with Session(database.reader) as session:
        group_ids = results.group_ids(session)
    for group_id in group_ids:
        with Session(database.reader) as session:
            for fault in (*_uncounted(session, group_id), *ledger.faults(session, group_id)):
                yield f"Group {group_id}: {fault}"


def _uncounted(session: Session, group_id: str) -> Iterator[str]:
    counted = {row.match_id: row.result for row in results.since(session, group_id, 0)}
    stopped = results.stopped(session, group_id)
    played = results.both_moved(session, group_id)
    for match_id, winner, pairing in results.of_ended_matches(session, group_id):
        ended = Result.VOID if match_id in stopped else Result(winner or Result.DRAW)
        paired = progress.result_of(pairing.result) if pairing else None
        due = paired if pairing and pairing.ruled else ended
        if counted.get(match_id) != (due if match_id in played else Result.VOID) or (pairing and paired != due):
            yield f"match {match_id} does not count as it ended, which is as “{due}”"
