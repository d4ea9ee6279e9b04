"""Starting a match, invites, lists, forms and friendly errors."""

import html
import re

import pytest

from tests.support.pages import text_of
from tests.support.players import LAYOUT, Seated, pair, play_round
from tests.support.site import site


def state_at(client, response):
    return client.get(f"/api/v1/matches/{response.url.path.split('/')[2]}").json()


def test_the_options_reach_the_match(client, browser):
    form = {
        "opponent": "computer",
        "level": 4,
        "rounds": 6,
        "setup": "mirror",
        "clock": "custom",
        "minutes": "1,5",
        "increment": 3,
    }
    assert state_at(client, browser().post("/", data=form))["settings"] == {
        "rounds": 6,
        "setup": "mirror",
        "opponent": "computer",
        "level": 4,
        "clock": {"seconds": 90, "increment": 3},
    }


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"name": "x" * 31}, "up to 30 characters"),
        ({"name": "Ana", "setup": "mirror", "rounds": 3}, "even number"),
        ({"name": "Ana", "clock": "custom", "minutes": "nan"}, "from 5 seconds"),
        ({"name": "Ana", "clock": "custom", "minutes": "1e999"}, "from 5 seconds"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(browser, form, words):
    page = browser().post("/", data=form)
    assert (page.status_code, words in page.text, f'value="{form["name"]}"' in page.text) == (422, True, True)


@pytest.mark.parametrize(
    ("host", "settings", "link", "words"),
    [
        ("localhost:8000", {}, "http://localhost:8000", "watch-game serve --lan"),
        ("[::1]:8000", {"lan_url": "http://192.168.1.7:8000"}, "http://192.168.1.7:8000", "same Wi-Fi"),
        ("localhost:8000", {"public_url": "https://example.org"}, "https://example.org", None),
        ("games.example", {}, "http://games.example", None),
    ],
)
def test_the_invite_link_works_for_the_friend(sqlite_url, ready_engine, host, settings, link, words):
    with site(sqlite_url, ready_engine, **settings) as client:
        ana = Seated.create(client)
        page = client.get(f"/m/{ana.id}", headers={"Host": host, "Cookie": f"watch_player={ana.token}"}).text
    assert f'value="{link}/m/{ana.id}"' in page
    assert (words in page) if words else ("You are on localhost" not in page)


def test_matches_where_it_is_your_turn_come_first(client, browser):
    mine, _ = pair(client)
    theirs = Seated.create(client, mine.token, starter="me")
    theirs.invite()
    assert re.findall(r'href="/m/(\w+)"', browser(mine).get("/").text) == [mine.id, theirs.id]


def test_history_is_paged_and_filtered(client, browser):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben)
    for _ in range(20):
        Seated.create(client, ana.token)
    me = browser(ana)
    older = html.unescape(re.search(r'rel="next" href="([^"]+)', me.get("/matches").text)[1])
    assert re.search(r"Ben \w+ \d+, \d{4} 21–0 Won", text_of(me.get(f"/matches{older}")))
    assert "No matches fit" in me.get("/matches?result=lost").text
    me.post(f"/m/{ana.id}/hide", data={"hidden": "yes"})
    assert (ana.id in me.get("/matches?result=won").text, ana.id in me.get("/matches?result=hidden").text) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    "path",
    [
        "/m/" + "a" * 16,
        "/m/abc).",
        "/m/",
        "/m/%ff%00",
        "/m/x/replay/a/b",
        "/puzzles/zz",
        "/learn/99",
        "/nothing",
        "/static/x/../../app",
    ],
)
def test_mangled_links_get_a_friendly_page(browser, path):
    page = browser().get(path)
    assert (page.status_code, page.headers["content-type"]) == (404, "text/html; charset=utf-8")
    assert "Go to the home page" in page.text


def test_an_import_keeps_its_text_when_refused(client, browser):
    me, text = browser(), f"Orange: Iñigo </textarea>\nLayout: {LAYOUT}\nMoves: a1 c3 e5"
    for sent in ({"data": {"text": text}}, {"files": {"file": ("a.txt", text.encode("utf-16"))}}):
        page = me.post("/import", **sent)
        assert (page.status_code, "Line 3, round 1" in page.text, html.escape(text) in page.text) == (422, True, True)
    assert "watch_player" not in me.cookies
    page = me.post("/import", files={"file": ("a.txt", text.replace("e5", "a2").encode("cp1252"))})
    assert state_at(client, page)["players"]["orange"]["name"] == "Iñigo </textarea>"
    assert "Imported" in me.get("/matches").text


def test_static_files_are_cached_for_good_only_under_their_hash(browser):
    me = browser()
    path = re.search(r'stylesheet" href="([^"]+)', me.get("/").text)[1]
    assert "immutable" in me.get(path).headers["cache-control"]
    assert me.get("/static/old/css/all.css").headers["cache-control"] == "no-cache"
    manifest = me.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert [me.get(icon["src"]).content[:4] for icon in manifest["icons"]] == [b"\x89PNG"] * 2


@pytest.mark.parametrize("host", ["[:]", "[1]", "a" * 4000, "a b", ""])
def test_an_odd_host_header_breaks_no_link(client, host):
    ana = Seated.create(client)
    assert client.get(f"/m/{ana.id}/qr.svg", headers={"Host": host}).status_code == 409
    assert client.get(ana.path, headers={"Host": host}).json()["url"] == f"http://localhost/m/{ana.id}"


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.sqlite_only
def test_a_name_is_never_markup_in_a_match(client, browser, language):
    """This takes the panel through every state that shows a name."""
    ana = Seated.create(client, name='<x">&', rounds=2)
    viewers = [browser(ana), browser()]

    def check():
        for viewer in viewers:
            page = viewer.get(f"/m/{ana.id}", headers={"Accept-Language": language}).text
            assert ("<x" in page, 'x">&' in page, "&amp;lt;" in page) == (False, False, False)
            assert "&lt;x&#34;&gt;&amp;" in page or viewer is viewers[0]

    check()
    ben = ana.invite(name='<x">&')
    viewers.append(browser(ben))
    for step in (
        lambda: client.post(f"{ana.path}/reactions", json={"reaction": "oops"}, headers=ana.headers),
        lambda: viewers[1].post(f"/m/{ana.id}/lost-seat", data={"seat": "pink"}),
        lambda: viewers[0].post(f"/m/{ana.id}/seat-link"),
        lambda: play_round(ana, ben, ["a1", "b3"]),
        lambda: ana.act("offer_takeback"),
        lambda: ben.act("accept_takeback"),
        lambda: play_round(ana, ben, ["b3", "b1"]),
        lambda: ana.act("resign_match"),
        lambda: ben.act("offer_rematch"),
    ):
        step()
        check()


def test_a_player_still_looking_at_the_last_round_is_told_that_a_timed_match_waits(client, browser):
    ana, ben = pair(client, clock={"seconds": 300})
    play_round(ana, ben)
    assert "your turn" not in text_of(browser(ana).get(f"/m/{ana.id}"))
    ben.lay()
    page = text_of(browser(ana).get(f"/m/{ana.id}"))
    assert "You captured Ben’s pawn. You score 21 points." in page
    assert "At 0:00, Ben may claim the next round. Next round: your turn" in page


def test_the_switch_overrides_the_browser(browser):
    me = browser(headers={"Accept-Language": "es"})
    assert "Cómo se juega" in me.get("/rules").text
    assert "How to play" in me.post("/preferences", data={"language": "en", "back": "/rules"}).text
