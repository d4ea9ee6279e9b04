"""Rematches, reactions and the event stream."""

import pytest

from tests.support.players import CAPTURE, Seated, ok, pair, play_round, refused, states
from tests.support.server import Server


@pytest.mark.sqlite_only
def test_a_rematch_swaps_the_starter_and_keeps_the_score(client):
    ana, ben = pair(client, rounds=1, clock={"seconds": 600, "increment": 1})
    assert refused(ana.send("offer_rematch"), 409) == "no_rematch"
    first = play_round(ana, ben)
    assert ben.act("offer_rematch")["offer"] == {"type": "rematch", "by": "pink"}
    assert ana.act("decline_rematch")["offer"] is None
    ben.act("offer_rematch")
    again = ana.act("offer_rematch")["rematch"]
    assert ben.act("offer_rematch")["rematch"] == again
    ana, ben = Seated(client, ana.token, again), Seated(client, ben.token, again)
    state = ana.state()
    assert (state["settings"], state["players"], state["status"]) == (first["settings"], first["players"], "playing")
    assert (state["rounds"][0]["starter"], state["series"]) == ("orange", {"orange": 1, "pink": 0, "draws": 0})
    assert play_round(ana, ben)["series"] == {"orange": 1, "pink": 1, "draws": 0}


@pytest.mark.sqlite_only
def test_against_the_computer_a_rematch_is_immediate(client):
    me = Seated.create(client, opponent="computer", level=1, setup="random")
    me.act("resign_match")
    assert Seated(client, me.token, me.act("offer_rematch")["rematch"]).state()["settings"]["level"] == 1


@pytest.mark.sqlite_only
def test_only_the_fixed_reactions_can_be_sent(client):
    ana, _ = pair(client)
    assert (
        refused(client.post(f"{ana.path}/reactions", json={"reaction": "<b>"}, headers=ana.headers), 422)
        == "bad_reaction"
    )
    ok(client.post(f"{ana.path}/reactions", json={"reaction": "good_move"}, headers=ana.headers), 204)
    said = ok(client.get(f"{ana.path}/presence"))["reaction"]
    assert (said["by"], said["reaction"]) == ("orange", "good_move")


@pytest.fixture
def live(database_url, tmp_path):
    with Server(database_url, tmp_path) as server, server.client() as client:
        yield client


def test_the_event_stream(live):
    ana, ben = pair(live)
    with live.stream("GET", f"{ana.path}/events") as plain:
        assert plain.headers["content-type"].startswith("text/event-stream")
        events = states(plain)
        assert next(events) == ana.state()
        with live.stream("GET", f"{ana.path}/events?presence=true", headers=ben.headers) as social:
            assert next(states(social))["presence"] == {"orange": False, "pink": True, "watching": 1, "reaction": None}
        assert ana.lay() == next(events)  # coming and going was no event
        assert ben.play(CAPTURE[0]) == next(events)
        assert ben.act("offer_takeback") == next(events)
