"""Keys, devices, merging, challenges and the inbox, through the pages with no scripts."""

import re

import pytest

from tests.support.commands import contents, succeeds
from tests.support.pages import Page, match_id_of, press, text_of
from tests.support.people import accept, call, challenge, friends, id_of, inbox_of, key_of
from tests.support.players import Seated, ok, pair, play_round
from tests.support.site import on_sqlite  # noqa: F401

KEY = re.compile(r"\b[a-z]{4}(?:- ?[a-z]{4}){4}\b")


def show_key(me, label="Show my key", **typed):
    _, address, fields = Page(me.get("/key")).pressing(label)
    return me.post(address, data=fields | typed), fields | typed


def sign_in(me, key, **typed):
    return press(me, me.get("/sign-in"), "Sign in", key=key, **typed)


def who(me):
    return me.get("/api/v1/me").json().get("name")


def works(client, key):
    return client.post("/api/v1/sign-in", json={"key": key}).status_code == 200


def test_a_key_is_offered_only_after_a_finished_match(client, browser):
    ana, ben = pair(client, rounds=1)
    me = browser(ana)
    assert "Get my key" not in me.get("/").text + me.get(f"/m/{ana.id}").text
    play_round(ana, ben)
    assert "Get my key" in me.get("/").text
    assert "keyless" in me.get(f"/m/{ana.id}").text
    assert "Get my key" not in press(me, me.get("/"), "Not now").text
    key_of(ben)
    assert "Get my key" not in browser(ben).get("/").text


def test_a_key_is_shown_once_and_sending_the_form_again_replaces_nothing(client, browser):
    me = browser(friends(client)[0])
    page, fields = show_key(me)
    key = KEY.search(text_of(page))[0]
    assert (page.request.method, page.headers["cache-control"]) == ("POST", "no-store")
    again = me.post("/key", data=fields)
    assert (again.request.method, KEY.search(text_of(again))) == ("GET", None)
    assert "shown only once" in text_of(again)
    phone = browser()
    assert "Ben" in text_of(sign_in(phone, key.upper()))
    assert who(phone) == "Ana"


def test_a_mistyped_key_is_never_stored(client, browser):
    key, me = key_of(friends(client)[0]), browser()
    assert "this has 19" in text_of(sign_in(me, key[:-1]))
    assert key[:-1] not in str(contents(client.app.site.settings.database_url))


def shared_by(browser, key):
    tablet = browser()
    sign_in(tablet, key)
    for name in ("Someone new", "Ana"):
        press(tablet, tablet.get("/switch"), name)
    return tablet


def test_the_next_child_cannot_take_over_the_last(client, browser):
    ana, _ = friends(client)
    tablet = shared_by(browser, key := key_of(ana))
    phone = next(each["id"] for each in tablet.get("/api/v1/me/devices").json()["devices"] if not each["current"])
    for typed, complaint in (("", "type your key first"), ("bada-" * 5, "not this player's key")):
        assert complaint in text_of(show_key(tablet, "Make a new key", key=typed)[0])
        for path in ("/devices", "/link/device", "/install", "/forget"):
            answer = tablet.post(path, data={"device": phone, "key": typed})
            assert (answer.status_code in (401, 403), complaint in text_of(answer)) == (True, True), path
    elsewhere = Seated(client, tablet.cookies["watch_player"], ana.id)  # the token alone is no use either
    for method, path in (("POST", "/me/key"), ("DELETE", f"/me/devices/{phone}"), ("DELETE", "/me")):
        assert call(elsewhere, method, path).json()["error"] == "key_needed"
    assert (works(client, key), ana.get("/me")["name"]) == (True, "Ana")
    assert "Signed out." in text_of(tablet.post("/devices", data={"device": "others", "key": key}))
    assert call(ana, "GET", "/me").status_code == 401
    assert KEY.search(text_of(show_key(tablet, "Make a new key", key=key)[0]))
    assert not works(client, key)


def guest_with_history(client):
    """Kim has beaten Ben, has a match under way, a challenge to answer, and a match against the computer."""
    kim, ben = friends(client, name="Kim")
    playing, _ = challenge(kim, ben)
    accept(_)
    challenge(ben, kim)
    Seated.create(client, kim.token, opponent="computer")
    return playing, ben


