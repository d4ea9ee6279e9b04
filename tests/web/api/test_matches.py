"""Making, joining and playing matches, as docs/api.md has it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.people import id_of
from tests.support.players import CAPTURE, LAYOUT, Seated, names_in, ok, pair, play_round, refused


def test_the_state_is_the_contracts_example(client):
    ana, ben = pair(client)
    assert ana.state()["version"] == 1
    state = play_round(ana, ben, ["a1", "c3"])
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", state["created_at"])
    expected = {
        "id": ana.id,
        "url": f"http://testserver/m/{ana.id}",
        "version": 4,
        "settings": {"rounds": 4, "setup": "setter", "opponent": "friend", "level": None, "clock": None},
        "clocks": None,
        "offer": None,
        "status": "playing",
        "phase": "move",
        "to_act": "pink",
        "legal": ["a2", "b1"],
        "players": {"orange": {"name": "Ana", "id": id_of(ana)}, "pink": {"name": "Ben", "id": id_of(ben)}},
        "totals": {"orange": 0, "pink": 0},
        "winner": None,
        "rounds": [
            {"layout": LAYOUT, "starter": "pink", "moves": ["a1", "c3"], "winner": None, "ending": None, "points": None}
        ],
    }
    assert {key: state[key] for key in expected} == expected
    assert ben.state() == state


def test_everything_is_optional(client):
    body = ok(client.post("/api/v1/matches"), 201)
    match = body["match"]
    assert (body["seat"], match["status"], match["phase"], match["to_act"]) == ("orange", "waiting", None, None)
    assert names_in(match) == ["Orange", None]
    assert ok(client.post(f"/api/v1/matches/{match['id']}/join"))["match"]["players"]["pink"]["name"] == "Pink"


def test_a_whole_match(client):
    ana, ben = pair(client, rounds=2)
    state = play_round(ana, ben)
    assert (state["rounds"][0]["ending"], state["totals"]) == ("capture", {"orange": 21, "pink": 0})
    assert (state["rounds"][1]["layout"], state["phase"], state["to_act"], state["legal"]) == (
        None,
        "layout",
        "pink",
        [],
    )
    state = play_round(ana, ben)
    assert (state["status"], state["winner"], state["to_act"], len(state["rounds"])) == ("finished", None, None, 2)
    assert refused(ana.send("play", square="a1"), 409) == "match_over"


@pytest.mark.sqlite_only
def test_the_host_may_lay_while_waiting_and_nothing_else(client):
    ana = Seated.create(client)
    assert ana.lay()["status"] == "waiting"
    assert refused(ana.send("play", square="a1"), 409) == "not_started"
    assert refused(ana.send("resign_round"), 409) == "not_started"
    assert ana.invite().play("a1")["rounds"][0]["moves"] == ["a1"]
    starter = Seated.create(client, starter="me")
    assert refused(starter.send("layout", layout=LAYOUT), 409) == "not_started"


def test_joining_again_keeps_the_seat(client):
    ana = Seated.create(client)
    again = ok(client.post(f"{ana.path}/join", headers=ana.headers))
    assert (again["seat"], again["token"], again["match"]["status"]) == ("orange", ana.token, "waiting")
    ben = ana.invite()
    assert ok(client.post(f"{ana.path}/join", headers=ben.headers))["seat"] == "pink"
    assert refused(client.post(f"{ana.path}/join"), 409) == "match_full"


def test_twenty_join_at_once(client):
    ana = Seated.create(client)
    with ThreadPoolExecutor(20) as pool:
        statuses = pool.map(lambda _: client.post(f"{ana.path}/join").status_code, range(20))
    assert sorted(statuses) == [200] + [409] * 19


def test_one_version_makes_one_move(client):
    ana, ben = pair(client)
    version = ana.lay()["version"]
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda square: ben.send("play", version, square=square).status_code, ["a1", "b2"] * 4)
    assert sorted(statuses) == [200] + [409] * 7
    assert len(ana.state()["rounds"][0]["moves"]) == 1


def test_refusals_change_nothing(client):
    ana, ben = pair(client)
    before = play_round(ana, ben, CAPTURE[:2])
    stranger = Seated(client, Seated.create(client).token, ana.id)
    assert refused(client.post(f"{ana.path}/actions", json={"version": 4, "type": "resign_round"}), 401) == "no_token"
    assert refused(Seated(client, "unknown", ana.id).send("resign_round"), 401) == "no_token"
    assert refused(stranger.send("resign_round"), 403) == "not_a_player"
    assert refused(ana.send("resign_round", seat="pink"), 403) == "not_your_seat"
    assert refused(ana.send("play", square="c2"), 409) == "not_your_turn"
    assert refused(ben.send("play", 3, square="a2"), 409) == "stale"
    assert refused(ben.send("play", 10**30, square="a2"), 409) == "stale"
    assert refused(ben.send("play", square="b2"), 422) == "not_in_line"
    assert refused(ben.send("play", square="z9"), 422) == "bad_square"
    assert refused(ben.send("play"), 422) == "invalid_input"
    assert refused(ben.send("layout", layout=LAYOUT), 422) == "already_laid"
    assert refused(ben.send("dance"), 422) == "invalid_input"
    assert ana.state() == before


@pytest.mark.parametrize("match_id", ["a" * 16, "short", "%00", "ñ" * 16])
@pytest.mark.parametrize("tail", ["", "/events", "/record", "/presence"])
def test_unknown_matches(client, match_id, tail):
    assert refused(client.get(f"/api/v1/matches/{match_id}{tail}"), 404) == "no_such_match"


def test_an_unknown_cookie_is_no_token_and_an_unknown_bearer_is_refused(client):
    assert ok(client.post("/api/v1/matches", headers={"Cookie": "watch_player=nonsense"}), 201)["token"] != "nonsense"
    assert refused(client.post("/api/v1/matches", headers={"Authorization": "Bearer nonsense"}), 401) == "no_token"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ('{"rounds": 0}', "at least 1"),
        ('{"rounds": 21}', "at most 20"),
        ('{"rounds": true}', "whole number"),
        ('{"round": 2}', "“round” is not a field"),
        ('{"setup": "mirror", "rounds": 3}', "even number"),
        ('{"setup": "chaos"}', "'balanced'"),
        ('{"clock": {"seconds": 4}}', "“clock.seconds” must be at least 5"),
        ('{"opponent": "computer", "level": 6}', "at most 5"),
        ('{"name": "%s"}' % ("x" * 31), "up to 30"),
        ('{"name": "a\\u0000"}', "control"),
        ('{"name": "\\ud800"}', "control|text"),
        ('{"\\ud800": 1}', "."),
        ("[1]", "JSON object"),
        ("{", "JSON object"),
    ],
)
def test_bad_settings_name_their_cause(client, body, words):
    response = client.post("/api/v1/matches", content=body, headers={"Content-Type": "application/json"})
    refused(response, 422)
    assert re.search(words, response.json()["message"])


@pytest.mark.sqlite_only
def test_resigning(client):
    ana, ben = pair(client)
    state = ben.act("resign_round")
    assert (state["rounds"][0]["ending"], state["totals"]["orange"], state["status"]) == ("resigned", 25, "playing")
    play_round(ana, ben, CAPTURE[:3])
    state = ana.act("resign_match")
    assert (state["status"], state["winner"], state["totals"]) == ("finished", "pink", {"orange": 25, "pink": 24})


@pytest.mark.parametrize("setup", ["random", "mirror", "balanced"])
@pytest.mark.sqlite_only
def test_the_server_lays_each_board_at_once(client, setup):
    ana, ben = pair(client, setup=setup)
    assert refused(ben.send("layout", layout=LAYOUT), 422) == "already_laid"
    for _ in range(3):
        assert ana.act("resign_round")["phase"] == "place"
    a, b, c, d = layouts = [each["layout"] for each in ana.state()["rounds"]]
    assert (a == b != c == d) if setup == "mirror" else len(set(layouts)) == 4
    if setup == "balanced":
        assert all(abs(ana.get("/analysis", layout=layout)["value"]) <= 4 for layout in layouts)


@pytest.mark.sqlite_only
def test_one_token_plays_both_seats_on_one_device(client):
    both = Seated.create(client, opponent="local", name="Mum", opponent_name="Leo", rounds=2)
    state = play_round(both, both)
    assert (state["players"]["pink"], state["totals"]) == ({"name": "Leo", "id": None}, {"orange": 0, "pink": 21})
    assert refused(both.send("layout", layout=LAYOUT, seat="pink"), 409) == "not_your_turn"
    assert refused(client.post(f"{both.path}/join"), 409) == "match_full"
    assert both.act("resign_match", seat="pink")["winner"] == "orange"


def test_only_an_untaken_invite_can_be_cancelled(client):
    ana = Seated.create(client)
    assert ana.act("cancel")["status"] == "cancelled"
    assert refused(client.post(f"{ana.path}/join"), 409) == "match_over"
    assert refused(pair(client)[0].send("cancel"), 409) == "not_waiting"


@pytest.mark.sqlite_only
def test_beginners_help(client):
    assert play_round(*pair(client, beginner_help=True), ["a1"])["risky"] == ["a4", "b3", "b5", "e2"]
    assert play_round(*pair(client), ["a1"])["risky"] == []
    helped = [Seated.create(client, opponent="computer", level=n).state()["beginner_help"] for n in range(1, 6)]
    assert helped == [True, True, False, False, False]


@pytest.mark.sqlite_only
def test_messages_follow_accept_language(client):
    message = client.get("/api/v1/matches/none", headers={"Accept-Language": "fr, es-AR;q=0.8, en;q=0.5"}).json()
    assert "partida" in message["message"]
