"""A pupil is managed by their leaders."""

import pytest

from app.admin.pupils import PupilData
from tests.support.commands import contents, sql, succeeds
from tests.support.groups import Group
from tests.support.pages import Page, press, text_of
from tests.support.people import call, id_of, key_of, signed_in
from tests.support.players import Seated, ok, refused


def url_of(client):
    return client.app.site.settings.database_url


def sweep(client, days):
    """The background job runs, that many days later."""
    for table in ("player", '"group"'):
        sql(url_of(client), f"UPDATE {table} SET erase_after_ms = erase_after_ms - {days * 86_400_000}")
    client.portal.call(client.app.site.services[PupilData].erase_overdue)


def signs_in(client, key):
    return client.post("/api/v1/sign-in", json={"key": key}).status_code == 200


def another_group(group, **body):
    return ok(call(group.leader, "POST", "/groups", name="5B", **body), 201)["group"]


@pytest.mark.sqlite_only
def test_only_a_newcomer_to_a_class_is_a_pupil(client):
    club = Group(client)
    made = another_group(club, kind="class")
    assert (club.state()["kind"], made["kind"]) == ("club", "class")
    assert refused(call(club.leader, "POST", "/groups", name="X", kind="gang"), 422)
    kim = club.join("Kim")
    ok(call(kim, "POST", "/groups/join", code=made["code"]))
    joined = ok(client.post("/api/v1/groups/join", json={"code": made["code"], "name": "Lu"}))
    assert [each.get("pupil") for each in joined["group"]["members"]] == [None, None, True]
    lu = Seated(client, joined["token"], None)
    assert (lu.get("/me")["pupil"], "pupil" in kim.get("/me")) == (True, False)
    for method, path, body in (
        ("POST", "/groups", {"name": "Mine"}),
        ("POST", "/groups/join", {"code": club.code}),
        ("POST", "/groups/join", {"code": made["code"]}),
        ("DELETE", f"/groups/{made['id']}/members/{id_of(lu)}", {}),
    ):
        assert refused(call(lu, method, path, **body), 403) == "managed"


@pytest.mark.sqlite_only
def test_a_removed_pupil_can_be_restored_and_is_then_erased(client):
    group = Group(client, ["Removed Rita", "Ben"])
    rita = group.ids[0]
    group.tournament().play_stage()
    ok(group.lead("DELETE", f"/members/{rita}"), 204)
    assert (signs_in(client, group.keys[rita]), call(group.pupils[rita], "GET", "/me").status_code) == (False, 401)
    sweep(client, days=29)
    for _ in range(2):
        assert rita in [each["id"] for each in ok(group.lead("POST", f"/members/{rita}/restore"))["members"]]
    sweep(client, days=2)
    assert signs_in(client, group.keys[rita])
    ok(group.lead("DELETE", f"/members/{rita}"), 204)
    sweep(client, days=30)
    assert refused(group.lead("POST", f"/members/{rita}/restore"), 409) == "not_a_member"
    assert "Rita" not in str(contents(url_of(client)))


def test_a_deleted_group_comes_back_as_it_was_or_goes_with_its_pupils(client):
    group = Group(client, ["Deleted Dora", "Deleted Dan", "Deleted Earlier"])
    dora, dan, earlier = group.ids
    kim, cup = group.join("Kim"), group.tournament(players=[dora, dan])
    pairing = cup.start()["pairings"][0]
    ok(group.lead("DELETE", f"/members/{earlier}"), 204)
    before = group.state()
    ok(group.lead("DELETE"), 204)
    for path in (group.path, cup.path, f"/matches/{pairing['match']}"):
        assert [call(each, "GET", path).status_code for each in (group.leader, kim)] == [404, 404]
    assert (group.leader.get("/groups")["groups"], signs_in(client, group.keys[dora])) == ([], False)
    assert refused(call(kim, "POST", f"{group.path}/restore"), 404) == "no_such_group"
    assert ok(group.lead("POST", "/restore")) == before
    assert [signs_in(client, group.keys[each]) for each in (dora, earlier)] == [True, False]
    assert cup.finish(pairing)["status"] == "finished"
    ok(group.lead("PATCH", archived=True))
    ok(group.lead("DELETE"), 204)
    assert ok(group.lead("POST", "/restore"))["archived"]
    ok(group.lead("DELETE"), 204)
    sweep(client, days=30)
    assert refused(group.lead("POST", "/restore"), 404) == "no_such_group"
    assert ("Deleted D" in str(contents(url_of(client))), kim.get("/me")["name"]) == (False, "Kim")
    assert "Faults found: 0" in succeeds(url_of(client), "check")


