"""A board that is drawn before its scripts have loaded."""

import pytest

from tests.support.browser import PHONE
from tests.support.players import Seated
from tests.support.server import until

pytestmark = pytest.mark.slow

A_SECOND_LATER = """() => document.querySelector("main").getAnimations().forEach((each) => {
    each.pause();
    each.currentTime = 1000;
})"""


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_tap_before_the_scripts_have_loaded_does_not_confirm_a_rematchs_board(person, api):
    ana = Seated.create(api, opponent="local", starter="me")
    ana.act("resign_match")
    me, held = person(**PHONE).sit(ana), []
    me.page.route("**/js/main.js", lambda route: held.append(route))
    me.control("Rematch").tap()
    again = Seated(api, ana.token, until(lambda: ana.state()["rematch"]))
    me.page.wait_for_url(f"**/m/{again.id}", wait_until="commit")
    me.page.wait_for_function("() => document.readyState !== 'loading' && document.styleSheets.length")
    me.page.evaluate(A_SECOND_LATER)
    me.tap_at(*middle_of(me.control("Confirm the board")))
    me.page.unroute("**/js/main.js")  # which lets the held request go on
    with me.page.expect_response("**/draft"):
        me.press("Shuffle")
    assert (len(held), again.state()["rounds"][0]["layout"]) == (1, None)


def test_without_scripts_a_board_waits_for_none(person, api):
    ana = Seated.create(api, opponent="local", starter="me")
    me = person(**PHONE, java_script_enabled=False, reduced_motion="reduce").open("/")
    me.context.add_cookies([{"name": "watch_player", "value": ana.token, "url": me.page.url}])
    me.open(f"/m/{ana.id}")
    assert me.page.evaluate("getComputedStyle(document.querySelector('main')).animationDuration") == "0.4s"
    me.control("Confirm the board").tap()
    assert until(lambda: ana.state()["rounds"][0]["layout"])
