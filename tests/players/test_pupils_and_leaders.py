"""Nothing that a pupil can press changes who they are, or takes their leader over."""

import re

import pytest

from app.players import keys
from app.players.devices import Devices
from app.players.tokens import Tokens
from tests.support.commands import sql
from tests.support.groups import Group
from tests.support.pages import Page, press, text_of
from tests.support.people import call, id_of, key_of, signed_in
from tests.support.players import Seated, ok, refused


def change(client, statement):
    sql(client.app.site.settings.database_url, statement)
    client.app.site.services[Tokens]._drop_all()


def make_pupil(client, player):
    change(client, f"UPDATE player SET pupil_of = 'class' WHERE id = '{id_of(player)}'")
    return player


def sign_in(me, key):
    return press(me, me.get("/sign-in"), "Sign in", key=key)


@pytest.fixture
def teacher(client):
    leader = Group(client, []).leader
    key = key_of(leader)
    client.app.site.services[Tokens]._drop_all()
    return leader, key


@pytest.mark.sqlite_only
def test_a_pupil_chooses_a_face_and_nothing_else(client, browser):
    ana = Seated.create(client, name="Ana")
    ana.invite(name="Ben")
    me = browser(make_pupil(client, ana))
    for method, path, body in (
        ("PATCH", "/me", {"name": "Poo"}),
        ("PATCH", "/me", {"bot": True, "face": "pig"}),
        ("POST", "/me/key", {}),
        ("GET", "/me/devices", {}),
        ("DELETE", "/me/devices/another", {}),
        ("DELETE", "/me", {}),
    ):
        assert refused(call(ana, method, path, **body), 403) == "managed"
    assert refused(call(ana, "PUT", "/me/link"), 403) == "no_own_link"
    for path in ("/key", "/devices", "/install", "/forget", "/my-data", "/my-data.json"):
        assert me.get(path).status_code == 403, path
    for path in ("/settings", "/key", "/link/device", "/install", "/forget", f"/m/{ana.id}/seat-link"):
        assert "Your teacher looks after that" in text_of(me.post(path, data={"name": "Poo"})), path
    for who in ("", "rename", "new"):
        assert me.post("/", data={"name": "Poo", "who": who, "opponent": "computer"}).url.path.startswith("/m/")
    Seated.create(client, ana.token, name="Poo")
    assert ana.get("/me") == {"id": id_of(ana), "name": "Ana", "pupil": True}
    settings = me.get("/settings")
    assert not re.search(r'name="name"|/devices|/my-data', settings.text)
    press(me, settings, "Koala")
    assert ana.get("/me")["face"] == "koala"


@pytest.mark.sqlite_only
def test_nobody_switches_to_a_pupil_or_merges_with_one(client, browser):
    ana, dad = Seated.create(client, name="Ana"), Seated.create(client, name="Dad")
    card, dads_key = key_of(ana), key_of(dad)
    make_pupil(client, ana)
    home = browser(dad)
    home.cookies.set("watch_others", ana.token, domain="testserver.local")
    assert "no longer on this device" in text_of(home.post("/switch", data={"player": id_of(ana)}))
    assert sign_in(home, card).url.path != "/merge"
    token = home.cookies["watch_player"]
    assert sign_in(home, dads_key).url.path != "/merge"
    assert "Ana" not in Page(home.get("/switch")).labels
    assert call(Seated(client, token, None), "GET", "/me").status_code == 401


@pytest.mark.sqlite_only
def test_a_leaders_browser_asks_for_the_key_and_a_program_does_not(client, browser, teacher):
    (leader, key), pc = teacher, browser()
    sign_in(pc, key)
    link = pc.post("/link/device")
    assert "/link#" in link.text
    change(client, f"UPDATE token SET key_typed_ms = key_typed_ms - {keys.TYPED_MINUTES * 60_000}")
    for path in ("/devices", "/my-data", "/my-data.json", "/matches.zip", link.url):
        assert pc.get(path).url.path == "/key/check"
    stamp = Page(pc.get("/key")).pressing("Make a new key")[2]["replaces"]
    for path in ("/key", "/devices", "/devices/keep", "/link/device", "/install", "/forget"):
        answer = pc.post(path, data={"device": "others", "replaces": stamp, "back": "/settings"})
        assert (answer.status_code, "type your key first" in text_of(answer)) == (403, True), path
    copied = Seated(client, pc.cookies["watch_player"], None)
    for method, path in (("POST", "/me/key"), ("GET", "/me/devices"), ("DELETE", "/me")):
        assert refused(pc.request(method, f"/api/v1{path}"), 403) == "key_needed"
        assert refused(call(copied, method, path), 403) == "key_needed"
    asked = pc.get("/devices")
    assert "not this player's key" in text_of(press(pc, asked, "Go on", key=key_of(Seated.create(client))))
    assert press(pc, asked, "Go on", key=key).url.path == "/devices"
    ok(call(leader, "POST", "/me/key"), 201)


def test_a_leader_stays_signed_in_only_on_a_device_that_they_say_is_theirs(client, browser, teacher):
    (leader, key), pc, laptop = teacher, browser(), browser()
    program = signed_in(leader, key)
    for each in (pc, laptop):
        assert re.search(r"watch_player=[^;]+; HttpOnly; Max-Age=3600;", sign_in(each, key).headers["set-cookie"])
    kept = press(laptop, laptop.get("/devices"), "This device is only mine")
    assert re.search(r"watch_player=[^;]+; HttpOnly; Max-Age=34560000;", kept.headers["set-cookie"])
    change(client, f"UPDATE token SET expires_ms = expires_ms - {keys.LEADER_HOURS * 3_600_000}")
    assert [each.get("/api/v1/me").status_code for each in (pc, laptop)] == [401, 200]
    client.portal.call(client.app.site.services[Devices].remove_expired)
    assert len(program.get("/me/devices")["devices"]) == 3


@pytest.mark.sqlite_only
def test_a_leader_with_no_key_cannot_be_signed_out(client, browser):
    leader = Group(client, []).leader
    client.app.site.services[Tokens]._drop_all()
    assert "Get your key first" in text_of(browser(leader).post("/sign-out"))
    ok(call(leader, "GET", "/me"))
