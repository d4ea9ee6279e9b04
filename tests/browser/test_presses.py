"""A press acts on what the player saw, or says why it did not. Nothing moves or changes meaning under a finger."""

import pytest
from playwright.sync_api import expect

from app.engine import parse_puzzle_id
from app.rules import square_name
from tests.support.browser import PHONE, SMALL_PHONE
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.server import until

pytestmark = pytest.mark.slow

TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 664}}
BUTTONS = """() => Object.fromEntries([...document.querySelectorAll("#toolbar > *, #answers > *")]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.id.replace("no-", ""), each.getBoundingClientRect()])
    .map(([name, box]) => [name, [box.x, box.y + scrollY]]))"""

JUST_ARRIVED = """{
    const [set, passed] = [setTimeout.bind(window), new Promise((resolve) => (window.letTimePass = resolve))];
    window.setTimeout = (call, wait, ...given) =>
        set(() => (wait ? passed.then(() => call(...given)) : call(...given)), wait);
}"""
"""A page's timers wait for `letTimePass()`. On any machine, a tap before that comes as the page arrives."""


def finish_round(orange, pink):
    """Play the first legal square until the round ends. The computer plays for itself."""
    number = len(orange.state()["rounds"])
    while len((state := orange.state())["rounds"]) == number:
        if player := {"orange": orange, "pink": pink}[state["to_act"]]:
            player.play(state["legal"][0])


@pytest.mark.parametrize("opponent", ["computer", "friend", "local"])
def test_the_result_screen_takes_no_action_for_the_next_round(person, api, opponent):
    ana = Seated.create(api, opponent=opponent, setup="random", starter="me", level=1)
    finish_round(ana, {"computer": lambda: None, "friend": ana.invite, "local": lambda: ana}[opponent]())
    me = person(**PHONE).sit(ana)
    state = until(lambda: (now := ana.state())["to_act"] == ("orange" if opponent == "computer" else "pink") and now)
    me.square(state["legal"][0]).tap()
    expect(me.note).to_contain_text("This round is over")
    me.page.keyboard.type(state["legal"][1])
    with me.page.expect_response("**/act"):
        me.page.keyboard.press("Enter")
    assert ana.state() == state
    expect(me.page.locator("#go-on")).to_be_visible()
    assert me.page.locator("#hint:not([aria-disabled])").count() == 0


def test_a_tap_on_its_way_does_not_land_on_the_next_rounds_board(person, api):
    both = Seated.create(api, opponent="local", setup="random")
    finish_round(both, both)
    me = person(**TALL_PHONE).sit(both)
    me.page.evaluate(
        """() => document.addEventListener("htmx:after:settle", () => {
            if (document.querySelector("#go-on") || window.hit !== undefined) return;
            const {x, y} = document.querySelector("[data-square=c3]").getBoundingClientRect();
            window.hit = document.elementFromPoint(x + 20, y + 20).closest("button");
        })"""
    )
    me.press("Next round")
    assert me.page.wait_for_function("() => window.hit !== undefined && [hit]").json_value() == [None]
    me.move("c3")


@pytest.mark.parametrize("locale", ["en", "es"])
def test_the_resign_menu_closes_when_the_round_ends_and_a_stray_tap_does_nothing(person, api, locale):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:5])
    me = person(**TALL_PHONE, locale=locale).sit(ben)
    me.hit(me.page.locator("#resign summary"))
    keep_playing = me.spot(me.page.locator("[data-close]"))
    me.page.evaluate(  # the page looks at once: a tap from here may come so late that it rightly counts
        """([x, y]) => document.addEventListener("htmx:after:settle", () => {
            if (!document.querySelector("#go-on")) return;
            window.hit ??= [document.elementFromPoint(x, y).closest("a, button, summary")?.outerHTML ?? null];
        })""",
        list(keep_playing),
    )
    ana.play(CAPTURE[5])
    assert me.page.wait_for_function("() => window.hit").json_value() == [None]
    expect(me.page.locator("#resign")).not_to_have_attribute("open", "")


