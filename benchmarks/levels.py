"""Each of the computer's opponents against the one below, and level 5 against the solver's promise.

Run `python -m benchmarks.levels`. It fails if a target is missed.
"""

import argparse
import sys
from collections import Counter
from itertools import pairwise
from random import Random

from app.engine import LEVELS, Level
from app.engine.boards import starters_value
from app.engine.levels import LADDER
from app.rules import Layout, Position

STEP = (0.6, 0.8)
_BOARDS = 200
PERFECT = LEVELS[5]


def starters_points(layout: Layout, starter: Level, setter: Level, chance: Random) -> int:
    """Play a round. The points are negative if the setter wins."""
    position = Position(layout)
    while not position.ending:
        player = setter if len(position.moves) % 2 else starter
        position = position.play(player.choose(position, chance))
    return position.points if len(position.moves) % 2 else -position.points


def mirrored_matches(one: Level, other: Level, matches: int, chance: Random) -> Counter[str]:
    """How `one` does over two-round matches, in which each player starts once on the same board."""
    results: Counter[str] = Counter()
    for _ in range(matches):
        layout = Layout.shuffled(chance)
        lead = starters_points(layout, one, other, chance) - starters_points(layout, other, one, chance)
        results["won" if lead > 0 else "lost" if lead < 0 else "drawn"] += 1
    return results


def shortfalls(opponent: Level, boards: int, chance: Random) -> int:
    """The rounds, two to a board, in which level 5 scores less than the board's value."""
    short = 0
    for _ in range(boards):
        layout = Layout.shuffled(chance)
        value = starters_value(layout)
        short += starters_points(layout, PERFECT, opponent, chance) < value
        short += starters_points(layout, opponent, PERFECT, chance) > value
    return short


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    chance = Random(options.seed)
    missed = False
    for lower, higher in pairwise(LADDER):
        results = mirrored_matches(higher, lower, options.matches, chance)
        share = results["won"] / options.matches
        missed |= not STEP[0] <= share <= STEP[1]
        print(
            f"{higher} against {lower}: won {results['won']}, drew {results['drawn']},"
            f" lost {results['lost']}: {share:.1%} (target {STEP[0]:.0%} to {STEP[1]:.0%})"
        )
    short = sum(shortfalls(opponent, _BOARDS, chance) for opponent in LEVELS.values())
    print(f"Level 5 scored below the solver's value in {short} of {2 * _BOARDS * len(LEVELS)} rounds.")
    sys.exit(missed or short > 0)


if __name__ == "__main__":
    main()
