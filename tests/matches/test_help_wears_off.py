"""Beginner's help that nobody chose lasts until both friends have finished a match."""

import pytest

from tests.support.pages import match_id_of, press
from tests.support.players import Seated


def at(client, me, page):
    return Seated(client, me.cookies["watch_player"], match_id_of(page))


def first_match(client, host, friend, way, choice):
    if way == "invite":
        page = press(host, host.get("/"), "Play a friend", help=choice)
        press(friend, friend.get(page.url.path), "Join")
    else:
        press(friend, friend.get("/"), "Play a friend")
        made = press(friend, friend.get("/people"), "Make my link")
        page = host.post("/p/" + made.text.split("/p/")[1][:16], data={"kind": "quick", "help": choice})
        friend.post(f"{page.url.path}/join")
    seats = at(client, host, page), at(client, friend, page)
    assert seats[0].state()["beginner_help"]
    return seats


def finish(seats):
    while (state := seats[0].state())["status"] != "finished":
        mover = seats[state["to_act"] == "pink"]
        mover.play(state["legal"][0])


@pytest.mark.parametrize("way", ["invite", "own link"])
@pytest.mark.parametrize(("choice", "helped"), [("", False), ("on", True)])
@pytest.mark.sqlite_only
def test_a_rematch_and_a_challenge_keep_only_help_that_was_chosen(client, browser, way, choice, helped):
    host, friend = browser(), browser()
    seats = first_match(client, host, friend, way, choice)
    finish(seats)
    challenge = at(client, host, press(host, host.get("/people"), "Challenge"))
    seats[0].act("offer_rematch")
    rematch = Seated(client, seats[0].token, seats[1].act("accept_rematch")["rematch"])
    assert [each.state()["beginner_help"] for each in (challenge, rematch)] == [helped, helped]


def test_a_challenge_keeps_it_while_they_are_new(client, browser):
    host, friend = browser(), browser()
    first_match(client, host, friend, "invite", "")
    assert at(client, host, press(host, host.get("/people"), "Challenge")).state()["beginner_help"]
