import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from app.engine import solver
from app.rules import Ending, Layout, Position, parse_square, square_name

CASES = json.loads((Path(__file__).parents[1] / "vectors" / "values.json").read_text())["cases"]


def minimax(position, endings):
    """The value of each legal square, from the rules alone and with no pruning."""
    values = {}
    for square in position.legal:
        following = position.play(square)
        if ending := following.ending:
            endings[ending] += 1
            values[square] = following.points
        else:
            values[square] = -max(minimax(following, endings).values())
    return values


def position_with(tiles, chance):
    """A position from a round in which both players avoid ending it."""
    while True:
        position = Position(Layout.shuffled(chance))
        while quiet := [square for square in position.legal if not position.play(square).ending]:
            position = position.play(chance.choice(quiet))
            if position.points == tiles:
                return position


def test_the_shared_vectors():
    assert CASES
    for case in CASES:
        analysis = solver.analyse(Position(Layout.parse(case["layout"])).after(map(parse_square, case["moves"])))
        assert {square_name(square): value for square, value in analysis.squares.items()} == case["squares"], case
        assert analysis.value == case["value"]


def test_agrees_with_plain_minimax():
    chance, with_a_block, decided_by_a_block = Random(1), 0, 0
    for tiles in range(4, 17):
        for _ in range(40):
            position, endings = position_with(tiles, chance), Counter()
            assert solver.analyse(position).squares == minimax(position, endings), position
            with_a_block += Ending.BLOCKED in endings
            decided_by_a_block += position.after(solver.line(position)).ending is Ending.BLOCKED
    assert with_a_block >= 200
    assert decided_by_a_block >= 50


@pytest.mark.parametrize("seed", range(20))
def test_each_square_is_worth_what_the_next_position_is(seed):
    chance = Random(seed)
    position = Position(Layout.shuffled(chance))
    while not position.ending:
        analysis = solver.analyse(position)
        assert tuple(analysis.squares) == position.legal
        for square, value in analysis.squares.items():
            following = position.play(square)
            assert value == (following.points if following.ending else -solver.analyse(following).value)
        position = position.play(chance.choice(analysis.best))


@pytest.mark.parametrize("seed", range(10))
def test_the_line_ends_with_the_points_promised(seed):
    start = Position(Layout.shuffled(Random(seed)))
    line = solver.line(start)
    end = start.after(line)
    assert end.ending
    assert solver.analyse(start).value == (end.points if len(line) % 2 else -end.points)
    assert solver.line(end.rewound(3)) == line[3:]


def test_a_finished_round_has_no_value():
    start = Position(Layout.shuffled(Random(0)))
    end = start.after(solver.line(start))
    analysis = solver.analyse(end)
    assert (analysis.value, analysis.squares, analysis.best, solver.line(end)) == (None, {}, (), ())


def test_threads_do_not_disturb_each_other():
    positions = [Position(Layout.shuffled(Random(seed))) for seed in range(60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.analyse, positions)) == list(map(solver.analyse, positions))
