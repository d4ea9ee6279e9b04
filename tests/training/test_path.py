"""The path, the home page's part in it, and what stands beside it."""

from datetime import UTC, datetime

import pytest

from app.core.system import wall_ms
from app.engine import puzzles
from app.engine.coach.sight import Sight
from app.engine.levels import LADDER, Level
from app.matches.queries.history import key_of_rival
from app.review.totals import Against, ResultCounts, Totals
from app.rules import square_name
from app.training.lessons import LESSONS
from app.training.path import journey
from app.training.steps import BY_KEY, STEPS
from app.training.training import REST_MS
from tests.support.coaching import BLUNDER, link, solve, worked_out
from tests.support.groups import Group
from tests.support.pages import Page, match_id_of, press, text_of
from tests.support.players import ok, pair, play_round
from tests.support.site import on_sqlite  # noqa: F401


def results(**tallies):
    against = {key_of_rival(Level(name)): Against(tally, (0, "", "")) for name, tally in tallies.items()}
    return Totals(matches=ResultCounts(lost=len(tallies)), against=against)


def test_the_path_has_every_lesson_and_rival_and_each_exercise_is_sound():
    assert [step.rival for step in STEPS if step.rival] == list(LADDER)
    assert sorted(step.key for step in STEPS if step.kind == "lesson") == sorted(LESSONS)
    assert len(BY_KEY) == len(STEPS)
    practice = [each for step in STEPS if step.kind == "practice" for each in step.exercises]
    assert [puzzles.pose(puzzles.parse_exercise_id(each)).id for each in practice] == practice


@pytest.mark.parametrize(
    ("lessons", "totals", "sight", "step", "rival"),
    [
        ([], Totals(), None, "tutorial", "chick"),
        ([], results(chick=ResultCounts(lost=1)), None, "chick", "chick"),
        ([], results(chick=ResultCounts(won=1)), None, "reach", "frog"),
        (["reach", "gap"], results(chick=ResultCounts(won=1)), None, "close", "frog"),
        (["swap"], Totals(), None, "chick", "chick"),
        ([], results(owl=ResultCounts(won=1)), None, "practice-6", "bear"),
        ([], results(chick=ResultCounts(lost=1)), Sight(6.5, 5, 8, 90), "second", "fox"),
        ([], results(chick=ResultCounts(lost=1)), Sight(4, 2, 8, 20), "chick", "chick"),
        ([], results(dragon=ResultCounts(drawn=1)), None, None, "dragon"),
    ],
)
def test_the_next_step_follows_what_a_player_has_shown(lessons, totals, sight, step, rival):
    found = journey({each for theme in lessons for each in LESSONS[theme].steps}, totals, sight)
    assert (found.next and found.next.step.key, found.next_rival) == (step, rival)
    assert {stop.state for stop in found.stops[: found.behind]} <= {"done", "skipped"}


def test_the_home_board_begins_the_tutorial_whose_end_leads_to_the_chick(client, browser):
    me = browser()
    home = me.get("/")
    assert "Watch your step. Tap pink’s colour to win." in text_of(home)
    assert "Look for the grey tile" in text_of(press(me, home, "c3"))
    assert "Same colour: you win the round!" in text_of(press(me, home, "d2"))
    assert "Count again" in text_of(press(me, me.get("/learn/8"), "14")) and "Watch your step" in me.get("/").text
    press(me, me.get("/learn/8"), "16")
    home = me.get("/")
    assert "Watch your step" not in home.text and "Your next step See all Play Chick" in text_of(home)
    match_id = match_id_of(press(me, me.get(link(home, "take-step")), "Play Chick"))
    settings = ok(client.get(f"/api/v1/matches/{match_id}"))["settings"]
    assert (settings["level"], settings["rounds"], settings["setup"]) == (1, 2, "mirror")


def test_a_step_mixes_in_a_mistake_once_it_is_due(client, browser, monkeypatch):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben, BLUNDER)
    worked_out(ben)
    me = browser(ben)
    assert link(solve(me, me.get("/path/reach")), "next-exercise") == "/path/reach/2"
    assert "Play Frog" in Page(me.get("/path/frog")).labels

    monkeypatch.setattr("app.training.training.wall_ms", lambda: wall_ms() + 2 * REST_MS)
    due = ben.get("/me/training")["mistakes"]
    assert "Play Frog" in Page(me.get(link(me.get("/path/frog"), "skip"))).labels
    mistake = me.get(link(solve(me, me.get("/path/reach")), "next-exercise"))
    assert "from your own match" in text_of(mistake)
    last = me.get(link(solve(me, mistake), "next-exercise"))
    assert (last.url.path, ben.get("/me/training")["mistakes"]) == ("/path/reach/3", due[1:])
    assert "Colour in reach ✓ Done" in text_of(me.get(link(solve(me, last), "next-exercise")))


@pytest.mark.parametrize("rest", ["any", "frog/1", "gap/4", "gap/1/nonsense", "gap/3/win-ylwc69a14bk3h2f6r4"])
def test_a_step_that_does_not_exist_is_not_found(browser, rest):
    assert browser().get(f"/path/{rest}").status_code == 404


def test_todays_puzzle_is_ticked_once_it_is_solved(browser):
    me, puzzle = browser(), puzzles.daily(datetime.now(UTC).date())
    page = me.get("/puzzles")
    press(me, page, square_name(min(set(puzzle.position.legal) - set(puzzle.answers))))
    assert "Today’s puzzle Practice" in text_of(me.get("/"))
    press(me, page, square_name(puzzle.solution))
    assert "Today’s puzzle ✓ Done" in text_of(me.get("/"))


def test_statistics_leave_out_what_is_empty(client, browser):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben, BLUNDER)
    said = text_of(browser(ana).get("/statistics"))
    assert "Finished matches 1 Wins 1 Rounds as" in said and "Capture 1 0" in said
    assert [each for each in ("Draws", "Starter:", "Same colour", "Resigned", "ahead") if each in said] == []


def test_a_pupils_home_page_offers_no_keys_links_or_groups_to_make(client, browser):
    group = Group(client, ["Ana"])
    offered = {"/key", "/sign-in", "/people", "/groups"}
    for player, expected in ((group.pupils[group.ids[0]], set()), (pair(client)[0], offered - {"/key"})):
        links = {attributes.get("href") for _, attributes in Page(browser(player).get("/")).tags}
        assert links & offered == expected
