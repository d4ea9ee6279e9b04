"""Pushes go to a service of the tests' own. Other addresses are only ever judged, never subscribed."""

import base64
import json
import time
from email.utils import formatdate

import pytest
from py_vapid import Vapid02

from app.core.settings import Settings
from app.inbox.push import sender
from app.inbox.push.subscriptions import PushServices
from app.matches.watching import Watching
from tests.support.commands import sql
from tests.support.people import accept, call, challenge, friends, key_of, pass_hours, signed_in
from tests.support.players import CAPTURE, ok, pair, play_round, refused
from tests.support.push_service import PushService
from tests.support.server import until
from tests.support.site import another_browser, site


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def running_site(new_database, ready_engine, service):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("app.inbox.feature.ROUND_SECONDS", 0.05)
        patch.setattr(sender, "RETRY_SECONDS", (0, 0, 0))
        with site(new_database(), ready_engine, rate_limits=False, push_origins=service.origin) as client:
            yield client


def all_sent(client):
    until(lambda: sql(client.app.site.settings.database_url, "SELECT count(*) FROM outbox") == [(0,)])


@pytest.mark.sqlite_only
def test_each_new_item_is_pushed_to_each_device_in_its_language(client, service):
    ana, ben = friends(client)
    box, spanish = service.subscribe(ben), service.subscribe(signed_in(ben, key_of(ben)), "es")
    ana, ben = challenge(ana, ben, rounds=1)
    first = box.gets("challenge")
    assert (first["body"], first["url"], first["count"]) == ("Ana challenges you", f"http://testserver/m/{ana.id}", 1)
    assert spanish.gets("challenge")["body"] == "Ana te reta"
    play_round(ana, accept(ben), [])
    assert box.gets("turn")["body"] == "Your turn against Ana"
    play_round(ana, ben, CAPTURE[:2])
    all_sent(client)
    for action, kind in (("offer_takeback", "takeback"), ("resign_match", "finished"), ("offer_rematch", "rematch")):
        ana.act(action)
        assert box.gets(kind)["match"] == ana.id
    all_sent(client)
    assert len({each["id"] for each in box.taken}) == len(box.taken) == 6


def test_a_push_is_signed_for_its_service(client, service):
    ana, ben = pair(client)
    box = service.subscribe(ben)
    ana.lay()
    box.gets("turn")
    headers = box.tries[0].headers
    assert Vapid02.verify(headers["authorization"])
    token, _, key = headers["authorization"].removeprefix("vapid t=").partition(",k=")
    claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
    assert (claims["aud"], key) == (service.origin, ok(client.get("/api/v1/push-key"))["key"])
    assert 0 < claims["exp"] - time.time() < 86_400
    assert (headers["content-encoding"], int(headers["ttl"]) > 0, len(headers["topic"])) == ("aes128gcm", True, 32)


def test_nothing_goes_to_someone_who_is_looking(client, service):
    ana, ben = pair(client)
    box, browser = service.subscribe(ben), another_browser(client)
    browser.cookies["watch_player"] = ben.token
    with browser.websocket_connect(f"/m/{ana.id}/live") as page:
        page.receive_text()
        play_round(ana, ben, CAPTURE[:1])
        all_sent(client)
        assert box.tries == []
        page.send_text("hidden")
        until(lambda: not client.app.site.services[Watching].looking_here(ana.id, "pink"))
        ana.play(CAPTURE[1])
        assert box.gets("turn")


@pytest.mark.parametrize(("answers", "tries"), [([429, 503], 3), ([500] * 9, 4), ([403], 1), ([307], 1)])
@pytest.mark.sqlite_only
def test_only_a_busy_service_is_tried_again_and_with_the_same_message(client, service, answers, tries):
    ana, ben = pair(client)
    box = service.subscribe(ben)
    box.answers = list(answers)
    ana.lay()
    all_sent(client)
    assert [push.content for push in box.tries] == [box.tries[0].content] * tries
    assert service.strays == []


def test_a_retry_is_dropped_once_its_item_has_gone(client, service):
    ana, ben = pair(client)
    box = service.subscribe(ben)
    box.answers = [503]
    box.answering.clear()
    ana.lay()
    until(lambda: box.tries)
    ben.play("a1")
    box.answering.set()
    all_sent(client)
    assert [push.status for push in box.tries] == [503]


