"""The right person, true words, and nothing typed is lost: the cases that need a real browser."""

import io
import re
from datetime import UTC, datetime, timedelta

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.server import Server, until

pytestmark = [pytest.mark.slow, pytest.mark.still]

UNGUARDED = """(words) => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const {data, parentElement} = walker.currentNode;
        if (parentElement.translate && new RegExp(words).test(data)) found.push(data);
    }
    return found;
}"""


def seconds_shown(me):
    minutes, seconds = me.page.locator(".running").text_content().split(":")
    return 60 * int(minutes) + int(seconds)


def switch_in_another_tab(me, to):
    first, me.page = me.page, me.context.new_page()
    me.open("/switch").press(to)
    me.page.wait_for_url(me.url + "/")
    second, me.page = me.page, first
    return second


@pytest.mark.parametrize(("path", "button"), [("/forget", "Yes, forget me"), ("/settings", "Save")])
def test_a_form_drawn_for_one_player_is_refused_for_another(person, api, path, button):
    kim, tablet = Seated.create(api, name="Kim"), person()
    tablet.sit(kim).open(path).sees("Kim")
    other_tab = switch_in_another_tab(tablet, "Someone new")
    other_tab.get_by_text("More options").click()
    other_tab.get_by_label("Your name").fill("Lee")
    other_tab.get_by_text("Play a friend").click()
    other_tab.wait_for_url("**/m/*")
    tablet.press(button)
    expect(tablet.note).to_contain_text("That page was for another player")
    expect(tablet.page.get_by_label("Your name")).to_have_value("Lee")
    assert kim.get("/me")["name"] == "Kim"


def test_a_match_page_follows_a_switch_of_player(person, seats):
    me = person().sit(seats[1])
    expect(me.heading).to_have_text("Your move")
    switch_in_another_tab(me, "Someone new")
    expect(me.heading).to_have_text("Waiting for Ben")


def test_a_new_name_over_the_old_asks_whose_it_is(person, api):
    lucia, tablet = Seated.create(api, name="Lucía"), person(**PHONE)
    tablet.sit(lucia).open("/").give_name("Carmen")
    tablet.press("Play the computer")
    expect(tablet.heading).to_have_text("Someone new, or a new name?")
    tablet.page.reload()
    tablet.press("Carmen is someone new")
    expect(tablet.page.locator("#card-orange")).to_contain_text("Carmen")
    assert (len(tablet.seated(api).get("/matches")["matches"]), lucia.get("/me")["name"]) == (1, "Lucía")


def test_join_with_cookies_blocked_leaves_the_seat_free(person, api):
    ana, friend = Seated.create(api), person()
    friend.open(f"/m/{ana.id}").page.get_by_label("Your name").fill("Ben")
    friend.context.clear_cookies()
    friend.press("Join")
    expect(friend.note).to_contain_text("Cookies are needed")
    expect(friend.page.get_by_label("Your name")).to_have_value("Ben")
    assert ana.state()["status"] == "waiting"


