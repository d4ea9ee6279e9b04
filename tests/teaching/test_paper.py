"""The paper kit's sheets. `tests/browser/test_printing.py` counts their pages."""

import re
from collections import Counter

import pytest

from app.engine import solver
from app.engine.analysis import turns_to_end
from app.engine.coach.themes import LEVELS_OF_EXERCISES
from app.rules import square_name
from app.rules.tiles import TILE_COUNTS
from app.teaching.paper.worksheets import Worksheets
from tests.support.groups import NAMES, Group
from tests.support.pages import Page, press, text_of

pytestmark = pytest.mark.sqlite_only


def boards_on(page):
    return [each["aria-label"] for tag, each in Page(page).tags if tag == "svg" and each.get("role") == "img"]


def test_the_tiles_to_cut_out_are_those_of_the_box(client):
    assert Counter(re.findall(r'class="pale t-(\w)"', client.get("/paper/board").text)) == TILE_COUNTS


@pytest.mark.parametrize("level", LEVELS_OF_EXERCISES)
def test_each_puzzle_has_just_the_one_answer_that_its_task_asks_for(client, ready_engine, level):
    problems = client.portal.call(Worksheets(ready_engine).sheet, level, 1)
    assert len({each.puzzle.position for each in problems}) == 6
    right = []
    for problem in problems:
        position = problem.puzzle.position
        values = solver.analyse(position).squares
        soon = {square: value for square, value in values.items() if turns_to_end(position, value) <= level}
        wins, safe = (
            [each for each in soon if soon[each] > 0],
            [each for each in values if soon.get(each, 1) > 0],
        )
        (answer,) = wins if level % 2 else safe
        right.append(square_name(answer))
    answers = client.get(f"/paper/worksheet?level={level}&answers=1")
    assert re.findall(r'<h3>\d: <span translate="no">(\w+)', answers.text) == right


def test_the_answer_sheet_has_the_same_boards_and_the_worksheet_gives_nothing_away(client):
    sheet = client.get("/paper/worksheet?level=1&number=7")
    answers = press(client, sheet, "Show the answers", level=1)
    assert boards_on(sheet) == boards_on(answers) != boards_on(client.get("/paper/worksheet?level=1&number=8"))
    assert "Level 1, sheet 7" in text_of(sheet)
    assert "Level 1, sheet 7" in text_of(answers)
    assert (sheet.text.count('class="ring"'), answers.text.count('class="ring"')) == (0, 6)


@pytest.mark.parametrize("query", ["level=0", "level=8", "number=0", "number=100", "level=x"])
def test_a_sheet_that_there_is_not_is_refused(client, query):
    assert client.get(f"/paper/worksheet?{query}").status_code in (404, 422)


@pytest.mark.parametrize(
    ("site", "shown"), [("http://watch.example", True), ("http://192.168.1.5", False), ("http://localhost", False)]
)
def test_the_letter_gives_only_an_address_that_works_at_home(browser, site, shown):
    assert (f"{site}/card" in text_of(browser(base_url=site).get("/paper/letter"))) is shown


def test_everyone_gets_a_diploma_and_only_the_podium_a_place(client, browser):
    group = Group(client, NAMES[:6])
    teacher, path = browser(group.leader), f"/g/{group.id}/diplomas"
    assert text_of(teacher.get(path)).count("has learned to play") == 6
    cup = group.tournament(stages=1, players=group.ids[:4])
    cup.play_stage()
    text = text_of(teacher.get(path))
    assert [name for name in NAMES if name in text] == list(NAMES[:4])
    assert (len(re.findall(r"won \w+ place", text)), text.count("played in our")) == (2, 2)
    assert text_of(teacher.get(f"{path}?award=lessons")).count("has learned to play") == 6
    assert browser(group.pupils[group.ids[0]]).get(path).status_code == 403
    other = Group(client)
    assert browser(other.leader).get(f"/g/{other.id}/diplomas?award={cup.id}").status_code == 404
