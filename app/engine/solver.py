"""The exact solver. These calls block, and the first one loads the compiled search: servers go through `Engine`."""

from app.engine.analysis import Analysis
from app.rules import Position, Square


def analyse(position: Position) -> Analysis:
    from app.engine.kernel import square_values  # Not at the top: this import loads numba.

    return Analysis.of(square_values(position))


def line(position: Position) -> tuple[Square, ...]:
    """Best play by both to the end of the round. Among equal squares it takes the first."""
    end = position
    while best := analyse(end).best:
        end = end.play(best[0])
    return end.moves[len(position.moves) :]
