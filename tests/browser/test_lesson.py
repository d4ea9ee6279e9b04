"""A teacher's lesson, from the home page to the podium. WATCH_TEST_PICTURES names a folder for its screens."""

import io
import os
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.support.browser import PHONE, PLAIN_HOST
from tests.support.groups import NAMES, Group, play_out
from tests.support.players import Seated

pytestmark = [pytest.mark.slow, pytest.mark.still]

CLASS_LIST = """Class 4B

No.\tSurname, Name\tBorn
1\tGarcía, Ana\t2017
2\tOkoro, Ben\t2018
3\tLin, Cleo\t2017
4\tRuiz, Dan\t2017
5\tKatz, Eva\t2018
"""


def look(someone, name):
    if folder := os.environ.get("WATCH_TEST_PICTURES"):
        someone.page.wait_for_timeout(700)
        someone.page.screenshot(path=Path(folder) / f"{name}.png")


def play_their_matches(api, pupils):
    """Each is at their board. The first two moves of each match are made in the browsers."""
    for pupil in pupils:
        pupil.page.wait_for_url("**/m/*")
    at = {}
    for pupil in pupils:
        seated = pupil.seated(api)
        side = "orange" if seated.state()["players"]["orange"]["id"] == seated.get("/me")["id"] else "pink"
        at.setdefault(seated.id, {})[side] = (pupil, seated)
    for sides in at.values():
        for side in ("orange", "pink"):
            pupil, seated = sides[side]
            pupil.move(seated.state()["legal"][0])
    yield
    for sides in at.values():
        play_out(sides["orange"][1], sides["pink"][1])


def test_a_lesson(person, api, server):
    teacher = person(f"http://{PLAIN_HOST}:{server.port}").open("/")
    teacher.press("For a class, a club or a family")
    teacher.page.fill("[name=title]", "Class 4B")
    teacher.page.fill("[name=name]", "Miss Li")
    look(teacher, "01-groups")
    teacher.press("Make the group")
    teacher.sees("Let people join by themselves")
    look(teacher, "02-new-group")
    teacher.press("Add a class list")
    teacher.page.fill("textarea", CLASS_LIST)
    look(teacher, "03-list")
    teacher.press("Read the list")
    expect(teacher.page.locator("textarea[name=names]")).to_have_value(
        "Ana García\nBen Okoro\nCleo Lin\nDan Ruiz\nEva Katz"
    )
    look(teacher, "04-names")
    teacher.press("Add them and make their cards")
    teacher.sees("Print them now")
    look(teacher, "05-cards")
    teacher.page.evaluate("window.print = () => (window.printed = true); window.printed = false")
    teacher.press("Print the cards")
    teacher.page.emulate_media(media="print")
    assert (
        teacher.page.evaluate("window.printed"),
        teacher.page.locator("a, button").filter(visible=True).count(),
    ) == (True, 1)
    expect(teacher.page.locator(".key-card svg").filter(visible=True)).to_have_count(5)
    keys = teacher.page.locator("[data-key-words]").all_inner_texts()
    look(teacher, "06-cards-printed")
    teacher.page.emulate_media(media="screen")
    teacher.press("Go to the group")
    with teacher.context.expect_page() as opened:
        teacher.press("Projector")
    wall = opened.value
    teacher.page.bring_to_front()

    def sign_in(key):
        pupil = person(**PHONE).open(f"/sign-in#{key}")
        pupil.press("Sign in")
        pupil.sees("Play anyone")
        return pupil

    pupils = [sign_in(key) for key in keys[:4]]
    expect(wall.locator("h2")).to_have_text("4 are here")
    teacher.sees("5 of 6 here")
    look(teacher, "07-register")
    look(pupils[0], "08-lobby")
    teacher.press("New tournament")
    teacher.page.select_option("[name=stages]", "2")
    look(teacher, "09-new-tournament")
    teacher.press("Make the tournament")
    teacher.sees("Not here: Eva Katz.")
    look(teacher, "10-before-the-start")
    teacher.press("Start without 1 player")

    first = play_their_matches(api, pupils)
    next(first)
    expect(wall.locator(".small-boards > li")).to_have_count(2)
    expect(wall.locator('.small-boards [role=img] [href^="#p-"]')).to_have_count(4)
    look(pupils[0], "11-board")
    late = sign_in(keys[4])
    late.hit(late.page.locator("#tournaments a"))
    late.sees("You have no match in this stage.")
    look(teacher, "12-stage")
    look(late, "13-late")
    next(first, None)
    pupils[0].control("See my place").wait_for()
    look(pupils[0], "14-match-over")
    pupils[0].press("See my place")
    pupils[0].sees("Ana García, you are in place")
    look(pupils[0], "15-my-place")

    teacher.tap_twice(teacher.control("Start stage 2"))  # three of them are still at their finished boards
    teacher.sees("Stage 2 of 2")
    sitting_out = teacher.page.locator("li:has-text('sits out') .who").inner_text()
    everyone = dict(zip(("Ana García", "Ben Okoro", "Cleo Lin", "Dan Ruiz", "Eva Katz"), [*pupils, late], strict=True))
    playing = [pupil for name, pupil in everyone.items() if name != sitting_out]
    for pupil in playing:
        expect(pupil.page.locator("#panel.playing")).to_be_attached()
    for _ in play_their_matches(api, playing):
        look(teacher, "16-second-stage")

    winner = teacher.page.locator("#standings tbody th").first
    expect(teacher.page.locator("#podium")).to_be_visible()
    expect(wall.locator("#podium .step-1")).to_contain_text(winner.inner_text())
    look(teacher, "17-podium")
    teacher.press("All results, to print or download")
    expect(teacher.page.locator(".cross tbody tr")).to_have_count(5)
    with teacher.page.expect_download() as download:
        teacher.press("Standings for Excel")
    assert load_workbook(io.BytesIO(Path(download.value.path()).read_bytes())).active.max_row == 6
    look(teacher, "18-results")


def test_two_pupils_share_a_tablet_and_back_does_not_bounce(person, api):
    group = Group(api, NAMES[:2])
    (ana, ben), tablet = group.keys.values(), person(**PHONE)
    tablet.open(f"/sign-in#{ana}").press("Sign in", "Play anyone")
    tablet.sees("Waiting for an opponent")
    made = api.put(f"/api/v1{group.path}/seek", headers=group.pupils[group.ids[1]].headers).json()["match"]
    tablet.page.wait_for_url(f"**/m/{made['id']}")
    tablet.page.go_back()
    tablet.press("Go to your match against Ben", "We share this device")
    tablet.page.fill("[name=key]", ben)
    tablet.press("We are both here")
    tablet.sees(", place your pawn")
    seated = Seated(api, None, made["id"])
    for _ in range(3):
        tablet.move(seated.state()["legal"][0])
    assert api.get(f"{seated.path}/presence").json() | {"reaction": None} == {
        "orange": True,
        "pink": True,
        "watching": 0,
        "reaction": None,
    }


def test_a_friendly_match_gives_way_to_a_pairing(person, api):
    group = Group(api, NAMES[:2])
    ana, _ = group.pupils.values()
    friendly = [api.put(f"/api/v1{group.path}/seek", headers=each.headers).json() for each in group.pupils.values()][1]
    me = person(**PHONE).sit(Seated(api, ana.token, friendly["match"]["id"]))
    assert me.in_view(me.page.locator("#share-device"))
    me.page.wait_for_url(f"**/m/{group.tournament().start()['pairings'][0]['match']}")
