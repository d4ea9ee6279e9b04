"""What a tournament does unasked: it opens boards, ends those that cannot go on, and pairs an arena.

Use cases only store what was decided. `tend` then does whatever the stored state calls for, a step at a time, and
each step can be repeated. So any server can carry on after a crash.
"""

import asyncio
import time
from datetime import UTC, datetime
from functools import partial
from weakref import WeakValueDictionary

from sqlmodel import Session

from app.core.db.store import Store
from app.core.jobs import Background
from app.core.refusals import Conflict, Unidentified
from app.core.system import wall_ms
from app.groups.presence import GroupPresence
from app.matches.cache import MatchCache
from app.matches.game_time import LONGEST_GAP_MS, GameTime
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Ply
from app.matches.seating import Seating, Sitter
from app.matches.writer import MatchWriter, Pending
from app.players.player import Player
from app.rules import Seat
from app.rules.position import PLACEMENTS
from app.tournaments import progress, queries
from app.tournaments.pairer import SMALL_FIELD
from app.tournaments.pairing.results import Format, Result
from app.tournaments.progress import By, Closing, Status
from app.tournaments.rulings import Rulings
from app.tournaments.snapshot import Paired, TournamentSnapshot, locked, read_sheet
from app.tournaments.stages import needs_a_warning, next_stage, store_stage

TICK_SECONDS = LONGEST_GAP_MS / 2000


class _Opened(Exception):
    """Another server has opened the board, or it has been ruled on."""


class Director:
    def __init__(
        self,
        store: Store,
        rooms: GroupPresence,
        seating: Seating,
        writer: MatchWriter,
        cache: MatchCache,
        rulings: Rulings,
        game_time: GameTime,
        background: Background,
    ) -> None:
        self._store, self._rooms, self._seating, self._writer = store, rooms, seating, writer
        self._cache, self._rulings, self._time, self._background = cache, rulings, game_time, background
        self._tending: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def start(self) -> None:
        self._writer.after_commit(self._committed)
        self._background.every(TICK_SECONDS, self._tick)

    async def tend(self, tournament_id: str) -> None:
        async with self._tending.setdefault(tournament_id, asyncio.Lock()):
            while True:
                sheet = await self._store.read(read_sheet, tournament_id)
                if not await self._step(sheet):
                    break
                self._rooms.tell(sheet.row.group_id)
            if sheet.row.due_ms is not None and not _pairs_on(sheet):
                await self._store.write(_rest, tournament_id, sheet.row.seq)

    def _committed(self, _: Pending, match: SeatedMatch) -> None:
        if match.terms.tournament and not match.state.open:
            self._tend_soon(match.terms.tournament)

    def _tend_soon(self, tournament_id: str) -> None:
        self._background.start(("tend", tournament_id), partial(self.tend, tournament_id))

    async def _tick(self) -> None:
        due = await self._store.read(queries.due, wall_ms())
        if any(ends_ms for _, ends_ms in due):
            await self._time.beat()  # an arena's minutes are game time
        for tournament_id, _ in due:
            self._tend_soon(tournament_id)

    async def _step(self, sheet: TournamentSnapshot) -> bool:
        """Whether there was anything to do."""
        row, acted = sheet.row, False
        for paired in sheet.open:
            if ruling := await self._ruling(sheet, paired):
                await self._rulings.rule(row.id, paired, ruling[0], resigning=ruling[1])
                acted = True
            elif paired.match is None:
                acted |= await self._open_board(sheet, paired)
        if acted:
            return True
        if _pairs_on(sheet) and (row.ends_ms or 0) <= await self._time.now():
            await self._store.write(lambda session: progress.close(session, locked(session, row.id), Closing.PLAY_ON))
            return True
        by_itself = row.automatic and sheet.between_stages and sheet.status is Status.RUNNING
        stage = await next_stage(sheet) if by_itself or _pairs_on(sheet) else None
        if stage is None or needs_a_warning(sheet, stage):
            return False
        await self._store.write(store_stage, sheet, stage, 0)
        return True

    async def _ruling(self, sheet: TournamentSnapshot, paired: Paired) -> tuple[Result, bool] | None:
        """How an open pairing must end, if it cannot go on, and whether its loser chose that."""
        orange, pink = (sheet.entrants[each or ""].withdrawn for each in (paired.orange, paired.pink))
        closing = sheet.row.closing
        if closing == Closing.VOID or (orange and pink):
            return Result.VOID, False
        if orange or pink:
            return Result.PINK if orange else Result.ORANGE, (orange or pink) is By.SELF
        if not closing:
            return None
        state = (await self._cache.read(paired.match)).state if paired.match else None
        if state is None or state.ply < Ply(0, PLACEMENTS):
            return Result.VOID, False
        if closing == Closing.PLAY_ON:
            return None
        lead = state.total(Seat.ORANGE) - state.total(Seat.PINK)
        return Result.ORANGE if lead > 0 else Result.PINK if lead < 0 else Result.DRAW, False

    async def _open_board(self, sheet: TournamentSnapshot, paired: Paired) -> bool:
        began, orange, pink = time.monotonic(), Sitter(Player(paired.orange)), Sitter(Player(paired.pink or ""))
        change = await self._seating.between(orange, pink, sheet.terms, datetime.now(UTC).date())
        change.also(_claim, sheet.row.id, paired, change.match.id)
        try:
            await self._writer.commit(change)
        except (_Opened, Conflict, Unidentified):  # or one of the two has just gone, which has marked it as changed
            return False
        if len(sheet.entrants) > SMALL_FIELD:  # hundreds of boards must leave the writer to moves most of the time
            await asyncio.sleep(2 * (time.monotonic() - began))
        return True


def _pairs_on(sheet: TournamentSnapshot) -> bool:
    return sheet.format is Format.ARENA and sheet.status is Status.RUNNING and not sheet.row.closing


def _claim(session: Session, tournament_id: str, paired: Paired, match_id: str) -> None:
    locked(session, tournament_id)
    pairing = queries.pairing(session, tournament_id, paired.stage, paired.board)
    if pairing is None or pairing.match_id or pairing.result:
        raise _Opened
    pairing.match_id = match_id


def _rest(session: Session, tournament_id: str, seq: int) -> None:
    tournament = locked(session, tournament_id)
    if tournament.seq == seq and not queries.any_without_a_board(session, tournament_id):
        tournament.due_ms = None
