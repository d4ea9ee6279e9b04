"""Two players come back to each other. Only the browser's call to its push service is replaced, by the tests' own."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, launch
from tests.support.people import accept, challenge, friends, key_of
from tests.support.players import CAPTURE, Seated, pair, play_round
from tests.support.push_service import PushService
from tests.support.server import Server, until

pytestmark = [pytest.mark.slow, pytest.mark.still]

_ALL = "navigator.serviceWorker.ready.then((worker) => worker.getNotifications())"
SHOWN = f"{_ALL}.then((all) => all.map((each) => [each.body, each.data]))"
CLOSE_ALL = f"{_ALL}.then((all) => all.forEach((each) => each.close()))"


@pytest.fixture(scope="module")
def whole_browser(playwright):
    with launch(playwright, whole=True) as browser:
        yield browser


def with_push_service(someone, box):
    someone.context.grant_permissions(["notifications"])
    someone.context.add_init_script(
        "PushManager.prototype.getSubscription = async () => null;"
        f"PushManager.prototype.subscribe = async () => ({{toJSON: () => ({json.dumps(box.subscription)})}});"
    )
    return someone


def deliverer(someone):
    """Hands a message to the service worker, as the browser does when a push comes."""
    tools, found = someone.context.new_cdp_session(someone.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    until(lambda: someone.page.wait_for_timeout(20) or found)
    to = {"origin": someone.url, "registrationId": found[0]["registrationId"]}
    worker = until(lambda: someone.page.wait_for_timeout(20) or someone.context.service_workers)[0]
    worker.evaluate("addEventListener('push', () => queue.then(() => (self.handled = true)))")

    def deliver(content):
        """Returns once the worker is done with it, so that nothing lists the notifications while one is being made."""
        worker.evaluate("self.handled = false")
        tools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(content)})
        until(lambda: worker.evaluate("self.handled"))

    return deliver


def test_a_match_over_days_survives_closed_browsers_a_restart_and_lost_cookies(person, whole_browser, tmp_path):
    with (
        PushService() as service,
        Server(f"sqlite:///{tmp_path}/watch.db", tmp_path, push_origins=service.origin) as server,
    ):
        api, box = server.client(), service.mailbox()
        gran = person(server.url).open("/")
        kid = with_push_service(person(server.url, whole_browser, service_workers="allow", **PHONE), box)
        gran.give_name("Gran")
        gran.page.get_by_label("Full").check()
        gran.page.select_option("[name=rounds]", "1")
        gran.page.select_option("[name=clock]", "3d")
        gran.press("Play a friend")
        kid.open(gran.page.input_value("#link")).page.fill("[name=name]", "Kid")
        assert kid.page.locator("[data-push]").count() == 0
        kid.press("Join", "Notify me")
        expect(kid.note).to_have_text("Notifications are on.")
        first = kid.seated(api)
        play_round(gran.seated(api), first)
        kid.press("Get my key", "Show my key")
        key = kid.page.inner_text("[data-key-words]")
        kid.press("I have copied it")
        kid.page.wait_for_url("/")
        kid.page.go_back()
        kid.sees("You have a key already")
        assert box.tries == []
        for each in (gran, kid):
            each.page.close()
            each.page = each.context.new_page()

        gran.open("/").press("Challenge")
        gran.sees("You have challenged Kid")
        push = box.gets("challenge")
        deliver = deliverer(kid.open("/rules"))
        deliver(push)
        assert until(lambda: kid.page.evaluate(SHOWN)) == [["Gran challenges you", gran.page.url]]
        kid.page.evaluate(CLOSE_ALL)
        until(lambda: not kid.page.evaluate(SHOWN))  # or the closing may take the next one with it
        deliver(push)  # a retry
        assert until(lambda: kid.page.evaluate(SHOWN)) == [["Gran challenges you", gran.page.url]]

        kid.open(push["url"]).press("Accept")
        kid.sees("Move by")
        kid.seated(api).lay()
        gran.move(CAPTURE[0])
        kid.move(CAPTURE[1])
        server.kill()
        server.start()
        gran.page.reload()
        gran.move(CAPTURE[2])
        kid.sees_pawn(CAPTURE[2])

        kid.context.clear_cookies()
        kid.open("/").press("Sign in with my key")
        kid.page.fill("[name=key]", key[:-1] + "x")
        kid.press("Sign in")
        kid.sees("That key does not work")
        expect(kid.page.locator("[name=key]")).to_have_value(key[:-1] + "x")
        kid.page.fill("[name=key]", key.upper().replace("-", " "))
        kid.press("Sign in")
        kid.sees("Won 0, lost 1")
        kid.hit(kid.page.locator("#inbox a"))
        kid.move(CAPTURE[3])
        gran.sees_pawn(CAPTURE[3])
        expect(kid.open("/matches").page.locator(f'a[href="/m/{first.id}"]')).to_contain_text("Lost")


def test_the_home_page_is_live_and_counts_in_the_title_and_the_badge(person, api):
    ana, ben = friends(api)
    me = person(**PHONE)
    me.context.add_init_script("navigator.setAppBadge = async (count) => (window.badge = count)")
    me.sit(ben).open("/")
    host, _ = challenge(ana, ben)
    me.sees("Ana challenges you")
    expect(me.page).to_have_title("(1) Watch")
    assert me.page.evaluate("window.badge") == 1
    host.act("cancel")
    expect(me.page).to_have_title("Watch")
    assert (me.page.evaluate("window.badge"), me.page.locator("#inbox").count()) == (0, 0)


def test_after_a_move_one_tap_leads_to_the_next_match(person, api):
    ana, ben = pair(api)
    ana.lay()
    me = person(**PHONE)
    me.page.clock.install()
    me.sit(ben)
    other, mine = challenge(ana, ben)
    accept(mine)
    other.lay()
    me.move("a1")
    me.page.clock.fast_forward(5000)  # the page asks no more often
    me.press("Next match waiting for you")
    me.page.wait_for_url(f"**/m/{other.id}")
    me.move("a1")
    expect(me.page.locator("#next-match")).to_be_hidden()


def test_a_scanned_card_signs_in_and_a_signed_out_page_stops_playing(person, api):
    ana, _ = pair(api)
    phone, laptop = person(**PHONE).open(f"/sign-in#{key_of(ana)}"), person().sit(ana)
    phone.press("Sign in")
    phone.sees("Your turn against Ben")
    phone.open("/devices").hit(phone.page.locator("button[name=device]"))
    laptop.sees("You are watching.")


def test_an_iphone_is_told_to_add_the_app_and_the_player_goes_with_it(person, api):
    iphone = PHONE | {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1"}
    safari, app = person(**iphone), person(**iphone)
    safari.context.add_init_script(
        "delete window.PushManager; Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})"
    )
    safari.sit(Seated.create(api, name="Ana", days_per_move=2)).press("Show me how", "Continue")
    safari.sees("Add to Home Screen")
    app.open(safari.page.url).press("Yes, that is me")
    app.sees("Playing as Ana.")
    app.open(safari.page.url).sees("Playing as Ana.")
