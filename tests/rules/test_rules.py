from random import Random

import pytest

from app.rules import (
    Ending,
    Illegal,
    Layout,
    Match,
    Outcome,
    Position,
    Refusal,
    Seat,
    Setup,
    parse_square,
    parse_squares,
    square_name,
)

LAYOUT = Layout.parse("OPKSB/WRYTG/OPKSB/WRYOP/OPKSB")
CAPTURE = "a1 c3 a2 c2 b2 b2"


def position(moves):
    return Position(LAYOUT).after(parse_squares(moves))


def played(match, moves=CAPTURE):
    match = match.lay(LAYOUT)
    for square in parse_squares(moves):
        match = match.play(square)
    return match


@pytest.mark.parametrize(
    ("moves", "square", "code", "words"),
    [
        ("a1", "a1", "square_taken", "another tile"),
        ("a1", "b2", "touching", "corner"),
        ("a1", "a3", "same_colour", "orange"),
        ("a1 c3", "a1", "must_move", "must move"),
        ("a1 c3", "b2", "not_in_line", "up, down, left or right"),
        ("a1 c3", "a3", "not_nearest", "nearest"),
        ("a1 c3 a2 c2", "a1", "no_tile", "gone"),
        (CAPTURE, "b1", "round_over", "over"),
    ],
)
def test_a_refusal_names_its_rule(moves, square, code, words):
    with pytest.raises(Illegal, match=words) as refusal:
        position(moves).play(parse_square(square))
    assert refusal.value.code == code


def test_a_list_of_moves_is_refused_by_the_move():
    with pytest.raises(Illegal, match=r"Move 3 \(e5\)"):
        position("a1 c3 e5")


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("OPKSB/WRYTG/OPKSB/WRYOP/OPKSO", "wrong_tiles", r"5 orange \(O\) instead of 4, 2 blue \(B\) instead of 3"),
        ("OPKSB/WRYTG/OPKSB/WRYOP/OPKS", "bad_layout", "25 tiles, and this has 24"),
        ("OPKSB/WRYTG/OPKSB/WRYOP/OPKSX", "bad_layout", "“X” is not a tile"),
        ("OPKSBW/RYTG/OPKSB/WRYOP/OPKSB", "bad_layout", "five rows"),
    ],
)
def test_bad_layouts(text, code, words):
    with pytest.raises(Refusal, match=words) as refusal:
        Layout.parse(text)
    assert refusal.value.code == code


def test_risky_squares_let_the_opponent_win_at_once():
    start = position("a1")
    assert sorted(map(square_name, start.risky)) == ["a4", "b3", "b5", "e2"]  # white like a2, or purple like b1


def test_roles_swap_and_equal_totals_draw():
    match = played(Match.start(2))
    assert match.rounds[0].outcome == Outcome(Seat.PINK, Ending.CAPTURE, 21)
    assert (match.current.starter, match.current.to_act, match.over) == (Seat.PINK, Seat.ORANGE, False)
    match = played(match)
    assert (match.over, match.winner, match.total(Seat.ORANGE)) == (True, None, 21)


def test_a_resigned_round_scores_the_tiles_on_the_board():
    assert Match.start(2).forfeit_round(Seat.PINK).rounds[0].outcome == Outcome(Seat.ORANGE, Ending.RESIGNED, 25)
    assert played(Match.start(2), "a1 c3 a2").forfeit_round(Seat.PINK).total(Seat.ORANGE) == 24


def test_resigning_the_match_loses_it_whatever_the_totals():
    match = Match.start(4).forfeit_round(Seat.ORANGE).forfeit_round(Seat.ORANGE).resign(Seat.PINK)
    assert (match.over, match.winner, match.total(Seat.PINK), len(match.rounds)) == (True, Seat.ORANGE, 50, 3)


def test_mirror_repeats_each_layout_once():
    match, chance = Match.start(4, Setup.MIRROR), Random(1)
    for _ in range(4):
        match = match.lay(match.shuffle(chance)).forfeit_round(Seat.PINK)
    a, b, c, d = (r.layout for r in match.rounds)
    assert a == b != c == d


@pytest.mark.parametrize(("length", "setup"), [(0, Setup.SETTER), (21, Setup.SETTER), (3, Setup.MIRROR)])
def test_bad_lengths(length, setup):
    with pytest.raises(Illegal):
        Match.start(length, setup)