@pytest.mark.parametrize("gap_ms", [200, 300])
def test_two_taps_on_rematch_are_one_offer(person, api, gap_ms):
    ana, _ = pair(api)
    ana.act("resign_match")
    me = person(**TALL_PHONE).sit(ana)
    me.tap_twice(me.control("Rematch"), gap_ms)
    me.sees("to answer")
    assert me.page.url.endswith(ana.id)


@pytest.mark.parametrize("opponent", ["computer", "local"])
def test_a_second_tap_on_rematch_does_not_confirm_the_new_board(person, api, opponent):
    ana = Seated.create(api, opponent=opponent, starter="me")
    ana.act("resign_match")
    me = person(**TALL_PHONE).sit(ana)
    me.page.add_init_script(JUST_ARRIVED)
    me.press("Rematch")
    again = Seated(api, ana.token, until(lambda: ana.state()["rematch"]))
    me.page.wait_for_url(f"**/m/{again.id}")
    box = me.control("Confirm the board").bounding_box()
    me.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    me.page.evaluate("letTimePass()")
    with me.page.expect_response("**/draft"):  # presses go in order, so the tap would have been sent by now
        me.press("Shuffle")
    assert again.state()["rounds"][0]["layout"] is None


@pytest.mark.parametrize("gap_ms", [200, 300])
def test_two_taps_in_the_tutorial_are_one(person, gap_ms):
    child = person(**PHONE).open("/learn/7?square=d3")
    child.tap_twice(child.control("Next"), gap_ms)
    expect(child.heading).to_have_text("Scoring")
    expect(child.note).to_be_empty()
    child.tap_twice(child.control("16"), gap_ms)
    expect(child.control("Play your first match")).to_be_visible()
    child.page.wait_for_timeout(300)
    assert "/learn/" in child.page.url


@pytest.mark.parametrize("locale", ["en", "es"])
@pytest.mark.parametrize("screen", [SMALL_PHONE, TALL_PHONE, {}], ids=["small", "tall", "desktop"])
def test_controls_keep_their_places_through_a_match(person, api, screen, locale):
    ana, ben = pair(api, rounds=2, clock={"seconds": 600}, beginner_help=True)
    me, places = person(**screen, locale=locale).sit(ana), {}
    for step in (
        lambda: ana.lay(),
        lambda: play_round(ana, ben, CAPTURE[:1]),
        lambda: play_round(ana, ben, CAPTURE[1:3]),
        lambda: ben.act("offer_takeback"),
        lambda: ana.act("decline_takeback"),
        lambda: ana.act("offer_takeback"),
        lambda: play_round(ana, ben, CAPTURE[3:]),
        lambda: ben.lay(),
        lambda: play_round(ana, ben),
        lambda: ben.act("offer_rematch"),
        lambda: ana.act("decline_rematch"),
        lambda: ana.act("offer_rematch"),
    ):
        before = me.page.get_attribute("#panel", "data-seq")
        step()
        expect(me.page.locator("#panel")).not_to_have_attribute("data-seq", before)
        for name, place in me.page.evaluate(BUTTONS).items():
            assert places.setdefault(name, place) == pytest.approx(place, abs=1), name
    assert {"react", "takeback", "resign", "more", "accept-takeback", "review", "rematch"} <= set(places)
    assert places["accept-takeback"][1] < places["react"][1]


def test_on_a_slow_link_a_reaction_and_then_a_move_are_both_carried_out(person, slow, seats):
    me = person(slow, **TALL_PHONE).sit(seats[1])
    square = me.spot(me.square("a2"))
    me.press("React", "Hello!")
    me.page.locator("#react:not([open])").wait_for()
    me.tap_at(*square)
    me.sees_pawn("a2")
    expect(me.page.locator(".says")).to_have_text("Hello!")


