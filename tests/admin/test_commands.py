"""The operator's commands, beside a running site."""

import re

import pytest
from starlette.websockets import WebSocketDisconnect

from tests.support.commands import sql
from tests.support.groups import Group
from tests.support.people import call, challenge, friends, id_of, inbox_of, key_of, signed_in
from tests.support.players import Seated, names_in, ok, pair, refused
from tests.support.server import until


def imported(player):
    """The record of their match, as a new match of their own."""
    record = player.client.get(f"{player.path}/record").content
    made = ok(player.client.post("/api/v1/records", content=record, headers=player.headers), 201)
    return Seated(player.client, player.token, made["match"]["id"])


def test_find_by_name_id_and_address(client, command):
    ana, _ = pair(client, name="Íñigo Findable")
    group = Group(client, ["Cleo"], name="Findable club")
    found = command("find", "inigo FIND")
    assert (id_of(ana) in found, ana.id in found, group.id in found) == (True, True, False)
    assert id_of(ana) in command("find", f"https://example.org/watch/m/{ana.id}/replay")
    assert f"leader: Player {id_of(group.leader)}" in command("find", group.id)
    assert group.id in command("find", group.code.lower())
    assert "Nothing has" in command("find", "nobody at all", fails=True)
    assert re.search(r"Players: [1-9].*Matches: [1-9].*Groups: [1-9].* MB", command("usage"), re.DOTALL)


def test_names_cannot_act_on_the_terminal(client, command, served):
    group = Group(client)
    sql(served.url, f"""UPDATE "group" SET name = 'Sly\x1b[2J\u202e\nPlayer' WHERE id = '{group.id}'""")
    for said in (command("find", "sly"), command("public-group", group.id, answer="n", fails=True)):
        assert r"Sly\x1b[2J\u202e\nPlayer" in said


@pytest.mark.sqlite_only
def test_nothing_changes_without_a_yes(client, command):
    ana, _ = pair(client)
    before, me = ana.state(), id_of(ana)
    on_both = [[verb, what] for verb in ("block", "remove") for what in (me, ana.id)]
    for arguments in (["rename", me, "X"], ["new-key", me], *on_both):
        assert " will " in command(*arguments, answer="n", fails=True).partition("Go on?")[0]
    assert (ana.state(), id_of(ana)) == (before, me)


def test_mistakes_are_named(client, command):
    ana = Seated.create(client)
    assert "No player, match, group or tournament" in command("remove", "nonsense", fails=True)
    assert "That is a match" in command("new-key", ana.id, fails=True)
    assert "--seat orange" in command("rename", ana.id, "Bo", fails=True)
    assert "up to 30" in command("rename", id_of(ana), "x" * 31, fails=True)
    assert "empty" in command("rename", id_of(ana), " ", fails=True)


@pytest.mark.sqlite_only
def test_a_renamed_player_is_renamed_wherever_they_show(client, command):
    rude, ben = friends(client, name="Rude One")
    me, record = id_of(rude), imported(rude)
    guests = Seated.create(client, rude.token, opponent="local", name="Gran", opponent_name="rude one")
    sent, _ = challenge(ben, rude)
    group = Group(client, ["Cleo"])
    group.join("Rude Alias", rude.token)
    cup = group.tournament()
    pairing = cup.start()["pairings"][0]
    with client.websocket_connect(f"/m/{rude.id}/live") as page:
        assert "Rude One" in page.receive_text()
        command("rename", me, "Rosa", "--yes")
        assert any("Rosa" in page.receive_text() for _ in range(4))
    assert [names_in(each.state()) for each in (rude, record, guests)] == [["Rosa", "Ben"]] * 2 + [["Gran", "Rosa"]]
    client.cookies["watch_player"] = ben.token
    shown = [group.state(), cup.state(), ben.get("/me/people"), rude.get(f"/matches/{pairing['match']}")]
    assert all("Rosa" in str(each) and "Rude" not in str(each) for each in [*shown, client.get(f"/m/{sent.id}").text])
    assert "Nothing has" in command("find", "rude", fails=True)


