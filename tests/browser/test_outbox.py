"""A move, a laid board and "Next round" wait for the network, and are carried out once."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_feel import stands
from tests.browser.test_mishaps import cut_off_pushes, moves
from tests.support.browser import PHONE
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.relay import Relay
from tests.support.server import Server, until

pytestmark = [pytest.mark.slow, pytest.mark.still]

LOSE_PRESSES = """{
    const send = fetch;
    window.losing = true;
    window.fetch = (url, ...rest) => (losing && /(act|go-on)$/.test(url) ? Promise.reject() : send(url, ...rest));
}"""
"""Playwright's own routes let through what a page sends as it closes."""


def lose(me):
    me.page.add_init_script(LOSE_PRESSES)
    me.page.evaluate(f"() => {LOSE_PRESSES}")


def stop_losing(me):
    me.page.evaluate("losing = false")


def put_on_a2(me):
    me.hit(me.square("a2"))
    me.sees("Not sent yet")
    stands(me, "pink", "a2")


def is_at_rest(me):
    expect(me.page.locator("[data-js-unsure], [data-js-ahead], .htmx-request")).to_have_count(0)
    expect(me.page.locator("#offline")).to_be_empty()
    return me.note.text_content() == "" and not me.page.evaluate("Object.keys(localStorage).join().includes('outbox')")


@pytest.mark.parametrize("drop", [Relay.cut, Relay.hang])
def test_a_move_waits_marked_and_goes_when_the_link_returns(person, server, seats, drop):
    with Relay(server.port) as link:
        me = person(link.url, **PHONE).sit(seats[1])
        drop(link)
        put_on_a2(me)
        expect(me.page.get_by_role("status")).to_contain_text("Not sent yet")
        assert "gradient" in me.page.evaluate("getComputedStyle(window['pawn-pink'], '::after').backgroundImage")
        link.restore()
        me.sees_pawn("a2")
        seats[0].play("c2")
        me.sees_pawn("c2")
        assert is_at_rest(me)
    assert moves(seats[0]) == list(CAPTURE[:4])


def test_other_presses_do_not_pile_up_behind_a_waiting_move(person, seats):
    me = person().sit(seats[1])
    me.context.set_offline(True)
    put_on_a2(me)
    me.hit(me.square("b1"))
    expect(me.note).to_contain_text("Your earlier tap came first")
    me.press("Take back")
    expect(me.note).to_contain_text("did not reach the server")
    me.context.set_offline(False)
    me.sees_pawn("a2")
    assert seats[0].state()["offer"] is None


def test_a_move_behind_giving_up_the_round_is_not_sent_and_the_page_says_so(person, seats):
    me, posts = person().sit(seats[1]), []
    me.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    with me.hold("**/act"):
        me.press("Resign", "Give up this round")
        me.page.locator("#resign:not([open])").wait_for()
        me.hit(me.square("a2"))
    expect(me.note).to_contain_text("The match has moved on")
    stands(me, "pink", "a1")
    me.hit(me.page.locator("#go-on"))
    expect(me.page.locator("#go-on")).to_have_count(0)
    assert [each.url.rpartition("/")[2] for each in posts] == ["act", "go-on"]


def test_errors_from_a_proxy_and_a_hotels_page_are_waited_out(person, seats):
    me = person().sit(seats[1])
    with me.hold("**/act") as sent:
        me.hit(me.square("a2"))
        for status in (502, 503, 200):
            sent.next().fulfill(status=status, content_type="text/html", body="<h1>Not the game</h1>")
            me.sees("Not sent yet")
    expect(me.heading).to_have_text("Waiting for Ana")
    assert is_at_rest(me)


@pytest.mark.parametrize("played", [2, 5], ids=["within a round", "ending it"])
def test_a_move_whose_answer_was_lost_is_played_once_and_is_no_error(person, api, played):
    both = Seated.create(api, opponent="local")
    play_round(both, both, CAPTURE[:played])
    me = person()
    cut_off_pushes(me)
    with me.sit(both).hold("**/act") as sent:
        me.hit(me.square(CAPTURE[played]))
        first = sent.next()
        first.fetch()
        first.abort()
    expect(me.page.locator("#strip li")).to_have_count(played + 1)
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    assert me.note.text_content() == ""
    assert moves(both) == list(CAPTURE[: played + 1])


