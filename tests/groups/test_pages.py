"""Groups through the pages, with no scripts."""

import re

from app.players.tokens import Tokens
from tests.support.groups import NAMES, Group
from tests.support.pages import Page, press, text_of
from tests.support.people import id_of, key_of
from tests.support.players import Seated, ok
from tests.support.site import on_sqlite  # noqa: F401


def send(me, page, label, **typed):
    """For the forms that are answered by a page: those of a class list."""
    _, address, fields = Page(page).pressing(label)
    return me.post(address, data=fields | typed)


def codes_on(page):
    return re.findall(r"data-card-code>([^<]+)", page.text)


def sign_in(me, key):
    return press(me, me.get("/sign-in"), "Sign in", key=key)


def test_someone_with_no_group_sees_one_quiet_link(client, browser):
    Group(client)
    for me in (browser(), browser(Seated.create(client))):
        home = me.get("/")
        assert (
            home.text.partition("<main")[2].count('href="/groups"'),
            "/g/" in home.text,
            "ournament" in home.text,
        ) == (1, False, False)


def test_a_group_made_on_the_pages_asks_for_approval(client, browser):
    teacher, kim, lee = browser(), browser(), browser()
    form = teacher.get("/groups")
    room, again = (press(teacher, form, "Make the group", title="<b>4B</b>", name="Miss Li") for _ in range(2))
    assert (room.url, room.url.path, len(teacher.get("/api/v1/groups").json()["groups"])) == (again.url, "/key", 1)
    _, address, fields = Page(room).pressing("Show my key")
    assert f'href="{fields["then"]}"' in teacher.post(address, data=fields).text
    room = teacher.get(fields["then"])
    assert "<b>4B" not in room.text
    code = re.search(r'id="join-code">([^<]+)', room.text)[1]
    refusal = press(kim, kim.get("/join"), "Join", code=code[:-1], name="Kim")
    assert ("No group is open to that code" in text_of(refusal), 'value="Kim"' in refusal.text) == (True, True)
    card, again = (press(kim, refusal, "Join", code=code.lower()) for _ in range(2))
    assert (len(codes_on(card)), codes_on(card)) == (1, codes_on(again))
    waiting = kim.get(room.url)
    assert ("has to let you in" in text_of(waiting), "Miss Li" in waiting.text) == (True, False)
    asked = teacher.get(room.url)
    press(lee, lee.get("/join"), "Join", code=code, name="Lee")
    press(teacher, asked, "Let in")
    assert ("Play anyone" in kim.get(room.url).text, code in kim.get(room.url).text) == (True, False)
    press(teacher, teacher.get(f"{room.url}/members/{lee.get('/api/v1/me').json()['id']}"), "Refuse")
    assert (lee.get(room.url).status_code, kim.get(f"{room.url}/projector").status_code) == (404, 403)


def test_the_names_are_approved_first_and_then_get_cards(client, browser):
    group = Group(client, ["Ana"])
    key_of(group.leader)
    teacher = browser(group.leader)
    listed = "Class 4B, 2026\nName\n1. Ana\n2. Ben\n3. Ben\n"
    check = send(teacher, teacher.get(f"/g/{group.id}/add"), "Read the list", text=listed)
    for said in (
        "Add 2 members?",
        "More than one has this name: Ben",
        "Ana Already in the group",
        "Left out Class 4B",
    ):
        assert said in text_of(check)
    assert len(group.state()["members"]) == 2
    mistake = send(teacher, check, "Add them", names="Ben\n" + "x" * 31)
    assert (mistake.status_code, "Line 2" in text_of(mistake), "x" * 31 in mistake.text) == (422, True, True)
    cards, again = (send(teacher, mistake, "Add them", names="Ben\nBen") for _ in range(2))
    assert (cards.headers["cache-control"], len(codes_on(cards)), "Ben (2)" in cards.text) == ("no-store", 2, True)
    assert (codes_on(again), "made already" in text_of(again), len(group.state()["members"])) == ([], True, 4)
    assert len(codes_on(send(teacher, check, "Add them", names="Forgotten Kid"))) == 1


def test_an_ambiguous_column_is_asked_about(client, browser):
    group = Group(client)
    teacher, file = browser(group.leader), ("4b.csv", "Ana;3;Marta\nBen;4;Luis\nCleo;5;Rosa".encode("utf-16"))
    question = teacher.post(f"/g/{group.id}/add", files={"file": file})
    assert ("Which are the names?" in text_of(question), "textarea" in question.text) == (True, False)
    _, address, fields = Page(question).pressing("Use these")
    assert "Marta\nLuis\nRosa</textarea>" in teacher.post(address, data=fields | {"column": "C"}).text
    assert browser(Group(client).leader).post(address, data={"draft": fields["draft"]}).status_code == 404


