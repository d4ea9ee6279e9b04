"""Filling inboxes and the outbox, in the very commit that gives a player something to come back to."""

from functools import partial

from sqlmodel import Session

from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.hub import Hub
from app.core.live.topics import inbox_topic
from app.core.system import wall_ms
from app.inbox import queries
from app.inbox.kinds import DERIVED, NEWS, Kind, Notice, notices_in
from app.inbox.push import queries as push_queries
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState, Ply
from app.matches.remarks import Remarks
from app.matches.watching import Watching
from app.matches.writer import MatchWriter, Pending
from app.rules import Seat
from app.rules.position import PLACEMENTS

MOST_NEWS = 20
"""A program that never looks at its finished matches must not collect them for ever."""


class Notifier:
    def __init__(self, store: Store, hub: Hub, watching: Watching, background: Background) -> None:
        self._store, self._hub, self._watching, self._background = store, hub, watching, background

    def follow(self, writer: MatchWriter, remarks: Remarks) -> None:
        writer.before_commit(self._add_writes)
        writer.after_commit(self._committed)
        remarks.after_reaction(self._keep_if_missed)

    def _add_writes(self, change: Pending) -> None:
        match, state = change.match, change.state
        if not state.terms.played_apart:
            return
        challenge = match.invited is not None
        before, after = set() if change.new else notices_in(match.state, challenge), notices_in(state, challenge)
        if gone := [notice.kind for notice in before - after if notice.kind not in DERIVED]:
            change.also(queries.remove, match.id, gone)
        if match.state.reminded and not state.reminded:
            change.also(push_queries.drop, match.id, Kind.REMINDER.value)
        if change.actor and not change.new and _may_have_news(match.state):
            change.also(queries.remove_for_seat, match.id, NEWS, change.actor.value)
        if len(state.seat_links) < len(match.state.seat_links):
            change.also(queries.remove_from_the_unseated, match.id)
        for notice in after - before:
            knows = notice.seat is change.actor or self._watching.looking_here(match.id, notice.seat)
            goes_without_saying = notice.kind is Kind.TURN and Notice(notice.seat, Kind.PAIRING) in after - before
            if not (knows or goes_without_saying) or notice.kind not in (*DERIVED, *NEWS):
                change.also(_notify, change, notice, push=not knows)

    def _committed(self, change: Pending, match: SeatedMatch) -> None:
        if match.terms.played_apart:
            self._tell(match)
            if change.match.state.open and not match.state.open and not self._hub.alone:
                self._background.start(("seen", match.id), partial(self._drop_if_seen_elsewhere, match))

    async def _drop_if_seen_elsewhere(self, match: SeatedMatch) -> None:
        for seat in Seat:
            if await self._watching.looking(match.id, seat):
                await self._store.write(queries.remove_for_seat, match.id, NEWS, seat.value)
                self._tell(match)

    async def _keep_if_missed(self, match: SeatedMatch, by: Seat, reaction: str) -> None:
        def write(session: Session) -> None:
            for player_id in queries.locked_holders(
                session, match.id, by.other.value, unless_blocking=match.owners[by]
            ):
                _add(session, player_id, match.id, Kind.REACTION, wall_ms(), reaction)

        if match.terms.played_apart and not await self._watching.looking(match.id, by.other):
            await self._store.write(write)
            self._tell(match)

    def _tell(self, match: SeatedMatch) -> None:
        for player_id in filter(None, {*match.holders, match.invited}):
            self._hub.tell_everywhere(inbox_topic(player_id), "changed", match.id)


def _may_have_news(state: MatchState) -> bool:
    """Whether acting should clear any: after the end, or as a pairing begins."""
    return not state.open or (state.terms.group is not None and state.ply < Ply(0, PLACEMENTS))


def _notify(session: Session, change: Pending, notice: Notice, push: bool) -> None:
    match = change.match
    if notice.kind is Kind.CHALLENGE and match.invited:
        recipients = [match.invited]
    else:
        asker = match.owners[notice.seat.other] if notice.kind is Kind.REMATCH else None
        holders = queries.holders if notice.kind in DERIVED else queries.locked_holders
        recipients = holders(session, match.id, notice.seat.value, unless_blocking=asker)
    for player_id in recipients:
        if notice.kind not in DERIVED:
            _add(session, player_id, match.id, notice.kind, change.at_ms)
        if push:
            push_queries.enqueue(session, player_id, match.id, notice.kind.value, change.state.seq, change.at_ms)


def _add(session: Session, player_id: str, match_id: str, kind: Kind, at_ms: int, detail: str | None = None) -> None:
    queries.add(session, player_id, match_id, kind.value, at_ms, detail)
    if kind in NEWS:
        queries.keep_newest(session, player_id, [each.value for each in NEWS], MOST_NEWS)
