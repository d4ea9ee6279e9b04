"""Finding and trying puzzles, and what a try changes: the streak, the level and the mistakes still to solve."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from sqlmodel import Session

from app.core.db.store import Store
from app.core.refusals import NotFound
from app.core.services import Hook
from app.core.system import wall_ms
from app.engine import Engine, Grade, parse_puzzle_id
from app.engine.coach.themes import LEVELS_OF_EXERCISES, Theme
from app.engine.coach.tries import Try
from app.engine.puzzle_ids import positions_in_any_case
from app.engine.puzzles import Puzzle, parse_exercise_id
from app.matches.model.state import DAY_MS
from app.players.device import Device, enrol
from app.players.player import Player
from app.players.queries import players
from app.players.tables import PlayerRow
from app.review import sights
from app.review.moments import Mistake
from app.review.review import Review
from app.rules import Malformed, Position, Square, phrase
from app.training import queries

MOST_MISTAKES = 30
REST_MS = DAY_MS // 2
"""How long until a mistake comes back: by the next day, whatever the time of day."""
_UP, _DOWN = 0.5, 1.0
"""A level that moves by these settles where two first tries in three are right."""

exercise_tried: Hook[[Session, str, str, bool], None] = Hook()
"""Called as any try is stored, with the player's id, the exercise's, and whether it was solved."""


@dataclass(frozen=True, slots=True)
class Progress:
    level: int = LEVELS_OF_EXERCISES[0]
    streak: int = 0
    best_streak: int = 0
    best_run: int = 0


@dataclass(frozen=True, slots=True)
class Mistakes:
    due: Sequence[str] = ()
    resting: int = 0


class Training:
    def __init__(self, store: Store, engine: Engine, review: Review) -> None:
        self._store, self._engine, self._coach, self._review = store, engine, engine.coach, review

    async def daily(self, viewer: Player | None, day: date) -> Puzzle:
        puzzle = await self._engine.daily_puzzle(day)
        await self._review.require_not_in_play(viewer, puzzle.position)
        return puzzle

    async def new_graded(self, grade: Grade) -> Puzzle:
        return await self._engine.new_puzzle(grade)

    async def find_graded(self, viewer: Player | None, puzzle_id: str) -> Puzzle:
        """A link that has been put into one case still leads to its puzzle, unless it could now mean two."""
        with suppress(Malformed):
            if puzzle := await self._prove(viewer, parse_puzzle_id(puzzle_id)):
                return puzzle
        one_case = puzzle_id.isupper() or puzzle_id.islower()
        positions = await asyncio.to_thread(positions_in_any_case, puzzle_id) if one_case else []
        found = [puzzle for position in positions if (puzzle := await self._prove(viewer, position))]
        if len(found) != 1:
            raise _no_such_puzzle()
        return found[0]

    async def _prove(self, viewer: Player | None, position: Position) -> Puzzle | None:
        """Even saying that a position is no puzzle would tell something about it."""
        await self._review.require_not_in_play(viewer, position)
        return await self._engine.puzzle(position)

    async def find(self, player: Player | None, exercise_id: str) -> Puzzle:
        if question := parse_exercise_id(exercise_id):
            await self._review.require_not_in_play(player, question[1])
            if puzzle := await self._coach.pose(*question):
                return puzzle
        raise _no_such_puzzle()

    async def new(self, player: Player | None, theme: Theme) -> Puzzle:
        return await self._coach.new_exercise(theme, (await self.progress(player)).level)

    async def try_out(self, player: Player | None, puzzle: Puzzle, played: Sequence[Square]) -> Try:
        tried = await self._coach.try_out(puzzle, played)
        if tried.position != puzzle.position:
            await self._review.require_not_in_play(player, tried.position)
        return tried

    async def played_out(self, puzzle: Puzzle, square: Square) -> Position:
        """The end of the round after that square and perfect play: the proof, or the refutation."""
        tried = puzzle.position.play(square)
        return tried.after(await self._engine.line(tried))

    async def count(self, device: Device, puzzle: Puzzle, solved: bool, *, rated: bool) -> None:
        """Store a try that has come to an end. The first at a `rated` one moves the streak and the level."""

        def write(session: Session) -> None:
            enrol(session, device)
            player = players.lock(session, device.player.id)
            exercise_tried(session, player.id, puzzle.id, solved)
            their_own = _retry_mistake(session, player.id, puzzle.id, solved, wall_ms())
            if queries.note_try(session, player.id, puzzle.id, solved) and rated and not their_own:
                queries.move_streak(player, solved)
                if not puzzle.graded:  # a graded one is not chosen by the player's level
                    player.puzzle_level = _moved(_level_of(player), puzzle.turns, solved)

        await self._store.write(write)

    async def tick(self, device: Device, key: str) -> None:
        """Store as solved something that is no exercise: the tutorial, or a day's puzzle."""

        def write(session: Session) -> None:
            enrol(session, device)
            queries.note_try(session, device.player.id, key, True)

        await self._store.write(write)

    async def tick_if_daily(self, device: Device, solved: Puzzle, day: date) -> None:
        if solved.id == (await self._engine.daily_puzzle(day)).id:
            await self.tick(device, _daily_key(day))

    async def has_solved_daily(self, player: Player | None, day: date) -> bool:
        """It needs no solver, which may still be loading."""
        return bool(await self.solved(player, [_daily_key(day)]))

    async def progress(self, player: Player | None) -> Progress:
        row = await self._store.read(players.find, player.id) if player else None
        return Progress(int(_level_of(row)), row.streak, row.best_streak, row.best_run or 0) if row else Progress()

    async def solved(self, player: Player | None, exercise_ids: Collection[str]) -> set[str]:
        return {each for each, solved in (await self.tried(player, exercise_ids)).items() if solved}

    async def tried(self, player: Player | None, exercise_ids: Collection[str]) -> dict[str, bool]:
        return await self._store.read(queries.tried_among, player.id, exercise_ids) if player else {}

    async def mistakes_of(self, player: Player | None) -> Mistakes:
        """Those on a board that the player has yet to play again are not due."""
        rows = await self._store.read(queries.mistakes_of, player.id) if player else []
        due = {row.exercise_id: parse_exercise_id(row.exercise_id) for row in rows if row.due_ms <= wall_ms()}
        positions = {key: question[1] for key, question in due.items() if question}
        withheld = await self._review.withheld(player, positions.values())
        ready = [key for key, position in positions.items() if position not in withheld]
        return Mistakes(ready, len(rows) - len(ready))


