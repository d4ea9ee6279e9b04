"""What the coach says, checked on generated positions against a search that knows only the rules."""

from functools import cache
from itertools import combinations
from random import Random

import pytest

from app.engine import LEVELS, solver
from app.engine.boards import Laying, swaps_from
from app.engine.coach import themes
from app.engine.coach.patterns import Pattern, lines_of
from app.engine.coach.tries import TryResult, try_out
from app.engine.puzzles import Goal, exercise_id, parse_exercise_id, pose
from app.engine.review import SolvedRound, Verdict, solve_round, turning_point
from app.rules import SQUARES, Ending, Layout, Position, parse_square
from app.rules.squares import touching
from app.training.lessons import LESSONS
from benchmarks.coach import played


def wins_within(position, turns):
    """Whether the player to act can force a win in that many turns."""
    return turns >= 1 and any(
        (after := position.play(square)).ending or loses_within(after, turns - 1) for square in position.legal
    )


def loses_within(position, turns):
    return turns >= 2 and all(
        not (after := position.play(square)).ending and wins_within(after, turns - 1) for square in position.legal
    )


@cache
def rounds():
    chance = Random(13)
    return [solve_round(played(LEVELS[a].choose, LEVELS[b].choose, chance)) for a, b in [(1, 2), (2, 2), (3, 2)] * 30]


def moves_judged(*verdicts):
    found = [
        (each, ply) for each in rounds() for ply, judged in enumerate(each.review.moves) if judged.verdict in verdicts
    ]
    assert len(found) > 20
    return found


def test_a_fault_shows_at_just_the_depth_that_is_claimed():
    for solved, ply in moves_judged(Verdict.MISTAKE, Verdict.BLUNDER):
        judged, before, after = solved.review.moves[ply], *solved.positions[ply : ply + 2]
        assert (judged.verdict is Verdict.BLUNDER) == (judged.turns <= 2) and judged.turns <= 6
        if judged.missed_win:
            assert wins_within(before, judged.turns) and not wins_within(before, judged.turns - 2)
            assert not loses_within(after, judged.turns - 1)
        else:
            assert wins_within(after, judged.turns - 1) and not wins_within(after, judged.turns - 3)
            assert not wins_within(before.play(solved.review.moves[ply].better[0]), 5)


def test_a_win_that_was_out_of_sight_is_never_called_a_mistake():
    for solved, ply in moves_judged(Verdict.HIDDEN):
        move = solved.review.moves[ply]
        assert move.after < 0 < move.before
        if ply:  # the first placement is too wide for this search
            assert not wins_within(solved.positions[ply], 5) and not wins_within(solved.positions[ply + 1], 5)


def test_praise_is_for_the_only_win_and_not_for_an_obvious_one():
    for solved, ply in moves_judged(Verdict.FOUND):
        position, square = solved.positions[ply], solved.review.moves[ply].square
        assert [each for each, value in solver.analyse(position).squares.items() if value > 0] == [square]
        assert not position.winning_now and len(position.legal) - len(position.risky) > 1


def test_lines_end_as_their_values_say_and_show_their_pattern():
    seen = set()
    for solved, ply in moves_judged(Verdict.MISTAKE, Verdict.BLUNDER):
        (before, after), move = solved.positions[ply : ply + 2], solved.review.moves[ply]
        lines = lines_of(after)
        assert (before.after(lines.better).points, len(lines.better) % 2) == (abs(move.before), move.before > 0)
        assert (after.after(lines.following).points, len(lines.following) % 2) == (abs(move.after), move.after < 0)
        start, line = (before, lines.better) if solved.review.moves[ply].missed_win else (after, lines.following)
        assert_shows(lines.pattern, start, line)
        seen.add(lines.pattern)
    assert seen == set(Pattern)


def assert_shows(pattern, start, line):
    end = start.after(line)
    cornered = end.rewound(len(end.moves) - 2)
    if pattern in (Pattern.REACH, Pattern.CLOSE, Pattern.GAP):
        assert len(line) == 1 and touching(start.waiter, line[0]) == (pattern is not Pattern.GAP)
        assert pattern is Pattern.GAP or end.ending is (Ending.COLOUR if pattern is Pattern.REACH else Ending.CAPTURE)
    elif pattern is Pattern.STRANDED:
        assert end.ending is Ending.BLOCKED or len(cornered.legal) == 1
    else:
        assert len(cornered.legal) > 1 and cornered.risky == cornered.legal
        alike = [s for s in SQUARES if cornered.has_tile(s) and cornered.layout[s] is cornered.layout[cornered.mover]]
        assert (len(alike) == 1) == (pattern is Pattern.LAST_TILE)


