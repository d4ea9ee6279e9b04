"""What the page asks of the device. The device's own side is stubbed where a headless browser has none."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.players import CAPTURE, Seated, pair, play_round

pytestmark = pytest.mark.slow

SHARE_SHEET = "navigator.share = async (shared) => { window.shared = shared; }"
HIDDEN_TAB_WITH_NOTIFICATIONS = """
    window.notified = [];
    window.Notification = class {
        static permission = "granted";
        static requestPermission = async () => "granted";
        constructor(title, options) { notified.push([title, options.body]); }
    };
    Object.defineProperty(document, "hidden", {get: () => true});"""
COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""


def test_share_hands_the_invite_to_the_phone(person, api):
    host, ana = person(**PHONE), Seated.create(api)
    host.page.add_init_script(SHARE_SHEET)
    host.sit(ana).press("Share")
    assert host.page.evaluate("shared") == {"text": "Play Watch with me!", "url": ana.state()["url"]}


def test_a_hidden_tab_notifies_only_those_who_asked(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, [])
    me = person()
    me.page.add_init_script(HIDDEN_TAB_WITH_NOTIFICATIONS)
    me.sit(ana)
    ben.play("a1")
    me.move("c3")
    me.press("Sound and controls")
    me.page.get_by_label("Notify me").check()
    ben.play("a2")
    me.sees_pawn("a2")
    assert me.page.evaluate("notified") == [["● Your turn: Ana and Ben · Watch", "Ben moved to a2, white. Your move."]]


def test_moves_sound_until_they_are_muted(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:1])
    me = person()
    me.page.add_init_script(COUNT_NOTES)
    me.sit(ana).press("Sound and controls")
    me.move("c3")
    ben.play("a2")
    me.sees_pawn("a2")
    me.page.get_by_label("Sounds").uncheck()
    heard = me.page.evaluate("notes")
    me.move("c2")
    assert me.page.evaluate("notes") == heard > 0
    me.page.reload()
    expect(me.page.get_by_label("Sounds")).not_to_be_checked()


def test_a_win_counts_up_into_the_score(person, api):
    ana, ben = pair(api)
    play_round(ana, ben, CAPTURE[:5])
    me = person().sit(ana)
    total = me.page.locator("#card-orange [data-total]")
    total.evaluate(
        """(total) => {
            window.shown = [];
            new MutationObserver(() => shown.push(Number(total.textContent))).observe(total, {childList: true});
        }"""
    )
    me.move("b2")
    me.page.wait_for_function("() => shown.length > 20 && shown.at(-1) === 21")
    assert me.page.evaluate("shown")[-21:] == list(range(1, 22))


def test_chromium_can_read_the_manifest(person):
    me = person(**PHONE).open("/")
    manifest = me.context.new_cdp_session(me.page).send("Page.getAppManifest")
    assert (manifest["errors"], len(manifest["manifest"]["icons"])) == ([], 2)