def test_a_released_pupil_is_an_ordinary_member(client):
    group = Group(client, ["Ana"])
    [ana] = group.ids
    key = ok(group.lead("POST", f"/members/{ana}/release"), 201)["key"]
    assert not signs_in(client, group.keys[ana])
    assert "pupil" not in signed_in(group.leader, key).get(group.path)["members"][1]
    for method, action in (("POST", "release"), ("POST", "erase"), ("GET", "data")):
        assert refused(group.lead(method, f"/members/{ana}/{action}"), 409) == "not_a_pupil"


def test_pupils_move_with_their_cards_labels_and_matches(client):
    group, strangers = Group(client, ["Ana", "Ana", "Ana", "Ben"]), Group(client)
    _, second, third, ben = group.ids
    match = group.tournament(players=[second, third]).play_stage()["pairings"][0]["match"]
    to, kim = another_group(group)["id"], id_of(group.join("Kim"))
    assert refused(group.lead("POST", "/transfers", to=strangers.id, players=[ben]), 404) == "no_such_group"
    assert refused(group.lead("POST", "/transfers", to=group.id, players=[ben]), 409) == "same_group"
    assert refused(group.lead("POST", "/transfers", to=to, players=[ben, kim]), 409) == "not_a_pupil"
    for _ in range(2):
        moved = ok(group.lead("POST", "/transfers", to=to, players=[third, second]))
        assert [(each["label"], each["pupil"]) for each in moved["members"][1:]] == [
            ("Ana (3)", True),
            ("Ana (2)", True),
        ]
    assert [each["label"] for each in group.state()["members"]] == ["Miss Li", "Ana (1)", "Ben", "Kim"]
    ana = signed_in(group.leader, group.keys[second])
    assert call(ana, "GET", group.path).status_code == 404
    assert [each["name"] for each in ana.get(f"/matches/{match}")["players"].values()] == ["Ana", "Ana"]
    assert group.lead("POST", f"/members/{second}/erase").status_code == 409
    ok(group.lead("DELETE"), 204)
    sweep(client, days=30)
    assert signs_in(client, group.keys[second])


@pytest.mark.sqlite_only
def test_only_their_own_leaders_act_on_a_pupil(client):
    group, other = Group(client, ["Ana", "Ben"]), Group(client)
    ana, ben = group.ids
    for method, action in (("POST", "restore"), ("POST", "release"), ("POST", "erase"), ("GET", "data")):
        path = f"{group.path}/members/{ana}/{action}"
        assert [call(each, method, path).status_code for each in (group.pupils[ben], other.leader)] == [403, 404]
        assert other.lead(method, f"/members/{ana}/{action}").status_code == 409
    assert "Ana" in group.lead("GET", f"/members/{ana}/data").text


@pytest.mark.sqlite_only
def test_a_leader_does_it_all_on_the_pages(client, browser):
    group = Group(client, ["Ana", "Ben", "Cleo", "Dan"])
    (ana, ben, cleo, dan), path, to = group.ids, f"/g/{group.id}", another_group(group)["id"]
    teacher = browser(group.leader)
    for asked in (
        teacher.get(f"{path}/members/{ana}/data.json"),
        *(teacher.post(f"{path}/members/{ana}/{action}") for action in ("release", "erase")),
        teacher.post(f"{path}/close", data={"how": "delete"}),
        teacher.post(f"{path}/members/{ana}", data={"do": "promote"}),
    ):
        assert asked.url.path == "/key"
    key_of(group.leader)
    assert "Ana" in teacher.get(f"{path}/members/{ana}/data.json").text
    assert "Removed pupils" in text_of(press(teacher, teacher.get(f"{path}/members/{ana}"), "Remove Ana"))
    removed = teacher.get(f"{path}/removed")
    assert "Erased in 30 days" in text_of(removed)
    press(teacher, removed, "Restore")
    press(teacher, teacher.get(f"{path}/members/{ben}"), "Erase Ben")
    assert "A key for Cleo" in text_of(teacher.post(f"{path}/members/{cleo}/release"))
    assert "at least one" in text_of(press(teacher, teacher.get(f"{path}/move"), "Move them", to=to))
    assert press(teacher, teacher.get(f"{path}/move"), "Move them", to=to, players=dan).url.path == f"/g/{to}"
    assert [each["name"] for each in group.state()["members"]] == ["Miss Li", "Ana", "Cleo"]
    listed = press(teacher, teacher.get(f"{path}/close"), "Delete it")
    assert press(teacher, listed, "Restore").url.path == path

    child = browser(group.pupils[ana])
    assert "Leave" not in text_of(child.get(path))
    assert not {"Make the group", "Join"} & {*Page(child.get("/groups")).labels, *Page(child.get("/join")).labels}
    assert child.get(f"{path}/leave").status_code == 403
