from itertools import pairwise
from random import Random

import pytest

from app.engine import LEVELS, solver
from app.engine.levels import LADDER
from app.rules import Layout, Position, parse_squares
from benchmarks.levels import mirrored_matches, shortfalls

START = Position(Layout.parse("OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"))


def choices(level, moves):
    position, chance = START.after(parse_squares(moves)), Random(0)
    return {LEVELS[level].choose(position, chance) for _ in range(100)}


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LEVELS)))
def test_each_level_beats_the_one_below(lower, higher):
    assert mirrored_matches(LEVELS[higher], LEVELS[lower], 100, Random(1))["won"] >= 65


@pytest.mark.parametrize(("lower", "higher"), list(pairwise(LADDER)))
def test_each_step_of_the_ladder_is_neither_flat_nor_a_wall(lower, higher):
    """A hundred matches cannot tell 60% from 55%. `benchmarks.levels` plays enough to."""
    assert 52 <= mirrored_matches(higher, lower, 100, Random(1))["won"] <= 86


def test_the_five_levels_are_on_the_ladder_unchanged():
    assert [rival for rival in LADDER if not rival.steps_up] == list(LEVELS.values())


@pytest.mark.parametrize("opponent", LEVELS)
def test_level_5_never_scores_below_the_value(opponent):
    assert shortfalls(LEVELS[opponent], 15, Random(opponent)) == 0


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_above_level_1_a_win_at_once_is_taken_and_never_given(level):
    assert choices(level, "e5 d3") == set(parse_squares("d5"))
    risky = START.after(parse_squares("e5")).risky
    assert risky
    assert choices(level, "e5").isdisjoint(risky)


def test_level_1_overlooks_wins_and_dangers():
    assert choices(1, "e5 d3") == set(parse_squares("d5 e4"))
    assert choices(1, "e5") & set(START.after(parse_squares("e5")).risky)


@pytest.mark.parametrize("level", [3, 4, 5])
def test_equal_moves_vary(level):
    assert choices(level, "a1 c3 a2") == set(parse_squares("b3 c2"))


def test_level_5_places_perfectly_and_level_4_cannot_see_that_far():
    assert choices(5, "") == set(solver.analyse(START).best) < choices(4, "")
