import pytest

from app.matches.model.state import Ply
from app.matches.model.takebacks import takeback_point
from app.matches.model.terms import Opponent
from app.text.refusals import Conflict
from tests.support.model import ORANGE, PINK, Model
from tests.support.players import CAPTURE


def test_a_friend_must_agree_and_the_reply_goes_too():
    model = Model().play(CAPTURE[:4])
    model.do(PINK, "offer_takeback")
    assert model.state.ply == Ply(0, 4)
    model.do(ORANGE, "accept_takeback")
    assert (model.state.ply, model.state.to_act, model.state.offer) == (Ply(0, 2), PINK, None)


def test_a_request_lapses_with_the_next_move():
    model = Model().play(CAPTURE[:3])
    model.do(PINK, "offer_takeback")
    assert model.play(CAPTURE[3:4]).state.offer is None


def test_a_request_must_be_answered_before_one_is_made():
    model = Model().play(CAPTURE[:3])
    model.do(PINK, "offer_takeback")
    with pytest.raises(Conflict, match="Answer your opponent"):
        model.do(ORANGE, "offer_takeback")


@pytest.mark.parametrize(("opponent", "point"), [("friend", None), ("computer", Ply(0, 4)), ("local", Ply(0, 4))])
def test_only_where_nobody_need_agree_does_it_reopen_a_round(opponent, point):
    assert takeback_point(Model(opponent=Opponent(opponent), starter="me").play().state, ORANGE) == point


def test_reopening_a_round_voids_its_score():
    model = Model(opponent=Opponent.LOCAL).play()
    assert model.state.total(PINK) == 21
    model.do(PINK, "offer_takeback")
    assert (model.state.total(PINK), model.state.ply) == (0, Ply(0, 5))


def test_a_round_stays_closed_once_a_person_has_laid_the_next():
    assert takeback_point(Model(opponent=Opponent.LOCAL).play().play([]).state, PINK) is None


def test_a_resignation_is_never_undone():
    model = Model(opponent=Opponent.LOCAL).play(CAPTURE[:3])
    model.do(PINK, "resign_round")
    assert takeback_point(model.state, ORANGE) is None
