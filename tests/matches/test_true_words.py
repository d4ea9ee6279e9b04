"""What the site says is true: who won, whose pawn, how much time."""

import html
import re

import pytest

from app.engine import parse_puzzle_id
from app.engine.puzzles import prove
from app.rules import square_name
from tests.support.pages import Page, match_id_of, press, text_of
from tests.support.players import CAPTURE, LAYOUT, Seated, ok, pair, play_round
from tests.support.server import until
from tests.support.site import on_sqlite  # noqa: F401

BLUNDER = ["c3", "a1", "c2", "a2", "b2", "b2"]
PUZZLE = "/puzzles/5HTXGnD7aTvrAl4PghlG"


def link_to(page, words):
    return html.unescape(re.search(rf'href="([^"]+)"[^>]*>{words}', page.text)[1])


def test_the_analysis_board_keeps_who_started(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben)
    me = browser()
    board = me.get(link_to(me.get(f"/m/{ana.id}/replay/1/5"), "Open on the analysis board"))
    assert "Orange to play With perfect play, Orange wins 21 points." in text_of(board)
    assert "Orange captured Pink’s pawn." in text_of(press(me, board, "b2"))
    assert "starter=pink" in link_to(board, "Edit the board")
    assert "Pink to play" in text_of(me.get(f"/analysis?layout={LAYOUT}&moves={','.join(CAPTURE[:5])}"))


def test_a_puzzle_opens_on_the_analysis_board_with_orange_to_play(browser):
    me = browser()
    for _ in range(6):
        page = me.get("/puzzles/next")
        tried = press(me, page, square_name(parse_puzzle_id(match_id_of(page)).legal[0]))
        assert "Orange to play" in text_of(me.get(link_to(tried, "Open on the analysis board")))


@pytest.mark.parametrize(
    ("seat", "ply", "moves"),
    [("pink", 6, 4), ("orange", 6, 5), ("pink", 5, 4), ("pink", 4, 4), ("orange", 0, 0), ("orange", 5, 5)],
)
def test_trying_again_gives_the_viewer_their_own_side(client, browser, monkeypatch, seat, ply, moves):
    monkeypatch.setattr("app.matches.computer.PACE_MS", 60_000)
    ana, ben = pair(client)
    play_round(ana, ben, BLUNDER)
    player = ben if seat == "pink" else ana
    me = browser(player)
    page = me.get(f"/m/{ana.id}/replay/1/{ply}")
    assert ("in Ben’s place, with the orange pawn" if seat == "pink" else "in Ana’s place, against") in text_of(page)
    [round_] = Seated(client, player.token, match_id_of(press(me, page, "Try it again"))).state()["rounds"]
    assert (round_["moves"], round_["starter"]) == (BLUNDER[:moves], "orange" if seat == "pink" else "pink")


def test_a_practice_blames_nobody_for_the_moves_that_it_began_with(client, browser):
    me = browser()
    match_id = match_id_of(me.post("/practise", data={"layout": LAYOUT, "moves": ",".join(BLUNDER[:5])}))
    Seated(client, me.cookies["watch_player"], match_id).play("b2")
    page = text_of(me.get(f"/m/{match_id}/replay/1/5"))
    assert "b2 had already been played when this practice began." in page
    assert ("losing" in page, "Dragon:" in page, "Dragon 0 –" in page) == (False, False, True)


def test_a_wrong_try_names_the_win_that_was_missed_and_how_far_off_the_loss_is(browser):
    puzzle = prove(parse_puzzle_id(PUZZLE.rpartition("/")[2]))
    page = text_of(browser().post(PUZZLE, data={"square": "e2"}))
    assert f"You missed {square_name(puzzle.solution)}, which wins in {puzzle.depth} moves." in page
    assert "Pink answers b4, and can force a win 12 turns after that." in page


@pytest.mark.parametrize("wrong_first", [False, True])
def test_a_solved_puzzle_stays_solved(browser, wrong_first):
    me = browser()
    path = Page(me.get("/puzzles")).pressing("a1")[1]
    puzzle = prove(parse_puzzle_id(path.rpartition("/")[2]))
    if wrong_first:
        me.post(path, data={"square": square_name(next(s for s in puzzle.position.legal if s != puzzle.solution))})
        assert "wins!" not in text_of(me.get("/puzzles"))
    me.post(path, data={"square": square_name(puzzle.solution)})
    assert f"Yes, {square_name(puzzle.solution)} wins!" in text_of(me.get("/puzzles"))


def test_history_says_who_resigned(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben)
    ana.act("resign_match")
    assert "You gave up the match. 21–25 Lost" in text_of(browser(ana).get("/matches"))
    ok(client.post("/api/v1/records", content=client.get(f"{ana.path}/record").text, headers=ben.headers), 201)
    assert text_of(browser(ben).get("/matches")).count("Ana gave up the match.") == 2


def test_a_resigned_round_ends_its_sentences_with_the_resignation(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben, BLUNDER[:5])
    ana.act("resign_round")
    sentence = r"b2 let Ana catch the pawn\. The arrows show what could follow\. Ana resigned\. Ben scores 22 points\."
    assert re.search(sentence, text_of(browser().get(f"/m/{ana.id}/replay/1/5")))


@pytest.mark.parametrize(("laid", "words"), [(False, "to lay the tiles"), (True, "to place a pawn")])
def test_the_words_for_a_slow_start_are_true(client, browser, monkeypatch, laid, words):
    now = [0]
    monkeypatch.setattr("app.matches.game_time.GameTime.peek", lambda _: now[0])
    ana, ben = pair(client, clock={"seconds": 60})
    slow, other = (ben, ana) if laid and ana.lay() else (ana, ben)
    now[0] = 120_000
    until(lambda: ana.state()["claimable"])
    assert f"has taken over two minutes {words}." in text_of(browser(other).get(f"/m/{ana.id}"))
    assert "Your two minutes are up" in text_of(browser(slow).get(f"/m/{ana.id}"))


def test_the_asker_is_told_when_a_request_lapses_and_cannot_ask_again_after_a_no(client, browser):
    ana, ben = pair(client)
    play_round(ana, ben, CAPTURE[:3])
    ben.act("offer_takeback")
    ana.play("c2")
    assert "your request to take a move back has lapsed" in text_of(browser(ben).get(f"/m/{ana.id}"))
    ben.act("offer_takeback")
    ana.act("decline_takeback")
    assert "Take back" not in Page(browser(ben).get(f"/m/{ana.id}")).labels


def test_no_hint_or_takeback_is_offered_that_can_only_fail(client, browser):
    me = Seated.create(client, opponent="computer", starter="opponent")
    page = browser(me).get(f"/m/{me.id}")
    assert "Take back" not in Page(page).labels
    assert press(browser(me), page, "Hint").status_code == 200


@pytest.mark.parametrize(("points", "words"), [(14, "under the pawns count too"), (18, "empty squares do not count")])
def test_the_tutorial_tells_too_few_from_too_many(browser, points, words):
    assert words in browser().get(f"/learn/8?points={points}").text


def test_the_one_device_form_names_the_sides(browser):
    page = text_of(browser().get("/one-device"))
    assert ("Who starts Automatic Orange Pink" in page, "Pink lays" in page) == (True, False)
