import io
import math

import openpyxl
import pytest

from app.groups import access, codes
from tests.support.commands import contents, succeeds, watch_game
from tests.support.groups import NAMES, Group, play_out
from tests.support.people import accept, call, challenge, id_of, inbox_of, key_of, signed_in
from tests.support.players import Seated, ok, refused
from tests.support.site import another_browser, site


def join(client, code, name="Kim"):
    return client.post("/api/v1/groups/join", json={"code": code, "name": name})


def names(group):
    return [each["name"] for each in group.state()["members"]]


def test_a_code_has_forty_bits_and_no_look_alikes():
    assert codes.CODE_LENGTH * math.log2(len(set(codes.CODE_LETTERS))) >= 40
    assert not set(codes.CODE_LETTERS) & set("0O1IL2Z5S6G8BUVQ")


def test_a_code_is_read_loosely_and_can_be_closed_or_changed(client):
    group = Group(client)
    for typed in (group.code.lower(), f" {group.code.replace('-', ' ')}.", f"https://example.org/join#{group.code}"):
        joined = ok(join(client, typed))["group"]
        assert (joined["id"], "code" in joined) == (group.id, False)
    assert [each["role"] for each in group.state()["members"]] == ["leader", "member", "member", "member"]
    ok(group.lead("PATCH", code_open=False))
    assert refused(join(client, group.code), 404) == "bad_code"
    new = ok(group.lead("POST", "/code"))["code"]
    assert (refused(join(client, group.code), 404), join(client, new).status_code) == ("bad_code", 200)
    assert refused(join(client, "\x00"), 404) == "bad_code"


def test_guesses_at_a_code_are_limited(sqlite_url, ready_engine):
    with site(sqlite_url, ready_engine) as client:
        group = Group(client)
        assert {join(client, "CCCCC-CCCCC").status_code for _ in range(152)} == {404, 429}
        assert join(client, group.code).status_code == 200


def test_someone_who_waits_for_approval_sees_only_the_name(client):
    group = Group(client, NAMES[:2])
    ok(group.lead("PATCH", approval=True))
    cup, kim = group.tournament(players=group.ids[:2]), group.join("Kim")
    assert [kim.get(group.path)[key] for key in ("name", "role", "members", "tournaments")] == [
        "Class 4B",
        "waiting",
        [],
        [],
    ]
    assert refused(call(kim, "GET", cup.path), 404) == "no_such_group"
    assert refused(call(kim, "POST", "/matches", invite=group.ids[0]), 403) == "not_known"
    assert (group.state()["waiting"], "Kim" in names(group)) == ([{"id": id_of(kim), "name": "Kim"}], False)
    ok(group.lead("PATCH", f"/members/{id_of(kim)}", role="member"))
    assert len(kim.get(group.path)["members"]) == 4
    assert call(kim, "POST", "/matches", invite=group.ids[0]).status_code == 201


@pytest.mark.sqlite_only
def test_outsiders_get_404_and_members_403_from_every_route(client):
    group = Group(client, NAMES[:2])
    cup, (ana, ben), outsider = group.tournament(), group.ids, Seated.create(client)
    cup.start()
    for_members = [("GET", group.path, {}), ("GET", cup.path, {}), ("GET", f"{cup.path}/standings.csv", {})]
    for_members += [("GET", f"{cup.path}/cross-table.csv", {}), ("PUT", f"{group.path}/seek", {})]
    for_members += [("DELETE", f"{group.path}/seek", {}), ("POST", f"{group.path}/challenges", {"player": ben})]
    for_leaders = [
        ("PATCH", group.path, {"name": "Mine"}),
        ("DELETE", group.path, {}),
        ("POST", f"{group.path}/code", {}),
        ("POST", f"{group.path}/members", {"any": "thing"}),
        ("PATCH", f"{group.path}/members/{ana}", {"role": "leader"}),
        ("PATCH", f"{group.path}/members/{ben}", {"name": "Bo"}),
        ("DELETE", f"{group.path}/members/{ben}", {}),
        ("POST", f"{group.path}/members/{ben}/key", {}),
        ("POST", f"{group.path}/tournaments", {"name": "Mine", "format": "league", "players": [ana, ben]}),
        ("POST", f"{cup.path}/stages", {}),
        ("POST", f"{cup.path}/entries", {"player": ben}),
        ("POST", f"{cup.path}/withdrawals", {"player": ben}),
        ("PUT", f"{cup.path}/stages/1/pairings/1", {"result": "draw"}),
        ("POST", f"{cup.path}/end", {}),
    ]
    for method, path, body in [*for_members, *for_leaders, ("GET", f"{group.path}/events", {})]:
        assert refused(call(outsider, method, path, **body), 404) == "no_such_group", path
    for method, path, body in for_leaders:
        assert refused(call(group.pupils[ana], method, path, **body), 403) == "not_a_leader", path
    for method, path, body in for_members:
        assert call(group.pupils[ana], method, path, **body).is_success, path
    browser = another_browser(client)
    browser.cookies["watch_player"] = outsider.token
    for path in (f"/g/{group.id}", f"/t/{cup.id}", f"/g/{group.id}/projector"):
        assert browser.get(path).status_code == 404
        with browser.websocket_connect(f"{path}/live") as socket:
            assert socket.receive()["code"] == 4404


