"""Blocking a player, a match or a group, beside a running site."""

import io
from zipfile import ZipFile

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.groups import NAMES, Group
from tests.support.pages import press, text_of
from tests.support.people import call, challenge, friends, id_of, inbox_of, key_of
from tests.support.players import Seated, ok, pair, refused


def closes(client, path, change):
    with client.websocket_connect(path) as page:
        page.receive_text()
        change()
        with pytest.raises(WebSocketDisconnect):
            [page.receive_text() for _ in range(5)]


def listed(player):
    return [each["id"] for each in player.get("/matches")["matches"]]


def test_a_blocked_player_is_told_and_can_be_let_back(client, command):
    ana, ben = pair(client)
    me, key = id_of(ana), key_of(ana)
    client.cookies.set("watch_player", ana.token, domain="testserver.local")
    closes(client, "/inbox/live", lambda: command("block", me))
    assert refused(call(ana, "POST", "/matches"), 403) == "blocked"
    elsewhere = client.post("/api/v1/sign-in", json={"key": key}, headers=ben.headers)
    assert (refused(elsewhere, 403), "room 4" in elsewhere.json()["message"]) == ("blocked", True)
    for told in (client.get(f"/m/{ana.id}"), client.post("/", data={"name": "Ana"})):
        assert (told.status_code, "Ana is blocked" in text_of(told), "room 4" in told.text) == (403, True, True)
    assert ana.get("/me/data")["player"][0]["blocked"]
    assert ben.get(f"/matches/{ben.id}")["resigned"] == "orange"
    assert press(client, client.get("/switch"), "Someone new").status_code == 200
    assert "has blocked this player" in text_of(client.post("/switch", data={"player": me}))
    assert "room 4" in text_of(client.post("/sign-in", data={"key": key}))
    command("unblock", me)
    assert id_of(ana) == me


def test_a_blocked_match_is_closed_to_all_and_comes_back_whole(client, command):
    ana, ben = friends(client)
    ana.act("offer_rematch")
    before, statistics = ben.state(), ana.get("/me/statistics")["matches"]
    closes(client, f"/m/{ana.id}/live", lambda: command("block", f"https://example.org/m/{ana.id}"))
    client.cookies["watch_player"] = ana.token
    for path in (f"/m/{ana.id}", f"/m/{ana.id}/replay", ana.path, f"{ana.path}/record", f"{ana.path}/review"):
        told = client.get(path)
        assert (told.status_code, "blocked this match. To ask why: Miss Li" in text_of(told)) == (404, True)
    assert refused(ben.send("accept_rematch", before["version"]), 404) == "no_such_match"
    assert (listed(ana), inbox_of(ben), ana.get("/me/statistics")["matches"]) == ([], [], statistics)
    assert ZipFile(io.BytesIO(client.get("/api/v1/records", headers=ana.headers).content)).namelist() == []
    for page in ("/", "/matches", "/statistics", "/people"):
        shown = client.get(page)
        assert (shown.status_code, ana.id in shown.text) == (200, False)
    assert ana.id in str(ana.get("/me/data"))
    assert all("blocked" in command("find", each) for each in (ana.id, id_of(ana)))
    assert "Faults found: 0" in command("check")
    command("unblock", ana.id)
    assert (ben.state(), listed(ana), ("rematch", ana.id) in inbox_of(ben)) == (before, [ana.id], True)


@pytest.mark.sqlite_only
def test_blocking_stops_a_match_and_cancels_a_challenge(client, command):
    ana, ben = friends(client)
    (sent, _), (playing, _) = challenge(ana, ben), pair(client)
    for match, said, status in ((sent, "cancelled", "cancelled"), (playing, "count for nobody", "unfinished")):
        assert said in command("block", match.id)
        assert "Already blocked" in command("block", match.id)
        command("unblock", match.id)
        assert match.state()["status"] == status
    assert "Not blocked" in command("unblock", sent.id)
    assert ("challenge", sent.id) not in inbox_of(ben)


@pytest.mark.sqlite_only
def test_a_blocked_match_does_not_hold_up_its_tournament_or_its_players_going(client, command):
    group = Group(client, NAMES[:4])
    cup = group.tournament(stages=2)
    first, second = cup.start()["pairings"]
    cup.finish(first)
    for pairing in (first, second):
        command("block", pairing["match"])
    assert "only with its group" in command("block", cup.id, fails=True)
    ok(cup.lead("PUT", "/stages/1/pairings/2", result="draw"))
    client.cookies["watch_player"] = group.leader.token
    pages = (f"/t/{cup.id}", f"/t/{cup.id}/results", f"/t/{cup.id}/stages/1/1", f"/g/{group.id}")
    assert [client.get(page).status_code for page in pages] == [200] * 4
    cup.play_stage()
    assert cup.state()["status"] == "finished"
    command("remove", first["match"])
    command("remove", second["orange"])
    assert "Faults found: 0" in command("check")


def test_a_blocked_group_is_closed_to_its_leaders_too(client, command):
    group, stranger = Group(client, NAMES[:2]), Seated.create(client)
    cup = group.tournament()
    under_way = cup.seat(cup.start()["pairings"][0], "orange")
    client.cookies["watch_player"] = group.leader.token
    closes(client, f"/g/{group.id}/live", lambda: command("block", group.code))
    for path in (f"/g/{group.id}", f"/g/{group.id}/settings", f"/t/{cup.id}", f"/api/v1{group.path}"):
        told = client.get(path)
        assert (told.status_code, "blocked this group. To ask why: Miss Li" in text_of(told)) == (404, True)
    for method, body in (("PATCH", {"archived": False}), ("DELETE", {})):
        assert refused(group.lead(method, **body), 404) == "no_such_group"
    assert "blocked" not in call(stranger, "GET", group.path).text
    assert refused(call(stranger, "POST", "/groups/join", code=group.code, name="Sly"), 404) == "bad_code"
    assert (under_way.state()["status"], under_way.state()["paused"]) == ("playing", True)
    assert all("Blocked" in text_of(client.get(page)) for page in ("/", "/groups"))
    assert "is blocked" in command("public-group", group.id, fails=True)
    assert "blocked" in command("find", group.id).splitlines()[0]
    command("unblock", group.id)
    assert (group.state()["archived"], len(group.state()["members"])) == (True, 3)
    assert ok(group.lead("PATCH", archived=False))["archived"] is False
    assert (cup.state()["status"], under_way.state()["paused"]) == ("running", False)
    under_way.act("resign_match")
    assert under_way.state()["status"] == "finished"
    assert "Faults found: 0" in command("check")


@pytest.mark.sqlite_only
def test_a_group_that_lost_its_leader_says_so(client, command):
    group = Group(client, NAMES[:2])
    command("block", group.id)
    assert call(group.leader, "DELETE", "/me").status_code == 204
    assert "stay archived until" in command("unblock", group.id)
    client.cookies["watch_player"] = group.pupils[group.ids[0]].token
    assert "no leader any more" in text_of(client.get(f"/g/{group.id}"))