def test_on_a_slow_link_every_step_counts(person, slow, seats):
    play_round(*seats, CAPTURE[2:])
    me = person(slow, **PHONE).open(f"/m/{seats[0].id}/replay/1/0")
    forward = me.spot(me.page.get_by_label("Next move"))
    for _ in range(6):
        me.tap_at(*forward)
    expect(me.heading).to_contain_text("Round 1, move 6")
    assert me.page.url.endswith("/replay/1/6")


def test_on_a_slow_link_two_swaps_in_the_editor_both_count(person, slow):
    me = person(slow).open(f"/analysis?layout={LAYOUT}&edit=1")
    for spot in [me.spot(me.square(name)) for name in ("a5", "b5", "c5", "d5")]:
        me.tap_at(*spot)
    me.page.wait_for_url("**layout=POSKB/**")


def test_on_a_slow_link_the_board_confirmed_is_the_one_with_the_swaps(person, slow, api):
    ana, _ = pair(api)
    me = person(slow).sit(ana)
    one, other = next(me.swaps_towards(LAYOUT))
    before = me.layout()
    for spot in [me.spot(each) for each in (me.square(one), me.square(other), me.control("Confirm the board"))]:
        me.tap_at(*spot)
    expect(me.heading).to_have_text("Waiting for Ben")
    assert before != ana.state()["rounds"][0]["layout"] == me.layout()


def test_fast_play_within_a_round_stays_fast(person, seats):
    me = person().sit(seats[1])
    spots = [me.spot(me.square(name)) for name in ("a2", "b2")]
    me.tap_at(*spots[0])
    me.sees_pawn("a2")
    seats[0].play("c2")
    me.sees_pawn("c2")
    assert me.page.locator("[data-square=b2][data-js-resting]").count() == 0
    me.tap_at(*spots[1])
    me.sees_pawn("b2")


def test_a_takeback_into_an_earlier_round_asks_first(person, api):
    both = Seated.create(api, opponent="local", opponent_name="Leo")
    play_round(both, both)
    me = person(**SMALL_PHONE).sit(both)
    me.press("Next round")
    expect(me.heading).to_contain_text("lay the tiles")
    me.press("Take back")
    assert me.in_view(me.page.get_by_text("Leo loses the 21 points won in it"))
    assert both.state()["totals"]["pink"] == 21
    me.press("Reopen round 1")
    expect(me.heading).to_have_text("Leo, your move")


def test_a_swipe_over_the_hosts_board_scrolls_and_swaps_nothing(person, api):
    host = person(**SMALL_PHONE).sit(Seated.create(api))
    before = host.layout()
    assert host.in_view(host.control("Confirm the board"))
    assert host.in_view(host.page.get_by_text("Tap two tiles to swap them"))
    x, y = host.spot(host.square("c4"))
    touch = host.context.new_cdp_session(host.page)
    for kind, rise in (("touchStart", 0), *(("touchMove", step) for step in range(10, 60, 10))):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    host.page.wait_for_function("() => scrollY > 0")
    host.page.reload()
    assert host.layout() == before


def test_a_puzzle_waits_for_the_confirmation(person):
    me = person(**PHONE).open("/settings")
    me.page.get_by_label("Confirm each move").check()
    me.open("/puzzles/next")
    square = square_name(parse_puzzle_id(me.page.url.rpartition("/")[2]).legal[0])
    me.tap_twice(me.square(square), 150)
    assert me.in_view(me.control("Confirm the move"))
    assert me.page.locator("#try-again").count() == 0
    me.press("Confirm the move")
    expect(me.page.locator("#try-again")).to_be_visible()


def test_a_lost_answer_is_no_error_when_the_push_shows_the_move(person, seats):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    me = person()
    me.page.clock.install()
    me.sit(seats[1]).page.route("**/act", lose_the_answer)
    with me.page.expect_event("requestfailed"):
        me.move("a2")
    expect(me.heading).to_have_text("Waiting for Ana")
    expect(me.page.locator(".htmx-request")).to_have_count(0)
    me.page.clock.run_for(1500)
    assert me.note.text_content() == ""


