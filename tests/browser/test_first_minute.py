"""How little stands between two friends and their first move, and between a review and its story."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.players import pair, play_round

pytestmark = pytest.mark.still
TALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 844}}


def test_host_and_friend_make_the_first_move_in_five_taps(person):
    host, friend, taps = person(**TALL_PHONE).open("/"), person(**TALL_PHONE), []

    def tap(who, control):
        taps.append(control)
        who.hit(control)

    tap(host, host.control("Play a friend"))
    friend.open(host.page.input_value("#link")).sees("Land on your opponent’s colour")
    tap(friend, friend.control("Join"))
    tap(friend, friend.page.locator(".legal").first)
    tap(host, host.page.locator(".legal").last)
    assert friend.in_view(friend.page.locator("#goal"))
    tap(friend, friend.page.locator(".legal").first)
    expect(host.page.locator(".square.gone")).to_have_count(1)
    assert len(taps) <= 5


def test_a_review_opens_with_eight_controls_at_most(person, api):
    ana, ben = pair(api, rounds=1)
    play_round(ana, ben)
    me = person(**TALL_PHONE).sit(ben)
    me.press("Review")
    assert me.in_view(me.control("Find the better move"))
    controls = me.page.locator("a:not(.skip), button, summary, input, select").filter(visible=True).all()
    assert sum(each.bounding_box()["y"] < 844 for each in controls) <= 8
