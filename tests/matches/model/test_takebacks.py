import pytest

from app.core.refusals import Conflict
from app.matches.model.log import EntryKind
from app.matches.model.state import Ply
from app.matches.model.takebacks import takeback_point
from app.matches.model.terms import Opponent, TimeControl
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


def test_a_declined_request_cannot_be_made_again_until_the_next_move():
    model = Model().play(CAPTURE[:3])
    for asker in (PINK, ORANGE):
        model.do(asker, "offer_takeback")
        model.do(asker.other, "decline_takeback")
    with pytest.raises(Conflict, match="after the next move"):
        model.do(PINK, "offer_takeback")
    model.play(CAPTURE[3:4]).do(PINK, "offer_takeback")
    assert model.state.offer.by is PINK


def banked(model):
    return [model.state.clocks.left(seat, model.now_ms) / 1000 for seat in (ORANGE, PINK)]


def take_back(model, seat):
    model.do(seat, "offer_takeback")
    if model.state.offer:
        model.do(seat.other, "accept_takeback")


@pytest.mark.parametrize("moves", [1, 2])
@pytest.mark.parametrize("opponent", Opponent)
def test_moves_that_are_undone_give_their_increments_back(opponent, moves):
    model = Model(opponent=opponent, starter="me", clock=TimeControl(60, 30)).play(CAPTURE[:2])
    for _ in range(5):
        model.wait(1)
        take_back(model.play(CAPTURE[2 : 2 + moves]), ORANGE)
    assert banked(model) == [55, 60]


@pytest.mark.parametrize("rounds", [1, 2])
def test_reopening_a_round_gives_back_only_the_increments_that_were_added(rounds):
    model = Model(opponent=Opponent.LOCAL, rounds=rounds, clock=TimeControl(60, 30)).play()
    take_back(model, ORANGE)
    assert banked(model) == [90, 90]


def test_undoing_a_placement_gives_nothing_back():
    model = Model(opponent=Opponent.LOCAL, clock=TimeControl(60, 30)).play(CAPTURE[:3])
    take_back(model, PINK)
    assert banked(model) == [60, 60]


def test_a_takeback_does_not_lose_on_time_by_itself():
    model = Model(opponent=Opponent.LOCAL, clock=TimeControl(10, 30)).play(CAPTURE[:4])
    model.wait(32)
    take_back(model, ORANGE)
    assert banked(model) == [5, 10]


def test_a_takeback_from_1_0_0_replays_as_it_did():
    model = Model(opponent=Opponent.LOCAL, clock=TimeControl(60, 30)).play(CAPTURE[:3])
    model.add(EntryKind.TAKEBACK, ORANGE, "0:2")
    assert banked(model) == [90, 60]
