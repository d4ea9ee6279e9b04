"""Finding and trying exercises, at a level that follows the player."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlmodel import Session

from app.engine import Engine
from app.engine.coach.exercises import Exercise, Try, parse_exercise_id
from app.engine.coach.themes import LEVELS_OF_EXERCISES, Theme
from app.players.device import Device, enrol
from app.players.player import Player
from app.rules import Square
from app.storage.queries import mistakes as mistake_rows
from app.storage.queries import players, puzzles
from app.storage.store import Store
from app.storage.tables import PlayerRow
from app.study.coaching import mistakes, sights
from app.study.puzzles import no_such_puzzle
from app.study.review import Review
from app.system import wall_ms

_UP, _DOWN = 0.5, 1.0
"""A level that moves by these settles where two first tries in three are right."""


@dataclass(frozen=True, slots=True)
class Standing:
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
        self._store, self._coach, self._review = store, engine.coach, review

    async def find(self, player: Player | None, exercise_id: str) -> Exercise:
        if question := parse_exercise_id(exercise_id):
            await self._review.require_not_in_play(player, question[1])
            if exercise := await self._coach.exercise(*question):
                return exercise
        raise no_such_puzzle()

    async def new(self, player: Player | None, theme: Theme) -> Exercise:
        return await self._coach.new_exercise(theme, (await self.standing(player)).level)

    async def try_out(self, player: Player | None, exercise: Exercise, played: Sequence[Square]) -> Try:
        tried = await self._coach.try_out(exercise, played)
        if tried.position != exercise.position:
            await self._review.require_not_in_play(player, tried.position)
        return tried

    async def count(self, device: Device, exercise: Exercise, solved: bool, *, rated: bool) -> None:
        """Store a try that has come to an end. The first at a `rated` one moves the streak and the level."""

        def write(session: Session) -> None:
            enrol(session, device)
            player = players.lock(session, device.player.id)
            their_own = mistakes.note_try(session, player.id, exercise.id, solved, wall_ms())
            if puzzles.note_try(session, player.id, exercise.id, solved) and rated and not their_own:
                puzzles.move_streak(player, solved)
                player.puzzle_level = _moved(_level_of(player), exercise.turns, solved)

        await self._store.write(write)

    async def standing(self, player: Player | None) -> Standing:
        row = await self._store.read(players.find, player.id) if player else None
        return Standing(int(_level_of(row)), row.streak, row.best_streak, row.best_run or 0) if row else Standing()

    async def solved(self, player: Player | None, exercise_ids: Collection[str]) -> set[str]:
        return {each for each, solved in (await self.tried(player, exercise_ids)).items() if solved}

    async def tried(self, player: Player | None, exercise_ids: Collection[str]) -> dict[str, bool]:
        return await self._store.read(puzzles.tried_among, player.id, exercise_ids) if player else {}

    async def mistakes_of(self, player: Player | None) -> Mistakes:
        """Those on a board that the player has yet to play again are not due."""
        rows = await self._store.read(mistake_rows.of_player, player.id) if player else []
        due = {row.exercise_id: parse_exercise_id(row.exercise_id) for row in rows if row.due_ms <= wall_ms()}
        positions = {key: question[1] for key, question in due.items() if question}
        withheld = await self._review.withheld(player, positions.values())
        ready = [key for key, position in positions.items() if position not in withheld]
        return Mistakes(ready, len(rows) - len(ready))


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
