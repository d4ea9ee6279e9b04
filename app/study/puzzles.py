"""Trying puzzles, and the streak of those solved at the first try."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from datetime import date

from sqlmodel import Session

from app.engine import Engine, Grade, Puzzle, parse_puzzle_id
from app.engine.puzzle_ids import positions_in_any_case
from app.players.device import Device, enrol
from app.players.player import Player
from app.rules import Malformed, Position, Square, phrase
from app.storage.queries import players, puzzles
from app.storage.store import Store
from app.study.review import Review
from app.text.refusals import NotFound


def no_such_puzzle() -> NotFound:
    return NotFound("no_such_puzzle", phrase("There is no puzzle at this address. The link may have been cut short."))


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0
    tried: bool = False
    solved: bool = False
    """Whether the player has tried this puzzle, and has solved it at any try."""


class Puzzles:
    def __init__(self, store: Store, engine: Engine, review: Review) -> None:
        self._store, self._engine, self._review = store, engine, review

    async def daily(self, viewer: Player | None, day: date) -> Puzzle:
        puzzle = await self._engine.daily_puzzle(day)
        await self._review.require_not_in_play(viewer, puzzle.position)
        return puzzle

    async def new(self, grade: Grade) -> Puzzle:
        return await self._engine.new_puzzle(grade)

    async def find(self, viewer: Player | None, puzzle_id: str) -> Puzzle:
        """A link that has been put into one case still leads to its puzzle, unless it could now mean two."""
        with suppress(Malformed):
            if puzzle := await self._prove(viewer, parse_puzzle_id(puzzle_id)):
                return puzzle
        one_case = puzzle_id.isupper() or puzzle_id.islower()
        positions = await asyncio.to_thread(positions_in_any_case, puzzle_id) if one_case else []
        found = [puzzle for position in positions if (puzzle := await self._prove(viewer, position))]
        if len(found) != 1:
            raise no_such_puzzle()
        return found[0]

    async def _prove(self, viewer: Player | None, position: Position) -> Puzzle | None:
        """Even saying that a position is no puzzle would tell something about it."""
        await self._review.require_not_in_play(viewer, position)
        return await self._engine.puzzle(position)

    async def streak(self, player: Player | None, puzzle: Puzzle) -> Streak:
        def read(session: Session, player_id: str) -> Streak:
            current, best = puzzles.streaks(session, player_id)
            row = puzzles.tried(session, player_id, puzzle.id)
            return Streak(current, best, tried=row is not None, solved=bool(row and (row.solved or row.solved_later)))

        return await self._store.read(read, player.id) if player else Streak()

    async def attempt(self, device: Device, puzzle: Puzzle, square: Square) -> None:
        """Count a try at a legal square, if it is the player's first at this puzzle."""

        def write(session: Session) -> None:
            enrol(session, device)
            player, solved = players.lock(session, device.player.id), square == puzzle.solution
            if puzzles.note_try(session, player.id, puzzle.id, solved):
                puzzles.move_streak(player, solved)

        await self._store.write(write)

    async def played_out(self, puzzle: Puzzle, square: Square) -> Position:
        """The end of the round after that square and perfect play: the proof, or the refutation."""
        tried = puzzle.position.play(square)
        return tried.after(await self._engine.line(tried))
