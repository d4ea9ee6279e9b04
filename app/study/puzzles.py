"""Trying puzzles, and the streak of those solved at the first try."""

from dataclasses import dataclass
from datetime import date

from sqlmodel import Session

from app.engine import Engine, Grade, Puzzle, parse_puzzle_id
from app.players.device import Device, enrol
from app.players.player import Player
from app.rules import Malformed, Position, Square, phrase
from app.storage.queries import puzzles
from app.storage.store import Store
from app.text.refusals import NotFound


@dataclass(frozen=True, slots=True)
class Streak:
    current: int = 0
    best: int = 0
    first_try: bool | None = None
    """Whether the player's first try at this puzzle solved it. `None` before they try."""


class Puzzles:
    def __init__(self, store: Store, engine: Engine) -> None:
        self._store, self._engine = store, engine

    async def daily(self, day: date) -> Puzzle:
        return await self._engine.daily_puzzle(day)

    async def new(self, grade: Grade) -> Puzzle:
        return await self._engine.new_puzzle(grade)

    async def find(self, puzzle_id: str) -> Puzzle:
        try:
            puzzle = await self._engine.puzzle(parse_puzzle_id(puzzle_id))
        except Malformed:
            puzzle = None
        if puzzle is None:
            raise NotFound(
                "no_such_puzzle", phrase("There is no puzzle at this address. The link may have been cut short.")
            )
        return puzzle

    async def streak(self, player: Player | None, puzzle: Puzzle) -> Streak:
        def read(session: Session, player_id: str) -> Streak:
            return Streak(*puzzles.streaks(session, player_id), puzzles.first_try(session, player_id, puzzle.id))

        return await self._store.read(read, player.id) if player else Streak()

    async def attempt(self, device: Device, puzzle: Puzzle, square: Square) -> None:
        """Count a try at a legal square, if it is the player's first at this puzzle."""

        def write(session: Session) -> None:
            enrol(session, device)
            puzzles.count_try(session, device.player.id, puzzle.id, square == puzzle.solution)

        await self._store.write(write)

    async def played_out(self, puzzle: Puzzle, square: Square) -> Position:
        """The end of the round after that square and perfect play: the proof, or the refutation."""
        tried = puzzle.position.play(square)
        return tried.after(await self._engine.line(tried))
