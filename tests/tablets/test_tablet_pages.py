"""Class tablets, the projector and cards, in browsers without scripts."""

import re

import pytest

from app.tablets import sitting
from tests.support.groups import NAMES, Group
from tests.support.pages import press, text_of
from tests.support.people import call, key_of
from tests.support.players import Seated, ok
from tests.support.site import another_browser, site
from tests.support.tablets import Tablet, pictures_of, tap_pictures

pytestmark = pytest.mark.sqlite_only


def teacher_of(group, browser):
    key_of(group.leader)
    return browser(group.leader)


def sit_down(group, device, player_id):
    return tap_pictures(device, f"/tablet/pupils/{player_id}", pictures_of(group)[player_id])


def codes_on(page):
    return re.findall(r"data-card-code>([^<]+)", page.text)


def test_devices_ask_and_are_let_in_together_and_the_projector_can_only_show(client, browser):
    group = Group(client, NAMES[:2])
    teacher, tablet, wall, late = teacher_of(group, browser), browser(), browser(), browser()
    assert "No class has that code" in text_of(press(tablet, tablet.get("/tablet"), "Ask", code="CCCCC"))
    form = tablet.get("/tablet")
    waiting = press(tablet, form, "Ask", code=group.code)
    press(tablet, form, "Ask", code=group.code)
    press(wall, wall.get("/projector"), "Ask", code=group.code)
    assert ("Wait for your teacher" in waiting.text, "Ben" in waiting.text) == (True, False)
    assert wall.get(f"/g/{group.id}/projector").status_code == 404
    listed = teacher.get(f"/g/{group.id}/tablets")
    assert "2 devices are waiting" in text_of(listed)
    press(late, late.get("/tablet"), "Ask", code=group.code)
    press(teacher, listed, "Let them all in")
    assert re.search("Table 1 .*Tap your name Ana Ben", text_of(tablet.get("/")))
    assert 'lang="es" data' in press(tablet, tablet.get("/"), "Español").text
    assert "Wait for your teacher" in late.get("/tablet").text
    for path in ("/", f"/g/{group.id}", f"/g/{group.id}/cards", "/sign-in", f"/tablet/pupils/{group.ids[0]}"):
        assert wall.get(path).url.path == f"/g/{group.id}/projector"
    with wall.websocket_connect(f"/g/{group.id}/projector/live") as socket:
        assert "Class 4B" in socket.receive_text()
    assert wall.post(f"/api/v1{group.path}/end-lesson").status_code == 401


def test_a_leader_turns_their_browser_into_the_projector_and_only_their_key_takes_it_out(client, browser):
    group = Group(client, NAMES[:1])
    pc, path = browser(group.leader), f"/g/{group.id}/projector"
    assert "Get your key first" in text_of(press(pc, pc.get(path), "Sign me out"))
    key = key_of(group.leader)
    assert press(pc, pc.get(path), "Sign me out").url.path == path
    assert group.lead("GET").status_code == 401
    form = pc.get("/tablet/give-back")
    assert press(pc, form, "Take it out", key=group.keys[group.ids[0]]).status_code == 403
    assert press(pc, form, "Take it out", key=key).url.path == "/"
    assert pc.get(path).status_code == 404


def test_an_unchanged_scene_costs_no_read_and_a_leaders_change_shows_at_once(client, browser, monkeypatch):
    def asked(shown):
        return tablet.get("/tablet/scene", params={"shown": shown}).text

    group, reads, read_tablet = Group(client, NAMES[:1]), [], sitting.read_tablet
    tablet = Tablet(group).open_in(browser())
    empty = asked("")
    sit_down(group, tablet, group.ids[0])
    seated = asked("another page's")
    assert asked(empty) == asked(seated) == seated != empty
    monkeypatch.setattr(sitting, "read_tablet", lambda *given: reads.append(1) or read_tablet(*given))
    assert (asked(seated), reads) == (seated, [])
    ok(group.lead("POST", "/end-lesson"), 204)
    assert asked(seated) == empty


def test_two_sign_in_side_by_side_and_nothing_of_them_is_left(client, browser):
    group = Group(client, NAMES[:2])
    (ana, ben), tablet = group.ids, Tablet(group).open_in(browser())
    wrong = tap_pictures(tablet, f"/tablet/pupils/{ana}", ["sun", "sun"])
    assert ("not your pictures" in wrong.text, "sun" in str(wrong.url)) == (True, False)
    assert sit_down(group, tablet, ana).url.path == f"/g/{group.id}"
    assert tablet.get(f"/g/{group.id}/my-card").url.path == f"/g/{group.id}"
    both = sit_down(group, tablet, ben)
    tablet.get("/tablet/scene")
    assert [each["here"] for each in group.state()["members"] if each["id"] in group.ids] == [True, True]
    page = press(tablet, both, "Play each other")
    path = page.url.path
    assert press(tablet, both, "Play each other").url.path == path
    seat = Seated(client, group.leader.token, path[3:])
    while (state := seat.get(f"/matches/{seat.id}"))["status"] == "playing":
        page = press(tablet, page, "Next round" if "go-on" in page.text else state["legal"][0])
    assert {each["id"] for each in state["players"].values()} == {ana, ben}
    assert 1500 not in (group.ratings()[ana], group.ratings()[ben]) or state["winner"] is None
    assert "Tap your name" in press(tablet, page, "I'm done").text
    for visited in (path, f"/g/{group.id}", "/matches", "/settings"):
        assert tablet.get(visited).url.path == "/tablet"


