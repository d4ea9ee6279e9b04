import pytest

from app.engine import Mark, accuracy, explain, review_round
from app.rules import Layout, Position, parse_square, parse_squares

START = Position(Layout.parse("OPKSB/WRYTG/OPKSB/WRYOP/OPKSB"))


def played(moves):
    return START.after(parse_squares(moves))


def last_move(moves):
    return review_round(played(moves)).moves[-1]


def test_values_are_the_starters_and_end_with_the_points():
    review = review_round(played("b1 d1 c1 c1"))
    assert [move.ply for move in review.moves] == [0, 1, 2, 3]
    assert (review.values[0], *review.values[-3:]) == (6, -11, -23, -23)
    assert len(review.values) == 5


def test_a_losing_move():
    move = last_move("e5 d3")
    assert (move.mark, move.before, move.after, move.cost, move.accuracy) == (Mark.LOSING, 21, -24, 45, 0)
    assert move.punished_at == parse_square("d5")
    assert move.better
    assert move.square not in move.better


@pytest.mark.parametrize(("moves", "cost", "score"), [("e3 c2", 18, 50 + 50 * 3 / 21), ("c4 e2", 10, 50 + 50 * 6 / 16)])
def test_a_later_win_and_a_sooner_loss_are_both_slower(moves, cost, score):
    move = last_move(moves)
    assert (move.mark, move.cost, move.punished_at) == (Mark.SLOWER, cost, None)
    assert move.accuracy == pytest.approx(score)


def test_a_best_move():
    move = last_move("c4")
    assert (move.mark, move.cost, move.better, move.accuracy, move.forced) == (Mark.BEST, 0, (), 100, False)


@pytest.mark.parametrize(
    ("moves", "decisive"),
    [
        ("", None),
        ("c4 d1", None),
        ("e5 d3", 1),
        ("e5 d3 d5", 1),
        ("e5 d3 e4", 2),
        ("c4 e2 c5 e1 b5 e3 a5 e4 d5 e5 d4", 0),
    ],
)
def test_the_decisive_move(moves, decisive):
    assert review_round(played(moves)).decisive == decisive


def test_a_round_with_no_moves_still_has_a_value():
    review = review_round(START)
    assert (review.moves, review.values, accuracy(review.moves)) == ((), (6,), None)


def test_forced_moves_do_not_count_towards_accuracy():
    forced = last_move("a1 b4 a2")
    assert (forced.forced, forced.mark) == (True, Mark.BEST)
    assert accuracy([forced]) is None
    assert accuracy(iter([forced, last_move("c4"), last_move("e5 d3")])) == 50


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ("c4", "c4 was best: it can force a win in 10 more moves."),
        ("c4 d1", "d1 was the best try: no move holds out longer."),
        ("a1 b4 a2", "No move could stop Ben from winning next turn."),
        ("b4 a2 a4", "a4 won the round by landing on white."),
        ("b1 d1 c1 c1", "c1 won the round by catching Ben."),
        ("c4 e2 c5 e1 b5 e3 a5 e4 d5 e5 d4", "d4 won the round by leaving Ben nowhere to go."),
        ("e5 d3", "d3 let Ben land on grey."),
        ("b1 d1 c1", "c1 let Ben catch the pawn."),
        ("c4 d1 b4 d2 d4 c2 d3 b2 c3 a2 c5 a1 d5 a3 e5 a4 b5 e4 a5", "a5 let Ben leave the pawn with nowhere to go."),
        ("e5 d3 e4", "e4 missed d5, which wins at once."),
        ("c1", "c1 let Ben force a win in 5 moves, but c4 could have won."),
        ("e3 c2", "c2 still wins, but c5 wins sooner, for 18 more points."),
        ("c4 e2", "e2 let Ben win sooner than d1 would, for 10 more points."),
    ],
)
def test_explanations(moves, sentence):
    assert str(explain(played(moves), last_move(moves), "Ben")) == sentence


def test_an_explanation_ignores_what_was_played_later():
    assert str(explain(played("e5 d3 e4"), last_move("e5 d3"), "Ana")) == "d3 let Ana land on grey."
