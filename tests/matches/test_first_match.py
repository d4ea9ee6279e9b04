"""What a newcomer's first match is, and what it teaches."""

from random import Random

import pytest

from app.engine.levels import Level
from app.matches.model.second_tries import last_slip
from app.matches.pages.options import KINDS
from app.players.profiles import FACE_NAMES, face_of
from app.rules import Match, Position, Seat, square_name
from tests.support.coaching import BLUNDER, link
from tests.support.pages import Page, match_id_of, press, text_of
from tests.support.players import CAPTURE, LAYOUT, Seated, pair, play_round
from tests.support.server import until


def start(client, me, button, **chosen):
    match_id = match_id_of(press(me, me.get("/"), button, **chosen))
    return Seated(client, me.cookies["watch_player"], match_id)


def veteran(client):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben)
    return ana


def my_turn(seated):
    until(lambda: seated.state()["to_act"] != "pink")
    return seated.state()


def seen(browser, seated):
    return text_of(browser(seated).get(f"/m/{seated.id}"))


def test_a_newcomer_who_only_avoids_the_warned_squares_wins_three_first_matches_in_five():
    chance, (rounds, setup), wins = Random(1), KINDS["quick"], 0
    for _ in range(100):
        match = Match.start(rounds, setup, Seat.ORANGE)
        while not match.over:
            position = match.current.position
            if position is None:
                match = match.lay(match.shuffle(chance))
            elif match.current.to_act is Seat.PINK:
                match = match.play(Level.CHICK.choose(position, chance))
            else:
                match = match.play(chance.choice(sorted({*position.legal} - {*position.risky}) or position.legal))
        wins += match.winner is Seat.ORANGE
    assert wins >= 60


def test_a_newcomer_gets_two_rounds_on_one_board_against_the_chick(client, browser):
    state = start(client, browser(), "Play the computer").state()
    settings = state["settings"]
    assert (settings["rounds"], settings["setup"], settings["level"], state["beginner_help"]) == (2, "mirror", 1, True)
    assert state["players"]["pink"]["name"] == "Chick"


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [({"kind": "full"}, (4, "setter")), ({"rounds": "3"}, (3, "random")), ({"setup": "setter"}, (2, "setter"))],
)
@pytest.mark.sqlite_only
def test_the_kind_of_match_decides_what_is_not_chosen_and_is_remembered(client, browser, chosen, expected):
    me = browser()
    for choices in (chosen | {"clock": ""}, {}):
        settings = start(client, me, "Play a friend", **choices).state()["settings"]
        assert (settings["rounds"], settings["setup"]) == expected


def test_full_is_offered_after_the_first_match(client, browser):
    homes = [me.get("/").text for me in (browser(), browser(veteran(client)))]
    assert [home.index('name="kind"') < home.index("More options") for home in homes] == [False, True]


@pytest.mark.parametrize(("button", "days"), [("Play a friend", 3), ("Play the computer", None)])
def test_over_days_is_one_tap(client, browser, button, days):
    assert start(client, browser(), button, pace="days").state()["settings"].get("days_per_move") == days


@pytest.mark.parametrize(
    ("new_host", "new_friend", "choice", "helped"),
    [(True, False, "", True), (False, True, "", True), (False, False, "", False), (True, True, "off", False)],
)
@pytest.mark.sqlite_only
def test_beginners_help_is_on_while_either_friend_is_new(client, browser, new_host, new_friend, choice, helped):
    host, friend = (browser() if new else browser(veteran(client)) for new in (new_host, new_friend))
    match = start(client, host, "Play a friend", help=choice)
    board = press(friend, friend.get(f"/m/{match.id}"), "Join")
    assert (match.state()["beginner_help"], "Place your pawn" in text_of(board)) == (helped, True)


def test_whoever_waits_sees_the_tiles_being_laid(client, browser):
    ana, ben = pair(client)
    setter = browser(ana)
    setter.post(f"/m/{ana.id}/draft")

    def tiles(me):
        return [each["aria-label"] for _, each in Page(me.get(f"/m/{ana.id}")).tags if "data-square" in each]

    assert tiles(browser(ben)) == tiles(setter)
    assert "A good board lets you win" in seen(browser, ana)


