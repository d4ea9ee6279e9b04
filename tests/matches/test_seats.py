"""Nobody loses a seat, and nobody takes one by looking."""

import re

import pytest

from app.players import links
from tests.support.pages import text_of
from tests.support.players import Seated, pair
from tests.support.site import on_sqlite  # noqa: F401


def secret_in(response):
    return re.search(r'/link#([\w-]+)"', response.text)[1]


def use(browser, secret):
    return browser.post("/link", data={"link": secret, "confirmed": "yes"})


def plays(browser, seated):
    return 'id="resign"' in browser.get(f"/m/{seated.id}").text


def test_a_preview_bot_takes_no_seat(client, browser):
    ana, bot = Seated.create(client, name="Ana"), browser(headers={"User-Agent": "WhatsApp/2"})
    assert bot.head(f"/m/{ana.id}").status_code == 200
    page = bot.get(f"/m/{ana.id}").text
    assert '<meta property="og:title" content="Ana invites you to play">' in page
    image = bot.get(re.search(r'og:image" content="([^"]+)', page)[1])
    assert (image.headers["content-type"], len(image.content) < 300_000) == ("image/jpeg", True)
    bot.get(f"/m/{ana.id}/join")
    assert ana.state()["status"] == "waiting"


def test_the_host_keeps_one_seat_and_the_invite_keeps_for_a_week(client, browser, monkeypatch):
    ana = Seated.create(client, name="Ana")
    assert "Send this link" in browser(ana).post(f"/m/{ana.id}/join").text
    week_later = links.wall_ms() * 10**6 + 8 * 86_400 * 10**9
    monkeypatch.setattr("time.time_ns", lambda: week_later)
    friend = browser()
    assert "Land on your opponent’s colour" in friend.get(f"/m/{ana.id}").text
    friend.post(f"/m/{ana.id}/join", data={"name": "Ben"})
    assert plays(friend, ana)


def test_a_join_whose_answer_was_lost_keeps_its_seat(client, browser):
    ana, friend, resent = Seated.create(client), browser(), browser()
    friend.get(f"/m/{ana.id}")
    resent.cookies.update(friend.cookies)
    friend.post(f"/m/{ana.id}/join")
    assert resent.post(f"/m/{ana.id}/join").status_code == 200
    assert plays(resent, ana)


def test_latecomers_watch(client, browser):
    ana, _ = pair(client)
    page = browser().post(f"/m/{ana.id}/join")
    assert (page.status_code, "Both seats are taken" in page.text, "Is one of these you?" in page.text) == (
        409,
        True,
        True,
    )


