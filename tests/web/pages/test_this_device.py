"""A browser keeps every player that it has, and is listed as what it is."""

import pytest

from tests.support.pages import Page, press, text_of
from tests.support.people import key_of
from tests.support.players import Seated

MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.4 Safari/605.1.15"  # noqa: E501


def test_a_42nd_player_is_refused_and_nobody_is_dropped(client, browser):
    players = [Seated.create(client, name=f"Child {number}") for number in range(41)]
    outsider, me = Seated.create(client, name="Zoe"), browser(players[0])
    me.cookies.set("watch_others", ".".join(each.token for each in players[1:]), domain="testserver.local")
    key = key_of(outsider)
    link = next(each["value"] for _, each in Page(browser(outsider).post("/link/device")).tags if "readonly" in each)
    for page in (
        press(me, me.get("/switch"), "Someone new"),
        me.post("/", data={"name": "Zoe", "who": "new", "opponent": "computer"}),
        me.post("/link", data={"link": link, "confirmed": "yes"}),
        press(me, me.get("/sign-in"), "Sign in", key=key),
    ):
        assert "already has 41 players" in text_of(page)
    assert len([each for each in Page(me.get("/switch")).labels if each.startswith("Child")]) == 41
    assert len(outsider.get("/me/devices")["devices"]) == 1
    assert "already has" not in text_of(press(me, me.get("/sign-in"), "Sign in", key=key_of(players[5])))
    press(me, me.get("/sign-out"), "Sign out")
    assert me.post("/", data={"name": "Zoe", "opponent": "computer"}).url.path.startswith("/m/")


@pytest.mark.parametrize(("touch", "label"), [("yes", "Safari · iPad"), ("", "Safari · Mac")])
def test_an_ipad_is_told_from_a_mac(client, browser, touch, label):
    me = browser(Seated.create(client), headers={"user-agent": MAC})
    me.cookies["watch_touch"] = touch
    assert label in text_of(me.get("/devices"))
