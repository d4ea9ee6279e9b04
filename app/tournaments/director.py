"""What a tournament does by itself: it opens boards, pauses them, ends those that cannot go on, and pairs an arena.

Use cases only store what was decided. `advance` then does whatever the stored state calls for, a step at a time, and
each step can be repeated. So any server can carry on after a crash.
"""

import asyncio
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from weakref import WeakValueDictionary

from sqlmodel import Session

from app.core.db.store import Store
from app.core.jobs import Background
from app.core.refusals import Conflict, NotFound, Unidentified
from app.core.system import wall_ms
from app.groups.presence import GroupPresence
from app.matches.cache import MatchCache
from app.matches.game_time import LONGEST_GAP_MS, GameTime
from app.matches.model.log import EntryKind
from app.matches.model.results import Result
from app.matches.model.seats import SeatedMatch
from app.matches.seating import Seating, Sitter
from app.matches.writer import MatchWriter, Pending
from app.players.player import Player
from app.rules import Seat
from app.tournaments import progress, queries
from app.tournaments.pairing.results import Format
from app.tournaments.progress import Closing, Status
from app.tournaments.rulings import Rulings
from app.tournaments.snapshot import Paired, TournamentSnapshot, locked, read_tournament
from app.tournaments.stages import needs_a_warning, next_stage, store_stage

TICK_SECONDS = LONGEST_GAP_MS / 2000
BOARDS_AT_ONCE = 16
"""In one commit: a class's, and few enough that a move which comes meanwhile does not wait long."""
_PLAYING_SECONDS = 5
"""This long after a move, opening boards takes only a third of the time, and leaves the rest to moves."""
_MOST_REVISITED = 30
"""Of a group's tournaments: all that are unfinished, and the latest others."""
_SETTLED_MS = 3_600_000
"""This long after a walkover, a tournament that is over keeps it, whoever leaves."""


class _AlreadyOpened(Exception):
    """Another server has opened the board, or it has been ruled on."""


class Director:
    def __init__(
        self,
        store: Store,
        presence: GroupPresence,
        seating: Seating,
        writer: MatchWriter,
        cache: MatchCache,
        rulings: Rulings,
        game_time: GameTime,
        background: Background,
    ) -> None:
        self._store, self._presence, self._seating, self._writer = store, presence, seating, writer
        self._cache, self._rulings, self._time, self._background = cache, rulings, game_time, background
        self._advancing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._playing_until = 0.0

    def start(self) -> None:
        self._writer.after_commit(self._committed)
        self._background.every(TICK_SECONDS, self._tick)

    async def advance(self, tournament_id: str) -> None:
        async with self._advancing.setdefault(tournament_id, asyncio.Lock()):
            while True:
                snapshot = await self._store.read(read_tournament, tournament_id)
                if not await self._step(snapshot):
                    break
                self._presence.tell(snapshot.row.group_id)
            if snapshot.row.due_ms is not None and not _is_running_arena(snapshot):
                await self._store.write(_clear_due, snapshot)

    async def after_leaving(self, tournament_id: str, player_ids: Collection[str]) -> None:
        """If both players of a pairing leave, neither wins it by having been the second to go."""
        await self.advance(tournament_id)
        snapshot = await self._store.read(read_tournament, tournament_id)
        for paired in filter(None, (_fresh_walkover(snapshot, each) for each in player_ids)):
            await self._rulings.undo_walkover(tournament_id, paired)
            self._presence.tell(snapshot.row.group_id)

    async def after_group_change(self, group_id: str, gone: str | None) -> None:
        """A member has `gone`, or the group has been archived, brought back or closed."""
        for row in await self._store.read(queries.latest, group_id, _MOST_REVISITED):
            if gone:
                await self.after_leaving(row.id, [gone])
            elif row.due_ms is not None:
                await self.advance(row.id)

    def _committed(self, change: Pending, match: SeatedMatch) -> None:
        if not change.new:
            self._playing_until = time.monotonic() + _PLAYING_SECONDS
        if match.terms.tournament and not match.state.open:
            self._advance_soon(match.terms.tournament)

    def _advance_soon(self, tournament_id: str) -> None:
        self._background.start(("tend", tournament_id), partial(self._advance_unless_deleted, tournament_id))

    async def _advance_unless_deleted(self, tournament_id: str) -> None:
        with suppress(NotFound):
            await self.advance(tournament_id)

    async def _tick(self) -> None:
        due = await self._store.read(queries.due, wall_ms())
        if any(ends_ms for _, ends_ms in due):
            await self._time.beat()  # an arena's minutes are game time
        for tournament_id, _ in due:
            self._advance_soon(tournament_id)

    async def _step(self, snapshot: TournamentSnapshot) -> bool:
        """Whether there was anything to do."""
        if await self._open_boards(snapshot):
            return True
        row, acted = snapshot.row, False
        for paired in snapshot.open:
            acted |= await self._advance_pairing(snapshot, paired)
        for paired in snapshot.pairings:
            if paired.match_disagrees:
                await self._rulings.copy_to_match(paired)
                acted = True
        if acted:
            return True
        if _is_running_arena(snapshot) and (row.ends_ms or 0) <= await self._time.now():
            await self._store.write(_time_is_up, snapshot)
            return True
        by_itself = row.automatic and snapshot.between_stages and snapshot.status is Status.RUNNING
        stage = await next_stage(snapshot) if by_itself or _is_running_arena(snapshot) else None
        if stage is None or needs_a_warning(snapshot, stage):
            return False
        await self._store.write(store_stage, snapshot, stage)
        return True

    async def _advance_pairing(self, snapshot: TournamentSnapshot, paired: Paired) -> bool:
        row = snapshot.row
        orange, pink = (snapshot.entrants[each or ""].withdrawn for each in (paired.orange, paired.pink))
        if (by := orange or pink) and row.closing != Closing.VOID:
            result = Result.VOID if orange and pink else Result.PINK if orange else Result.ORANGE
            await self._rulings.walk_over(row.id, paired, result, by)
        elif row.closing:
            result = await self._by_points(paired) if row.closing == Closing.POINTS else Result.VOID
            await self._rulings.rule(row.id, paired, result)
        elif paired.match and paired.running == snapshot.paused:
            await self._writer.change(paired.match, partial(_pause, paused=snapshot.paused))
        else:
            return False
        return True

    async def _by_points(self, paired: Paired) -> Result:
        state = (await self._cache.read(paired.match)).state if paired.match else None
        if state is None or not (state.both_moved or len(state.rounds) > 1):
            return Result.VOID
        lead = state.total(Seat.ORANGE) - state.total(Seat.PINK)
        return Result.ORANGE if lead > 0 else Result.PINK if lead < 0 else Result.DRAW

    async def _open_boards(self, snapshot: TournamentSnapshot) -> bool:
        """Whether any pairing has got its board, here or elsewhere."""
        if snapshot.wooden or not snapshot.goes_on:
            return False
        waiting, opened = [each for each in snapshot.open if each.match is None], False
        try:
            while waiting:
                began = time.monotonic()
                opened |= await self._open_together(snapshot, waiting[:BOARDS_AT_ONCE])
                del waiting[:BOARDS_AT_ONCE]
                if waiting and began < self._playing_until:
                    await asyncio.sleep(2 * (time.monotonic() - began))
        except _AlreadyOpened:
            return True
        return opened

    async def _open_together(self, snapshot: TournamentSnapshot, pairings: Sequence[Paired]) -> bool:
        changes, terms, today = [], snapshot.terms, datetime.now(UTC).date()
        for paired in pairings:
            orange, pink = Sitter(Player(paired.orange)), Sitter(Player(paired.pink or ""))
            change = await self._seating.between(orange, pink, terms, today)
            change.first(partial(_claim, tournament_id=snapshot.row.id, paired=paired, match_id=change.match.id))
            changes.append(change)
        try:
            await self._writer.commit_many(changes)
        except Conflict:  # the group has been archived
            return False
        except Unidentified:  # a player has been erased, which must not keep the others from their boards
            return len(pairings) > 1 and any([await self._open_together(snapshot, [each]) for each in pairings])
        return True