def test_a_leader_is_never_remembered_on_a_shared_tablet(client, browser):
    group = Group(client, NAMES[:2])
    (ana, ben), tablet = group.keys.values(), browser(group.leader)
    assert "Get your key first" in text_of(sign_in(tablet, ana))
    key = key_of(group.leader)
    client.app.site.services[Tokens]._drop_all()
    sign_in(tablet, ana)
    assert group.lead("GET").status_code == 401
    assert sign_in(tablet, ben).url.path == f"/g/{group.id}"  # nobody is asked whether Ben is Ana
    lasts = tablet.post("/sign-in", data={"key": key}, follow_redirects=False).headers["set-cookie"]
    assert re.search(r"watch_player=[^;]+; HttpOnly; Max-Age=3600;", lasts)
    assert sign_in(tablet, ana).url.path == f"/g/{group.id}"
    assert Page(tablet.get("/switch")).labels[1:-1] == ["Ana", "Someone new"]


def test_two_club_members_play_their_pairing_on_a_device_that_they_share(client, browser):
    group = Group(client)
    for name in NAMES[:2]:
        group.join(name)
    keys = {player_id: key_of(member) for player_id, member in group.pupils.items()}
    cup, tablet = group.tournament(), browser()
    [pairing] = cup.start()["pairings"]
    seat, path = cup.seat(pairing, "orange"), f"/m/{pairing['match']}"
    sign_in(tablet, keys[pairing["pink"]])
    form = tablet.get(f"{path}/together")
    assert ("signs in here" in text_of(form), "We are both here" in form.text) == (True, False)
    sign_in(tablet, keys[pairing["orange"]])
    page = press(tablet, tablet.get(f"{path}/together"), "We are both here")
    assert f"{seat.state()['players']['orange']['name']}, place your pawn" in text_of(page)
    page = press(tablet, press(tablet, page, "a1"), "Take back")
    assert seat.state()["rounds"][0]["moves"] == []
    while (state := seat.state())["status"] == "playing":
        page = press(tablet, page, "Next round" if "go-on" in page.text else state["legal"][0])
    assert {side: each["id"] for side, each in state["players"].items()} == {
        side: pairing[side] for side in state["players"]
    }
    assert (sum(cup.scores().values()), "See my place" in page.text) == (2, True)
    assert "/seat-link" not in page.text


def test_a_leader_sees_who_is_stuck_and_is_warned_of_a_repeat(client, browser, monkeypatch):
    group = Group(client, NAMES[:2])
    cup, teacher = group.tournament(stages=2), browser(group.leader)
    monkeypatch.setattr("app.groups.views.SETTLING_MS", 0)
    waiting = teacher.get(f"/t/{cup.id}")
    assert "Not here: Ana, Ben." in text_of(waiting)
    for _ in range(2):
        page = press(teacher, waiting, "Start stage 1")
    assert ("Neither has opened the board." in text_of(page), page.status_code) == (True, 200)
    [pairing] = cup.state()["stages"][0]["pairings"]
    names = {side: cup.seat(pairing, side).get("/me")["name"] for side in ("orange", "pink")}
    browser(cup.seat(pairing, "orange")).get(f"/m/{pairing['match']}")
    assert f"{names['pink']} has not opened the board." in text_of(teacher.get(f"/g/{group.id}"))
    browser(cup.seat(pairing, "pink")).get(f"/m/{pairing['match']}")
    monkeypatch.setattr("app.groups.snapshot.STUCK_MS", -1)
    assert f"{names['orange']} has not moved for" in text_of(teacher.get(f"/g/{group.id}"))

    unseen = teacher.get(f"/t/{cup.id}/stages/1/1")
    cup.finish(pairing)
    assert "has just got a result" in text_of(press(teacher, unseen, "Draw"))
    assert "Decided off the board" in text_of(press(teacher, teacher.get(f"/t/{cup.id}/stages/1/1"), "Draw"))
    assert "1*" in teacher.get(f"/t/{cup.id}/results").text
    assert "cannot avoid a repeat" in text_of(teacher.post(f"/t/{cup.id}/start", data={"stage": 2}))
    warned = teacher.get(f"/t/{cup.id}")
    assert "would meet again" in text_of(warned)
    press(teacher, warned, "Start it anyway")
    assert len(cup.state()["stages"]) == 2