def test_a_table_s_pair_take_the_tablet_and_the_end_of_the_lesson_gives_it_back(client, browser):
    group = Group(client, NAMES[:3])
    tablet, cup = Tablet(group).open_in(browser()), group.tournament(players=group.ids[:2], boards="tables")
    sit_down(group, tablet, group.ids[2])
    [pairing] = cup.start()["pairings"]
    path = f"/m/{pairing['match']}"
    call_page = tablet.get("/puzzles")
    assert re.search("Table 1: (Ana and Ben|Ben and Ana)", text_of(call_page))
    assert tablet.get("/api/v1/me").status_code == 401
    press(tablet, call_page, "Ana")
    assert tablet.get(path).url.path == "/tablet"
    board = press(tablet, call_page, "Ben")
    assert (board.url.path, ", place your pawn" in text_of(board)) == (path, True)
    assert tablet.get("/matches").url.path == path
    assert tablet.get("/api/v1/me").status_code == 401
    group.lead("POST", "/end-lesson")
    names = tablet.get(path)
    assert "Tap your name" in names.text
    assert "Ready" in press(tablet, names, "Table 1").text


def test_a_leader_sees_a_lock_and_lifts_it(client, browser):
    group = Group(client, NAMES[:1])
    teacher, tablet = browser(group.leader), Tablet(group)
    for _ in range(5):
        tablet.sign_in(group.ids[0], ["sun", "sun"])
    assert "Ask your teacher" in sit_down(group, tablet.open_in(browser()), group.ids[0]).text
    page = teacher.get(f"/g/{group.id}")
    assert "Ana is locked out" in text_of(page)
    assert "locked out" not in press(teacher, page, "Unlock").text


def test_a_card_leads_to_the_pictures_and_replacing_it_ends_it_with_the_key(client, browser):
    group = Group(client, NAMES[:2])
    (ana, _), home, path = group.ids, browser(), f"/g/{group.id}/cards"
    assert browser(group.leader).get(path).url.path == "/key"
    teacher = teacher_of(group, browser)
    code, bens = codes_on(teacher.get(path))
    card = teacher.get(f"{path}?players={ana}")
    assert codes_on(card) == [code]
    question = press(home, home.get("/card"), "Go on", key=code.lower())
    assert ("Tap your first picture" in question.text, "Ana<" in question.text) == (True, False)
    assert home.get("/api/v1/me").status_code == 401
    assert tap_pictures(home, question.url.path, pictures_of(group)[ana]).url.path == f"/g/{group.id}"
    assert codes_on(home.get(f"/g/{group.id}/my-card")) == [code]
    assert home.get(path).status_code == 403

    [new] = codes_on(press(teacher, card, "Replace 1 card"))
    assert codes_on(press(teacher, card, "Replace 1 card")) == [new] != [code]
    assert codes_on(teacher.get(path)) == [new, bens]
    assert (home.get("/api/v1/me").status_code, home.get(question.url.path).status_code) == (401, 401)
    assert client.post("/api/v1/sign-in", json={"key": group.keys[ana]}).status_code == 401


def test_tablets_projectors_and_cards_work_on_a_private_site(new_database, ready_engine):
    with site(new_database(), ready_engine, passphrase="open sesame now") as client:
        token = ok(client.post("/api/v1/enter", json={"passphrase": "open sesame now"}), 201)["token"]
        client.headers["Authorization"] = f"Bearer {token}"
        group = Group(client, NAMES[:2])
        del client.headers["Authorization"]
        tablet, wall, home = (another_browser(client) for _ in range(3))
        teacher = another_browser(client)
        teacher.cookies.set("watch_player", group.leader.token, domain="testserver.local")
        key_of(group.leader)
        press(tablet, tablet.get("/tablet"), "Ask", code=group.code)
        press(wall, wall.get("/projector"), "Ask", code=group.code)
        assert tablet.get("/").url.path == "/enter"
        press(teacher, teacher.get(f"/g/{group.id}/tablets"), "Let them all in")
        assert wall.get("/").url.path == f"/g/{group.id}/projector"
        assert sit_down(group, tablet, group.ids[0]).url.path == f"/g/{group.id}"
        assert call(Tablet(group).at(), "GET", f"{group.path}/roll").status_code == 200
        code = codes_on(teacher.get(f"/g/{group.id}/cards"))[0]
        assert tap_pictures(home, f"/card/{code}", pictures_of(group)[group.ids[0]]).url.path == f"/g/{group.id}"