def test_two_installations_on_one_host_both_keep_their_players(person, server, sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as second:
        me = person()
        for url, names in ((server.url, ("Ana", "Eva")), (second.url, ("Ben", "Leo"))):
            for name in names:
                me.open(f"{url}/switch").press("Someone new")
                me.give_name(name)
                me.press("Play a friend")
                me.page.wait_for_url("**/m/*")
        for url, names in ((server.url, ["Eva", "Ana"]), (second.url, ["Leo", "Ben"])):
            expect(me.open(f"{url}/switch").page.locator("[name=player]")).to_have_text(names)


def test_one_device_between_rounds_resigning_asks_who_and_keeps_the_board(person, api):
    both = Seated.create(api, opponent="local", name="Ana", opponent_name="Leo")
    play_round(both, both)
    me = person(**PHONE).sit(both)
    me.press("Resign")
    me.sees("The other player scores 25 points for round 2.")
    me.press("Leo gives up the whole match")
    me.sees("Leo gave up the match. Ana scores 25 points.")
    assert (me.layout(), both.state()["resigned"]) == (LAYOUT, "pink")


def test_a_browser_that_translates_leaves_names_and_squares_alone(person, api):
    ana = Seated.create(api, name="Rose", rounds=2)
    ben = ana.invite(name="Hunter")
    play_round(ana, ben, ["c3", "a1", "c2", "a2", "b2", "b2"])
    me = person().sit(ana)
    for path in (f"/m/{ana.id}", f"/m/{ana.id}/replay/1/5", "/", "/matches", "/statistics", "/one-device", "/import"):
        assert me.open(path).page.evaluate(UNGUARDED, r"Rose|Hunter|\b[a-e][1-5]\b|^[a-e]$|OPKSB") == [], path


def test_the_two_minutes_for_laying_count_down_through_swaps(person, api):
    me = person().sit(pair(api, clock={"seconds": 600})[0])
    me.sees("At 0:00, Ben may claim the round.")
    expect(me.page.locator(".countdown")).to_have_text(re.compile("1:5[0-8]"))
    with me.page.expect_response("**/draft"):
        me.press("Shuffle")
    assert 90 < seconds_shown(me) < 119


def test_setting_the_devices_time_does_not_move_the_clock(person, api):
    ana, ben = pair(api, clock={"seconds": 60})
    play_round(ana, ben, CAPTURE[:2])
    me = person().sit(ben)
    me.page.evaluate("() => { const now = Date.now; Date.now = () => now() - 120_000; }")
    expect(me.page.locator(".running")).not_to_have_text(me.page.locator(".running").text_content())
    assert seconds_shown(me) == pytest.approx(ana.state()["clocks"]["pink_ms"] / 1000, abs=2)


def test_the_clock_stands_still_while_the_server_is_stopped(person, sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as server:
        ana, ben = pair(server.client(), clock={"seconds": 60})
        play_round(ana, ben, CAPTURE[:2])
        me = person(server.url)
        me.page.clock.install()
        me.sit(ben)
        until(lambda: ana.get(f"/matches/{ana.id}/presence")["pink"])
        server.stop()
        me.sees("Connection lost")
        stopped_at = seconds_shown(me)
        me.page.clock.run_for(2500)
        assert seconds_shown(me) == stopped_at
        server.start()
        expect(me.page.locator("#offline")).to_be_empty()
        assert stopped_at - 5 <= seconds_shown(me) <= stopped_at + 1


def test_a_first_visit_far_from_utc_gets_one_daily_puzzle(person):
    now = datetime.now(UTC)
    zone, hours = ("Pacific/Kiritimati", 14) if now.hour >= 10 else ("Pacific/Pago_Pago", -11)
    me = person(timezone_id=zone).open("/puzzles")
    expect(me.page.locator("#panel")).to_have_attribute("data-day", str((now + timedelta(hours=hours)).date()))
    first = me.layout()
    me.page.reload()
    assert me.layout() == first


def test_a_spent_private_link_does_not_spoil_the_next(person, api):
    laptop, phone = person().sit(pair(api)[0]).open("/settings"), person(**PHONE)
    laptop.press("Use another device", "Add another device")
    link = laptop.page.input_value("#link")
    laptop.page.reload()
    laptop.press("Done")
    laptop.page.wait_for_url("**/settings")
    laptop.page.go_back()
    expect(laptop.page.locator("#link")).to_have_value(link)
    phone.open("/link#" + "a" * 26).sees("has been used or has expired")
    phone.open(link.upper() + ".").press("Yes, that is me")
    phone.sees("Playing as Ana.")


def test_the_editor_keeps_the_board_and_the_typing(person):
    me = person().open("/analysis?edit=1")
    me.page.get_by_label("Or type a layout").fill(LAYOUT.lower().replace("/", " "))
    me.page.get_by_label("Moves").fill("a1 z9")
    me.drag("a5", "b5")
    me.page.wait_for_url("**layout=POKSB/**")
    me.page.get_by_label("Moves").press("Enter")
    expect(me.note).to_contain_text("“z9” is not a square")
    me.page.reload()
    assert me.layout() == "PO" + LAYOUT[2:]
    expect(me.page.get_by_label("Moves")).to_have_value("a1 z9")


@pytest.mark.parametrize(("size", "words"), [(0, "not plain text"), (3 << 20, "up to 64 KB, and a zip")])
def test_choosing_a_picture_keeps_the_typed_record(person, size, words):
    picture, me = io.BytesIO(), person().open("/import")
    Image.new("RGB", (9, 9)).save(picture, "PNG")
    me.page.fill("textarea", "Orange: Ana")
    me.page.set_input_files(
        "[type=file]", {"name": "a.png", "mimeType": "image/png", "buffer": picture.getvalue() + bytes(size)}
    )
    me.press("Import")
    expect(me.note).to_contain_text(words)
    expect(me.page.locator("textarea")).to_have_value("Orange: Ana")


def test_back_in_the_tutorial_is_the_step_before(person):
    child = person(**PHONE).open("/").open("/learn/3")
    child.move("d3")
    child.press("Next")
    expect(child.heading).to_have_text("Jump a gap")
    child.page.go_back()
    expect(child.heading).to_have_text("Move")


def test_a_refused_form_survives_a_reload_and_a_change_of_language(person):
    me = person().open("/one-device")
    me.page.get_by_label("Orange’s name").fill("x" * 31)
    me.press("Start the match")
    expect(me.note).to_contain_text("up to 30 characters")
    me.page.reload()
    me.page.get_by_label("Pink’s name").fill("Leo")
    me.page.locator("footer").get_by_text("Español").click()
    expect(me.note).to_contain_text("30 caracteres")
    assert [me.page.input_value(f"[name={name}]") for name in ("name", "opponent_name")] == ["x" * 31, "Leo"]


@pytest.mark.parametrize("path", ["/m/{id}/replay/1/2", f"/analysis?layout={LAYOUT}&moves=a1,c3"])
def test_a_position_can_be_copied_as_a_link(person, seats, path):
    me = person(permissions=["clipboard-read", "clipboard-write"]).open(path.format(id=seats[0].id))
    me.hit(me.page.get_by_role("link", name="Copy link"))
    expect(me.note).to_have_text("Link copied.")
    assert me.page.evaluate("navigator.clipboard.readText()") == me.page.url


def test_a_watcher_is_told_why_the_round_ended(person, seats):
    watcher = person(**PHONE).open(f"/m/{seats[0].id}")
    seats[0].act("resign_round")
    watcher.sees("Ana resigned. Ben scores 25 points.")
    seats[1].lay()
    watcher.sees("Round 1: Ana resigned.")
