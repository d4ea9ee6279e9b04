from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.matches.model.decisions import ActionType, Need
from app.matches.model.log import EntryKind
from app.matches.model.state import MatchState, Status
from app.matches.model.terms import Opponent, TimeControl
from app.matches.model.transitions import apply
from app.rules import Refusal, square_name
from tests.support.model import ORANGE, PINK, Model
from tests.support.players import CAPTURE, LAYOUT


def code_of(attempt, *args, **kwargs):
    with pytest.raises(Refusal) as refused:
        attempt(*args, **kwargs)
    return refused.value.code


def test_only_a_friend_has_to_join():
    statuses = {each: Model(joined=False, opponent=each).state.status for each in Opponent}
    assert statuses == {"friend": Status.WAITING, "computer": Status.PLAYING, "local": Status.PLAYING}


def test_a_host_may_lay_but_not_play_while_waiting():
    model = Model(joined=False)
    model.do(ORANGE, "layout", layout=LAYOUT)
    assert code_of(model.do, PINK, "play", square="a1") == "not_started"
    model.do(ORANGE, "cancel")
    assert model.state.status is Status.CANCELLED


@pytest.mark.parametrize(
    ("seat", "kind", "fields", "code"),
    [
        (ORANGE, "play", {"square": "a2"}, "not_your_turn"),
        (PINK, "play", {"square": "a2", "version": 0}, "stale"),
        (PINK, "play", {}, "invalid_input"),
        (PINK, "play", {"square": "e5"}, "not_in_line"),
        (PINK, "layout", {"layout": LAYOUT}, "already_laid"),
        (PINK, "hint", {}, "no_hint"),
        (ORANGE, "cancel", {}, "not_waiting"),
        (ORANGE, "claim_round", {}, "nothing_to_claim"),
        (ORANGE, "accept_takeback", {}, "no_offer"),
        (ORANGE, "offer_rematch", {}, "no_rematch"),
    ],
)
def test_refusals(seat, kind, fields, code):
    assert code_of(Model().play(CAPTURE[:2]).do, seat, kind, **fields) == code


def test_who_acts():
    apart, together = Model(), Model(opponent=Opponent.LOCAL)
    assert (apart.seat_for("ben"), together.seat_for("ana"), together.seat_for("ana", ORANGE)) == (PINK, PINK, ORANGE)
    assert code_of(apart.seat_for, "ben", ORANGE) == "not_your_seat"
    assert code_of(apart.seat_for, "eva") == "not_a_player"


def test_a_hint_is_asked_of_the_solver_once():
    model = Model(opponent=Opponent.COMPUTER).play([])
    assert model.do(ORANGE, "hint") is Need.HINT
    model.add(EntryKind.HINT, ORANGE, "a1")
    assert model.do(ORANGE, "hint") is None


def test_two_offers_agree_a_rematch():
    model = Model(rounds=1).play()
    version = model.state.version
    assert model.do(ORANGE, "offer_rematch") is None
    assert (model.state.version, model.state.offered_by) == (version, "ana")
    assert model.do(PINK, "offer_rematch") is Need.REMATCH
    assert Model(rounds=1, opponent=Opponent.LOCAL).play().do(ORANGE, "offer_rematch") is Need.REMATCH


def test_a_flag_falls_at_its_time_and_not_before():
    model = Model(clock=TimeControl(10, 2)).play(CAPTURE[:2])
    model.wait(4)
    model.play(CAPTURE[2:3])
    assert model.state.clocks.left(PINK, model.now_ms) == 8000
    assert (model.wait(9.999), model.wait(0.001)) == (False, True)
    assert (model.state.rounds[0].outcome.winner, model.state.rounds[0].outcome.ending) == (PINK, "timeout")


@pytest.mark.parametrize(("opponent", "claimable"), [(Opponent.FRIEND, True), (Opponent.LOCAL, False)])
def test_a_timed_round_can_be_claimed_only_from_a_friend_who_idles(opponent, claimable):
    model = Model(opponent=opponent, clock=TimeControl(10))
    model.wait(119)
    assert not model.state.idle
    model.wait(1)
    assert model.state.idle is claimable


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(Opponent),
    st.lists(
        st.tuples(
            st.sampled_from([ORANGE, PINK]),
            st.sampled_from([*ActionType, *["play", "layout"] * 12]),
            st.integers(0, 24),
        ),
        min_size=30,
        max_size=120,
    ),
)
def test_the_log_alone_gives_the_state(opponent, tries):
    model = Model(opponent=opponent, rounds=3, clock=TimeControl(200, 1))
    for seat, kind, number in tries:
        model.wait(number)
        legal, before = model.state.legal or (0,), model.state
        try:
            model.do(seat, kind, square=square_name(legal[number % len(legal)]), layout=LAYOUT)
        except Refusal:
            continue
        assert model.state.version >= before.version
    assert reduce(apply, model.log, MatchState.start(model.match.terms, 0)) == model.state
    assert model.state.seq == len(model.log)
