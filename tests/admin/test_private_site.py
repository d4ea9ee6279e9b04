"""Only the passphrase, an invite, a group's code, a key or a private link gets anyone in."""

import re

import pytest
from pydantic import ValidationError
from starlette.testclient import WebSocketDenialResponse

from app.admin.blocking import Blocking
from app.core.settings import Settings
from tests.support.commands import contents
from tests.support.pages import Page, press, text_of
from tests.support.people import id_of, key_of
from tests.support.players import Seated, names_in, ok, refused
from tests.support.routes import ROUTERS
from tests.support.site import another_browser, site

PASSPHRASE = "Purple tiles forever"
OPEN = {
    *("/healthz", "/static/{version}/{name:path}", "/favicon.ico", "/notifier.js", "/offline", "/robots.txt"),
    *("/manifest.webmanifest", "/privacy", "/rules", "/forgotten", "/preferences", "/enter", "/sign-in", "/join"),
    *("/link", "/link/confirm", "/home-screen", "/api/v1/enter", "/api/v1/sign-in", "/api/v1/groups/join"),
    *("/m/{match_id}/return", "/card", "/card/{code}", "/projector", "/tablet", "/tablet/scene", "/tablet/cancel"),
}


@pytest.fixture(scope="module")
def running_site(tmp_path_factory, ready_engine):
    url = f"sqlite:///{tmp_path_factory.mktemp('private')}/watch.db"
    with site(url, ready_engine, passphrase=PASSPHRASE) as client:
        yield client


def host(client, **settings):
    token = ok(client.post("/api/v1/enter", json={"passphrase": PASSPHRASE}), 201)["token"]
    return Seated.create(client, token, name="Ana", **settings)


@pytest.fixture
def client(running_site):
    running_site.cookies.clear()
    return running_site


def inside(browser):
    return browser.get("/matches").url.path == "/matches"


def test_every_other_route_is_closed(client):
    match, tried = host(client, opponent="local"), 0
    for route in (route for router in ROUTERS for route in router.routes if route.path not in OPEN):
        path = re.sub(r"{.*?}", "1", route.path.replace("{match_id}", match.id))
        for method in getattr(route, "methods", ["socket"]):
            tried += 1
            if method == "socket":
                with pytest.raises(WebSocketDenialResponse), client.websocket_connect(path):
                    pass
            elif path.startswith("/api/"):
                assert refused(client.request(method, path), 403) == "private_site", path
            else:
                assert client.request(method, path).url.path == "/enter", path
    assert tried > 150
    needed = re.findall(r'(?:href|src)="(/(?:static|manifest)[^"]+)', client.get("/").text + client.get("/rules").text)
    assert all(client.get(each, follow_redirects=False).status_code == 200 for each in [*needed, "/healthz"])


def test_the_passphrase_leads_to_the_page_that_was_asked_for(client):
    wrong = press(client, client.get("/learn/4"), "Come in", key="Purple tiles for ever and ever")
    assert ("not this site’s passphrase" in text_of(wrong), inside(client)) == (True, False)
    assert "Purple" not in str(contents(client.app.site.settings.database_url))
    assert press(client, wrong, "Come in", key=" purple  TILES for ever").url.path == "/learn/4"
    assert inside(client)


def test_an_invite_lets_one_person_in(client):
    ana, late = host(client), another_browser(client)
    page, late_page = client.get(f"/m/{ana.id.upper()}."), late.get(f"/m/{ana.id}")
    assert not inside(client)
    assert press(client, page, "Join", name="Ben").url.path == f"/m/{ana.id}"
    assert (inside(client), names_in(ana.state())) == (True, ["Ana", "Ben"])
    with client.websocket_connect(f"/m/{ana.id}/live") as socket:
        assert "Ana" in socket.receive_text()
    assert "only while its seat is free" in text_of(press(late, late_page, "Join", name="Cleo"))
    assert host(late).invite().get("/me")["name"] == "Ben"
    assert not inside(late)
    press(client, client.get("/switch"), "Someone new")
    assert inside(client)


def test_a_code_a_key_and_a_private_link_get_in(client):
    ana = host(client)
    code = ok(client.post("/api/v1/groups", json={"name": "4B"}, headers=ana.headers), 201)["group"]["code"]
    by_code, by_key, by_link = (another_browser(client) for _ in range(3))
    press(by_code, by_code.get("/join"), "Join", code="CCCCC-CCCCC", name="Ben")
    assert not inside(by_code)
    press(by_code, by_code.get("/join"), "Join", code=code, name="Ben")
    press(by_key, by_key.get("/sign-in"), "Sign in", key=key_of(ana))
    link = re.search(r"/link#(\w+)", by_key.post("/link/device").text)[1]
    asked = press(by_link, by_link.get("/link"), "Continue", link=link)
    by_link.post(
        "/link",
        data=next(form["fields"] for form in Page(asked).forms if form["action"] == "/link") | {"confirmed": "1"},
    )
    assert [inside(each) for each in (by_code, by_key, by_link)] == [True] * 3


def test_wrong_guesses_are_limited(client):
    page = client.get("/")
    for _ in range(10):
        press(client, page, "Come in", key="a wrong guess")
    assert press(client, page, "Come in", key=PASSPHRASE).status_code == 429
    assert refused(client.post("/api/v1/enter", json={"passphrase": "x"}), 401) == "bad_passphrase"


@pytest.mark.sqlite_only
def test_a_new_passphrase_keeps_players_and_ends_passes(database_url, ready_engine):
    with site(database_url, ready_engine) as client:
        token = Seated.create(client).token
    with site(database_url, ready_engine, passphrase=PASSPHRASE) as client:
        press(client, client.get("/"), "Come in", key=PASSPHRASE)
        jar = client.cookies
    for passphrase, still_in in ((PASSPHRASE, True), ("another one", False)):
        with site(database_url, ready_engine, passphrase=passphrase) as client:
            client.cookies = jar
            assert inside(client) == still_in
            assert Seated.create(client, token).id


def test_a_short_passphrase_is_refused():
    with pytest.raises(ValidationError, match="at least 8"):
        Settings(passphrase="a b c      ")


def test_a_device_that_has_set_its_blocked_player_aside_can_get_back_to_their_data(client):
    ana = host(client)
    ben, tablet = ana.invite(), another_browser(client)
    tablet.cookies.set("watch_player", ben.token, domain="testserver.local")
    ben_id = id_of(ben)
    client.portal.call(client.app.site.services[Blocking].block_player, ben_id)
    assert tablet.post("/switch").url.path == "/enter"
    assert not inside(tablet)
    assert tablet.post("/switch", data={"player": ben_id}).url.path == "/blocked"
    assert tablet.get("/my-data.json").json()
