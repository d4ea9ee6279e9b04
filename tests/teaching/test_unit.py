"""The six lessons and the guide: their buttons work, and what they say is so."""

import re

import pytest

from app.core.languages import translations
from app.engine import solver
from app.rules import Position, parse_square, square_name
from app.teaching.unit.lessons import UNIT
from scripts.messages import extracted
from tests.support.groups import NAMES, Group
from tests.support.pages import Page, text_of


@pytest.mark.parametrize("number", UNIT)
@pytest.mark.sqlite_only
def test_a_lesson_takes_45_minutes_and_each_step_has_one_button_that_works(client, browser, number):
    group = Group(client, NAMES[:2])
    teacher = browser(group.leader)
    page = teacher.get(f"/g/{group.id}/lessons/{number}")
    steps = re.findall(r'<li><span class="minutes">(\d+) min(.*?)</li>', page.text, re.DOTALL)
    assert sum(int(minutes) for minutes, _ in steps) == 45
    assert [step.count('class="button"') for _, step in steps] == [1] * len(steps)
    for link in re.findall(r'href="(/[^"]*)"', page.text.partition("<article")[2]):
        assert teacher.get(link).status_code == 200, link
    for form in Page(page).forms:
        if form["action"].startswith("/g/"):
            answer = teacher.post(form["action"], data=form["fields"])
            assert (answer.status_code, answer.request.method) == (200, "GET"), (form, text_of(answer))


@pytest.mark.sqlite_only
def test_the_class_links_to_its_lessons_and_only_a_leader_opens_them(client, browser):
    group = Group(client, NAMES[:1])
    teacher, path = browser(group.leader), f"/g/{group.id}/lessons"
    assert f'href="{path}"' in teacher.get(f"/g/{group.id}").text
    assert all(f'href="{path}/{number}"' in teacher.get(path).text for number in UNIT)
    assert teacher.get(f"{path}/7").status_code == 404
    for page in (path, f"{path}/1"):
        assert browser(group.pupils[group.ids[0]]).get(page).status_code == 403
        assert browser().get(page).status_code == 404


@pytest.mark.sqlite_only
def test_anyone_reads_the_guide_and_the_lessons_in_their_language(browser):
    reader = browser(headers={"accept-language": "es"})
    assert "Guía para docentes" in text_of(reader.get("/teach"))
    for number in UNIT:
        page = reader.get(f"/teach/{number}")
        assert "Preguntas para la clase" in text_of(page)
        assert "/g/" not in page.text


def test_every_button_that_is_named_has_that_name_in_both_languages():
    messages = extracted()
    spanish = translations("es").gettext
    ours = [each for each in messages if any("teaching/unit" in file for file, _ in each.locations)]
    named = {each.id: labels for each in ours if (labels := re.findall("<b>(.*?)</b>", each.id))}
    assert named
    for text, labels in named.items():
        assert [label for label in labels if label not in messages] == []
        assert re.findall("<b>(.*?)</b>", spanish(text)) == [spanish(label) for label in labels]


def colours(position, squares):
    return {square_name(each): position.layout[each].name.lower() for each in squares}


def winning_replies(position):
    return {square_name(step): set(map(square_name, position.play(step).winning_now)) for step in position.legal}


def test_the_example_of_a_win_by_colour():
    position = UNIT[1].example.position
    assert position.winning_now == UNIT[1].ringed
    assert colours(position, [position.mover, *position.winning_now]) == {"b4": "grey", "d2": "grey"}


def test_the_example_of_looking_ahead():
    position = UNIT[2].example.position
    assert set(colours(position, position.steps_from(position.mover)).values()) == {"red", "black", "blue", "beige"}
    assert colours(position, position.risky) == {"c2": "black", "b1": "blue"}
    assert set(position.legal) - set(position.risky) == {parse_square("d1")} == set(UNIT[2].ringed)


def test_the_example_of_a_trap():
    trapped = UNIT[3].example.position.after(UNIT[3].ringed)
    assert winning_replies(trapped) == {"b4": {"b4"}, "c2": {"c2"}, "c5": {"c2"}}
    assert colours(trapped, [parse_square("c5")]) == {"c5": "purple"}


def test_the_example_of_placing():
    placed = UNIT[4].example.position.after(UNIT[4].ringed)
    assert colours(placed, placed.legal) == {"d5": "white", "e4": "black"}
    assert winning_replies(placed) == {"d5": {"d1"}, "e4": {"e2"}}


def test_the_example_of_laying(ready_engine):
    layout = UNIT[5].example.position.layout
    values = solver.analyse(Position(layout)).squares
    assert [square_name(square) for square, value in values.items() if value > 0] == ["d4"]
    assert max(solver.analyse(Position(layout.swapped(*UNIT[5].ringed))).squares.values()) < 0


def test_the_example_of_scoring():
    assert UNIT[6].example.outcome.points == 16
