"""No page hands out a link, a card or a QR code that can only fail."""

import pytest

from app.admin.blocking import Blocking
from tests.support.groups import NAMES, Group
from tests.support.pages import Page, press, text_of
from tests.support.people import friends, id_of, key_of
from tests.support.players import Seated, ok
from tests.support.site import another_browser, site

HERE = "http://127.0.0.1:8000"


def links_on(page):
    links = (each.get("href", "") for tag, each in Page(page).tags if tag == "a")
    return {each for each in links if each.startswith("/")}


def block(client, what, its_id):
    client.portal.call(getattr(client.app.site.services[Blocking], f"block_{what}"), its_id)


def test_every_link_on_the_open_pages_of_a_private_site_opens(sqlite_url, ready_engine):
    with site(sqlite_url, ready_engine, passphrase="Purple tiles forever") as client:
        token = ok(client.post("/api/v1/enter", json={"passphrase": "Purple tiles forever"}), 201)["token"]
        invite, outsider = Seated.create(client, token), another_browser(client)
        waiting = {"/enter", "/rules", "/privacy", "/forgotten", "/join", "/home-screen", f"/m/{invite.id}"}
        seen = set()
        waiting |= links_on(outsider.get("/no-such-page"))
        while waiting:
            seen.add(link := waiting.pop())
            page = outsider.get(link, follow_redirects=False)
            assert page.status_code == 200, link
            waiting |= links_on(page) - seen
        assert {"/sign-in", "/link"} <= seen
        client.cookies["watch_player"] = token
        assert {"/path#next", "/matches"} <= links_on(client.get("/rules"))


def test_a_blocked_player_is_offered_only_what_is_left_to_them(client, browser):
    ana = Seated.create(client)
    block(client, "player", id_of(ana))
    me = browser(ana)
    for link in links_on(me.get("/blocked")) | links_on(me.get("/sign-in")):
        assert me.get(link, follow_redirects=False).status_code != 303, link


@pytest.mark.sqlite_only
def test_lists_do_not_lead_to_a_blocked_match_group_or_player(client, browser):
    (ana, ben), group = friends(client), Group(client)
    group.join("Ana", ana.token)
    bens_id = id_of(ben)
    for what, its_id in (("match", ana.id), ("group", group.id), ("player", bens_id)):
        block(client, what, its_id)
    me = browser(ana)
    for path in ("/", "/matches", "/groups", "/people", "/statistics"):
        page = me.get(path)
        assert not [each for each in links_on(page) if ana.id in each or group.id in each], path
        assert path == "/statistics" or bens_id not in page.text, path


@pytest.mark.sqlite_only
def test_no_card_or_qr_code_has_an_address_that_only_this_computer_reaches(client, browser):
    group, leader = Group(client), browser(base_url=HERE)
    leader.cookies["watch_player"] = group.leader.token
    invite = Seated.create(client, group.leader.token)
    cards = [
        leader.post("/key", data=Page(leader.get("/key")).pressing("Show my key")[2]),
        leader.post(f"/g/{group.id}/cards", data={"names": "Ana"}),
    ]
    pages = [leader.get(path) for path in (f"/g/{group.id}", f"/g/{group.id}/projector", f"/m/{invite.id}")]
    pages += [leader.post("/link/device"), leader.post("/people/link", data={"on": "yes"})]
    for page in cards + pages:
        assert ("QR code of" in page.text, "QR code to" in page.text) == (False, False), page.url
        assert "watch-game serve --lan" in text_of(page), page.url
    assert all("key-card" in each.text and "127.0.0.1" not in text_of(each) for each in cards)
    assert "serve --lan" in text_of(leader.get(f"/m/{invite.id}/qr.svg"))
    card = browser(group.leader).post(f"/g/{group.id}/cards", data={"names": "Ben"})
    assert ('class="qr"' in card.text, "--lan" in card.text) == (True, False)


@pytest.mark.parametrize("path", ["/g/{group}", "/g/{group}/homework", "/g/{group}/projector", "/t/{cup}"])
@pytest.mark.parametrize("as_a_stranger", [False, True])
@pytest.mark.sqlite_only
def test_a_leader_signs_in_from_their_bookmark_and_comes_back_to_it(client, browser, path, as_a_stranger):
    group = Group(client, NAMES[:2])
    path, me = path.format(group=group.id, cup=group.tournament().id), browser(as_a_stranger and Seated.create(client))
    (sign_in,) = (each for each in links_on(me.get(path)) if each.startswith("/sign-in"))
    page = press(me, me.get(sign_in), "Sign in", key=key_of(group.leader))
    if page.url.path == "/merge":
        page = press(me, page, "No")
    assert (page.url.path, page.status_code) == (path, 200)


def test_a_preview_has_one_rule_for_caches(client):
    ana, _ = friends(client)
    assert client.get(f"/m/{ana.id}/replay/1/2/preview.png").headers.get_list("cache-control") == ["no-store"]