def _is_running_arena(snapshot: TournamentSnapshot) -> bool:
    return snapshot.format is Format.ARENA and snapshot.status is Status.RUNNING and snapshot.goes_on


def _claim(session: Session, tournament_id: str, paired: Paired, match_id: str) -> None:
    """The commit of a group's new match has locked the group by now."""
    if not queries.give_match(session, tournament_id, paired.stage, paired.board, match_id):
        raise _AlreadyOpened


async def _pause(change: Pending, paused: bool) -> None:
    if change.state.playing and change.state.paused != paused:
        change.add(EntryKind.PAUSE if paused else EntryKind.RESUME)


def _fresh_walkover(snapshot: TournamentSnapshot, player_id: str) -> Paired | None:
    """One that the player won against someone who has left, if the tournament has not moved on for them since."""
    paired = next((each for each in reversed(snapshot.pairings) if each.has(player_id)), None)
    if paired is None or not paired.walkover:
        return None
    won = paired.result is (Result.ORANGE if paired.orange == player_id else Result.PINK)
    loser = snapshot.entrants[(paired.pink or "") if paired.orange == player_id else paired.orange]
    current = snapshot.format is Format.ARENA or paired.stage == snapshot.row.stage
    settled = snapshot.status is Status.FINISHED and wall_ms() - (paired.ended_ms or 0) > _SETTLED_MS
    return paired if won and loser.withdrawn and current and not settled else None


def _time_is_up(session: Session, snapshot: TournamentSnapshot) -> None:
    tournament = locked(session, snapshot.row.id)
    if tournament.ends_ms == snapshot.row.ends_ms:  # or it has just been paused
        progress.close(session, tournament, Closing.VOID)


def _clear_due(session: Session, snapshot: TournamentSnapshot) -> None:
    tournament = locked(session, snapshot.row.id)
    if tournament.seq == snapshot.row.seq and (
        snapshot.paused or snapshot.wooden or not queries.any_without_a_board(session, tournament.id)
    ):
        tournament.due_ms = None