@pytest.mark.parametrize(("placed", "goal"), [("a2", "Land on white to win"), ("e4", "Land on their pawn to win")])
def test_the_board_says_what_to_land_on(client, browser, placed, goal):
    ana, ben = pair(client)
    play_round(ana, ben, ["c1", placed])
    assert (goal in seen(browser, ben), "Land on" in seen(browser, ana).partition("Round")[0]) == (True, False)


@pytest.mark.sqlite_only
def test_each_rule_is_named_once_and_only_to_a_newcomer(client, browser):
    (ana, ben), other = pair(client), Seated.create(client)
    old_hand = other.invite(token=veteran(client).token)
    play_round(other, old_hand, ["a1", "e5"])
    assert "A win now scores 24 points." in seen(browser, old_hand)

    play_round(ana, ben, ["a1", "e5"])
    for rule, step, reply in [
        ("The tile you leave disappears.", "a2", "e4"),
        ("Landing on the other pawn wins too.", "b2", "d4"),
        ("Leaving the other pawn no move wins too.", "b1", "d5"),
    ]:
        assert rule in seen(browser, ben)
        ben.play(step)
        ana.play(reply)
    assert "A pawn jumps over gaps" in seen(browser, ben)


@pytest.mark.parametrize(
    ("moves", "told", "kept"),
    [(BLUNDER, "b2 allowed it;", 4), (CAPTURE, "After a1, there was no escape.", 0)],
)
@pytest.mark.sqlite_only
def test_a_round_lost_to_a_friend_is_explained_and_can_be_practised(client, browser, moves, told, kept):
    ana, ben = pair(client)
    play_round(ana, ben, moves)
    me = browser(ben)
    page = me.get(f"/m/{ben.id}")
    assert told in text_of(page)
    assert "Try again from there" not in seen(browser, ana)
    practice = Seated(client, ben.token, match_id_of(press(me, page, "Try again from there")))
    assert practice.state()["rounds"][0]["moves"] == list(moves[:kept])


@pytest.mark.sqlite_only
def test_a_round_lost_to_the_computer_goes_back_to_the_slip_once(client, browser):
    seated = Seated.create(client, opponent="computer", level=2, rounds=1, starter="opponent")
    seated.lay(LAYOUT)
    while (state := my_turn(seated))["status"] == "playing":
        position = Position.parse(LAYOUT, " ".join(state["rounds"][0]["moves"]))
        losing = position.risky or sorted({*position.legal} - {*position.winning_now}) or position.legal
        seated.play(square_name(losing[0]))
    me, slip = browser(seated), last_slip(Position.parse(LAYOUT, " ".join(state["rounds"][0]["moves"])))
    page = me.get(f"/m/{seated.id}")
    assert "Try again" not in text_of(press(me, page, "Try again from there"))
    assert press(me, page, "Try again from there").status_code == 409
    assert seated.state()["rounds"][0]["moves"] == [square_name(each) for each in slip.before.moves]


def test_an_unnamed_player_goes_by_their_animal_but_not_in_the_api(client, browser):
    host = Seated.create(client)
    animal = str(FACE_NAMES[face_of(host.get("/me")["id"])])
    assert f"{animal} invites you to play" in text_of(browser().get(f"/m/{host.id}"))
    me = browser(host.invite())
    for path in (f"/m/{host.id}", "/matches"):
        assert animal in text_of(me.get(path))
    assert host.state()["players"]["orange"]["name"] == "Orange"


def test_a_review_asks_before_it_answers(client, browser):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben, BLUNDER)
    me = browser(ben)
    story = me.get(f"/m/{ben.id}/replay")
    assert "In round 1, you chose b2. Can you find a better move?" in text_of(story)
    assert "best move" not in story.text
    assert "Ben chose b2" in text_of(me.get(link(story, "find")))
    assert "best move" in me.get(link(story, "answer")).text
