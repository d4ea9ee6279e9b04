"""The three-minute run: as many first moves as possible, harder as it goes, until time or three misses end it."""

from dataclasses import dataclass
from typing import Self

from sqlmodel import Session

from app.core.db.store import Store
from app.core.system import wall_ms
from app.engine import Engine
from app.engine.coach.themes import LEVELS_OF_EXERCISES
from app.players.device import Device, enrol
from app.players.player import Player
from app.players.queries import players
from app.rules import Square
from app.training import queries
from app.training.tables import RunRow
from app.training.training import Training

RUN_MS = 180_000
MISSES = 3
_RIGHT_FOR_A_LEVEL = 3


@dataclass(frozen=True, slots=True)
class Run:
    ends_ms: int
    left_ms: int
    """Zero once it is over."""
    exercise_id: str
    score: int
    missed: list[str]
    last_right: bool | None
    best_before: int

    @property
    def ended_on(self) -> str:
        """The puzzle of the last miss allowed, or else the one that time ran out on."""
        return self.missed[MISSES - 1] if len(self.missed) >= MISSES else self.exercise_id

    @classmethod
    def of(cls, row: RunRow, now_ms: int) -> Self:
        missed = row.missed.split()
        left_ms = max(0, row.ends_ms - now_ms) if len(missed) < MISSES else 0
        return cls(row.ends_ms, left_ms, row.exercise_id, row.score, missed, row.last_right, row.best_before)


class Runs:
    def __init__(self, store: Store, engine: Engine, training: Training) -> None:
        self._store, self._coach, self._training = store, engine.coach, training

    async def latest(self, player: Player | None) -> Run | None:
        row = await self._store.read(queries.run_of, player.id) if player else None
        return Run.of(row, wall_ms()) if row else None

    async def start(self, device: Device) -> None:
        """One that is under way goes on."""
        first = await self._exercise_after(0)

        def write(session: Session) -> None:
            enrol(session, device)
            player, now = players.lock(session, device.player.id), wall_ms()
            row = queries.run_of(session, player.id)
            if row is None or not Run.of(row, now).left_ms:
                best = player.best_run or 0
                session.merge(RunRow(player_id=player.id, ends_ms=now + RUN_MS, exercise_id=first, best_before=best))

        await self._store.write(write)

    async def answer(self, player: Player, exercise_id: str, square: Square) -> bool:
        """False if the run is over, or has gone on to another exercise."""
        now, run = wall_ms(), await self.latest(player)
        if run is None or not run.left_ms or run.exercise_id != exercise_id:
            return False
        exercise = await self._training.find(player, exercise_id)
        right = exercise.position.play(square).mover in exercise.answers
        following = await self._exercise_after(run.score + right)

        def write(session: Session) -> bool:
            stored, row = players.lock(session, player.id), queries.run_of(session, player.id)
            if row is None or row.exercise_id != exercise_id or not Run.of(row, now).left_ms:
                return False
            row.exercise_id, row.last_right, row.score = following, right, row.score + right
            row.missed = row.missed if right else f"{row.missed} {exercise_id}"
            stored.best_run = max(stored.best_run or 0, row.score)
            return True

        return await self._store.write(write)

    async def _exercise_after(self, score: int) -> str:
        level = LEVELS_OF_EXERCISES[min(score // _RIGHT_FOR_A_LEVEL, len(LEVELS_OF_EXERCISES) - 1)]
        return (await self._coach.new_exercise("any", level)).id
