"""Class tablets, pictures and tables, as programs see them."""

import pytest

from app.core.system import wall_ms
from tests.support.groups import NAMES, Group, play_out
from tests.support.people import call, id_of
from tests.support.players import ok
from tests.support.tablets import Tablet, pictures_of


def refusal(answer):
    return answer.status_code, answer.json()["error"]


def tables(cup):
    return [each["table"] for each in cup.state()["stages"][-1]["pairings"]]


@pytest.mark.sqlite_only
def test_the_names_are_in_alphabetical_order_whatever_their_accents(client):
    names = ["Álvaro", "Ana", "Érika", "Inés", "Iñaki", "Iria", "Óscar", "Zoe"]
    group = Group(client, names[::-1])
    assert [each["name"] for each in Tablet(group).at().get(f"{group.path}/roll")["pupils"]] == names


@pytest.mark.sqlite_only
def test_a_pupil_signs_in_by_pictures_at_the_class_s_tablets_only(client):
    group, other = Group(client, ["Ben", "Ana"]), Group(client, ["Cleo"])
    (ben, ana), tablet, foreign = group.ids, Tablet(group), Tablet(other)
    roll, pictures = tablet.at().get(f"{group.path}/roll"), pictures_of(group)
    assert [(each["id"], each["name"]) for each in roll["pupils"]] == [(ana, "Ana"), (ben, "Ben")]
    assert len(set(roll["pictures"])) >= 12
    assert set(pictures[ana]) < set(roll["pictures"])
    assert id_of(tablet.pupil(ana)) == ana

    assert refusal(tablet.sign_in(ana, pictures[ana][::-1])) == (401, "bad_pictures")
    assert refusal(foreign.sign_in(ana, pictures[ana])) == (401, "bad_pictures")
    body = {"player": ana, "pictures": pictures[ana]}
    assert refusal(client.post("/api/v1/sign-in", json=body)) == (401, "no_token")
    assert refusal(call(group.pupils[ben], "POST", "/sign-in", **body)) == (401, "no_token")
    assert call(foreign.at(), "GET", f"{group.path}/roll").status_code == 404
    for path in ("/me", group.path, f"{group.path}/pictures"):
        assert call(tablet.at(), "GET", path).status_code == 401
    for method, path in (("GET", "/pictures"), ("POST", "/tablets"), ("POST", "/end-lesson")):
        assert refusal(call(group.pupils[ana], method, group.path + path)) == (403, "not_a_leader")


def test_five_wrong_tries_lock_that_pupil_until_a_leader_unlocks(client):
    group = Group(client, NAMES[:2])
    (ana, ben), tablet = group.ids, Tablet(group)
    assert [tablet.sign_in(ana, ["sun", "sun"]).status_code for _ in range(6)] == [401] * 5 + [429]
    assert (Tablet(group).sign_in(ana).status_code, tablet.sign_in(ben).status_code) == (429, 200)
    assert group.lead("POST", f"/members/{ana}/unlock").status_code == 204
    assert tablet.sign_in(ana).status_code == 200


def test_nobody_stays_signed_in(client, monkeypatch):
    group = Group(client, NAMES[:2])
    (ana, ben), one, two = group.ids, Tablet(group), Tablet(group)
    pupils = one.pupil(ana), two.pupil(ben), group.pupils[ana]

    def statuses():
        return [call(each, "GET", "/me").status_code for each in pupils]

    assert statuses() == [200, 200, 200]
    assert group.lead("DELETE", f"/tablets/{one.id}").status_code == 204
    assert (statuses(), one.sign_in(ana).status_code, Tablet(group).table) == ([401, 200, 200], 401, 1)
    assert group.lead("POST", "/end-lesson").status_code == 204
    assert statuses() == [401, 401, 200]
    monkeypatch.setattr("app.tablets.sitting.wall_ms", lambda: wall_ms() - 11 * 60_000)
    assert call(two.pupil(ben), "GET", "/me").status_code == 401


def test_pairs_take_the_next_free_table_whose_tablet_plays_only_their_match(client):
    group = Group(client, NAMES[:6])
    one, two, cup = Tablet(group), Tablet(group), group.tournament(boards="tables")
    first, second, third = cup.start()["pairings"]
    assert (tables(cup), cup.state()["away"]) == ([1, 2, None], [])
    for pairing in (second, third):
        refused = call(one.at(), "POST", f"/matches/{pairing['match']}/actions", type="resign_match")
        assert refused.status_code in (403, 404)
    assert play_out(two.at(second["match"]), two.at(second["match"]))["status"] == "finished"
    assert tables(cup) == [1, 2, 2]
    group.lead("DELETE", f"/tablets/{one.id}")
    assert tables(cup) == [None, 2, 2]
    assert two.at(third["match"]).act("resign_match", seat="pink")["winner"] == "orange"
    assert two.at(first["match"]).act("resign_match", seat="orange")["winner"] == "pink"
    assert sum(cup.scores().values()) == 6


def test_wooden_boards_have_tables_and_points_and_no_matches(client):
    cup = Group(client, NAMES[:4]).tournament(boards="wooden", stages=1)
    first, second = cup.start()["pairings"]
    assert [(each["table"], each["match"]) for each in (first, second)] == [(1, None), (2, None)]
    assert cup.lead("PUT", "/stages/1/pairings/1", result="pink", points={"orange": 7, "pink": 3}).status_code == 422
    for points in ({"orange": 9, "pink": 0}, {"orange": 7, "pink": 3}):
        ok(cup.lead("PUT", "/stages/1/pairings/1", result="orange", points=points))
    state = ok(cup.lead("PUT", "/stages/1/pairings/2", result="draw"))
    best = state["standings"][0]
    assert (best["player"], best["points_for"], best["points_against"]) == (first["orange"], 7, 3)
    assert state["status"] == "finished"


@pytest.mark.sqlite_only
def test_own_devices_have_no_table_and_take_no_points(client):
    group = Group(client, NAMES[:2])
    cup, tablet = group.tournament(), Tablet(group)
    [pairing] = cup.start()["pairings"]
    assert pairing["table"] is None
    assert call(tablet.at(), "POST", f"/matches/{pairing['match']}/actions", type="resign_match").is_client_error
    assert cup.lead("PUT", "/stages/1/pairings/1", result="draw", points={"orange": 1, "pink": 1}).status_code == 422
