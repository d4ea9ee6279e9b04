from datetime import date
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine import Grade, parse_puzzle_id, puzzles, solver
from app.engine.coach.tries import TryResult, try_out
from app.engine.puzzle_ids import ALPHABET, positions_in_any_case, puzzle_id
from app.rules import Layout, Malformed, Position, parse_squares

START = Position(Layout.parse("OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"))
MONDAYS_ID = "S79PCsvCz3XAfRqDXD"


@pytest.mark.parametrize(("grade", "depths"), [(Grade.EASY, {2}), (Grade.MEDIUM, {3}), (Grade.HARD, {4, 5})])
def test_new_puzzles_are_sound(grade, depths):
    chance = Random(0)
    for _ in range(15):
        puzzle = puzzles.generate(grade, chance)
        position = puzzle.position
        assert [square for square, value in solver.analyse(position).squares.items() if value > 0] == [puzzle.solution]
        assert not position.placing
        assert not position.winning_now
        assert len(position.legal) - len(position.risky) >= 2
        assert len(solver.line(position)) == 2 * puzzle.depth - 1
        assert puzzle.grade is grade
        assert puzzle.depth in depths
        assert puzzles.prove(parse_puzzle_id(puzzle.id)) == puzzle


@pytest.mark.parametrize(
    "moves",
    ["", "e5", "e5 d3", "a1 c3 a2", "c4 d1 b4", "b4 a2 a4"],
    ids=["empty", "placing", "wins at once", "several win", "none wins", "over"],
)
def test_positions_that_are_not_puzzles(moves):
    assert puzzles.prove(START.after(parse_squares(moves))) is None


def test_the_daily_puzzle_is_the_same_everywhere():
    week = [puzzles.daily(date(2026, 12, day)) for day in range(21, 28)]
    assert (week[0].id, week[5].id) == (MONDAYS_ID, "3wTnnrnf2mLfBeDkgjYYJ")
    assert [puzzle.grade for puzzle in week] == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2
    assert len({puzzle.id for puzzle in week}) == 7


def test_old_links_still_work():
    position = Position(Layout.parse("SSYOW/RWKPK/OPRSP/BKPBB/OYGOT")).after(parse_squares("b1 d2 b2 d1 a2"))
    assert parse_puzzle_id(MONDAYS_ID) == position


def test_every_position_of_a_long_round_has_an_id():
    end = START.after(solver.line(START))
    for ply in range(len(end.moves) + 1):
        assert parse_puzzle_id(puzzle_id(end.rewound(ply))) == end.rewound(ply)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "0",
        "é",
        "a b",
        "\x00",
        "z" * 10_000,
        MONDAYS_ID[:-1],
        "0" + MONDAYS_ID,
        puzzle_id(Position(START.layout, (0, 1))),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_bad_ids(text):
    with pytest.raises(Malformed) as refusal:
        parse_puzzle_id(text)
    assert refusal.value.code == "bad_puzzle"


@given(st.text(ALPHABET, max_size=45))
def test_any_word_is_refused_or_is_its_positions_only_id(text):
    try:
        assert puzzle_id(parse_puzzle_id(text)) == text
    except Malformed as refusal:
        assert refusal.code == "bad_puzzle"


@pytest.mark.parametrize("grade", Grade)
def test_a_word_in_capitals_still_holds_its_position(grade):
    for seed in range(15):
        puzzle = puzzles.generate(grade, Random(seed))
        assert puzzle.position in positions_in_any_case(puzzle.id.upper())


def test_a_graded_puzzle_keeps_its_id_and_is_solved_by_its_first_move():
    puzzle = puzzles.prove(parse_puzzle_id(MONDAYS_ID))
    assert puzzle.id == MONDAYS_ID
    results = {square: try_out((puzzle, (square,))).result for square in puzzle.position.legal}
    assert results.pop(puzzle.solution) is TryResult.SOLVED
    assert set(results.values()) == {TryResult.WRONG}