def test_after_its_turning_point_a_round_is_never_the_losers_again():
    for solved in rounds():
        starter_won, values = len(solved.review.moves) % 2 == 1, solved.review.values
        ply = turning_point(solved.review, starter_won)
        assert all((value > 0) == starter_won for value in values[ply + 1 :])
        assert solved.review.moves[ply].at_fault if ply % 2 == starter_won else ply < 2
        assert turning_point(solved.review, not starter_won) is None


def test_a_stored_round_reads_back_whole():
    for solved in (*rounds()[:10], solve_round(Position(rounds()[0].positions[0].layout))):
        assert SolvedRound.from_text(solved.positions[-1], solved.text) == solved


def found(theme, level, seed):
    chance = Random(seed)
    return next(exercise for _ in range(2000) if (exercise := themes.search(theme, level, chance)))


def assert_sound(exercise):
    position = exercise.position
    if exercise.goal is Goal.SAFE:
        safe = {square for square in position.legal if not wins_within(position.play(square), 5)}
    else:
        wins = ((square, position.play(square)) for square in position.legal)
        safe = {square for square, after in wins if after.ending or loses_within(after, exercise.turns - 1)}
    assert set(exercise.answers) == safe != set(position.legal)
    played_so_far = ()
    while (tried := try_out((exercise, played_so_far))).result is TryResult.OPEN:
        played_so_far += tried.answers[-1:]
    assert tried.result is TryResult.SOLVED
    assert len(played_so_far) == ((exercise.turns + 1) // 2 if exercise.goal is Goal.WIN else 1)
    wrong = next(square for square in position.legal if square not in safe)
    assert try_out((exercise, (wrong,))).result in (TryResult.WRONG, TryResult.SLOWER)


@pytest.mark.parametrize("level", [1, 4, 7])
@pytest.mark.parametrize("theme", [each for each in themes.THEMES if each != "swap"])
def test_an_exercise_has_the_theme_level_and_answers_that_it_claims(theme, level):
    exercise = found(theme, level, level)
    assert exercise.turns == themes.level_in(theme, level)
    assert_sound(exercise)
    assert parse_exercise_id(exercise.id) == (exercise.goal, exercise.position)
    if theme in tuple(Pattern):
        assert exercise.pattern == theme
    elif theme != "any":
        assert len(exercise.position.moves) == ("first", "second").index(theme)


def laying_of(layout):
    swaps = {swap: value for square in SQUARES for swap, value in swaps_from(layout, square).items()}
    return Laying.of(solver.analyse(Position(layout)), swaps)


@pytest.mark.parametrize("theme", LESSONS)
def test_each_lesson_teaches_its_theme(theme):
    for step in LESSONS[theme].steps:
        goal, position = parse_exercise_id(step)
        if theme == "swap":
            assert laying_of(position.layout).value > 0 and len(laying_of(position.layout).winning_swaps) > 50
            continue
        exercise = pose((goal, position))
        assert_sound(exercise)
        assert exercise.pattern == theme if theme in tuple(Pattern) else position.placing


def test_there_is_a_lesson_for_every_pattern_and_for_placing_and_laying():
    assert set(LESSONS) == {*Pattern, "first", "second", "swap"}


def test_winning_starts_are_nearly_always_on_the_inner_nine():
    chance = Random(1)
    analyses = [solver.analyse(Position(Layout.shuffled(chance))) for _ in range(150)]
    starts = [square for each in analyses for square, value in each.squares.items() if value > 0]
    assert sum(touching(square, parse_square("c3")) for square in starts) / len(starts) > 0.98


@pytest.mark.parametrize("seed", range(3))
def test_the_best_swap_is_the_best_of_all(seed):
    layout = Layout.shuffled(Random(seed))
    values = {pair: solver.analyse(Position(layout.swapped(*pair))).value for pair in combinations(SQUARES, 2)}
    laying = laying_of(layout)
    assert laying.value_after == min(values.values()) == values[laying.swap]
    assert set(laying.winning_swaps) == {pair for pair, value in values.items() if value < 0}


@pytest.mark.parametrize(
    "text", ["", "win", "win-", "win-0", "lose-1ony39qn2g5tboiqm", "win-1ONY39QN2G5TBOIQM", "win-z" * 9]
)
def test_what_is_not_an_id_is_no_exercise(text):
    assert parse_exercise_id(text) is None


def test_an_id_never_changes():
    position = Position.parse("YRPPG/KSBKW/STSRP/OPKWY/OBBOO", "c1 b4")
    assert exercise_id(Goal.SAFE, position) == "safe-rtfhm9tluih16q893z"
