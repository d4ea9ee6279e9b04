"""Cases that have broken other game sites."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.players import CAPTURE, Seated, pair, play_round
from tests.support.relay import Relay
from tests.support.server import Server

pytestmark = [pytest.mark.slow, pytest.mark.still]


def moves(seated):
    return seated.state()["rounds"][0]["moves"]


def cut_off_pushes(player):
    player.page.route_web_socket("**/live", lambda socket: None)


def test_a_double_click_is_one_move_even_where_the_second_would_be_legal(person, api):
    both = Seated.create(api, opponent="local")
    play_round(both, both, CAPTURE[:4])
    me = person().sit(both)
    me.square("b2").hover()
    for count in (1, 2):
        me.page.mouse.down(click_count=count)
        me.page.mouse.up(click_count=count)
        me.sees_pawn("b2")
    me.page.reload()
    assert moves(both) == list(CAPTURE[:5])


def test_a_double_click_on_join_keeps_the_seat(person, api):
    friend = person().open(f"/m/{Seated.create(api).id}")
    friend.control("Join").dblclick()
    expect(friend.page.locator("#card-pink")).to_contain_text("you")


def test_a_stale_tab_is_refused_and_brought_up_to_date(person, seats):
    ana, ben = seats
    stale = person()
    cut_off_pushes(stale)
    stale.sit(ben)
    play_round(ana, ben, CAPTURE[2:4])
    stale.square("b1").click()
    expect(stale.note).to_contain_text("The match has moved on")
    stale.sees_pawn("c2")
    assert moves(ben) == list(CAPTURE[:4])


def test_back_shows_the_match_as_it_is_now(person, seats):
    me = person().sit(seats[1]).open("/rules")
    play_round(*seats, CAPTURE[2:4])
    me.page.go_back()
    me.move("b2")
    seats[0].play("b2")
    me.sees("Ana captured your pawn.")


def test_a_move_made_while_the_page_loads_is_shown(person, seats):
    def move_first(route):
        seats[1].play("a2")
        route.continue_()

    me = person()
    me.page.route("**/htmx.min.js", move_first)
    me.sit(seats[0])
    expect(me.heading).to_have_text("Your move")


def test_a_late_answer_does_not_undo_a_newer_push(person, seats):
    def answer_late(route):
        answer = route.fetch()
        seats[0].play("c2")
        me.sees_pawn("c2")
        route.fulfill(response=answer)

    me = person().sit(seats[1])
    me.page.route("**/act", answer_late)
    with me.page.expect_request_finished(lambda request: request.method == "POST"):
        me.square("a2").click()
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    assert me.heading.text_content() == "Your move"


def test_offline_the_page_says_so_and_does_not_pretend(person, seats):
    me = person().sit(seats[1])
    me.context.set_offline(True)
    me.sees("Connection lost")
    me.press("Take back")
    expect(me.note).to_contain_text("did not reach the server")
    play_round(*seats, CAPTURE[2:4])
    me.context.set_offline(False)
    me.sees_pawn("c2")
    expect(me.page.locator("#offline")).to_be_empty()


def test_a_link_that_dies_silently_is_noticed(person, server, seats):
    with Relay(server.port) as relay:
        me, opponent = person(relay.url), person().sit(seats[1])
        me.page.clock.install()
        me.sit(seats[0])
        expect(me.page.locator(".presence")).to_have_text("here")
        relay.go_silent()
        opponent.move("a2")
        me.page.clock.run_for(14_000)
        expect(me.page.locator("#offline")).to_contain_text("Connection lost")
        relay.silent = False
        me.page.clock.run_for(7000)
        expect(me.heading).to_have_text("Your move")
        expect(me.page.locator("#offline")).to_be_empty()


def test_a_phone_that_slept_catches_up(person, server, seats):
    with Relay(server.port) as relay:
        me, opponent = person(relay.url, **PHONE).sit(seats[0]), person().sit(seats[1])
        expect(me.page.locator(".presence")).to_have_text("here")
        devtools = me.context.new_cdp_session(me.page)
        devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
        relay.go_silent()
        opponent.move("a2")
        relay.silent = False
        devtools.send("Page.setWebLifecycleState", {"state": "active"})
        me.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 600_000; }")
        expect(me.heading).to_have_text("Your move")


def test_the_eleventh_tab_loads_and_moves(person, seats):
    me = person().sit(seats[1])
    first = me.page
    for _ in range(10):
        me.page = me.context.new_page()
        me.open(f"/m/{seats[1].id}")
    me.move("a2")
    expect(first.locator("h1")).to_have_text("Waiting for Ana")


def test_open_pages_go_on_after_a_restart(person, sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as server:
        seats = pair(server.client())
        play_round(*seats, CAPTURE[:2])
        ana, ben = (person(server.url).sit(seat) for seat in seats)
        expect(ana.page.locator(".presence")).to_have_text("here")
        server.stop(seconds=3)
        ana.sees("Connection lost")
        server.start()
        ben.move("a2")
        ana.move("c2")
        ben.sees_pawn("c2")


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_three_fast_clicks_on_resign_resign_nothing(person, seats, screen):
    me, before = person(**screen).sit(seats[0]), seats[0].state()
    me.control("Resign").scroll_into_view_if_needed()
    box = me.control("Resign").bounding_box()
    for _ in range(3):
        me.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    me.sees("Do you want to give up?")
    assert seats[0].state() == before
    me.press("Give up this round")
    me.sees("You resigned.")


def test_the_replay_keeps_its_place_when_the_opponent_moves(person, seats):
    me = person().sit(seats[0]).open(f"/m/{seats[0].id}/replay/1/0")
    me.page.keyboard.press("ArrowRight")
    expect(me.heading).to_have_text("Round 1, move 1")
    seats[1].play("a2")
    me.page.keyboard.press("ArrowRight")
    expect(me.heading).to_have_text("Round 1, move 2")
    me.page.locator("#move-3").click()
    me.sees_pawn("a2")


@pytest.mark.parametrize("name", ['<b>Ñu</b> "🙂"', "نور الهدى", "W" * 30, "%(x)s {{7}} &amp;"])
def test_names_are_shown_as_typed_and_break_no_layout(person, api, name):
    ana = Seated.create(api, name=name, clock={"seconds": 7200})
    friend = person(**PHONE).open(f"/m/{ana.id}")
    expect(friend.heading).to_contain_text(name)
    friend.press("Join")
    expect(friend.page.locator("#card-orange bdi")).to_contain_text(name)
    play_round(ana, friend.seated(api), CAPTURE[:3])
    friend.sees_pawn("a2")
    assert name in friend.page.title()
    for path in (f"/m/{ana.id}", f"/m/{ana.id}/replay/1/2", "/matches", "/"):
        assert name in friend.open(path).page.inner_text("main")
        assert friend.page.evaluate("document.documentElement.scrollWidth") == 360


def test_history_shows_the_players_own_day(person, api, server):
    ana, _ = pair(api)
    with closing(sqlite3.connect(server.database_url.removeprefix("sqlite:///"))) as database, database:
        ten_at_night_in_buenos_aires = datetime(2026, 12, 26, 1, tzinfo=UTC).timestamp() * 10**6
        database.execute("UPDATE match SET created_us = ? WHERE id = ?", (int(ten_at_night_in_buenos_aires), ana.id))
    me = person(timezone_id="America/Argentina/Buenos_Aires")
    me.context.add_cookies([{"name": "watch_player", "value": ana.token, "url": server.url}])
    for _ in ("corrected by the script", "drawn by the server"):
        expect(me.open("/matches").page.locator("time")).to_have_text("Dec 25, 2026")
