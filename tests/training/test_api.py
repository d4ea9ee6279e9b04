"""Sight, totals, the ladder, and the coach's routes."""

import pytest

from app.engine import solver
from app.review import totals
from app.rules import Position, parse_squares
from tests.support.coaching import BLUNDER, simulated, worked_out
from tests.support.groups import Group
from tests.support.people import call
from tests.support.players import CAPTURE, LAYOUT, Seated, ok, pair, play_round, refused
from tests.support.server import until


@pytest.mark.sqlite_only
def test_sight_needs_enough_choices_and_then_tells_two_players_apart(client):
    ana, ben = simulated(client, 6, rounds=1)
    assert worked_out(ana)["sight"] is None
    simulated(client, 6, 19, ana.token, ben.token, seed=2)
    far, near = worked_out(ana)["sight"], worked_out(ben)["sight"]
    assert set(far) == {"turns", "low", "high", "decisions"}
    assert (far["turns"], near["turns"]) == (pytest.approx(6, abs=1.5), pytest.approx(2, abs=1.5))
    assert far["low"] <= far["turns"] <= far["high"]


@pytest.mark.sqlite_only
def test_hinted_and_taken_back_moves_are_left_out(client, monkeypatch):
    monkeypatch.setattr("app.engine.coach.sight.FEWEST_DECISIONS", 0)

    def decisions(before_placing):
        me = Seated.create(client, opponent="computer", level=5, setup="random", rounds=2)
        before_placing(me)
        me.play("a1")
        me.act("resign_round")
        return worked_out(me)["sight"]["decisions"]

    assert decisions(lambda me: None) == 1
    assert decisions(lambda me: me.act("hint")) == 0
    assert decisions(lambda me: (me.play("c3"), until(lambda: me.send("offer_takeback").is_success))) == 0


def test_a_reopened_round_is_reviewed_again(client):
    me = Seated.create(client, opponent="local", rounds=1)
    play_round(me, me, BLUNDER)
    first = worked_out(me)["accuracy"]
    me.act("offer_takeback")
    play_round(me, me, ["c1"])
    me.act("resign_round")
    assert worked_out(me)["accuracy"] != first
    assert [move["square"] for move in me.get(f"/matches/{me.id}/review")["rounds"][0]] == [*BLUNDER[:4], "c1"]


@pytest.mark.sqlite_only
def test_stored_totals_agree_with_counting_afresh_even_after_a_takeback(client, monkeypatch):
    added, add_up_some = [], totals.add_up_some
    monkeypatch.setattr(totals, "add_up_some", lambda *given: added.append(add_up_some(*given)) or added[-1])
    monkeypatch.setattr(totals, "LOOSE_MATCHES", 1)
    first = Seated.create(client, opponent="local", rounds=1)
    play_round(first, first)
    for _ in range(3):
        ana = Seated.create(client, first.token, rounds=2)
        ben = ana.invite()
        play_round(ana, ben)
        ben.act("resign_match")
    counted = ("matches", "as_starter", "as_setter", "endings", "opponents")
    afresh = first.get("/me/statistics")
    until(lambda: added[-1:] == [False])
    assert added[0] is True
    stored = first.get("/me/statistics")
    assert [stored[key] for key in counted] == [afresh[key] for key in counted]
    assert stored["matches"] == {"won": 3, "lost": 1, "drawn": 0, "points_for": 138, "points_against": 21}
    first.act("offer_takeback")
    assert first.get("/me/statistics")["matches"] == stored["matches"] | {"lost": 0, "points_against": 0}


def test_the_review_names_the_moment_and_its_pattern_but_not_while_the_board_is_to_come_again(client):
    ana, ben = pair(client, rounds=2)
    play_round(ana, ben, BLUNDER)
    review = ana.get(f"/matches/{ana.id}/review")
    move = review["rounds"][0][4]
    assert (review["moments"], review["rounds"][1]) == ([{"round": 1, "move": 5}], None)
    assert (move["square"], move["verdict"], move["pattern"], move["after"]) == ("b2", "blunder", "close", -21)
    ben.lay()
    assert ana.get(f"/matches/{ana.id}/review") == {"rounds": [None, None], "moments": []}
    assert refused(client.get("/api/v1/laying", params={"layout": LAYOUT}, headers=ana.headers), 409) == "in_play"


@pytest.mark.sqlite_only
def test_analysis_gives_its_line_only_when_asked(client):
    asked = {"layout": LAYOUT, "moves": ",".join(CAPTURE[:2])}
    assert "line" not in ok(client.get("/api/v1/analysis", params=asked))
    answer = ok(client.get("/api/v1/analysis", params=asked | {"line": "true"}))
    end = Position.parse(LAYOUT, " ".join([*CAPTURE[:2], *answer["line"]]))
    assert (bool(end.ending), end.points) == (True, abs(answer["value"]))