def test_a_class_list_makes_players_with_keys_in_its_order(client):
    group = Group(client)
    listed = "4º B\n\nNº;Apellidos, Nombre;Tutor\n1;Núñez, José;Sra. Gil\n2;Ruiz, Ana;Sr. Paz\n3;Ruiz, Ana;Sr. Rey\n"
    added = ok(group.send_list(listed.encode("cp1252")), 201)["members"]
    assert [each["name"] for each in added] == names(group)[1:] == ["José Núñez", "Ana Ruiz", "Ana Ruiz"]
    assert [signed_in(group.leader, each["key"]).get("/me") for each in added] == [
        {"id": each["id"], "name": each["name"], "pupil": True} for each in added
    ]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Ana", "Marta"], ["Ben", "Luis"], ["Cleo", "Rosa"]):
        book.active.append([row[0], 3, row[1]])
    book.save(file)
    assert refused(group.send_list(file.getvalue()), 422) == "ambiguous_column"
    assert [each["name"] for each in ok(group.send_list(file.getvalue(), column="C"), 201)["members"]] == [
        "Marta",
        "Luis",
        "Rosa",
    ]


@pytest.mark.sqlite_only
def test_the_limits_of_a_list_and_a_group(client, monkeypatch):
    monkeypatch.setattr(access, "MOST_MEMBERS", 3)
    group = Group(client, NAMES[:2])
    assert refused(group.send_list(b"a" * (1 << 20) + b"a"), 413) == "too_large"
    assert refused(group.send_list("Ana\n" * 501), 422) == "too_many_names"
    assert refused(group.send_list("Cleo\nDan"), 409) == "group_full"
    group.join("Kim")
    assert refused(join(client, group.code), 409) == "group_full"
    assert len(names(group)) == 4


@pytest.mark.parametrize("ending", ["is released", "leads"])
@pytest.mark.sqlite_only
def test_a_leader_replaces_only_a_pupils_key(client, ending):
    group = Group(client, ["Ana"])
    [ana_id], kim = group.ids, group.join("Kim")
    assert refused(group.lead("POST", f"/members/{id_of(kim)}/key"), 403) == "own_key"
    key = ok(group.lead("POST", f"/members/{ana_id}/key"), 201)["key"]
    assert call(group.pupils[ana_id], "GET", "/me").status_code == 401
    assert client.post("/api/v1/sign-in", json={"key": group.keys[ana_id]}).status_code == 401
    assert call(signed_in(kim, key), "PUT", "/me/link").status_code == 403
    if ending == "leads":
        ok(group.lead("PATCH", f"/members/{ana_id}", role="leader"))
    else:
        key = ok(group.lead("POST", f"/members/{ana_id}/release"), 201)["key"]
    assert refused(group.lead("POST", f"/members/{ana_id}/key"), 403) == "own_key"
    assert call(signed_in(kim, key), "PUT", "/me/link").status_code == 200


@pytest.mark.sqlite_only
def test_a_leaders_name_for_a_member_holds_in_the_group_alone(client):
    group = Group(client, ["Ana"])
    kim = group.join("Poo")
    ok(call(kim, "PATCH", "/me", name="Pooh"))
    assert names(group)[-1] == "Pooh"
    cup = group.tournament()
    match = cup.seat(cup.start()["pairings"][0], "orange")
    ok(group.lead("PATCH", f"/members/{id_of(kim)}", name="Kim"))
    ok(call(kim, "PATCH", "/me", name="Poo"))
    assert (names(group)[-1], kim.get("/me")["name"]) == ("Kim", "Poo")
    assert {each["name"] for each in match.state()["players"].values()} == {"Ana", "Kim"}


