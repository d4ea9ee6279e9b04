"""What a player must answer is on the screen, on a small phone and with large fonts."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, SMALL_PHONE, launch
from tests.support.players import CAPTURE, Seated, pair, play_round
from tests.support.tour import CLOCK, tour

pytestmark = [pytest.mark.slow, pytest.mark.still]

NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
OVERLAPPING = """() => {
    const shown = [...document.querySelectorAll("main :is(.button, select)")].filter((each) => each.checkVisibility());
    const boxes = shown.filter((each) => !each.closest(".menu-panel"))
        .map((each) => [each, each.getBoundingClientRect()]);
    const cut = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    const pinned = (each) => !!each.closest(".zone");
    return boxes
        .filter(([one, a]) => one.scrollWidth > one.clientWidth + 1 && !one.matches("select")
            || boxes.some(([other, b]) => one !== other && pinned(one) === pinned(other) && cut(a, b)))
        .map(([each]) => each.textContent.trim());
}"""


@pytest.fixture
def with_font(playwright):
    browsers = []

    def with_font(pixels):
        browsers.append(launch(playwright, f"--blink-settings=defaultFontSize={pixels}"))
        return browsers[-1]

    yield with_font
    for browser in browsers:
        browser.close()


@pytest.mark.parametrize(("locale", "font"), [("en", 16), ("es", 16), ("es", 24), ("en", 32)])
def test_every_question_and_its_answers_are_on_a_small_screen(with_font, person, api, locale, font):
    ana, ben = pair(api, rounds=2, clock=CLOCK, name="Maximiliano")
    me = person(browser=with_font(font), locale=locale, **SMALL_PHONE)
    me.page.add_init_script("localStorage.setItem('watch', JSON.stringify({confirm: true}))")
    me.sit(ana)

    def all_in_view(*ids):
        parts = [me.page.locator(each) for each in (*ids, "#zone p")]
        assert [part for part in parts if not me.in_view(part)] == []

    all_in_view("#confirm-layout", "#shuffle")
    play_round(ana, ben, CAPTURE[:3])
    me.page.locator(".legal[data-square=c4]").tap()
    ben.act("offer_takeback")
    all_in_view("#accept-takeback", "#decline-takeback", "#confirm-move")
    play_round(ana, ben, CAPTURE[3:])
    all_in_view("#go-on")
    ben.act("resign_match")
    ben.act("offer_rematch")
    all_in_view("#decline-rematch", "#rematch")


@pytest.mark.parametrize("locale", ["en", "es"])
def test_a_note_covers_none_of_the_tutorials_answers(person, locale):
    child = person(locale=locale, **NARROW_PHONE).open("/learn/8")
    child.press("14")
    assert child.in_view(child.page.locator("#note p"))
    assert all(child.in_view(child.control(points)) for points in ("14", "16", "18"))


def test_the_board_stays_in_view_when_a_move_is_chosen_from_the_list(person, seats):
    play_round(*seats, CAPTURE[2:])
    me = person(**SMALL_PHONE).open(f"/m/{seats[0].id}/replay/1/5")
    me.page.locator("#move-6").tap()
    expect(me.page.locator("#move-6")).to_have_attribute("aria-current", "step")
    assert me.in_view(me.page.locator(".board"))
    assert me.in_view(me.page.locator(".prompt p"))


@pytest.mark.parametrize("joined", [False, True])
def test_on_a_phone_held_sideways_the_masthead_has_a_row_of_its_own(person, api, joined):
    ana = Seated.create(api)
    if joined:
        ana.invite()
    me = person(**PHONE | {"viewport": {"width": 640, "height": 360}}).sit(ana)
    masthead, first = (me.page.locator(each).bounding_box() for each in (".masthead", ".far" if joined else ".invite"))
    assert masthead["y"] + masthead["height"] <= first["y"]


@pytest.mark.parametrize(("font", "locale"), [(24, "en"), (32, "es")])
@pytest.mark.tour
def test_with_large_fonts_nothing_overlaps_or_scrolls_sideways(with_font, person, api, font, locale):
    visitor, faults = person(browser=with_font(font), locale=locale, reduced_motion="reduce", **SMALL_PHONE), {}
    for stop in tour(visitor, api):
        page = visitor.page
        names = page.locator(".card bdi").evaluate_all("all => all.map(each => [each.clientWidth, each.scrollWidth])")
        found = [
            *page.evaluate(OVERLAPPING),
            *("a name has no room" for shown, whole in names if shown < min(whole, 2 * font)),
            *(["sideways"] if page.evaluate("document.documentElement.scrollWidth") > 375 else []),
        ]
        if found:
            faults[stop] = found
    assert faults == {}