@pytest.mark.parametrize("ending", [404, 410, "unsubscribe", "sign out", "switch", "forget", "another player"])
def test_what_ends_a_subscription(client, service, ending):
    ana, ben = pair(client)
    tablet = signed_in(ben, key_of(ben))
    box = service.subscribe(tablet)
    if ending in (404, 410):
        box.answers = [ending]
        play_round(ana, ben, [])
        all_sent(client)
        ben.play("a1")
    elif ending == "unsubscribe":
        ok(call(tablet, "DELETE", "/me/push"), 204)
    elif ending == "forget":
        ok(call(ben, "DELETE", "/me"), 204)
    elif ending == "another player":
        ok(call(pair(client)[0], "PUT", "/me/push", **box.subscription), 204)
    else:
        browser = another_browser(client)
        browser.cookies["watch_player"] = tablet.token
        browser.post("/sign-out" if ending == "sign out" else "/switch")
    before = len(box.tries)
    if ending != "forget":
        ana.act("resign_match")
    all_sent(client)
    assert len(box.tries) == before
    held = sql(client.app.site.settings.database_url, "SELECT endpoint FROM subscription")
    assert ((box.subscription["endpoint"],) in held) == (ending == "another player")


def test_one_reminder_comes_before_the_deadline(client, service):
    ana, ben = pair(client, days_per_move=1)
    box, url = service.subscribe(ben), client.app.site.settings.database_url
    ana.lay()
    box.gets("turn")
    pass_hours(url, 13)
    assert box.gets("reminder")["body"] == "Your time to move against Ana is nearly up"
    pass_hours(url, 12)
    assert box.gets("finished")["body"] == "Ana won your match"
    assert [each["kind"] for each in box.taken] == ["turn", "reminder", "finished"]


def test_a_reminder_that_is_being_retried_ends_with_its_turn(client, service):
    ana, ben = pair(client, days_per_move=1)
    box = service.subscribe(ben)
    ana.lay()
    all_sent(client)
    box.answers = [503]
    box.answering.clear()
    pass_hours(client.app.site.settings.database_url, 13)
    until(lambda: len(box.tries) == 2)
    play_round(ana, ben, CAPTURE[:2])
    box.answering.set()
    all_sent(client)
    assert [each["kind"] for each in box.taken] == ["turn", "turn"]


def test_a_subscription_elsewhere_or_with_broken_keys_is_refused(client, service):
    ana, _ = pair(client)
    good = service.mailbox().subscription
    with PushService() as unlisted:
        assert refused(call(ana, "PUT", "/me/push", **unlisted.mailbox().subscription), 422) == "bad_endpoint"
    for keys in ({"p256dh": "B" + "A" * 86}, {"auth": "AAAA"}, {"auth": "é"}, {"p256dh": ""}):
        assert refused(call(ana, "PUT", "/me/push", **good | {"keys": good["keys"] | keys}), 422) == "bad_endpoint"
    ok(call(ana, "PUT", "/me/push", **good, expirationTime=None), 204)


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com:443/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://push.example.org:8443/a", True),
        ("https://push.example.org/a", False),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://fcm.googleapis.com/a\r\nHost: example.org", False),
        ("", False),
    ],
)
def test_which_addresses_are_push_services(endpoint, allowed):
    assert (
        PushServices(Settings(push_origins="https://push.example.org:8443")).origin_of(endpoint) is not None
    ) == allowed


@pytest.mark.parametrize(("terms", "urgency"), [({}, "high"), ({"days_per_move": 3}, "normal")])
@pytest.mark.sqlite_only
def test_only_a_live_challenge_wakes_a_dozing_phone(client, service, terms, urgency):
    ana, ben = friends(client)
    box = service.subscribe(ben)
    challenge(ana, ben, **terms)
    box.gets("challenge")
    assert box.tries[-1].headers["urgency"] == urgency


@pytest.mark.parametrize("retry_after", [None, "soon", "Wed, 21 Oct 2015 07:28:00 GMT", "-5"])
@pytest.mark.sqlite_only
def test_a_406_means_later(client, service, retry_after):
    ana, ben = pair(client)
    box = service.subscribe(ben)
    box.answers, box.retry_after = [406], retry_after
    ana.lay()
    box.gets("turn")
    assert [each.status for each in box.tries] == [406, 201]


def test_a_push_waits_until_the_date_that_its_service_names(client, service):
    ana, ben = pair(client)
    box, later, url = service.subscribe(ben), int(time.time()) + 600, client.app.site.settings.database_url
    box.answers, box.retry_after = [429], formatdate(later, usegmt=True)
    ana.lay()
    until(lambda: sql(url, f"SELECT 1 FROM outbox WHERE due_ms BETWEEN {later * 1000} AND {(later + 60) * 1000}"))
    sql(url, "UPDATE outbox SET due_ms = 0")
    box.gets("turn")
