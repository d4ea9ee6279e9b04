"""The exact solver. These calls block, and the first one loads the compiled search: servers go through `Engine`."""

import time

from app.engine.analysis import Analysis
from app.rules import Position, Square

PAUSE = 1e-6
"""Most searches give the GIL up for less time than a waiting thread needs to wake, and each such miss restarts that
thread's wait. A run of them would starve the event loop, so each ends with the shortest real sleep."""


def analyse(position: Position) -> Analysis:
    from app.engine.kernel import square_values  # Not at the top: this import loads numba.

    values = square_values(position)
    time.sleep(PAUSE)
    return Analysis.of(values)


def line(position: Position) -> tuple[Square, ...]:
    """Best play by both to the end of the round. Among equal squares it takes the first."""
    end = position
    while best := analyse(end).best:
        end = end.play(best[0])
    return end.moves[len(position.moves) :]