def keep_mistakes(session: Session, player_id: str, made: Sequence[Mistake], at_ms: int) -> None:
    for mistake in made:
        queries.add_mistake(session, player_id, mistake.exercise_id, at_ms, at_ms + REST_MS)
    if made:
        queries.keep_latest_mistakes(session, player_id, MOST_MISTAKES)


def _retry_mistake(session: Session, player_id: str, exercise_id: str, solved: bool, now_ms: int) -> bool:
    """One that is due goes if it is solved, and otherwise rests again. False if it is no mistake of theirs."""
    row = queries.find_mistake(session, player_id, exercise_id)
    if row and row.due_ms <= now_ms:
        if solved:
            session.delete(row)
        else:
            row.due_ms = now_ms + REST_MS
    return row is not None


def _daily_key(day: date) -> str:
    return f"daily-{day.isoformat()}"


def _no_such_puzzle() -> NotFound:
    return NotFound("no_such_puzzle", phrase("There is no puzzle at this address. The link may have been cut short."))


def _level_of(player: PlayerRow) -> float:
    """Until they have tried any, it is their sight."""
    sight = sights.stored(player.sight)
    return _within_levels(player.puzzle_level or (sight.turns if sight else 0))


def _moved(level: float, turns: int, solved: bool) -> float:
    """Solving one far below the level, or missing one far above it, says nothing. A swap has no level."""
    if solved:
        return _within_levels(level + _UP) if turns and turns >= int(level) - 1 else level
    return _within_levels(level - _DOWN) if 0 < turns <= int(level) + 1 else level


def _within_levels(level: float) -> float:
    return min(max(level, LEVELS_OF_EXERCISES[0]), LEVELS_OF_EXERCISES[-1] + _UP)
