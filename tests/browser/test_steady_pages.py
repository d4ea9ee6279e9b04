"""What must stay in view, or in its place, while a page changes."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.people import challenge, friends
from tests.support.players import pair, play_round


def test_a_tap_on_rematch_accepts_the_offer_that_arrives_under_the_finger(person, api):
    ana, ben = pair(api, rounds=1)
    play_round(ana, ben)
    me = person().sit(ben)
    spot = me.spot(me.control("Rematch"))
    me.page.mouse.move(*spot)
    me.page.mouse.down()
    ana.act("offer_rematch")
    me.sees("wants a rematch")
    me.page.mouse.up()
    expect(me.page).not_to_have_url(f"/m/{ana.id}", timeout=3000)
    assert me.page.url.endswith(ana.state()["rematch"])


def test_a_replay_shows_the_board_and_the_current_move_on_a_phone(person, api):
    ana, _ = friends(api)
    me = person(**PHONE).sit(ana).open(f"/m/{ana.id}/replay/1/6")
    for each in ("#move-6", ".board-area", "#step-back", ".prompt h1"):
        assert me.in_view(me.page.locator(each)), each
    me.hit(me.page.locator("#step-first"))
    expect(me.heading).to_have_text("Round 1")
    assert me.in_view(me.page.locator("#move-1"))


def test_a_withdrawn_challenge_says_so(person, api):
    ana, ben = challenge(*friends(api))
    me = person().sit(ben)
    ana.act("cancel")
    expect(me.heading).to_have_text("This challenge was withdrawn")


def test_an_ipad_is_listed_as_one(person):
    mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.4 Safari/605.1.15"
    me = person(user_agent=mac)
    me.context.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})")
    me.open("/").press("Play the computer")
    me.page.wait_for_url("/m/*")
    me.open("/devices").sees("Safari · iPad")
