"""Trying puzzles, and the streak of those solved at the first try."""

from dataclasses import dataclass

from sqlmodel import Session

from app.engine import Puzzle, parse_puzzle_id
from app.matches.errors import NotFound
from app.matches.identity import Player, digest
from app.matches.service import Service
from app.rules import Malformed, Position, Square, phrase
from app.storage.queries import players as player_queries


@dataclass(frozen=True, slots=True)
class Standing:
    streak: int = 0
    best: int = 0
    first_try: bool | None = None
    """Whether the player's first try at this puzzle solved it. `None` before they try."""


async def find(service: Service, puzzle_id: str) -> Puzzle:
    try:
        puzzle = await service.engine.puzzle(parse_puzzle_id(puzzle_id))
    except Malformed:
        puzzle = None
    if puzzle is None:
        raise NotFound(
            "no_such_puzzle", phrase("There is no puzzle at this address. The link may have been cut short.")
        )
    return puzzle


async def standing(service: Service, player: Player | None, puzzle: Puzzle) -> Standing:
    def read(session: Session, player_id: str) -> Standing:
        row = player_queries.get(session, player_id)
        tried = player_queries.first_try(session, player_id, puzzle.id)
        return Standing(row.streak, row.best_streak, tried) if row else Standing()

    return await service.store.read(read, player.id) if player else Standing()


async def attempt(service: Service, player: Player, puzzle: Puzzle, square: Square) -> None:
    """Count a try at a legal square, if it is the player's first at this puzzle."""

    def write(session: Session) -> None:
        if not player.stored:
            player_queries.enrol(session, player.id, digest(player.token))
        player_queries.count_try(session, player.id, puzzle.id, square == puzzle.solution)

    await service.store.write(write)


async def played_out(service: Service, puzzle: Puzzle, square: Square) -> Position:
    """The end of the round after that square and perfect play: the proof, or the refutation."""
    tried = puzzle.position.play(square)
    return tried.after(await service.engine.line(tried))
