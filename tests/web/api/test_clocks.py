"""Game time is moved on by hand here. `tests/hosting` lets real clocks fall."""

import pytest

from app.matches.game_time import GameTime
from tests.support.players import CAPTURE, Seated, pair, play_round, refused
from tests.support.server import until


@pytest.fixture
def wait(monkeypatch):
    now = [1_000_000]
    monkeypatch.setattr(GameTime, "peek", lambda _: now[0])

    def wait(seconds):
        now[0] += int(seconds * 1000)

    return wait


def clocks(state):
    return state["clocks"]["orange_ms"] / 1000, state["clocks"]["pink_ms"] / 1000, state["clocks"]["running"]


def test_clocks_start_once_both_pawns_are_placed_and_are_new_each_round(client, wait):
    ana, ben = pair(client, clock={"seconds": 60, "increment": 2})
    play_round(ana, ben, CAPTURE[:1])
    wait(30)
    assert clocks(ana.state()) == (60, 60, None)
    assert clocks(ana.play("c3")) == (60, 60, "pink")
    wait(10)
    assert clocks(ana.state()) == (60, 50, "pink")
    assert clocks(ben.play("a2")) == (60, 52, "orange")
    assert clocks(play_round(ana, ben, CAPTURE[3:])) == (60, 60, None)


def test_a_flag_falls_with_no_page_open(client, wait):
    ana, ben = pair(client, clock={"seconds": 5})
    play_round(ana, ben, CAPTURE[:3])
    wait(5)
    lost = until(lambda: (first := ana.state()["rounds"][0])["ending"] and first)
    assert (lost["ending"], lost["winner"], lost["points"]) == ("timeout", "pink", 24)


@pytest.mark.sqlite_only
def test_a_move_after_the_flag_is_too_late(client, wait):
    ana, ben = pair(client, clock={"seconds": 5})
    seen = play_round(ana, ben, CAPTURE[:2])["version"]
    wait(6)
    assert refused(ben.send("play", seen, square="a2"), 409) in ("out_of_time", "stale")
    assert ana.state()["rounds"][0]["moves"] == ["a1", "c3"]


@pytest.mark.sqlite_only
def test_a_round_can_be_claimed_after_two_idle_minutes(client, wait):
    ana, ben = pair(client, clock={"seconds": 5})
    wait(119)
    assert refused(ben.send("claim_round"), 409) == "nothing_to_claim"
    wait(1)
    assert refused(ana.send("claim_round"), 409) == "nothing_to_claim"
    until(lambda: ben.state()["claimable"])
    state = ben.act("claim_round")
    assert (state["rounds"][0]["ending"], state["totals"]["pink"], state["claimable"]) == ("timeout", 25, False)


@pytest.mark.sqlite_only
def test_with_no_clock_a_match_waits_for_ever(client, wait):
    _, ben = pair(client)
    wait(10**7)
    assert refused(ben.send("claim_round"), 409) == "nothing_to_claim"


@pytest.mark.sqlite_only
def test_a_takeback_gives_no_time_back(client, wait):
    both = Seated.create(client, opponent="local", rounds=2, clock={"seconds": 60})
    play_round(both, both, CAPTURE[:4])
    wait(20)
    play_round(both, both, CAPTURE[4:])
    wait(100)
    assert clocks(both.act("offer_takeback")) == (40, 60, "orange")