def test_a_lost_press_is_an_error_whatever_the_opponent_does(person, seats):
    def lose_the_press(route):
        seats[1].play("a2")
        route.abort()

    me = person().sit(seats[0])
    me.page.route("**/act", lose_the_press)
    me.press("Take back")
    expect(me.note).to_contain_text("did not reach the server")


def test_arrow_keys_step_after_a_click_on_the_board(person):
    me = person().open(f"/analysis?layout={LAYOUT}")
    for square in CAPTURE[:3]:
        me.move(square)
    for _ in range(2):
        me.page.keyboard.press("ArrowLeft")
    me.page.wait_for_url("**at=1")


@pytest.mark.parametrize("menu", ["#resign", "#site-menu"])
def test_a_tap_on_the_board_only_closes_a_menu(person, seats, menu):
    me = person().sit(seats[1])
    square = me.spot(me.square("a2"))
    me.hit(me.page.locator(f"{menu} summary"))
    me.tap_at(*square)
    expect(me.page.locator(".menu[open]")).to_have_count(0)
    assert me.page.locator(".htmx-request").count() == 0
    me.move("b1")


def test_on_a_slow_link_a_second_answer_does_not_replace_the_first(person):
    child = person(**PHONE).open("/learn/8")
    with child.hold():
        for spot in [child.spot(child.control(points)) for points in ("16", "18")]:
            child.tap_at(*spot)
    expect(child.note).to_contain_text("Your earlier tap came first")
    expect(child.control("Play your first match")).to_be_visible()
    child.open("/puzzles/next")
    first, second = map(square_name, parse_puzzle_id(child.page.url.rpartition("/")[2]).legal[:2])
    with child.hold():
        for spot in [child.spot(child.square(name)) for name in (first, second)]:
            child.tap_at(*spot)
    expect(child.note).to_contain_text("Your earlier tap came first")
    expect(child.heading).to_contain_text(first)


def test_on_a_slow_link_a_shuffle_that_was_never_seen_is_not_confirmed(person, api):
    ana, _ = pair(api)
    me = person().sit(ana)
    shown = me.layout()
    with me.hold():
        for spot in [me.spot(me.control(name)) for name in ("Shuffle", "Confirm the board")]:
            me.tap_at(*spot)
    expect(me.heading).to_have_text("Waiting for Ben")
    assert ana.state()["rounds"][0]["layout"] == shown


def test_a_press_goes_although_the_control_of_the_one_before_it_has_gone(person, api):
    ana, _ = pair(api)
    me = person().sit(ana)
    with me.hold("**/act"):
        me.press("Confirm the board", "Shuffle", "React", "Hello!")
    expect(me.page.locator(".says")).to_have_text("Hello!")


def test_two_taps_on_a_note_only_close_it(person, seats):
    me = person(**SMALL_PHONE).sit(seats[1])
    link = me.spot(me.control("Matches"))
    me.square("e5").tap()
    expect(me.note).to_contain_text("A pawn moves only")
    me.tap_twice_at(link, 50)
    expect(me.note).to_be_empty()
    me.move("a2")


def test_two_taps_on_a_tile_are_one(person, api):
    me = person(**PHONE).sit(pair(api)[0])
    me.tap_twice(me.square("a5"), 150)
    expect(me.page.locator("[data-js-picked]")).to_have_count(1)
    me.tap_twice(me.square("b4"), 150)
    expect(me.page.locator("[data-js-picked]")).to_have_count(0)


def test_a_press_as_soon_as_the_page_has_loaded_does_not_load_another(person, seats):
    me = person()
    me.page.add_init_script("window.setTimeout = () => 0")  # as on a device too busy to run a timer yet
    me.open(f"/m/{seats[0].id}/replay/1/0").page.evaluate("window.samePage = true")
    me.page.keyboard.press("ArrowRight")
    me.page.wait_for_url("**/replay/1/1")
    assert me.page.evaluate("window.samePage")
