"""No page is the answer to a POST, an error keeps what was typed, and a link survives a chat app."""

import html
import io
import re
import secrets
import zipfile
from urllib.parse import quote

import pytest

from app.core.db.errors import Unavailable
from app.review import zips
from app.web import kept_forms
from tests.support.pages import Page, match_id_of, press, text_of
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.routes import ROUTERS
from tests.support.site import on_sqlite  # noqa: F401

RECORD = f"Layout: {LAYOUT}\nMoves: {' '.join(CAPTURE)}"
MANGLINGS = {
    "full stop": "{}.".format,
    "bracket": "{}),".format,
    "quote and dots": "{}”…".format,
    "italics": "{}_".format,
    "dash and emoji": "{}—🙂".format,
    "capitals": str.upper,
    "space": "{} ".format,
    "invisible": lambda link: f"{link[:-5]}\u200b{link[-5:]}\u2069",
    "soft hyphen": lambda link: f"{link[:-3]}\u00ad{link[-3:]}",
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def upload(me, data, name="a.zip", **typed):
    return press(me, me.get("/import"), "Import", files={"file": (name, data)}, **typed)


def test_every_page_route_answers_a_post_with_a_redirect(client, browser):
    ana, _ = pair(client)
    paths = [route.path for router in ROUTERS for route in router.routes if "POST" in getattr(route, "methods", ())]
    paths = [path for path in paths if not path.startswith("/api/")]
    assert len(paths) > 15
    ids = ("group_id", "tournament_id", "player_id", "stage", "board", "number", "homework_id", "exercise_id")
    for player in (None, ana):
        for path in sorted(paths, key=lambda path: {"/sign-out": 1, "/forget": 2}.get(path, 0)):
            me = browser(player)
            answer = me.post(
                path.format(
                    match_id=ana.id,
                    puzzle_id="x",
                    code="x",
                    source="any",
                    key="gap",
                    seat="pink",
                    **dict.fromkeys(ids, 1),
                ),
                data={"a": "b"},
                follow_redirects=False,
            )
            if path.removeprefix("/g/{group_id}/") in ("add", "names", "cards"):  # a class list is never kept
                assert answer.status_code in (401, 404), path
                continue
            assert answer.status_code == 303, path
            assert me.get(answer.headers["location"]).status_code not in (405, 500), path


def test_a_move_refused_without_scripts_can_be_reloaded(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben, CAPTURE[:2])
    me = browser(ben)
    page = press(me, me.get(f"/m/{ana.id}"), "e5")
    assert "up, down, left or right" in me.get(page.url).text


def test_what_was_typed_is_for_its_typist_alone_and_not_for_long(client, browser, monkeypatch):
    me = browser()
    page = press(me, me.get("/import"), "Import", text="my secret notes")
    assert ("my secret notes" in me.get(page.url).text, "my secret notes" in browser().get(page.url).text) == (
        True,
        False,
    )
    later = kept_forms.wall_ms() + kept_forms.KEPT_MINUTES * 60_000 + 1000
    monkeypatch.setattr(kept_forms, "wall_ms", lambda: later)
    assert "my secret notes" not in me.get(page.url).text


def test_the_cookie_is_of_no_use_to_the_next_player_or_once_changed(client, browser):
    me, other = browser(), browser(Seated.create(client))
    page = press(me, me.get("/import"), "Import", text="my secret notes")
    cookie = other.cookies["watch_form"] = me.cookies["watch_form"]
    assert "my secret notes" not in other.get(page.url).text
    me.cookies.delete("watch_form")
    me.cookies["watch_form"] = cookie[:40] + cookie[40:].swapcase()
    assert me.get(page.url).status_code == 200


@pytest.mark.parametrize("size", [3000, 40_000])
def test_a_form_too_long_for_a_cookie_comes_back_in_its_own_page(browser, size):
    me, text = browser(), secrets.token_hex(size) + "<b>"
    page = me.post("/import", data=Page(me.get("/import")).pressing("Import")[2] | {"text": text})
    assert (page.status_code >= 400, page.history, "watch_form" in me.cookies) == (True, [], False)
    assert f"\n{html.escape(text)}</textarea>" in page.text
    assert "/replay" in str(press(me, page, "Import", text=RECORD).url)


@pytest.mark.parametrize("back", ["/no-such-page", "/robots.txt", "/api/v1/me", "/who"])
def test_a_long_form_with_no_page_to_go_back_to_can_be_sent_again(browser, back):
    text = secrets.token_hex(3000)
    page = browser().post("/import", data={"text": text, "back": back, "key": "a secret"})
    assert Page(page).pressing("Try again")[2] == {"text": text, "back": back}


def test_a_form_that_cannot_be_kept_is_handed_back_to_send_again(browser, monkeypatch):
    async def away(*_):
        raise Unavailable

    me = browser()
    method, address, fields = Page(me.get("/import")).pressing("Import")
    with monkeypatch.context() as broken:
        broken.setattr("app.core.db.store.Store.write", away)
        broken.setattr("app.core.db.store.Store.write_together", away)
        page = me.request(method, address, data=fields | {"text": RECORD})
    assert page.status_code == 503
    assert "/replay" in str(press(me, page, "Try again").url)


def test_an_option_that_cannot_be_read_keeps_the_rest(browser):
    me = browser()
    page = press(me, me.get("/"), "Play a friend", name="Ana", rounds="many", setup="mirror")
    fields = Page(page).pressing("Play a friend")[2]
    assert (page.status_code, fields["name"], fields["setup"]) == (422, "Ana", "mirror")


def test_a_seat_link_can_be_reloaded_and_only_by_its_maker(client, browser):
    ana, ben = pair(client)
    me = browser(ana)
    page = press(me, me.get(f"/m/{ana.id}"), "Help Ben")
    again = me.get(page.url, headers={"Accept-Encoding": "gzip"})
    assert (again.text, "content-encoding" in again.headers) == (page.text, False)
    assert [browser(each).get(page.url).status_code for each in (ben, None)] == [404, 404]


@pytest.mark.parametrize("mangle", MANGLINGS.values(), ids=MANGLINGS)
def test_a_link_survives_a_chat_app(client, browser, mangle):
    ana, ben = pair(client)
    play_round(ana, ben)
    me = browser()
    paths = [f"/m/{ana.id}", f"/m/{ana.id}/replay/1/4", "/puzzles/5HTXGnD7aTvrAl4PghlG", "/rules"]
    for path in (*paths, f"/analysis?layout={LAYOUT}&moves=a1,c3,a2&starter=pink&at=2"):
        mended = me.get(quote(mangle(path), safe="/?=&,"))
        assert (mended.status_code, text_of(mended)) == (200, text_of(me.get(path))), path
    maker = browser(ana)
    link = re.search(r'"(http[^"]+/link#\w+)"', press(maker, maker.get("/devices"), "Add another device").text)[1]
    assert "Play as Ana on this device?" in text_of(
        press(me, me.get("/link"), "Continue", link=quote(mangle(link), safe=":/#"))
    )


def test_words_after_a_match_link_are_left_out(client, browser):
    ana, _ = pair(client)
    assert browser().get(f"/m/{ana.id}%20see%20you").url.path == f"/m/{ana.id}"


@pytest.mark.parametrize("path", ["//example.org.", "/%5Cexample.org.", "/.//example.org", "/%E2%80%8B/example.org"])
def test_mending_a_link_never_leaves_the_site(browser, path):
    location = browser(follow_redirects=False).get(f"http://testserver{path}").headers.get("location", "/")
    assert re.fullmatch(r"/(\w[\w/]*)?", location)


def test_hiding_returns_to_the_same_list_and_can_be_undone(client, browser):
    ana = Seated.create(client)
    for _ in range(21):
        Seated.create(client, ana.token)
    me = browser(ana)
    second = me.get(
        "/matches" + html.unescape(re.search(r'rel="next" href="([^"]+)', me.get("/matches?result=open").text)[1])
    )
    hidden = press(me, second, "Hide")
    assert {name: hidden.url.params[name] for name in ("result", "after")} == {
        name: second.url.params[name] for name in ("result", "after")
    }
    assert Page(hidden).labels.count("Hide") == 1
    assert text_of(press(me, hidden, "Undo")) == text_of(second)


def test_the_home_page_keeps_each_players_last_choices(browser):
    me = browser()
    press(me, me.get("/"), "Play the computer", rival="wolf", clock="180+2")
    press(me, me.get("/learn/8?points=16"), "Play your first match")
    home = me.get("/")
    fields = Page(home).pressing("Play a friend")[2]
    assert (fields["rival"], fields["clock"], fields.get("setup", "")) == ("wolf", "180+2", "")
    assert '<details class="options" open>' in home.text
    assert Page(press(me, me.get("/switch"), "Someone new")).pressing("Play a friend")[2]["rival"] == "chick"


def test_the_editor_keeps_the_board_when_what_was_typed_is_wrong(browser):
    me = browser()
    editor = me.get(f"/analysis?layout={LAYOUT}&edit=1")
    for typed in ({"moves": "a1 z9"}, {"layout": "OPK"}):
        fields = Page(press(me, editor, "Analyse", **typed)).pressing("Analyse")[2]
        assert (fields["board"], typed.items() <= fields.items()) == (LAYOUT, True)
    assert Page(press(me, editor, "Shuffle", moves="a1")).pressing("Analyse")[2]["moves"] == "a1"


def test_our_own_zip_imports(client, browser):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben)
    Seated.create(client, ana.token, opponent="local", opponent_name="Leo").act("resign_match")
    me = browser()
    page = upload(me, browser(ana).get("/matches.zip").content)
    assert re.search("Ana and Leo .* Ana and Ben", text_of(page))
    mine = Seated(client, me.cookies["watch_player"], "").get("/matches")["matches"]
    assert [each["rounds"] for each in mine] == [each["rounds"] for each in ana.get("/matches")["matches"]]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (lambda: zipped({"good.txt": RECORD, "f/bad.txt": RECORD + " e5"}), "bad.txt: Line 2"),
        (lambda: zipped({f"{n}.txt": "" for n in range(zips.MAX_ZIP_ENTRIES + 1)}), "up to 1000 files"),
        (lambda: zipped({"a.txt": " " * (zips.MAX_UNPACKED_BYTES + 1)}), "unpack to at most 4 MB"),
        (lambda: zipped({"a.txt": " " * 70_000}), "a.txt: A record can have up to 64 KB"),
        (lambda: zipped({"word/document.xml": "", "__MACOSX/._a.txt": ""}), "neither a record nor a zip of records"),
        (lambda: zipped({"a.txt": RECORD})[:-30], "cannot be opened"),
        (lambda: zipped({"a.txt": RECORD}, zipfile.ZIP_BZIP2), "cannot be opened"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not plain text"),
        (lambda: b"x" * 100_000, "up to 64 KB, and a zip of records up to 2 MB"),
        (lambda: b"x" * (3 << 20), "up to 64 KB, and a zip of records up to 2 MB"),
    ],
)
def test_a_refused_file_names_the_cause_keeps_the_text_and_stores_nothing(browser, data, words):
    me = browser()
    page = upload(me, data(), text="Orange: Ana")
    assert words in text_of(page)
    assert ("\nOrange: Ana</textarea>" in page.text, "watch_player" in me.cookies) == (True, False)


