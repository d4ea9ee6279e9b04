"""Judging a try at a puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.engine import solver
from app.engine.coach.patterns import Pattern, pattern_of
from app.engine.puzzles import Goal, Puzzle
from app.engine.review import IN_SIGHT
from app.rules import Illegal, Position, Square, phrase


class TryResult(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    SLOWER = "slower"
    """The last square still wins, but not as soon as was asked."""
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Try:
    result: TryResult
    position: Position
    answers: tuple[Square, ...] = ()
    """While it is open, the right squares here. After a safe square that does not win, any that do."""
    value: int = 0
    """For the player, with best play from here."""
    line: tuple[Square, ...] = ()
    """After a wrong answer, how it is punished."""
    pattern: Pattern | None = None


def try_out(question: tuple[Puzzle, tuple[Square, ...]]) -> Try:
    """The player's own squares so far. Unless it is graded, a win is played out against the longest defence."""
    puzzle, played = question
    if puzzle.goal is Goal.SWAP:
        return _try_swap(puzzle.position, played)
    position, answers = puzzle.position, puzzle.answers
    analysis = solver.analyse(position)
    for square in played:
        position, value = position.play(square), analysis.squares[square]
        if square not in answers:
            return Try(TryResult.SLOWER, position, value=value) if value > 0 else _refuted(position, value)
        if position.ending or puzzle.graded or puzzle.goal is Goal.SAFE:
            winning = analysis.best if value < 0 < max(analysis.squares.values()) else ()
            return Try(TryResult.SOLVED, position, winning, value, pattern=puzzle.pattern)
        position = position.play(solver.analyse(position).best[0])
        analysis = solver.analyse(position)
        answers = analysis.best
    return Try(TryResult.OPEN, position, answers, max(analysis.squares.values()))


def _try_swap(start: Position, played: Sequence[Square]) -> Try:
    if played and (len(played) != 2 or start.layout[played[0]] is start.layout[played[1]]):
        raise Illegal("invalid_input", phrase("Swap two tiles of different colours."))
    position = Position(start.layout.swapped(*played)) if played else start
    analysis = solver.analyse(position)
    value = -max(analysis.squares.values())
    winners = tuple(square for square, worth in analysis.squares.items() if worth > 0)
    return Try(
        TryResult.SOLVED if value > 0 else TryResult.WRONG if played else TryResult.OPEN, position, winners, value
    )


def _refuted(position: Position, value: int) -> Try:
    line = solver.line(position)
    return Try(
        TryResult.WRONG,
        position,
        value=value,
        line=line,
        pattern=pattern_of(position, line) if len(line) < IN_SIGHT else None,
    )
