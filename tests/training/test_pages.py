"""The coach's pages, without scripts."""

import io
import re

import pytest
from PIL import Image

from app.core.system import wall_ms
from app.engine import solver
from app.engine.coach.themes import THEMES
from app.engine.puzzle_ids import puzzle_id
from app.engine.puzzles import Goal, exercise_id, parse_exercise_id, prove
from app.rules import Position, parse_squares, square_name
from app.training.lessons import LESSONS
from app.training.runs import RUN_MS
from app.training.training import REST_MS
from tests.support.coaching import BLUNDER, exercise_on, link, right_square, simulated, solve, worked_out, wrong_square
from tests.support.groups import Group
from tests.support.pages import Page, press, text_of
from tests.support.people import call
from tests.support.players import LAYOUT, Seated, ok, pair, play_round
from tests.support.site import on_sqlite  # noqa: F401


def arrows(page):
    return re.findall(r'<g class="(\w+)" transform[^>]*><circle[^>]*><text[^>]*>(\d+)<', page.text)[::-1]


def figure(page, name):
    return int(re.search(rf'id="{name}">\D*(\d+)', page.text)[1])


def openings(plies):
    positions = [Position.parse(LAYOUT, "c3")]
    for _ in range(plies - 1):
        positions = [each.play(square) for each in positions for square in each.legal]
    return [each.moves for each in positions]


@pytest.fixture
def blundered(client):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben, BLUNDER)
    return ana, ben


def test_the_review_opens_on_the_moment_with_its_line_pattern_and_lesson(browser, blundered):
    me = browser(blundered[1])
    page = me.get(link(me.get(f"/m/{blundered[1].id}/replay"), "answer"))
    assert "The big moment oops Round 1, move 5. Ben: b2 let Ana catch the pawn." in text_of(page)
    assert ("Too close" in page.text, link(page, "to-lesson"), arrows(page)) == (
        True,
        "/path/close",
        [("orange", "1")],
    )
    better = me.get(link(page, "line-better"))
    line = solver.line(Position.parse(LAYOUT, " ".join(BLUNDER[:4])))
    assert arrows(better) == [(("pink", "orange")[ply % 2], str(ply + 1)) for ply in range(min(5, len(line)))]
    assert arrows(me.get(link(better, "step-forward")))[0] == ("orange", "2")
    assert (
        f"scores {Position.parse(LAYOUT, ' '.join(BLUNDER[:4])).after(line).points}"
        in me.get(link(better, "step-last")).text
    )


def test_a_win_missed_far_ahead_is_told_kindly(client, browser):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben, ["b3"])
    ben.act("resign_match")
    said = text_of(browser().get(f"/m/{ana.id}/replay/1/1"))
    assert "hard to see Round 1, move 1. Ben: This one was very hard." in said and "that win was 21 turns away" in said


def test_the_setter_is_told_what_the_board_was_worth_and_the_best_swap(client, browser, blundered):
    me, laying = browser(blundered[0]), ok(client.get("/api/v1/laying", params={"layout": LAYOUT}))
    page = me.get(link(me.get(f"/m/{blundered[0].id}/replay/1/5"), "your-board"))
    assert "Ben wins 6 points here. First squares that win:" in text_of(page)
    assert sorted(re.findall(r'aria-label="(\w\d), \w+, best move"', page.text)) == laying["beaten_from"]
    worked_out(blundered[0])
    for _ in ("worked out", "stored"):
        assert " and ".join(laying["swap"]) in text_of(me.get(link(page, "line-swap")))


def test_a_shared_moment_has_a_picture_of_its_position(browser, blundered):
    def picture(path):
        address = re.search(r'og:image" content="([^"]*)"', browser().get(f"/m/{blundered[0].id}/{path}").text)[1]
        return Image.open(io.BytesIO(browser().get(address).content))

    at_the_moment = picture("replay")
    assert (at_the_moment.format, at_the_moment.size) == ("PNG", (1200, 630))
    assert at_the_moment.tobytes() == picture("replay/1/5").tobytes() != picture("replay/1/4").tobytes()


def test_a_mistake_is_stepped_through_and_comes_back_until_it_is_solved(browser, blundered, monkeypatch):
    ben = blundered[1]
    me, now = browser(ben), [wall_ms()]
    monkeypatch.setattr("app.training.training.wall_ms", lambda: now[0])
    page, count = me.get(link(me.get(f"/m/{ben.id}/replay"), "find")), 0
    while "/mistakes/" in page.url.path:
        assert "In round 1, Ben chose" in text_of(page)
        page, count = me.get(link(solve(me, page), "next-exercise")), count + 1
    worked_out(ben)
    assert "will come back" in me.get("/train/mistakes").text

    now[0] += REST_MS + 60_000
    assert len(ben.get("/me/training")["mistakes"]) == count and "ready to try again" in me.get("/").text
    page = me.get("/train/mistakes")
    missed = page.url.path
    solve(me, me.get(link(press(me, page, wrong_square(page)), "try-again")))
    for _ in range(count - 1):
        solve(me, me.get("/train/mistakes"))
    assert ben.get("/me/training")["mistakes"] == []

    now[0] += REST_MS
    assert me.get("/train/mistakes").url.path == missed
    solve(me, me.get(missed))
    now[0] += 9 * REST_MS
    assert "mistake" not in text_of(me.get("/train"))


