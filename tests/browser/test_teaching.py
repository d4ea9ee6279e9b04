"""Lesson one, and a tournament on wooden boards. WATCH_TEST_PICTURES names a folder for their screens."""

import re

import pytest
from playwright.sync_api import expect

from app.tablets.pictures import PICTURES
from tests.browser.test_lesson import PROJECTOR, TABLET, look, sign_in
from tests.support.browser import PHONE
from tests.support.groups import NAMES, Group
from tests.support.players import Seated, ok
from tests.support.tablets import Tablet, pictures_of

pytestmark = [pytest.mark.slow, pytest.mark.still]


def holding(someone, cookie, token):
    someone.context.add_cookies([{"name": cookie, "value": token, "url": someone.url}])
    return someone


def fits(wall):
    return wall.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_lesson_one_and_a_tournament_on_wooden_boards(person, api, server):
    group = Group(api, NAMES[:4])
    home = f"/g/{group.id}"
    teacher = holding(person(server.url, **PHONE), "watch_player", group.leader.token).open(f"{home}/lessons/1")
    wall = holding(person(server.url, **PROJECTOR), "watch_player", group.leader.token).open(f"{home}/projector")
    tablet = holding(person(server.url, **TABLET), "watch_tablet", Tablet(group).token).open("/tablet")

    teacher.press("Show the rules")
    wall.sees("1 / 16")
    teacher.press("Next")
    wall.sees("2 / 16")
    wall.page.keyboard.press("ArrowRight")
    teacher.sees("3 / 16")
    teacher.page.keyboard.press("ArrowLeft")
    wall.sees("2 / 16")
    look(wall, "rules")

    teacher.open(f"{home}/lessons/1").press("Play the computer together")
    for square in ("a1", "c3"):
        tablet.hit(tablet.square(square))
        expect(wall.page.locator(f"#votes-{square}")).to_have_text("1")
    expect(wall.page.locator(".votes b")).to_have_count(1)
    assert fits(wall)
    for someone, name in ((wall, "votes"), (tablet, "ballot"), (teacher, "remote")):
        look(someone, name)
    teacher.press("Play the square with most votes")
    wall.sees("The class starts on c3")
    tablet.sees_pawn("c3")
    teacher.press("All the boards")
    pictures = {pupil: [str(PICTURES[each]) for each in two] for pupil, two in pictures_of(group).items()}
    sign_in(tablet, "Ana", pictures[group.ids[0]])
    tablet.press("Add a second player")
    sign_in(tablet, "Ben", pictures[group.ids[1]])
    tablet.press("Play each other")
    expect(wall.page.locator(".small-boards > li")).to_have_count(1)
    tablet.page.wait_for_url("**/m/*")
    Seated(api, group.pupils[group.ids[0]].token, tablet.page.url.rpartition("/")[2]).act("resign_match")
    tablet.open("about:blank")

    with teacher.page.expect_navigation():
        teacher.press("The tournament")
    teacher.open(f"{home}/tournaments?boards=wooden").page.select_option("[name=stages]", "1")
    teacher.press("Make the tournament", "Start stage 1")
    expect(wall.page.locator(".seating > li")).to_have_count(2)
    teacher.press("Enter the points")
    for name, points in zip(NAMES, ("42", "0", "19", "5"), strict=False):
        teacher.page.get_by_label(name, exact=True).fill(points)
    look(teacher, "points")
    teacher.press("Save the points")
    expect(wall.page.locator("#podium .step-1")).to_contain_text("Ana")
    assert fits(wall)
    look(wall, "podium")

    teacher.press("Enter the moves")
    for number, letter in enumerate("BPOKSYSRPWOKBGOPWTSKRBOYP"):
        teacher.hit(teacher.page.locator(f"#tile-{letter}"))
        if number == 12:
            look(teacher, "tiles")
    for square in ("b2", "a4", "c2", "b4", "d2"):
        teacher.move(square)
    look(teacher, "moves")
    teacher.press("Save and review it")
    expect(teacher.page).to_have_url(re.compile("/replay"))


def test_sixteen_boards_fit_the_projector(person, api, server):
    group = Group(api)
    ids = [
        each["id"]
        for each in group.send_list("\n".join(f"{a} {b}son" for a in NAMES for b in NAMES[:4])).json()["members"]
    ]
    cup = group.tournament(players=ids)
    wall = holding(person(server.url, **PROJECTOR), "watch_player", group.leader.token)
    for board, _ in enumerate(cup.start()["pairings"], 1):
        ok(cup.lead("PUT", f"/stages/1/pairings/{board}", result="orange"))
    cup.start()
    wall.open(f"/g/{group.id}/projector")
    expect(wall.page.locator(".small-boards > li")).to_have_count(16)
    expect(wall.page.locator(".ranking > li")).to_have_count(5)
    look(wall, "boards")
    assert fits(wall)
