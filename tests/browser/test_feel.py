"""The page answers before the server does, sends little, and holds still."""

import pytest
from playwright.sync_api import expect

from benchmarks.load.games import Move
from tests.support.browser import DESKTOP, PHONE
from tests.support.feel import WATCH_THE_PAGE, play_through
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.relay import Relay
from tests.support.server import until
from tests.support.tour import BLOCKED, CLOCK

pytestmark = pytest.mark.slow

_UNDER_PAWN = """(id) => {
    const pawn = document.getElementById(id)?.getBoundingClientRect();
    const near = ({x, y}) => pawn && Math.hypot(x - pawn.x, y - pawn.y) < 5;
    const squares = [...document.querySelectorAll("[data-square]")];
    return squares.find((each) => near(each.getBoundingClientRect()))?.value ?? null;
}"""


def stands(me, seat, square):
    me.page.wait_for_function(f"([id, square]) => ({_UNDER_PAWN})(id) === square", arg=[f"pawn-{seat}", square])


@pytest.mark.parametrize(("moves", "square"), [((), "a1"), (CAPTURE[:2], "a2")])
def test_a_move_shows_on_the_tap_says_when_it_is_unconfirmed_and_stays_if_lost(person, api, moves, square):
    ana, ben = pair(api)
    play_round(ana, ben, moves)
    me = person().sit(ben)
    with me.hold("**/act") as sent:
        me.hit(me.square(square))
        stands(me, "pink", square)
        me.sees("Not sent yet")
        sent.next().abort()
        again = sent.next()
        stands(me, "pink", square)
        again.continue_()
    expect(me.heading).to_have_text("Waiting for Ana")
    expect(me.page.locator("#offline")).to_be_empty()
    stands(me, "pink", square)


def test_a_refused_move_slides_back_with_its_reason(person, seats):
    ana, ben = seats
    me = person().sit(ben)
    sent = me.hold("**/act")
    me.drag("a1", "a2")
    stands(me, "pink", "a2")
    ana.act("resign_match")
    stands(me, "pink", "a1")
    sent.next().continue_()
    me.sees("The match has moved on")


def test_swaps_show_at_once_and_in_order(person, api):
    ana, _ = pair(api)
    me = person().sit(ana)
    tiles, sent = list(me.layout()), me.hold("**/draft")
    for one, other in ((0, 1), (1, 2)):
        me.drag("abc"[one] + "5", "abc"[other] + "5")
        tiles[one], tiles[other] = tiles[other], tiles[one]
        assert me.layout() == "".join(tiles)
    for _ in range(2):
        swap = sent.next()
        assert me.layout() == "".join(tiles)
        swap.continue_()
    expect(me.page.locator("#laying")).to_have_attribute("data-swaps", "".join(tiles))


def test_a_page_hears_its_first_push_however_late_its_scripts_load(person, seats):
    me, frames = person(), []
    me.page.route("**/js/live.js", lambda route: me.page.wait_for_timeout(300) or route.continue_())
    me.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    me.sit(seats[1])
    until(lambda: me.page.wait_for_timeout(10) or any('"ping"' in each for each in frames))
    assert [each for each in frames if each.startswith("{") and not ('"ping"' in each or '"others"' in each)] == []


def test_the_mover_gets_the_panel_once_and_their_other_tab_gets_it_too(person, server, seats):
    ben, frames = seats[1], []
    other_tab = person().sit(ben)
    with Relay(server.port) as link:
        me = person(link.url)
        me.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
        me.sit(ben).page.wait_for_load_state("networkidle")
        until(lambda: me.page.wait_for_timeout(10) or any('"ping"' in each for each in frames))
        frames.clear()
        before = link.bytes_down
        me.move("a2")
        other_tab.sees_pawn("a2")
        until(lambda: me.page.wait_for_timeout(10) or frames)
        assert [each for each in frames if not each.startswith("{")] == []
        assert 1000 < link.bytes_down - before <= 4000


@pytest.mark.parametrize("page", ["replay", "line", "analysis"])
def test_known_positions_need_no_server_and_the_address_follows(person, api, page):
    ana, ben = pair(api, rounds=1)
    play_round(ana, ben, ["c3", "a1", "c2", "a2", "b2", "b2"])
    start, ahead, end = {
        "replay": (f"/m/{ana.id}/replay/1/0", "/1/0?ahead=1", "/replay/1/2"),
        "line": (f"/m/{ana.id}/replay/1/5?line=better", "line=better&ahead=1", "?line=better&step=2"),
        "analysis": (f"/analysis?layout={LAYOUT}&moves=a1,c3,a2&at=0", "ahead=1", "&at=2"),
    }[page]
    me = person()
    with me.page.expect_request_finished(lambda request: request.url.endswith(ahead)):
        me.open(start)
    me.page.wait_for_load_state("networkidle")
    me.context.set_offline(True)
    for step in ("forward", "forward", "forward", "back"):
        me.page.click(f"#step-{step}")
    me.page.wait_for_url(lambda url: url.endswith(end))
    expect(me.note).to_be_empty()