def test_a_group_keeps_a_leader(client):
    group = Group(client)
    kim, first = group.join("Kim"), id_of(group.leader)
    assert refused(group.lead("DELETE", f"/members/{first}"), 409) == "last_leader"
    assert refused(group.lead("PATCH", f"/members/{id_of(kim)}", role="leader"), 409) == "leader_needs_key"
    key_of(kim)
    ok(group.lead("PATCH", f"/members/{id_of(kim)}", role="leader"))
    ok(group.lead("DELETE", f"/members/{first}"), 204)
    assert (kim.get(group.path)["code"], group.lead("GET").status_code) == (group.code, 404)


@pytest.mark.parametrize("how", ["archive", "forget the leader"])
def test_closing_a_group_stops_its_matches_and_keeps_no_unused_name(client, how):
    group = Group(client, NAMES[:4])
    ok(group.send_list(f"Unused {how}"), 201)
    cup, (cleo, dan) = group.tournament(players=group.ids[:2]), [group.pupils[each] for each in group.ids[2:]]
    paired = cup.seat(cup.start()["pairings"][0], "orange")
    ok(call(cleo, "PUT", f"{group.path}/seek"))
    friendly = Seated(client, dan.token, ok(call(dan, "PUT", f"{group.path}/seek"))["match"]["id"])
    answer = group.lead("PATCH", archived=True) if how == "archive" else call(group.leader, "DELETE", "/me")
    assert answer.is_success
    assert [(each.state()["status"], each.state()["winner"]) for each in (paired, friendly)] == [
        ("playing" if how == "archive" else "unfinished", None),
        ("unfinished", None),
    ]
    assert call(cleo, "PUT", f"{group.path}/seek").status_code == 409
    assert refused(join(client, group.code), 404) == "bad_code"
    url = client.app.site.settings.database_url
    assert (f"Unused {how}" in str(contents(url))) == (how == "archive")
    if how == "archive":
        assert cup.state()["paused"]
        ok(group.lead("PATCH", archived=False))
        assert join(client, group.code).status_code == 200


def test_the_lobby_pairs_anyone_and_rates_the_match(client):
    group = Group(client, NAMES[:3])
    ana, ben, cleo = group.pupils.values()
    ok(group.lead("PATCH", takebacks=False, beginner_help=True))
    assert [ok(call(ana, "PUT", f"{group.path}/seek"))["match"] for _ in range(2)] == [None, None]
    made = ok(call(ben, "PUT", f"{group.path}/seek"))["match"]
    assert ok(call(cleo, "PUT", f"{group.path}/seek"))["match"] is None
    assert ok(call(ana, "PUT", f"{group.path}/seek"))["match"]["id"] == made["id"]
    assert (made["settings"]["setup"], made["settings"]["rounds"], made["beginner_help"]) == ("mirror", 2, True)
    assert ("pairing", made["id"]) in inbox_of(ana)
    orange, pink = (Seated(client, each.token, made["id"]) for each in (ben, ana))
    assert refused(orange.send("offer_takeback"), 409) == "no_takebacks"
    asked = {"layout": made["rounds"][0]["layout"]}
    assert refused(client.get("/api/v1/analysis", params=asked, headers=pink.headers), 409) == "in_play"
    assert refused(client.get("/api/v1/analysis", params=asked, headers=cleo.headers), 409) == "in_play"
    for _ in range(2):
        state = orange.state()
        (orange if state["to_act"] == "orange" else pink).play(state["legal"][0])
    orange.act("resign_match")
    assert client.get("/api/v1/analysis", params=asked, headers=pink.headers).status_code == 200
    assert [group.ratings()[each] for each in group.ids] == [1662, 1338, 1500]
    assert all(each["provisional"] for each in ana.get(group.path)["members"])
    ok(group.lead("PATCH", hide_ratings=True))
    assert {each["rating"] for each in ana.get(group.path)["members"]} == {None}
    assert group.ratings()[group.ids[0]] == 1662

    orange.act("offer_rematch")
    ok(group.lead("DELETE", f"/members/{id_of(ben)}"), 204)
    assert refused(pink.send("accept_rematch"), 409) == "not_a_member"


