"""Removing matches, with their share of whatever was added up from them.

Statistics and the scores between players follow the matches that are left. A group's ratings and standings have
results of their own, which stay.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from sqlmodel import Session

from app.admin import stored_totals
from app.admin.queries import removal
from app.core.db.backup import erasures
from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import inbox_topic, match_topic
from app.groups.presence import GroupPresence
from app.groups.queries import groups
from app.matches.challenges import queries as challenge_queries
from app.matches.model.state import Status
from app.matches.tables import MatchRow
from app.players.queries import players
from app.rules import Seat

MatchFilter = Callable[[Session, Collection[str]], Collection[str]]


class Removal:
    def __init__(self, store: Store, hub: Hub, presence: GroupPresence) -> None:
        self._store, self._hub, self._presence = store, hub, presence

    async def remove(self, match_ids: Collection[str], still_due: MatchFilter = lambda _, match_ids: match_ids) -> None:
        """In one transaction. `still_due` is asked again which are to go, once they are locked."""
        rows = await self._store.write(_remove, match_ids, still_due)
        await asyncio.to_thread(
            erasures.note, self._store.database, erasures.ErasedKind.MATCH, [row.id for row in rows]
        )
        for row in rows:
            self._hub.tell_everywhere(match_topic(row.id), "committed", row.seq + 1)
            for player_id in filter(None, {row.orange_id, row.pink_id, row.invited_id}):
                self._hub.tell_everywhere(inbox_topic(player_id), "changed")
            if row.group_id:
                self._presence.tell(row.group_id)


def _remove(session: Session, match_ids: Collection[str], still_due: MatchFilter) -> list[MatchRow]:
    groups.lock_all(session.connection(), removal.groups_of(session, match_ids))
    locked = removal.lock_matches(session, match_ids)
    going = set(still_due(session, match_ids))
    rows = [row for row in locked if row.id in going]
    players.lock_existing(session, {player_id for _, player_id, _ in removal.seats_in(session, going)})
    seats = removal.seats_in(session, going)  # again, now that nobody is adding them up
    counted = defaultdict[str, list[str]](list)
    for match_id, player_id, is_counted in seats:
        if is_counted:
            counted[player_id].append(match_id)
    for player_id, theirs in counted.items():
        stored_totals.take_out(session, player_id, theirs)
    removal.delete_matches(session, going)
    _take_out_of_scores(session, rows, {(match_id, player_id) for match_id, player_id, _ in seats})
    return rows


def _take_out_of_scores(session: Session, rows: Sequence[MatchRow], held: Collection[tuple[str, str]]) -> None:
    pairs = set[tuple[str, str]]()
    for row in rows:
        orange, pink = row.orange_id or "", row.pink_id or ""
        if row.anonymous or (row.id, orange) not in held or (row.id, pink) not in held:
            continue
        pairs.add((min(orange, pink), max(orange, pink)))
        if row.status == Status.FINISHED:
            lessened = (-(row.winner == winner) for winner in (Seat.ORANGE, Seat.PINK, None))
            challenge_queries.add_result(session, orange, pink, *lessened)
    removed = {row.id for row in rows}
    for pair in sorted(pairs):
        if (known := challenge_queries.acquaintance(session, *pair)) and known.last_match_id in removed:
            challenge_queries.find_last_again(session, *pair)
