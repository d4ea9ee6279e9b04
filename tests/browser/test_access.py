"""Play without a mouse, without colour, without sight, and on a small screen."""

import io
import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.support.browser import PHONE, launch
from tests.support.commands import succeeds
from tests.support.people import id_of
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.server import Server
from tests.support.tour import CLOCK, tour

pytestmark = pytest.mark.slow

SMALLEST = {"color_scheme": "light", "locale": "es", **PHONE, "viewport": {"width": 320, "height": 568}}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, summary, select, input, textarea")]
    .map((each) => each.closest(".switch") ?? each)
    .filter((each) => each.checkVisibility() && !each.matches(".skip"))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML.slice(0, 90))"""
RECORD_ANNOUNCEMENTS = """() => {
    window.heard = [];
    const region = document.querySelector("#announcer");
    new MutationObserver(() => heard.push(region.textContent)).observe(region, {childList: true});
}"""


def with_axe(visitor):
    """Sent once, it is compiled once. It stays out of each page until that is checked."""
    visitor.page.add_init_script(f"window.loadAxe = function () {{ {Axe().axe_script}\n}}")
    return visitor


def faults_of(page):
    page.evaluate("void (window.axe ?? loadAxe())")
    violations = page.evaluate("async (options) => (await axe.run(options)).violations", WCAG)  # the rest is large
    found = [(each["id"], node["html"][:90]) for each in violations for node in each["nodes"]]
    found += page.evaluate(SMALL_TARGETS)
    if page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]:
        found.append("scrolls sideways")
    return found


@pytest.mark.parametrize(
    "options",
    [SMALLEST, {"color_scheme": "dark"}],
    ids=["light-small-phone-spanish", "dark-desktop-english"],
)
@pytest.mark.tour
def test_every_page_passes_axe_fits_its_screen_and_has_large_targets(person, api, options):
    visitor = with_axe(person(reduced_motion="reduce", **options))
    assert {stop: found for stop in tour(visitor, api) if (found := faults_of(visitor.page))} == {}


def test_so_do_the_pages_of_those_who_are_kept_out(person, tmp_path):
    url, contact = f"sqlite:///{tmp_path}/watch.db", "miss.li@the-school-with-a-very-long-name.example.org"
    with Server(url, tmp_path, passphrase="open sesame", contact=contact) as server:
        visitor = with_axe(person(server.url, reduced_motion="reduce", **SMALLEST)).open("/m/k3vq8m2xw7hd5pna")
        visitor.sees("Este sitio es privado")
        assert faults_of(visitor.page) == []
        api = server.client()
        ana = Seated.create(api, api.post("/api/v1/enter", json={"passphrase": "open sesame"}).json()["token"])
        other = Seated.create(api, ana.token)
        for at, what, words in ((ana, ana.id, "bloqueado esta partida"), (other, id_of(ana), "bloqueado a este")):
            visitor.sit(at)
            with ThreadPoolExecutor(1) as thread:  # the command runs an event loop, and Playwright has one here
                thread.submit(succeeds, url, "block", what, "--yes").result()
            visitor.sees(words)  # with no reload of their own
            assert faults_of(visitor.page) == []


@pytest.mark.still
def test_a_round_by_keyboard_alone(person, api):
    ana, ben = pair(api)
    me = person().sit(ana)
    keys = me.page.keyboard

    def tab_to(selector):
        for _ in range(30):
            if me.page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reached {selector}")

    for square in itertools.chain.from_iterable(me.swaps_towards(LAYOUT)):
        keys.type(square)
        keys.press("Enter")
    tab_to("#confirm-layout")
    keys.press("Enter")
    expect(me.heading).to_have_text("Waiting for Ben")
    assert ana.state()["rounds"][0]["layout"] == LAYOUT
    expect(me.page.locator("[data-square]:focus")).to_have_count(1)

    me.page.evaluate(RECORD_ANNOUNCEMENTS)
    for theirs, presses, mine in (("a1", ["c", "3"], "c3"), ("a2", ["ArrowDown"], "c2"), ("b2", ["ArrowLeft"], "b2")):
        ben.play(theirs)
        me.sees_pawn(theirs)
        for key in (*presses, "Enter"):
            keys.press(key)
        expect(me.page.locator("#pawn-orange")).to_have_attribute("data-on", mine)
        expect(me.square(mine)).to_be_focused()
    expect(me.page.get_by_role("grid").get_by_role("gridcell")).to_have_count(25)
    assert me.page.evaluate("heard") == [
        "Ben starts on a1, orange. Place your pawn.",
        "Ana starts on c3, black. Waiting for Ben.",
        "Ben moved to a2, white. Your move.",
        "Ana moved to c2, yellow. Waiting for Ben.",
        "Ben moved to b2, red. Your move.",
        "Ana moved to b2, red. You win the round! You captured Ben’s pawn. You score 21 points.",
    ]
    tab_to("#go-on")
    keys.press("Enter")
    me.sees("Ben is laying the tiles.")
    expect(me.page.locator("#panel :focus")).to_have_count(1)


@pytest.mark.parametrize(("width", "height"), [(320, 480), (320, 568), (360, 640), (568, 320), (640, 360), (844, 390)])
def test_board_turn_and_clocks_fit_a_phone_and_nothing_jumps(person, api, width, height):
    ana, ben = pair(api, clock=CLOCK)
    play_round(ana, ben, CAPTURE[:2])
    me = person(**PHONE | {"viewport": {"width": width, "height": height}}).sit(ana)

    def boxes():
        parts = me.page.locator(".board, h1, .clock, #toolbar").all()
        return [each.bounding_box() for each in parts]

    before = boxes()
    for box in before[:-1]:
        assert 0 <= box["x"] <= width - box["width"]
        assert 0 <= box["y"] <= height - box["height"]
    assert me.square("c3").bounding_box()["width"] >= 44
    ben.play("a2")
    expect(me.heading).to_have_text("Your move")
    assert [box["y"] for box in boxes()] == [box["y"] for box in before]


def picture(locator):
    return Image.open(io.BytesIO(locator.screenshot(animations="disabled"))).convert("RGB")


def difference(one, other):
    return max(ImageStat.Stat(ImageChops.difference(one, other.resize(one.size))).mean)


def test_in_greyscale_every_tile_has_its_own_shape(person, api):
    ana, _ = pair(api)
    ana.lay()
    me = person().sit(ana)

    def shape(square):
        grey = picture(me.square(square).locator("svg")).convert("L")
        ground = grey.getpixel((0, 0))
        return grey.point(lambda level: 255 * (abs(level - ground) > 60))

    shapes = [shape(file + rank) for rank in "54" for file in "abcde"]  # one of each colour
    assert min(difference(*two) for two in itertools.combinations(shapes, 2)) > 15
    pawns = [picture(me.page.locator(f"#card-{seat} .pawn-icon")).convert("L") for seat in ("orange", "pink")]
    assert difference(*pawns) > 10


def test_forced_colours_change_no_tile(person, playwright, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:4])
    darkening = launch(playwright, "--blink-settings=forceDarkModeEnabled=true")
    viewers = [person(), person(forced_colors="active", color_scheme="dark"), person(browser=darkening)]
    plain, *forced = (each.sit(ana) for each in viewers)
    for square in (file + rank for rank in "54" for file in "abcde"):  # one of each colour
        wanted = picture(plain.square(square).locator("svg"))
        assert max(difference(wanted, picture(each.square(square).locator("svg"))) for each in forced) < 12, square


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", True), ("reduce", False)])
def test_the_pawn_slides_unless_motion_is_reduced(person, api, motion, slides):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:2])
    me = person(reduced_motion=motion).sit(ana)
    me.page.evaluate(
        "() => { window.ran = []; addEventListener('transitionrun', (event) => ran.push(event.target.id)); }"
    )
    ben.play("a2")
    me.sees_pawn("a2")
    me.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert me.page.evaluate("ran.includes('pawn-pink')") is slides


def test_a_first_visit_to_a_match_is_under_100_kb(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:2])
    me, sizes = person(service_workers="allow", **PHONE), []
    devtools = me.context.new_cdp_session(me.page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.on("Network.webSocketFrameReceived", lambda event: sizes.append(len(event["response"]["payloadData"])))
    devtools.send("Network.enable")
    me.open(f"/m/{ana.id}").sees("1 watching")
    me.page.wait_for_load_state("networkidle")
    print(f"first visit: {sum(sizes)} bytes in {len(sizes)} parts")
    assert 30_000 < sum(sizes) <= 100_000
