import pytest

from app.engine import Engine
from tests.support.players import LAYOUT, Seated, ok, pair, play_round, refused
from tests.support.server import until
from tests.support.site import site


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("app.matches.computer.PACE_MS", 0)


def my_turn(me):
    return until(lambda: (state := me.state())["to_act"] != "pink" and state)


@pytest.mark.parametrize("level", [1, 3, 5])
@pytest.mark.sqlite_only
def test_the_computer_lays_places_and_moves(client, level):
    me = Seated.create(client, opponent="computer", level=level, rounds=2)
    while (state := my_turn(me))["status"] == "playing":
        me.lay() if state["phase"] == "layout" else me.play(state["legal"][0])
    assert [each["ending"] in ("capture", "colour", "blocked") for each in state["rounds"]] == [True, True]
    if level == 5:
        assert state["rounds"][1]["winner"] == "pink"  # it starts on a board worth 6
        assert state["rounds"][1]["points"] >= 6


def test_the_computer_carries_on_after_a_restart(database_url, ready_engine, monkeypatch):
    monkeypatch.setattr("app.matches.computer.PACE_MS", 60_000)
    with site(database_url, ready_engine) as client:
        me = Seated.create(client, opponent="computer")
        assert me.state()["to_act"] == "pink"
    monkeypatch.setattr("app.matches.computer.PACE_MS", 0)
    with site(database_url, ready_engine) as me.client:
        assert my_turn(me)["phase"] == "place"


@pytest.mark.sqlite_only
def test_a_hint_is_a_best_square_and_only_against_the_computer(client):
    me = Seated.create(client, opponent="computer", setup="random")
    state = me.act("hint")
    analysis = me.get("/analysis", layout=state["rounds"][0]["layout"])
    assert analysis["moves"][state["hint"]] == analysis["value"]
    assert me.play(state["hint"])["hint"] is None
    ana, ben = pair(client)
    play_round(ana, ben, [])
    assert refused(ben.send("hint"), 409) == "no_hint"


@pytest.mark.sqlite_only
def test_analysis(client):
    def ask(**params):
        return client.get("/api/v1/analysis", params=params)

    assert ok(ask(layout=LAYOUT, moves="a1,c3,a2,c2,b2"))["moves"]["b2"] == 21
    assert ok(ask(layout=LAYOUT, moves="a1,c3,a2,c2,b2,b2")) == {"value": None, "moves": {}}
    assert len(ok(ask(layout=LAYOUT, moves=""))["moves"]) == 25
    assert "5 orange" in ok(ask(layout=LAYOUT[:-1] + "O"), 422)["message"]
    assert "Move 3 (e5)" in ok(ask(layout=LAYOUT, moves="a1,c3,e5"), 422)["message"]
    assert refused(ask(), 422) == "invalid_input"


def test_a_full_queue_gets_a_429(sqlite_url):
    with site(sqlite_url, Engine(queue_size=0)) as client:
        response = client.get("/api/v1/analysis", params={"layout": LAYOUT})
    assert (refused(response, 429), response.headers["retry-after"]) == ("solver_busy", "1")
