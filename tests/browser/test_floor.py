"""Chromium, made to lack what iOS 15.4 lacks."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_journeys import lay, take_turns
from tests.support.browser import PHONE
from tests.support.players import CAPTURE, pair

pytestmark = pytest.mark.slow

TAKE_AWAY = """
for (const [owner, names] of [
    [HTMLFormElement.prototype, "requestSubmit"],
    [Element.prototype, "checkVisibility moveBefore setHTMLUnsafe computedStyleMap"],
    [HTMLElement.prototype, "inert popover showPopover"],
    [Document, "parseHTMLUnsafe"],
    [Document.prototype, "startViewTransition adoptedStyleSheets moveBefore"],
    [Navigator.prototype, "setAppBadge clearAppBadge userActivation wakeLock vibrate"],
    [ServiceWorkerRegistration.prototype, "pushManager getNotifications showNotification"],
    [Array.prototype, "toSorted toReversed toSpliced with"],
    [Object, "groupBy"],
    [Promise, "withResolvers"],
    [AbortSignal, "timeout any"],
    [URL, "canParse parse"],
    [URLSearchParams.prototype, "size"],
    [window, "Notification PushManager PasswordCredential navigation requestIdleCallback"],
]) for (const name of names.split(" ")) delete owner[name];
"""


def without_container_units(route):
    response = route.fetch()
    styles, count = re.subn(r"(?<=\d)cqi\b", "unknown", response.text())
    assert count
    route.fulfill(response=response, body=styles)


def old_phone(person):
    me = person(**PHONE)
    me.context.add_init_script(TAKE_AWAY)
    me.context.route("**/all.css", without_container_units)
    return me


def test_a_match_on_two_old_phones(person, api):
    ana, ben = (old_phone(person).sit(seat) for seat in pair(api, rounds=1))
    lacking = "[document.forms[0].requestSubmit, window.Notification, window.navigation].every((each) => !each)"
    assert ana.page.evaluate(lacking)
    lay(ana)
    take_turns(ben, ana, CAPTURE[:2])
    ring = "(square) => parseFloat(getComputedStyle(square, '::after').borderTopWidth)"
    assert ben.page.locator(".legal").first.evaluate(ring) >= 3
    take_turns(ben, ana, CAPTURE[2:])
    expect(ben.heading).to_have_text("Ana wins the match, 21–0")


def test_a_move_is_sent_even_if_htmx_never_loads(person, seats):
    me = old_phone(person)
    me.context.route("**/vendor/*", lambda route: route.abort())
    me.sit(seats[1]).move("a2")
    assert seats[1].state()["rounds"][0]["moves"] == list(CAPTURE[:3])