def test_looking_back_during_play_makes_no_move_and_ends_when_one_is_made(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:4])
    me = person().sit(ben)
    me.page.click("[data-ply='2']")
    stands(me, "pink", "a1")
    stands(me, "orange", "c3")
    expect(me.square("a1").locator(".tile")).to_be_visible()
    me.hit(me.square("b2"))
    stands(me, "pink", "a2")
    assert ben.state()["rounds"][0]["moves"] == list(CAPTURE[:4])
    for _ in range(3):
        me.page.click("#look-back")
    expect(me.page.locator("#pawn-orange")).to_be_hidden()
    ben.play("b2")
    stands(me, "pink", "b2")
    stands(me, "orange", "c2")


def test_two_taps_to_stop_looking_back_make_no_move(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:4])
    me = person(**PHONE).sit(ben)
    me.hit(me.page.locator("[data-ply='1']"))
    expect(me.page.locator(".board")).to_be_in_viewport(ratio=0.99)
    me.tap_twice(me.square("a3"), 30)
    me.move("b2")
    assert until(lambda: ben.state()["rounds"][0]["moves"][4:]) == ["b2"]


def test_a_slow_double_tap_at_one_device_is_not_a_capture(person, api):
    both = Seated.create(api, opponent="local")
    play_round(both, both, CAPTURE[:4])
    me = person(**PHONE).sit(both)
    me.tap_twice(me.square("b2"), 450)
    expect(me.page.locator("[data-js-resting]")).to_have_count(0)
    assert both.state()["rounds"][0]["moves"] == list(CAPTURE[:5])


def test_while_a_move_is_on_its_way_looking_back_waits_and_a_second_move_is_told_why(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:2])
    me = person().sit(ben)
    sent = me.hold("**/act")
    for control in (me.square("a2"), me.page.locator("#look-back"), me.page.locator("#look-on"), me.square("b1")):
        me.hit(control)
    stands(me, "pink", "a2")
    expect(me.note).to_contain_text("Your earlier tap came first")
    sent.next().continue_()
    me.sees_pawn("a2")


@pytest.mark.parametrize("screen", [PHONE, DESKTOP, PHONE | {"locale": "es"}], ids=["phone", "desktop", "spanish"])
def test_no_control_shifts_in_a_whole_match(person, api, screen):
    seated = pair(api, rounds=2, clock=CLOCK, beginner_help=True)
    script = [Move(0, "layout", LAYOUT), *(Move(1 - ply % 2, "play", each) for ply, each in enumerate(CAPTURE))]
    script += [Move(1, "layout", BLOCKED[0]), *(Move(ply % 2, "play", each) for ply, each in enumerate(BLOCKED[1]))]
    people = [person(**screen) for _ in seated]
    for each, seat in zip(people, seated, strict=True):
        each.context.add_init_script(WATCH_THE_PAGE)
        each.sit(seat)
    assert len(list(play_through(people, seated, script))) == len(script)
    assert [each.page.evaluate("watched.shifts") for each in people] == [[], []]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_winning_and_losing_look_different_and_reduced_motion_is_still(person, api, motion):
    ana, ben = pair(api, rounds=1)
    play_round(ana, ben, CAPTURE[:5])
    winner, loser = (person(reduced_motion=motion).sit(each) for each in (ana, ben))
    winner.move("b2")
    expect(winner.page.locator(".ribbon")).to_have_text("You win!")
    expect(loser.page.locator(".ribbon")).to_contain_text("Good game! Every match starts at 0–0.")
    assert (winner.page.evaluate("document.getAnimations().length") > 20) == (motion != "reduce")
    expect(loser.page.locator(".confetti")).to_have_count(0)
    expect(loser.page.locator("#card-pink .face.sad")).to_be_visible()
    expect(winner.page.locator("#card-orange [data-total]")).to_have_text("21")
    assert loser.in_view(loser.page.locator("#rematch"))


def test_a_slow_link_is_measured_shown_and_allowed_for(person, server, api):
    ana, ben = pair(api, clock={"seconds": 600})
    play_round(ana, ben, CAPTURE[:1])
    with Relay(server.port, round_trip_ms=1100) as link:
        me = person(link.url).sit(ben)
        expect(me.page.locator("#offline")).to_have_text("Slow connection", timeout=30_000)
        ana.play("c3")
        charged = 600_000 - until(lambda: (left := ben.state()["clocks"]["pink_ms"]) < 598_000 and left)
        assert charged - 1000 <= 600_000 - ben.play("a2")["clocks"]["pink_ms"] < charged


def test_opening_the_site_offline_says_so_and_carries_on_by_itself(person, server, api):
    seated = Seated.create(api)
    with Relay(server.port) as link:
        me = person(link.url, locale="es", service_workers="allow").sit(seated)
        me.page.wait_for_function("() => navigator.serviceWorker.controller && localStorage.getItem('watch-offline')")
        link.cut()
        me.open("/matches").sees("Sin conexión")
        expect(me.page.locator(".button")).to_have_css("border-top-style", "solid")
        link.silent = False
        expect(me.heading).to_have_text("Tus partidas")