def test_a_picture_never_fills_the_box(browser):
    assert "\n</textarea>" in upload(browser(), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a.png").text


def test_a_single_record_in_a_zip_opens_its_review(browser):
    page = upload(browser(), zipped({"a.watch.txt": RECORD}))
    assert page.url.path == f"/m/{match_id_of(page)}/replay"


def test_back_after_using_a_private_link_is_no_error(client, browser):
    maker, me = browser(Seated.create(client)), browser()
    link = re.search(r'/link#(\w+)"', press(maker, maker.get("/devices"), "Add another device").text)[1]
    asked = press(me, me.get("/link"), "Continue", link=link)
    press(me, asked, "Yes, that is me")
    assert me.get(asked.url).url.path == "/"


@pytest.mark.parametrize("page", ["/sign-in", "/devices"])
def test_an_app_with_no_address_bar_can_paste_a_private_link(client, browser, page):
    maker, app = browser(Seated.create(client, name="Ana")), browser()
    link = re.search(r'"(http[^"]*/link#\w+)"', press(maker, maker.get("/devices"), "Add another device").text)[1]
    assert 'href="/link"' in app.get(page).text
    asked = press(app, app.get("/link"), "Continue", link=link)
    assert "Playing as Ana" in text_of(press(app, asked, "Yes, that is me"))