def test_the_cookie_lasts_400_days_and_is_renewed(client, browser):
    cookie = browser(Seated.create(client)).get("/rules").headers["set-cookie"]
    assert cookie.startswith("watch_player=")
    assert {"Max-Age=34560000", "HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))


def test_a_device_link_asks_first_and_works_once(client, browser):
    ana, _ = pair(client)
    secret, tablet = secret_in(browser(ana).post("/link/device")), browser()
    assert "Play as Ana on this device?" in text_of(tablet.post("/link", data={"link": f"http://any/link#{secret}"}))
    assert not plays(tablet, ana)
    use(tablet, secret)
    assert plays(tablet, ana)
    assert plays(browser(ana), ana)
    assert use(browser(), secret).status_code == 404


def test_a_device_link_expires(client, browser, monkeypatch):
    secret, later = secret_in(browser(Seated.create(client)).post("/link/device")), links.wall_ms() + 15 * 60_000
    monkeypatch.setattr(links, "wall_ms", lambda: later)
    assert "has expired" in use(browser(), secret).text


def test_an_opponents_link_gives_back_one_seat_in_one_match(client, browser):
    ana, ben = pair(client)
    other_match, _ = pair(client, name="Eva")
    bens_other = Seated.create(client, ben.token, opponent="local")
    assert browser(other_match).post(f"/m/{ana.id}/seat-link").status_code == 403
    secret = secret_in(browser(ana).post(f"/m/{ana.id}/seat-link"))
    assert "This link is for your opponent" in use(browser(ana), secret).text
    found = browser()
    assert "Ana made a link to let Ben back in" in text_of(use(found, secret))
    assert (plays(found, ana), plays(browser(ben), ana), plays(found, bens_other)) == (True, True, False)
    assert "It has been used" in browser().get(f"/m/{ana.id}").text
    assert use(browser(), secret).status_code == 404


def test_a_shared_tablet_keeps_everyones_matches(client, browser):
    ana = Seated.create(client, name="Ana")
    tablet = browser(ana)
    assert "Ana invites you" in text_of(tablet.post("/switch", data={"back": f"/m/{ana.id}"}))
    tablet.post(f"/m/{ana.id}/join", data={"name": "Ben"})
    buttons = re.findall(r'name="player" value="(\w+)".*?<bdi[^>]*>(\w+)', tablet.get("/switch").text)
    players = {name: key for key, name in buttons}
    assert set(players) == {"Ana", "Ben"}
    assert "Playing as Ana" in text_of(tablet.post("/switch", data={"player": players["Ana"]}))
    assert "Playing as Ben" in text_of(tablet.post("/switch", data={"player": players["Ben"]}))


@pytest.mark.parametrize("back", ["//example.org", "/\\example.org", "https://example.org", "/a\r\nb: c"])
def test_a_form_never_returns_to_another_site(browser, back):
    assert browser(follow_redirects=False).post("/preferences", data={"back": back}).headers["location"] == "/"


def test_reopening_the_link_after_a_lost_answer_finds_the_seat(client, browser):
    ana, friend, never_heard = Seated.create(client), browser(), browser()
    friend.get(f"/m/{ana.id}")
    never_heard.cookies.update(friend.cookies)
    friend.post(f"/m/{ana.id}/join")
    assert plays(never_heard, ana)
    assert never_heard.cookies["watch_player"] == friend.cookies["watch_player"]


@pytest.fixture
def let_back_in(client, browser):
    """Ana, Ben in his first browser, and Ben in the one that Ana's link let in."""
    ana, ben = pair(client)
    found = browser()
    use(found, secret_in(browser(ana).post(f"/m/{ana.id}/seat-link")))
    return ana, ben, Seated(client, found.cookies["watch_player"], ana.id)


@pytest.mark.parametrize("linked_browser_agrees", [False, True])
def test_a_rematch_is_for_whoever_agreed_it(client, browser, let_back_in, linked_browser_agrees):
    ana, ben, found = let_back_in
    ana.act("resign_match")
    (found if linked_browser_agrees else ben).act("offer_rematch")
    again = Seated(client, ana.token, ana.act("accept_rematch")["rematch"])
    assert (plays(browser(ben), again), plays(browser(found), again)) == (
        not linked_browser_agrees,
        linked_browser_agrees,
    )
    assert again.state()["seats_shared"] == []
    again.act("resign_match")
    assert ben.get("/me/statistics")["matches"]["won"] == 1 + (not linked_browser_agrees)


def test_revoking_a_seat_link_ends_the_offer_that_was_made_through_it(let_back_in):
    ana, ben, found = let_back_in
    ana.act("resign_match")
    found.act("offer_rematch")
    assert ben.act("revoke_seat_link")["offer"] is None


def test_someone_let_back_in_neither_renames_the_owner_nor_resigns_by_being_forgotten(client, let_back_in):
    ana, _, found = let_back_in
    client.patch("/api/v1/me", json={"name": "Benito"}, headers=found.headers)
    assert ana.state()["players"]["pink"]["name"] == "Ben"
    client.delete("/api/v1/me", headers=found.headers)
    assert (ana.state()["players"]["pink"]["name"], ana.state()["status"]) == ("Ben", "playing")