def test_merging_loses_nothing(client, browser):
    kim, ben = guest_with_history(client)
    ana = Seated.create(client, ben.token).invite(name="Ana")
    ana.act("resign_match")
    between = Seated.create(client, kim.token, invite_link=ok(call(ana, "PUT", "/me/link"))["code"])
    matches = {each["id"] for player in (kim, ana) for each in player.get("/matches")["matches"]}
    waiting, tablet = inbox_of(kim), browser(kim)
    page = sign_in(tablet, key_of(ana))
    assert "You are signed in as Ana. Someone called Kim was playing on this device, and has 4 matches." in text_of(
        page
    )
    assert Page(page).labels[1:3] == ["No, keep us apart", "Yes, merge Kim into Ana"]
    press(tablet, page, "Yes, merge")
    assert {each["id"] for each in ana.get("/matches")["matches"]} == matches
    assert (inbox_of(ana), between.state()["status"]) == (waiting, "cancelled")
    assert [(each["name"], each["won"], each["lost"]) for each in ben.get("/me/people")["people"]] == [("Ana", 1, 1)]
    carried_on = Seated(client, ana.token, kim.id)
    assert carried_on.lay()["players"]["orange"] == {"name": "Ana", "id": id_of(ana)}
    assert (call(kim, "GET", "/me").status_code, "watch_others" in tablet.cookies) == (401, False)
    assert (who(tablet), Page(tablet.get("/switch")).labels[1:3]) == ("Ana", ["Ana", "Someone new"])
    assert "Faults found: 0" in succeeds(client.app.site.settings.database_url, "check")


@pytest.mark.parametrize("case", ["no", "played each other", "has a key", "never signed in"])
def test_two_people_stay_two(client, browser, case):
    kim, ben = friends(client, name="Kim")
    keeper = ben if case == "played each other" else Seated.create(client, name="Ben")
    kims_key = key_of(kim) if case == "has a key" else None
    tablet = browser(kim)
    page = sign_in(tablet, key_of(keeper))
    assert ("Yes, merge" in page.text) == (case != "played each other")
    if case in ("no", "never signed in"):
        press(tablet, page, "No, keep us apart")
    if case == "never signed in":
        press(tablet, tablet.get("/switch"), "Kim")
    tablet.post("/merge", data={"answer": "yes", "guest": id_of(keeper if case == "never signed in" else kim)})
    assert (kim.get("/me")["name"], keeper.get("/me")["name"]) == ("Kim", "Ben")
    assert {"Kim", "Ben"} <= set(Page(tablet.get("/switch")).labels)
    if kims_key:
        press(tablet, page, "Yes, merge", key=kims_key)
        assert (len(keeper.get("/matches")["matches"]), works(client, kims_key)) == (2, False)


def test_a_signed_out_device_does_not_come_back_by_its_first_cookie(client, browser):
    me = browser()
    home = me.get("/")
    seed = me.cookies["watch_next"]
    press(me, home, "Play a friend", name="Kim")
    press(me, me.get("/sign-out"), "Sign out and lose them")
    me.cookies.set("watch_next", seed, domain="testserver.local")
    press(me, me.get("/"), "Play a friend")
    assert who(me) is None
    press(me, me.get("/"), "Play a friend", name="Lee")
    assert (who(me), len(me.get("/api/v1/matches").json()["matches"])) == ("Lee", 1)


def test_one_tap_challenges_on_the_last_terms_and_a_second_tap_adds_nothing(client, browser):
    ana, ben = friends(client, days_per_move=3, beginner_help=True)
    me, friend = browser(ana), browser(ben)
    home = me.get("/")
    assert "Ben Won 1, lost 0" in text_of(home)
    sent = [press(me, home, "Challenge") for _ in range(2)]
    again = Seated(client, ana.token, match_id_of(sent[0]))
    assert inbox_of(ben) == [("challenge", match_id_of(sent[1]))] == [("challenge", again.id)]
    assert "You have challenged Ben" in text_of(sent[0])
    assert "<title>(1) Watch" in friend.get("/").text
    assert "Accept" not in Page(browser().get(f"/m/{again.id}")).labels
    asked = press(friend, friend.get("/"), "Challenge")  # his own tap leads to hers
    assert "Ana challenges you" in text_of(asked)
    press(friend, asked, "Accept")
    state = again.state()
    assert (state["settings"]["days_per_move"], state["settings"]["rounds"], state["beginner_help"]) == (3, 1, True)
    assert (state["status"], state["rounds"][0]["starter"]) == ("playing", "orange")


@pytest.mark.parametrize("label", ["Decline", "Stop challenges from Ana"])
def test_saying_no(client, browser, label):
    ana, ben = challenge(*friends(client))
    me, friend = browser(ana), browser(ben)
    press(friend, friend.get(f"/m/{ana.id}"), label)
    assert "Ben cannot play this time" in text_of(me.get("/"))
    assert "Ben cannot play this time" in text_of(me.get(f"/m/{ana.id}"))
    assert ("not taking your challenges" in text_of(press(me, me.get("/"), "Challenge"))) == (label != "Decline")


