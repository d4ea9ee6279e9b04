"""Removing matches, with their share of whatever was added up from them.

Statistics and the scores between players follow the matches that are left. A group's ratings and standings have
results of their own, which stay.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from sqlmodel import Session

from app.groups.rooms import Rooms
from app.live.hub import Hub
from app.live.topics import inbox_topic, match_topic
from app.matches.model.state import Status
from app.operating import sums
from app.rules import Seat
from app.storage.backup import erasures
from app.storage.queries import acquaintances, groups, players, removal
from app.storage.store import Store
from app.storage.tables import MatchRow

Sieve = Callable[[Session, Collection[str]], Collection[str]]


class Removal:
    def __init__(self, store: Store, hub: Hub, rooms: Rooms) -> None:
        self._store, self._hub, self._rooms = store, hub, rooms

    async def remove(self, match_ids: Collection[str], sieve: Sieve = lambda _, match_ids: match_ids) -> None:
        """In one transaction. `sieve` has the last word on which go, once they are locked."""
        rows = await self._store.write(_remove, match_ids, sieve)
        await asyncio.to_thread(erasures.note, self._store.database, erasures.Kind.MATCH, [row.id for row in rows])
        for row in rows:
            self._hub.tell_everywhere(match_topic(row.id), "committed", row.seq + 1)
            for player_id in filter(None, {row.orange_id, row.pink_id, row.invited_id}):
                self._hub.tell_everywhere(inbox_topic(player_id), "changed")
            if row.group_id:
                self._rooms.tell(row.group_id)


def _remove(session: Session, match_ids: Collection[str], sieve: Sieve) -> list[MatchRow]:
    groups.lock_all(session.connection(), removal.groups_of(session, match_ids))
    locked = removal.lock_matches(session, match_ids)
    going = set(sieve(session, match_ids))
    rows = [row for row in locked if row.id in going]
    players.still_here(session, {player_id for _, player_id, _ in removal.seats_in(session, going)})
    seats = removal.seats_in(session, going)  # again, now that nobody is adding them up
    counted = defaultdict[str, list[str]](list)
    for match_id, player_id, is_counted in seats:
        if is_counted:
            counted[player_id].append(match_id)
    for player_id, theirs in counted.items():
        sums.take_out(session, player_id, theirs)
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
            acquaintances.add_result(session, orange, pink, *lessened)
    removed = {row.id for row in rows}
    for pair in sorted(pairs):
        if (known := acquaintances.find(session, *pair)) and known.last_match_id in removed:
            acquaintances.find_last_again(session, *pair)