@pytest.mark.sqlite_only
def test_a_challenge_in_the_lobby_is_rated_and_a_plain_one_is_not(client):
    group = Group(client, NAMES[:2])
    ana, ben = group.pupils.values()
    host, guest = challenge(ana, ben)
    accept(guest).act("resign_match")
    assert set(group.ratings().values()) == {1500}
    made = [ok(call(ana, "POST", f"{group.path}/challenges", player=id_of(ben)), 201)["match"]["id"] for _ in range(2)]
    assert made[0] == made[1] != host.id
    state = play_out(Seated(client, ana.token, made[0]), accept(Seated(client, ben.token, made[0])))
    tallies = [sum(each[key] for key in ("won", "drawn", "lost")) for each in group.state()["members"]]
    assert (state["status"], tallies) == ("finished", [0, 1, 1])


def test_a_public_group_shows_no_real_name_and_makes_nobody_known(client):
    url, group = client.app.site.settings.database_url, Group(client, ["Zacarías", "Yolanda"])
    earlier = group.tournament("league")
    before = earlier.play_stage()["pairings"][0]["match"]
    assert client.get(f"/api/v1{group.path}").status_code == 404
    assert "no group with the id" in str(watch_game(url, "public-group", "nothing", "--yes"))
    assert "is public" in succeeds(url, "public-group", f"https://example.org/g/{group.id}", "--yes")
    try:
        xena, wally = (Seated.create(client, name=name) for name in ("Xenia", "Wallace"))
        ok(call(xena, "PUT", f"{group.path}/seek"))
        match = Seated(client, wally.token, ok(call(wally, "PUT", f"{group.path}/seek"))["match"]["id"])
        match.act("resign_match")
        ok(call(wally, "PATCH", "/me", name="Wallace II"))
        match.act("offer_rematch")
        again = Seated(client, xena.token, match.id).act("accept_rematch")["rematch"]
        newcomer = ok(client.post(f"/api/v1{group.path}/challenges", json={"player": id_of(xena)}), 201)["token"]
        asked = ok(call(wally, "POST", f"{group.path}/challenges", player=id_of(xena)), 201)["match"]["id"]
        cup = group.tournament("arena", players=[])
        ok(call(xena, "POST", f"{cup.path}/entries", player=id_of(xena)))
        me = another_browser(client)
        me.cookies["watch_player"] = xena.token
        seen = [me.get(path).text for path in ("/", "/matches", "/statistics", f"/m/{asked}", f"/m/{again}")]
        ok(call(xena, "PUT", f"/me/people/{id_of(wally)}/blocked", blocked=True), 204)
        assert "Wallace" not in "".join([*seen, me.get("/people").text, me.get("/api/v1/me/people").text])
        for path in (
            f"/g/{group.id}",
            f"/t/{cup.id}",
            f"/t/{earlier.id}/results",
            f"/api/v1{group.path}",
            f"/api/v1{earlier.path}/standings.csv",
            *(f"/api/v1/matches/{each}{end}" for each in (before, match.id, again) for end in ("", "/record")),
        ):
            answer = client.get(path)
            real = [
                name for name in ("Zacar", "Yolanda", "Xenia", "Wallace", "Miss Li", group.code) if name in answer.text
            ]
            assert (answer.status_code, real) == (200, []), path
        assert xena.get("/me/people")["people"] == group.pupils[group.ids[0]].get("/me/people")["people"] == []
        for host in (xena, Seated(client, newcomer, None)):
            assert refused(call(host, "POST", "/matches", invite=id_of(wally)), 403) == "not_known"
        ok(call(wally, "PUT", f"/me/people/{id_of(xena)}/blocked", blocked=True), 204)
        assert "Xenia" not in str(wally.get("/me/people"))
        [pupil] = Group(client, ["Ana"]).pupils.values()
        assert refused(call(pupil, "PUT", f"{group.path}/seek"), 403) == "not_with_strangers"
        assert refused(group.send_list("Ana"), 409) == "generated_names"
        assert "Faults found: 0" in succeeds(url, "check")
    finally:
        succeeds(url, "public-group", "--off")
    assert client.get(f"/api/v1{group.path}").status_code == 404
    assert refused(call(xena, "POST", "/matches", invite=id_of(wally)), 403) == "not_known"


def test_the_name_that_one_joins_by_holds_in_that_group_alone(client):
    first, second = Group(client), Group(client)
    ana = first.join("Ana Ruiz")
    second.join("Dragon", ana.token)
    assert (names(first)[-1], names(second)[-1], ana.get("/me")["name"]) == ("Ana Ruiz", "Dragon", "Ana Ruiz")
