from itertools import product
from random import Random

import pytest

from app.engine.likeness import Outline, gives_away_any
from app.rules import SQUARES, Layout, Position
from tests.support.boards import SYMMETRIES, long_round, recoloured, turned


def gives_away(asked, played):
    return gives_away_any(asked, [Outline.of(played)])


@pytest.mark.parametrize("seed", range(5))
def test_every_position_is_known_in_every_form_at_every_point_of_the_round(seed):
    whole = long_round(Random(seed))
    for ply, symmetry in product(range(len(whole.moves) + 1), SYMMETRIES):
        for asked in (whole.rewound(0), whole.rewound(ply), whole):
            assert gives_away(recoloured(turned(asked, symmetry)), whole.rewound(ply))


@pytest.mark.parametrize("seed", range(5))
def test_tiles_that_have_gone_or_are_about_to_do_not_disguise_a_position(seed):
    whole, tried = long_round(Random(seed)), 0
    for ply in range(3, len(whole.moves) + 1):
        played = whole.rewound(ply)
        for one, other in product(played.moves[:-1], repeat=2):
            disguised = Position(whole.layout.swapped(one, other), played.moves, played.tiles)
            tried += disguised.layout != whole.layout
            assert disguised.ending or gives_away(turned(disguised, SYMMETRIES[ply % 8]), played)
    assert tried > 100


def test_another_way_to_the_same_position_is_known():
    played = Position.parse("OPKSB/WRYTG/OPKSB/WRYOP/OPKSB", "a1 e4 a2 e5 b2 d5 b1 c5")
    other_way = Position(played.layout.swapped(20, 9)).after([16, 9, 15, 4, 20, 3, 21, 2])
    assert (other_way.tiles, other_way.moves[-2:]) == (played.tiles, played.moves[-2:])
    assert gives_away(other_way, played)


def test_a_board_that_differs_in_tiles_that_matter_is_another_board():
    start = Position(Layout.parse("OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"))
    for square in SQUARES[1:]:
        swapped = Position(start.layout.swapped(0, square))
        assert gives_away(swapped, start) == (swapped == start)


def test_unrelated_rounds_are_not_taken_for_each_other_even_near_their_end():
    chance = Random(1)
    rounds = [long_round(chance) for _ in range(120)]
    outlines = [Outline.of(each.rewound(ply)) for each in rounds[:60] for ply in (0, 9, 14)]
    assert not any(gives_away_any(each, outlines) for each in rounds[60:])