@pytest.mark.parametrize("told_by", ["the answer", "a reload"])
def test_a_move_is_not_played_on_a_position_that_has_changed_and_come_back(person, seats, told_by):
    ana, ben = seats
    me = person()
    cut_off_pushes(me)
    lose(me.sit(ben))
    put_on_a2(me)
    ana.act("offer_takeback")
    ben.act("accept_takeback")
    ana.play("c3")
    me.page.reload() if told_by == "a reload" else stop_losing(me)
    expect(me.note).to_contain_text("The match has moved on")
    stands(me, "pink", "a1")
    assert moves(ben) == list(CAPTURE[:2])


def test_a_move_outlasts_a_reload_and_a_sleep(person, seats):
    me = person(**PHONE).sit(seats[1])
    lose(me)
    put_on_a2(me)
    me.page.reload()
    me.sees("Not sent yet")
    stands(me, "pink", "a2")
    devtools = me.context.new_cdp_session(me.page)
    for state in ("frozen", "active"):
        devtools.send("Page.setWebLifecycleState", {"state": state})
    stands(me, "pink", "a2")
    stop_losing(me)
    me.sees_pawn("a2")
    assert is_at_rest(me)


@pytest.mark.parametrize("path", ["/m/{}", "/rules"])
def test_a_move_from_a_closed_tab_goes_from_the_next_page(person, seats, path):
    me = person().sit(seats[1])
    lose(me)
    put_on_a2(me)
    me.page.close()
    me.page = me.context.new_page()
    me.open(path.format(seats[1].id))
    assert until(lambda: moves(seats[0])[2:]) == ["a2"]


def test_a_waiting_move_never_goes_as_whoever_has_taken_over_the_device(person, seats):
    ana, ben = seats
    me = person().sit(ben)
    lose(me)
    put_on_a2(me)
    me.context.add_cookies([{"name": "watch_player", "value": ana.token, "url": me.url}])
    stop_losing(me)
    me.sees("That page was for another player")
    assert moves(ben) == list(CAPTURE[:2])


def test_a_stored_move_is_kept_for_its_own_player(person, seats):
    ana, ben = seats
    me = person().sit(ben)
    lose(me)
    put_on_a2(me)
    me.page.close()
    me.page, posts = me.context.new_page(), []
    me.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    expect(me.sit(ana).heading).to_have_text("Waiting for Ben")
    stands(me, "pink", "a1")
    assert posts == []
    me.sit(ben).sees_pawn("a2")


def test_a_move_waits_through_a_restart(person, sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as server:
        seats = pair(server.client(), clock={"seconds": 600})
        play_round(*seats, CAPTURE[:2])
        me = person(server.url).sit(seats[1])
        server.kill()
        put_on_a2(me)
        server.start()
        me.sees_pawn("a2")
        assert is_at_rest(me)
        assert moves(seats[0]) == list(CAPTURE[:3])


def test_a_confirmed_board_waits_with_the_swaps_that_never_arrived(person, api):
    ana, _ = pair(api)
    me = person().sit(ana)
    swaps = me.hold("**/draft")
    lose(me)
    me.drag(*next(me.swaps_towards(LAYOUT)))
    shown = me.layout()
    me.press("Confirm the board")
    swaps.next().abort()
    for _ in ("as it was pressed", "after a reload"):
        expect(me.page.locator("#confirm-layout[data-js-unsure]")).to_be_visible()
        assert me.layout() == shown
        me.page.reload()
    stop_losing(me)
    expect(me.heading).to_have_text("Waiting for Ben")
    assert ana.state()["rounds"][0]["layout"] == shown
    assert is_at_rest(me)


@pytest.mark.parametrize("friend_joins", [False, True])
def test_a_hosts_board_whose_answer_was_lost_is_no_error(person, api, friend_joins):
    ana = Seated.create(api)
    me = person()
    cut_off_pushes(me)
    shown = me.sit(ana).layout()
    with me.hold("**/act") as sent:
        me.press("Confirm the board")
        first = sent.next()
        ana.invite() if friend_joins else first.fetch()
        first.abort()
    expect(me.page.locator("#laying, .htmx-request")).to_have_count(0)
    assert me.note.text_content() == ""
    assert ana.state()["rounds"][0]["layout"] == shown


def test_going_on_waits_while_the_opponent_lays_the_next_board(person, api):
    ana, ben = pair(api)
    play_round(ana, ben)
    me = person().sit(ana)
    lose(me)
    me.press("Next round")
    me.sees("Not sent yet")
    ben.lay()
    me.page.reload()
    expect(me.page.locator("#go-on[data-js-unsure]")).to_be_visible()
    stop_losing(me)
    me.move("a1")
    assert is_at_rest(me)
