"""Faces, the end of a match, and the home page's small boards."""

import re

import pytest

from app.core.resources import STATIC
from app.engine.levels import Level
from app.matches.model.log import Entry, EntryKind
from app.matches.model.state import MatchState
from app.matches.model.terms import Opponent, Terms
from app.matches.model.transitions import apply
from app.matches.views.finale import comfort_for
from app.players.profiles import Face
from app.rules import Seat, Setup
from app.web.assets import accepts_gzip
from tests.support.pages import match_id_of, press, text_of
from tests.support.people import call
from tests.support.players import CAPTURE, LAYOUT, Seated, ok, pair, play_round
from tests.support.site import on_sqlite  # noqa: F401
from tests.support.tour import BLOCKED


def faces_on(page):
    return re.findall(r'faces.svg#(\w+)"/><use href="[^"]*#(\w+)"', page.text)


def test_every_face_is_drawn():
    drawn = set(re.findall(r'<symbol id="(\w+)"', (STATIC / "icons/faces.svg").read_text(encoding="utf-8")))
    assert drawn == {*Face, *Level, "calm", "thinking", "glad", "sad"}


def test_a_chosen_face_shows_in_a_match_under_way_and_the_other_gives_way(client, browser):
    ana, ben = pair(client)
    (anas, _), _ = faces_on(browser(ben).get(f"/m/{ana.id}"))
    me = browser(ben)
    press(me, me.get("/settings"), anas.title())
    (theirs, mood), mine = faces_on(me.get(f"/m/{ana.id}"))
    assert (mine, mood, ben.get("/me")["face"]) == ((anas, "calm"), "thinking", anas)
    assert theirs != anas
    ok(call(ben, "PATCH", "/me", face="robot"))
    assert ("robot", "calm") in faces_on(browser(ana).get("/"))


def test_the_computer_has_a_face_that_reacts(client, browser):
    me = Seated.create(client, opponent="computer", rival="owl", setup="random")
    assert faces_on(browser(me).get(f"/m/{me.id}"))[0] == ("owl", "calm")
    me.act("resign_match")
    assert faces_on(browser(me).get(f"/m/{me.id}"))[0] == ("owl", "glad")


def state_after(rounds, *played):
    state = MatchState.start(Terms(rounds=rounds, setup=Setup.SETTER, opponent=Opponent.LOCAL, starter=Seat.PINK), 0)
    for layout, moves in played:
        for kind, data in ((EntryKind.LAYOUT, layout), *((EntryKind.PLAY, move) for move in moves)):
            state = apply(state, Entry(kind, state.to_act, data, 0))
    return state


@pytest.mark.parametrize(
    ("rounds", "played", "loser", "words"),
    [
        (4, [(LAYOUT, CAPTURE)], Seat.PINK, "There are 3 more rounds to play."),
        (1, [(LAYOUT, CAPTURE)], Seat.PINK, "Every match starts at 0–0. The next one too."),
        (4, [BLOCKED, BLOCKED], Seat.PINK, "There are 2 more rounds to play."),
        (4, [(LAYOUT, ["e5", "d3", "d5"]), BLOCKED], Seat.PINK, "You are still in the lead."),
        (2, [(LAYOUT, ["e5", "d3", "d5"]), BLOCKED], Seat.ORANGE, "Only 8 points between you."),
        (3, [BLOCKED] * 3, Seat.ORANGE, "You won a round worth 16 points."),
    ],
)
def test_a_losers_sentence_is_true(rounds, played, loser, words):
    assert str(comfort_for(state_after(rounds, *played), len(played) - 1, loser)) == words


def test_a_lost_practice_can_be_tried_again_from_the_same_position(client, browser):
    me = browser()
    first = match_id_of(me.post("/practise", data={"layout": LAYOUT, "moves": "a1,c3"}))
    again = match_id_of(press(me, press(me, me.get(f"/m/{first}"), "Give up this round"), "Try again"))
    state = ok(client.get(f"/api/v1/matches/{again}"))
    assert (again != first, state["rounds"][0]["moves"], state["to_act"]) == (True, ["a1", "c3"], "orange")


def test_the_home_page_shows_small_boards_with_yours_to_move_first(client, browser):
    mine, ben = pair(client)
    play_round(mine, ben, CAPTURE[:5])
    theirs = Seated.create(client, mine.token)
    play_round(theirs, theirs.invite(name="Cleo"), CAPTURE[:2])
    page = browser(mine).get("/")
    boards = re.findall(r'href="/m/(\w+)">\s*<svg class="small-board"(.*?)</svg>', page.text)
    assert [(match_id, board.count("#m-")) for match_id, board in boards] == [(mine.id, 22), (theirs.id, 25)]


def test_the_page_for_no_connection_holds_nothing_of_a_player(client, browser):
    ana, _ = pair(client)
    assert browser(ana).get("/offline").text == browser().get("/offline").text
    assert "No connection" in text_of(browser().get("/offline"))


@pytest.mark.parametrize(
    ("header", "wanted"),
    [
        ("gzip, br", True),
        ("br, GZIP;q=0.5", True),
        ("*", True),
        ("gzip;q=0", False),
        ("*, gzip; q=0.0", False),
        ("", False),
    ],
)
def test_gzip_is_only_for_those_who_accept_it(header, wanted):
    assert accepts_gzip(header) is wanted
