"""The coach on simulated players: how well sight is told, and how many losing moves the patterns explain.

Run `python -m benchmarks.coach`. It fails if a target is missed.

A greedy player takes, of the squares that look best, one that offers most colours to land on next.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random
from statistics import median
from typing import TypeAlias

from app.engine import LEVELS, Mark, solver
from app.engine.analysis import looking_best
from app.engine.coach.patterns import Pattern, lines_of
from app.engine.coach.sight import Evidence, Sight, estimate
from app.engine.review import solve_round
from app.rules import Layout, Position, Square

Chooser: TypeAlias = Callable[[Position, Random], Square]
ROUNDS = 20
WITHIN = 1.5
OPPONENTS = {"weakest": LEVELS[1].choose, "strongest": LEVELS[5].choose}


def seeing(*turns: int, slips: float = 0) -> Chooser:
    """One of `turns` is drawn for each move."""

    def choose(position: Position, chance: Random) -> Square:
        if chance.random() < slips:
            return chance.choice(position.legal)
        return chance.choice(looking_best(position, solver.analyse(position).squares, chance.choice(turns)))

    return choose


def greedy(turns: int) -> Chooser:
    """Among the squares that look best, it takes the first of those that offer most colours to land on next."""

    def choose(position: Position, _: Random) -> Square:
        best = looking_best(position, solver.analyse(position).squares, turns)
        return max(best, key=lambda square: len({position.layout[step] for step in position.steps_from(square)}))

    return choose


UNLIKE_THE_MODEL: dict[str, Callable[[int], Chooser]] = {
    "Greedy": greedy,
    "Careless: one move in four at random": lambda turns: seeing(turns, slips=0.25),
    "Depth varying by two turns either way": lambda turns: seeing(*range(turns - 2, turns + 3)),
}


def played(starter: Chooser, setter: Chooser, chance: Random) -> Position:
    position = Position(Layout.shuffled(chance))
    while not position.ending:
        position = position.play((setter if len(position.moves) % 2 else starter)(position, chance))
    return position


def sight_of(player: Chooser, opponent: Chooser, chance: Random, warned: bool = False) -> Sight | None:
    """From `ROUNDS` rounds, of which the player starts half."""

    def choices() -> Iterator[Evidence]:
        for number in range(ROUNDS):
            solved = solve_round(played(*((opponent, player) if number % 2 else (player, opponent)), chance))
            for ply in range(number % 2, len(solved.review.moves), 2):
                square = solved.review.moves[ply].square
                yield Evidence.of_choice(solved.positions[ply], solved.analyses[ply].squares, square, warned)

    return estimate(Evidence.total(choices()))


def patterns_in(level: int, rounds: int, chance: Random) -> Counter[Pattern | None]:
    """Of the moves that turn a win into a loss, when that level plays itself."""
    found = Counter[Pattern | None]()
    for _ in range(rounds):
        solved = solve_round(played(LEVELS[level].choose, LEVELS[level].choose, chance))
        losing = (move.ply for move in solved.review.moves if move.mark is Mark.LOSING)
        found.update(lines_of(solved.positions[ply + 1]).pattern for ply in losing)
    return found


def _sights(samples: int, chance: Random) -> bool:
    holds = True
    print(
        "| Player | Opponent | Sees 2 | 4 | 6 | 8 | Worst error | Range holds it |\n|---|---|---|---|---|---|---|---|"
    )
    for name, make in {"As the model has it": seeing, **UNLIKE_THE_MODEL}.items():
        for against, opponent in OPPONENTS.items():
            runs = {turns: [sight_of(make(turns), opponent, chance) for _ in range(samples)] for turns in (2, 4, 6, 8)}
            told = [(turns, sight) for turns, each in runs.items() for sight in each if sight]
            middles = [median(sight.turns for sight in each if sight) for each in runs.values()]
            worst = max(abs(sight.turns - turns) for turns, sight in told)
            covered = sum(sight.low <= turns <= sight.high for turns, sight in told)
            holds &= all(low < high for low, high in pairwise(middles)) and (make is not seeing or worst <= WITHIN)
            figures = " | ".join(f"{each:.1f}" for each in (*middles, worst))
            print(f"| {name} | {against} | {figures} | {covered} of {len(told)} |", flush=True)
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=25)
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = Random(options.seed)
    holds = _sights(options.samples, chance)
    print(f"\n| Level | Losing moves | {' | '.join(Pattern)} | Explained |\n|{'---|' * (len(Pattern) + 3)}")
    for level in (1, 2, 3):
        found = patterns_in(level, options.rounds, chance)
        shares = [found[each] / found.total() for each in Pattern]
        print(f"| {level} | {found.total():,} | {' | '.join(f'{each:.0%}' for each in (*shares, sum(shares)))} |")
    sys.exit(not holds)


if __name__ == "__main__":
    main()