@pytest.mark.parametrize("theme", THEMES)
def test_every_theme_has_puzzles(browser, theme):
    page = browser().get(f"/train/{theme}")
    assert page.status_code == 200 and page.url.path.startswith(f"/train/{theme}/")
    assert browser().get(page.url.path.upper() + ").").url.path == page.url.path


def test_puzzles_follow_the_players_level(browser):
    me = browser()
    levels = [figure(solve(me, me.get("/train/any")), "level") for _ in range(4)]
    page = me.get("/train/any")
    assert (levels, exercise_on(page)[0].turns, figure(page, "streak")) == ([1, 2, 2, 3], 3, 4)
    hinted = press(me, page, "Hint")
    assert f"Hint: try {right_square(page)}" in text_of(hinted)
    assert (figure(solve(me, hinted), "level"), figure(me.get("/train/any"), "streak")) == (2, 0)


def test_a_wrong_answer_is_refuted_and_an_illegal_one_is_no_try(browser):
    me = browser()
    page = me.get("/path/trap/2")
    assert "up, down, left or right" in press(me, page, "a5").text
    refuted = press(me, page, "e1")
    assert "Not e1 Pink can force a win in 2 moves." in text_of(refuted)
    assert arrows(refuted) == [("pink", "1"), ("orange", "2"), ("pink", "3")]


def test_a_swap_puzzle_is_judged_by_the_solver(browser):
    me = browser()
    page = me.get("/path/swap/1")
    layout = parse_exercise_id(next(iter(LESSONS["swap"].steps)))[1].layout
    assert "different colours" in press(me, press(me, page, "a1"), "a1").text
    results = {}
    for other in range(1, 25):
        if layout[other] is not layout[0]:
            said = text_of(press(me, press(me, page, "a5"), square_name(other)))
            results[other] = "Yes, that is it!" in said
            assert results[other] == (solver.analyse(Position(layout.swapped(0, other))).value < 0)
    assert set(results.values()) == {True, False}


def test_a_run_keeps_its_best_and_ends_on_time_or_at_three_misses(browser, monkeypatch):
    me, now = browser(), [wall_ms()]
    monkeypatch.setattr("app.training.runs.wall_ms", lambda: now[0])
    page = press(me, me.get("/run"), "Start")
    for _ in range(4):
        earlier, page = page, press(me, page, right_square(page))
    assert figure(press(me, earlier, right_square(earlier)), "score") == 4
    assert exercise_on(page)[0].turns == 2
    now[0] += RUN_MS
    over = press(me, page, right_square(page))
    assert ("A new best: 4!" in over.text, figure(over, "best")) == (True, 4)

    page = press(me, over, "Run again")
    for _ in range(3):
        exercise = exercise_on(page)[0]
        page = press(me, page, square_name(min(set(exercise.position.legal) - set(exercise.answers))))
    assert ("You solved 0" in page.text, figure(page, "best"), page.text.count("Retry miss")) == (True, 4, 3)


def test_a_leader_sets_a_lesson_and_puzzles_and_sees_who_has_done_them(client, browser):
    group = Group(client, ["Ana", "Ben"])
    leader, ana, home = browser(group.leader), browser(group.pupils[group.ids[0]]), f"/g/{group.id}"
    form = leader.get(f"{home}/homework")
    for _ in range(2):
        press(leader, form, "Set the lesson", theme="gap")
    press(leader, form, "Set the puzzles", theme="trap", level=3, count=2)
    lesson, puzzles = reversed(ok(call(group.leader, "GET", f"/groups/{group.id}/homework"))["homework"])
    assert "2 puzzles: Colour trap 0 of 2 Lesson: Mind the gap 0 of 3" in text_of(ana.get(home))
    page = ana.get(lesson["url"])
    for _ in range(3):
        page = ana.get(link(solve(ana, page), "next-exercise"))
    solve(ana, press(ana, ana.get(puzzles["url"]), "Hint"))
    assert "1 of 2 Lesson: Mind the gap Done" in text_of(ana.get(home))
    assert re.search("Homework 2 puzzles: Colour trap .* 1 of 2 Your next step", text_of(ana.get("/")))
    assert "Mind the gap" not in text_of(ana.get("/")) and "Homework" not in text_of(leader.get("/"))
    assert ana.get(puzzles["url"]).url.path.endswith("/2")
    seen = text_of(leader.get(f"{home}/homework"))
    assert "Done by 0 of 2. Ana 1/2 0 at the first try Ben 0/2" in seen
    assert "Done by 1 of 2. Ana ✓ 3/3 3 at the first try Ben 0/3" in seen
    assert "Mind the gap ✓ Done" in text_of(ana.get("/path"))
    assert (ana.get(f"{home}/homework").status_code, browser().get(lesson["url"]).status_code) == (403, 404)


