"""Where a round that was lost on the board could have gone another way. It looks no further than the reply."""

from functools import lru_cache
from typing import NamedTuple

from app.rules import Position, Square


class Slip(NamedTuple):
    before: Position
    chosen: Square
    better: Square
    wins: bool
    """Whether the better square wins at once. Otherwise it is only safe for a turn."""


@lru_cache(maxsize=256)
def last_slip(ended: Position) -> Slip | None:
    """The loser's latest turn with a choice that did not lose at once."""
    for ply in range(len(ended.moves) - 2, -1, -2):
        before, chosen = ended.rewound(ply), ended.moves[ply]
        wins, risky = before.winning_now, before.risky
        if others := wins or [square for square in before.legal if square != chosen and square not in risky]:
            return Slip(before, chosen, others[0], bool(wins))
    return None