def test_a_command_says_what_else_follows(client, command):
    group, (ana, _) = Group(client, ["Cleo", "Dan"]), pair(client)
    assert "already has that name" in command("rename", group.ids[0], "dan")
    assert "will stop and count for nobody" in command("remove", ana.id)
    command("block", group.ids[1])
    assert "Already blocked" in command("block", group.ids[1])
    assert "until they are unblocked" in command("new-key", group.ids[1])


def test_a_name_is_replaced_whoever_has_it(client, command):
    ana, _ = friends(client, name="Naughty")
    record, group = (
        imported(Seated(client, Seated.create(client).token, ana.id)),
        Group(client, ["NAUGHTY", "Dan"], "naughty"),
    )
    cup = group.tournament(name="Naughty")
    assert "seats in matches: 2" in command("rename", "--everywhere", "Naughty", "Nice")
    assert "Nothing has" in command("find", "naughty", fails=True)
    assert (names_in(record.state())[0], group.state()["name"], cup.state()["name"]) == ("Nice",) * 3
    command("rename", group.id, "Class 5")
    command("rename", ana.id, "Bo", "--seat", "pink")
    assert (group.state()["name"], names_in(ana.state())) == ("Class 5", ["Nice", "Bo"])


def test_a_leader_gets_a_new_key(client, command):
    group = Group(client)
    old, leader = key_of(group.leader), id_of(group.leader)
    new = re.search(r"key is (\S+)", command("new-key", leader).partition("Go on?")[2])[1]
    assert refused(call(group.leader, "GET", "/me"), 401) == "no_token"
    assert refused(client.post("/api/v1/sign-in", json={"key": old}), 401) == "bad_key"
    assert signed_in(group.leader, new).get(group.path)["role"] == "leader"


@pytest.mark.sqlite_only
def test_removing_a_player(client, command):
    ana, ben = pair(client)
    alone = Seated.create(client, ana.token, opponent="local")
    command("remove", id_of(ana))
    assert (call(ana, "GET", "/me").status_code, client.get(alone.path).status_code) == (401, 404)
    assert (names_in(ben.state()), ben.state()["winner"]) == (["Orange", "Ben"], "pink")
    assert "Faults found: 0" in command("check")


@pytest.mark.sqlite_only
def test_removing_a_match_ends_its_pages_and_its_part_in_scores(client, command):
    ana, ben = friends(client)
    again = Seated.create(client, ana.token)
    again.invite(token=ben.token).act("resign_match")
    with client.websocket_connect(f"/m/{again.id}/live") as page:
        page.receive_text()
        command("remove", again.id)
        with pytest.raises(WebSocketDisconnect):
            [page.receive_text() for _ in range(5)]
    assert ([each["won"] for each in ana.get("/me/people")["people"]], inbox_of(ana)) == ([1], [])
    command("remove", ana.id)
    assert ana.get("/me/people")["people"] == []
    assert "Faults found: 0" in command("check")


def test_removing_a_tournaments_match_and_then_its_group(client, command):
    group = Group(client, ["Ana", "Ben", "Cleo", "Dan"])
    cup = group.tournament(stages=2)
    first, second = cup.start()["pairings"]
    cup.finish(first)
    ratings, scores = group.ratings(), cup.scores()
    for pairing in (first, second):
        command("remove", pairing["match"])
    assert (group.ratings(), cup.scores()) == (ratings, scores)
    assert "Faults found: 0" in command("check")
    client.cookies["watch_player"] = group.leader.token
    assert [client.get(f"/t/{cup.id}{page}").status_code for page in ("", "/results", "/stages/1/1")] == [200] * 3
    under_way = cup.seat(cup.start()["pairings"][0], "orange")
    command("remove", group.id)
    assert refused(group.lead("GET"), 404) == "no_such_group"
    assert until(lambda: call(under_way, "GET", "/me").status_code == 401)
    assert not sql(
        client.app.site.settings.database_url, f"SELECT 1 FROM match WHERE id = '{under_way.id}' AND status = 'playing'"
    )
    assert "Faults found: 0" in command("check")