def test_someone_who_comes_late_can_join_in(client, browser):
    group = Group(client, NAMES[:3])
    cup, teacher = group.tournament(players=group.ids[:2], stages=2), browser(group.leader)
    ana, _, cleo = map(browser, group.pupils.values())
    press(teacher, teacher.get(f"/t/{cup.id}"), "Start stage 1")
    assert 'data-go="/m/' in ana.get(f"/g/{group.id}").text
    page = cleo.get(f"/t/{cup.id}")
    assert "Here, and not in the tournament: Cleo." in text_of(teacher.get(f"/t/{cup.id}"))
    assert "Cleo, you are in place 1 of 3" in text_of(press(cleo, page, "Join in"))


def test_a_refused_tournament_keeps_its_form(client, browser):
    group = Group(client, NAMES[:3])
    teacher, ticked = browser(group.leader), {f"plays-{group.ids[1]}": "yes"}
    page = press(
        teacher,
        teacher.get(f"/g/{group.id}/tournaments"),
        "Make the",
        format="league",
        rounds="3",
        title="Cup",
        **ticked,
    )
    assert "even number of rounds" in text_of(page)
    boxes = [
        each["name"] for tag, each in Page(page).tags if each.get("name", "").startswith("plays-") and "checked" in each
    ]
    assert (boxes, 'value="Cup"' in page.text) == (list(ticked), True)


def test_a_hostile_name_stays_text_on_every_page(client, browser):
    name, group = '<i x="1">&', Group(client, name="<i x=g>")
    members = [id_of(group.join(name)) for _ in range(3)]
    cup = group.tournament(name="<i x=t>", stages=3)
    cup.play_stage()
    cup.start()
    ok(group.lead("PATCH", approval=True))
    group.join(name)
    pages = ["", "/projector", "/settings", "/close", "/leave", "/tournaments", f"/members/{members[0]}"]
    paths = [f"/g/{group.id}{page}" for page in pages] + [
        f"/t/{cup.id}{page}" for page in ("", "/results", "/players", "/end", "/stages/1/1")
    ]
    for me, path in [
        *((group.leader, path) for path in paths),
        *((group.pupils[members[0]], path) for path in ("/", paths[0], paths[7])),
    ]:
        page = browser(me).get(path)
        assert (page.status_code, "<i x=" in page.text) == (200, False), path


def test_a_live_arena_pairs_only_those_who_are_here(client, browser):
    group = Group(client, NAMES[:4])
    teacher, everyone = browser(group.leader), {f"plays-{each}": "yes" for each in group.ids}
    page = press(teacher, teacher.get(f"/g/{group.id}/tournaments"), "Make the", format="arena", rounds="2", **everyone)
    here = {group.ids[0], group.ids[2]}
    for each in here:
        browser(group.pupils[each]).get(page.url)
    press(teacher, page, "Start the arena")
    [pairing] = group.leader.get(f"/tournaments/{page.url.path[3:]}")["stages"][0]["pairings"]
    assert {pairing["orange"], pairing["pink"]} == here
    ok(group.lead("DELETE"), 204)


def test_starting_without_the_absent_never_ends_a_league(client, browser):
    group = Group(client, NAMES[:4])
    league, teacher = group.tournament("league"), browser(group.leader)
    met = league.play_stage()["pairings"][0]
    away = " ".join(each for each in group.ids if each not in (met["orange"], met["pink"]))
    assert "at least two players" in text_of(teacher.post(f"/t/{league.id}/start", data={"stage": 2, "without": away}))
    assert league.state()["status"] == "running"


def test_a_deleted_groups_id_is_never_used_again(client, browser):
    key_of(li := Seated.create(client, name="Li"))
    teacher = browser(li)
    form = teacher.get("/groups")
    first = press(teacher, form, "Make the group", title="4B").url.path
    code = teacher.get(f"/api/v1/groups/{first[3:]}").json()["code"]
    kim = client.post("/api/v1/groups/join", json={"code": code, "name": "Kim"}).json()["token"]
    kim = id_of(Seated(client, kim, None))
    teacher.post(f"{first}/approve", data={"approve": kim})
    assert teacher.post(f"{first}/play", data={"player": kim}).url.path.startswith("/m/")
    teacher.post(f"{first}/close", data={"how": "delete"})
    assert press(teacher, form, "Make the group", title="4B").url.path != first