@pytest.mark.sqlite_only
def test_laying_names_a_swap_that_is_worth_what_it_says(client):
    laying, start = ok(client.get("/api/v1/laying", params={"layout": LAYOUT})), Position.parse(LAYOUT)
    swapped = Position(start.layout.swapped(*parse_squares(" ".join(laying["swap"]))))
    assert (laying["value"], laying["value_after"]) == (6, solver.analyse(swapped).value)
    winning = {square for square, value in solver.analyse(start).squares.items() if value > 0}
    assert set(parse_squares(" ".join(laying["beaten_from"]))) == winning


def test_a_rival_between_levels_plays_and_is_kept_apart_in_the_statistics(client):
    me = Seated.create(client, opponent="computer", rival="wolf", setup="random", starter="opponent")
    state = until(lambda: (state := me.state())["to_act"] == "orange" and state)
    assert (state["settings"]["rival"], state["settings"]["level"]) == ("wolf", 3)
    assert state["players"]["pink"]["name"] == "Wolf"
    me.act("resign_match")
    Seated.create(client, me.token, opponent="computer", rival="fox").act("resign_match")
    assert [each["opponent"] for each in me.get("/me/statistics")["opponents"]] == ["computer-3", "computer-wolf"]
    assert [each["id"] for each in me.get("/matches", opponent="computer-wolf")["matches"]] == [me.id]
    for wrong in ({"rival": "wolf", "level": 4}, {"rival": "yeti"}):
        assert refused(client.post("/api/v1/matches", json={"opponent": "computer"} | wrong), 422) == "invalid_input"


def test_the_ladder_suggests_the_rival_above_the_strongest_beaten(client, monkeypatch):
    monkeypatch.setattr("app.matches.computer.PACE_MS", 0)
    me = Seated.create(client)
    assert me.get("/rivals")["next"] == "chick"

    def wins(match):
        while (state := until(lambda: (now := match.state())["to_act"] != "pink" and now))["to_act"]:
            match.play(match.act("hint")["hint"])
        return state["winner"] == "orange"

    until(lambda: wins(Seated.create(client, me.token, opponent="computer", rival="frog", rounds=1, setup="random")))
    ladder = me.get("/rivals")
    assert ([each["rival"] for each in ladder["rivals"] if each["beaten"]], ladder["next"]) == (["frog"], "rabbit")


@pytest.mark.sqlite_only
def test_only_a_leader_sees_sight_and_sets_homework(client):
    group = Group(client, ["Ana", "Ben"])
    ana, ben = group.pupils.values()
    simulated(client, 4, 12, ana.token, ben.token)
    path = f"/groups/{group.id}"

    def sights():
        return [each["sight"] for each in ok(call(group.leader, "GET", path))["members"]]

    until(lambda: sights() == [None, worked_out(ana)["sight"], worked_out(ben)["sight"]])
    assert sights()[1] and "sight" not in ok(call(ana, "GET", path))["members"][2]

    assert refused(call(ana, "POST", f"{path}/homework", theme="trap"), 403) == "not_a_leader"
    assert refused(call(group.leader, "POST", f"{path}/homework", theme="any", lesson=True), 422) == "invalid_input"
    made = ok(call(group.leader, "POST", f"{path}/homework", theme="gap", count=2), 201)
    [homework] = made["homework"]
    assert (homework["id"], homework["count"], len(homework["progress"])) == (made["created"], 2, 3)
    assert list(ok(call(ana, "GET", f"{path}/homework"))["homework"][0]["progress"]) == group.ids[:1]
    assert refused(call(Seated.create(client), "GET", f"{path}/homework"), 404) == "no_such_group"
    for _ in range(9):
        ok(call(group.leader, "POST", f"{path}/homework", theme="trap", count=1), 201)
    assert refused(call(group.leader, "POST", f"{path}/homework", theme="gap"), 409) == "too_much_homework"
    ok(call(group.leader, "DELETE", f"{path}/homework/{made['created']}"), 204)
    assert len(ok(call(ana, "GET", f"{path}/homework"))["homework"]) == 9


@pytest.mark.sqlite_only
def test_a_leader_sees_sight_from_rounds_whose_review_was_lost(client, monkeypatch):
    group = Group(client, ["Ana", "Ben"])
    ana, ben = group.pupils.values()
    with monkeypatch.context() as lost:
        lost.setattr("app.review.reviewer.Reviewer.later", lambda *_: None)
        simulated(client, 4, 12, ana.token, ben.token)
    assert until(lambda: group.state()["members"][1]["sight"]) == worked_out(ana)["sight"]


@pytest.mark.sqlite_only
def test_the_schema_named_rival_is_still_an_opponent(client):
    assert "opponent" in client.get("/openapi.json").json()["components"]["schemas"]["Rival"]["properties"]