def test_opening_an_own_link_does_nothing_until_the_button_is_pressed(client, browser):
    ana = Seated.create(client, name="<i>Ana</i>")
    me, stranger = browser(ana), browser()
    link = re.search(r"/p/\w+", press(me, me.get("/people"), "Make my link").text)[0]
    page = stranger.get(link.upper() + ".")
    assert ("Challenge <i>Ana</i>" in text_of(page), "<i>Ana" in page.text, inbox_of(ana)) == (True, False, [])
    sent = {match_id_of(press(stranger, page, "Send the challenge", name="Zoe")) for _ in range(2)}
    assert inbox_of(ana) == [("challenge", *sent)]
    assert "your own link" in text_of(me.get(link))
    press(me, me.get("/people"), "Switch this link off")
    assert stranger.get(link).status_code == 404


def test_one_tap_leads_to_the_next_match_that_waits(client, browser):
    first, ben = pair(client)
    second = Seated.create(client, first.token, days_per_move=1)
    second.invite(token=ben.token)
    me = browser(first)
    first.lay()
    page = me.get(f"/m/{first.id}")
    assert ('data-others="1"' in page.text, f"/next?after={first.id}" in page.text) == (True, True)
    assert match_id_of(me.get(f"/next?after={first.id}")) == second.id
    assert me.get(f"/next?after={second.id}").url.path == "/"


def test_a_deadline_is_in_the_players_own_time(client, browser):
    ana, _ = pair(client, days_per_move=1)
    hour, minute = map(int, ana.state()["deadline"][11:16].split(":"))
    me = browser(ana, headers={"Accept-Language": "es"})
    me.cookies["watch_zone"] = "Asia/Tokyo"
    for path in ("/", f"/m/{ana.id}"):
        assert f", {(hour + 9) % 24}:{minute:02}" in text_of(me.get(path))


def test_the_home_screen_app_gets_the_player(client, browser):
    ana, _ = pair(client)
    safari, app = browser(ana), browser()
    _, address, fields = Page(safari.get("/install")).pressing("Continue")
    start, _, secret = safari.post(address, data=fields, follow_redirects=False).headers["location"].partition("#")
    manifest = next(each["href"] for tag, each in Page(safari.get(start)).tags if each.get("rel") == "manifest")
    assert "start_url" not in safari.get(manifest).json()
    press(app, press(app, app.get(start), "Continue", link=secret), "Yes, that is me")
    assert (who(app), app.get(start).url.path) == ("Ana", "/")


def test_a_device_added_from_a_shared_one_is_shared_and_its_link_ends_with_a_switch(client, browser):
    tablet, app = shared_by(browser, key := key_of(friends(client)[0])), browser()
    used, unused = (tablet.post("/link/device", data={"key": key}) for _ in range(2))
    assert "/link#" not in tablet.get(used.url).text
    press(
        app, press(app, app.get("/link"), "Continue", link=re.search(r"/link#\w+", unused.text)[0]), "Yes, that is me"
    )
    assert "type your key first" in text_of(show_key(app, "Make a new key")[0])
    made = tablet.post("/link/device", data={"key": key})
    for name in ("Someone new", "Ana"):
        press(tablet, tablet.get("/switch"), name)
    assert tablet.get(made.url).status_code == 404


def test_the_question_of_merging_ends_with_a_switch(client, browser):
    kim, ana = friends(client, name="Kim")[0], Seated.create(client, name="Ana")
    tablet = browser(kim)
    question = sign_in(tablet, key_of(ana))
    for name in ("Kim", "Ana"):
        press(tablet, tablet.get("/switch"), name)
    press(tablet, question, "Yes, merge")
    assert kim.get("/me")["name"] == "Kim"


def test_a_guests_offer_of_a_rematch_outlives_the_merge(client, browser):
    kim, ben = friends(client, name="Kim")
    kim.act("offer_rematch")
    ana, tablet = Seated.create(client, name="Ana"), browser(kim)
    press(tablet, sign_in(tablet, key_of(ana)), "Yes, merge")
    again = Seated(client, ana.token, ben.act("accept_rematch")["rematch"])
    assert again.state()["players"]["orange"]["id"] == id_of(ana)


def test_a_stranger_does_not_pass_for_a_friend(client, browser):
    ana, _ = friends(client)
    made, me = Seated.create(client, name="Ben", invite_link=ok(call(ana, "PUT", "/me/link"))["code"]), browser(ana)
    assert "Someone new, called Ben, challenges you" in text_of(me.get("/"))
    assert "You have not played this person" in text_of(me.get(f"/m/{made.id}"))


def test_days_are_left_out_against_the_computer(client, browser):
    me = browser()
    made = press(me, me.get("/"), "Play the computer", clock="3d")
    assert "days_per_move" not in me.get(f"/api/v1/matches/{match_id_of(made)}").json()["settings"]