def test_sight_leads_the_statistics_and_is_drawn_over_time(client, browser):
    ana, ben = simulated(client, 4, 10)
    simulated(client, 4, 4, ana.token, ben.token, seed=2)
    turns = int(worked_out(ana)["sight"]["turns"] + 0.5)
    page = browser(ana).get("/statistics")
    assert f"Statistics You see about {turns} turns ahead. Most likely" in text_of(page)
    assert (page.text.count('r="2.5"'), "Accuracy" in page.text) == (2, False)


def test_help_while_laying_is_only_against_the_computer(client, browser):
    seated = Seated.create(client, opponent="computer", starter="opponent")
    me = browser(seated)
    page = press(me, me.get(f"/m/{seated.id}"), "Hint")
    laying = ok(client.get("/api/v1/laying", params={"layout": Page(page).pressing("Confirm")[2]["layout"]}))
    advised = laying["swap"] if laying["value"] > 0 and laying["swap"] else []
    assert set(re.findall(r'aria-label="(\w\d), \w+, best move"', page.text)) == set(advised)
    assert ('class="notice"' in page.text, 'class="notice"' in press(me, page, "Shuffle").text) == (True, False)
    ana, _ = pair(client)
    assert "Hint" not in Page(browser(ana).get(f"/m/{ana.id}")).labels
    assert browser(ana).post(f"/m/{ana.id}/advice").status_code == 409


def test_no_page_helps_with_a_board_that_two_people_are_playing(client, browser, blundered, monkeypatch):
    done = blundered[1]
    worked_out(done)
    monkeypatch.setattr("app.training.training.wall_ms", lambda: wall_ms() + 2 * REST_MS)
    position, me = Position.parse(LAYOUT, " ".join(BLUNDER[:4])), browser(done)
    puzzle = puzzle_id(next(filter(prove, (Position.parse(LAYOUT).after(each) for each in openings(4)))))
    pages = [f"/train/any/{exercise_id(Goal.SAFE, position)}", f"/m/{done.id}/mistakes/pink/1", f"/puzzles/{puzzle}"]
    replays = [f"/m/{done.id}/replay{rest}" for rest in ("/1/5", "/1/0?line=swap", "/1/5?line=better")]

    def offered():
        helps = [bool(re.search(r'class="arrows" view|swapped|best move', me.get(each).text)) for each in replays]
        return [*helps, *(me.get(each).is_success for each in pages), bool(done.get("/me/training")["mistakes"])]

    assert offered() == [True] * 7
    again = Seated.create(client)
    again.invite(token=done.token)
    again.lay()
    assert offered() == [False] * 7


def test_the_analysis_board_shows_best_play(browser):
    page = browser().get(f"/analysis?layout={LAYOUT}&moves=a1,c3")
    line = solver.line(Position.parse(LAYOUT, "a1 c3"))
    assert [number for _, number in arrows(page)] == ["1", "2", "3"]
    moves = browser().get(link(page, f"along-{len(line)}")).url.params["moves"]
    assert parse_squares(moves)[2:] == line


def test_only_a_move_that_changed_the_winner_is_said_to_have_decided(client, browser):
    ana, ben = pair(client, rounds=1)
    ana.lay("OOPSK/BTPOB/YKOWR/BYKGW/PSPSR")
    play_round(ana, ben, ["a2", "c3", "a3", "d3", "a1", "d2", "b1", "d1"])
    page = browser().get(link(browser().get(f"/m/{ana.id}/replay"), "answer"))
    assert "Round 1, move 1. Ben: a2" in text_of(page)
    assert "decided the round" in page.text
    assert "decided the round" not in browser().get(f"/m/{ana.id}/replay/1/7").text


def test_an_address_from_someone_elses_try_gives_no_hint_and_no_success(browser):
    me = browser()
    hinted = press(me, me.get("/path/reach/1"), "Hint")
    solved = solve(me, hinted)
    for page in (hinted, solved):
        assert "Find the win" in (theirs := text_of(browser().get(page.url))) and "Hint: try" not in theirs
        assert text_of(me.get(page.url)).count("Hint: try" if page is hinted else "Yes, that is it") == 1


def test_one_move_is_not_called_moves_and_a_safe_square_is_told_of_a_winning_one(browser):
    me = browser()
    assert "in 1 move. Follow" in me.get("/train/any/safe-1csl5cc9u97mzebvv?played=a5").text
    assert "better still" in press(me, me.get("/train/any/safe-1cmtlni4s51sacfvt5"), "b5").text
