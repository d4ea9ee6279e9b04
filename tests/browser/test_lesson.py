"""A lesson at class tablets, from a pasted list to the podium. WATCH_TEST_PICTURES names a folder for its screens."""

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

TABLET = {"viewport": {"width": 1024, "height": 700}, "has_touch": True}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
CLASS_LIST = """Class 4B

No.\tSurname, Name\tBorn
1\tGarcía, Ana\t2017
2\tOkoro, Ben\t2018
3\tLin, Cleo\t2017
4\tRuiz, Dan\t2017
5\tKatz, Eva\t2018
"""
_COUNT_INPUT = """for (const kind of ["pointerdown", "keydown"])
    addEventListener(kind, () => (sessionStorage[kind] = Number(sessionStorage[kind] ?? 0) + 1), true);"""


def look(someone, name):
    if folder := os.environ.get("WATCH_TEST_PICTURES"):
        someone.page.wait_for_timeout(700)
        someone.page.screenshot(path=Path(folder) / f"{name}.png")


def taps_and_keys(tablet):
    """Since this was last asked, as the browser counted them."""
    counts = tablet.page.evaluate("['pointerdown', 'keydown'].map((kind) => Number(sessionStorage[kind] ?? 0))")
    tablet.page.evaluate("sessionStorage.pointerdown = sessionStorage.keydown = 0")
    return counts


def sign_in(tablet, name, pictures):
    tablet.press(name)
    tablet.hit(tablet.page.get_by_role("checkbox", name=pictures[0]))
    tablet.hit(tablet.page.get_by_role("button", name=pictures[1], exact=True))


def sit_at_the_table(tablet, api):
    """Both tap Ready, and each places a pawn. Returns the tablet's place at their match."""
    tablet.sees("Table 1: ")
    names = tablet.page.locator(".pair bdi").all_inner_texts()
    look(tablet, "09-call")
    taps_and_keys(tablet)
    for name in names:
        tablet.hit(tablet.page.locator(".pair [aria-pressed=false]", has_text=name))
        expect(tablet.page.locator(".pair [aria-pressed=false]", has_text=name)).to_have_count(0)
    tablet.page.wait_for_url("**/m/*")
    assert taps_and_keys(tablet) == [2, 0]
    token = next(each["value"] for each in tablet.context.cookies() if each["name"] == "watch_tablet")
    table = Seated(api, token, tablet.page.url.rpartition("/")[2])
    assert [each["name"] for each in table.get(f"/matches/{table.id}")["players"].values()] == names
    for _ in names:
        tablet.move(table.get(f"/matches/{table.id}")["legal"][0])
    look(tablet, "10-board")
    return table


def test_a_lesson(person, api, server):
    url = f"http://{PLAIN_HOST}:{server.port}"
    teacher = person(url, **PHONE).open("/groups")
    teacher.page.fill("[name=title]", "Class 4B")
    teacher.page.fill("[name=name]", "Miss Li")
    teacher.press("Make the group")
    teacher.press("Show my key", "I have copied it")
    teacher.page.wait_for_url("**/g/*")
    group = teacher.page.url
    teacher.press("Add a class list")
    teacher.page.fill("textarea", CLASS_LIST)
    teacher.press("Read the list", "Add them and make their cards")
    expect(teacher.page.locator(".key-card svg")).to_have_count(5)
    look(teacher, "01-cards")
    teacher.page.emulate_media(media="print")
    expect(teacher.page.locator("main").locator("a, button").filter(visible=True)).to_have_count(0)
    teacher.page.emulate_media(media="screen")
    teacher.press("Secret pictures")
    expect(teacher.page.locator(".slips > li")).to_have_count(5)
    look(teacher, "02-pictures")
    slips = teacher.page.locator(".slips > li").all()
    pictures = {each.locator("strong").inner_text(): each.locator("li span").all_inner_texts() for each in slips}

    teacher.open(group).press("Class tablets")
    wall = person(url, **PROJECTOR).open("/projector")
    wall.page.fill("[name=code]", teacher.page.locator("#tablet-code").inner_text())
    wall.press("Ask to be let in")
    teacher.press("Let them all in")
    tablet = person(url, **TABLET)
    tablet.context.add_init_script(_COUNT_INPUT)
    tablet.open(f"/tablet#{wall.page.locator('#tablet-code').inner_text()}")  # what the projector's QR code holds
    teacher.sees(tablet.page.locator(".tablet-word").inner_text())
    look(wall, "03-projector")
    look(teacher, "04-asking")
    teacher.press("Let them all in")
    tablet.sees("Tap your name")
    look(tablet, "05-names")
    assert taps_and_keys(tablet) == [0, 0]

    sign_in(tablet, "Ana García", pictures["Ana García"])
    tablet.sees("Play anyone")
    assert taps_and_keys(tablet) == [3, 0]
    look(tablet, "06-lobby")
    tablet.press("Add a second player")
    sign_in(tablet, "Ben Okoro", pictures["Ben Okoro"])
    tablet.sees("Play each other")
    expect(wall.heading).to_have_text("Class 4B")
    wall.sees("2 are here")
    tablet.press("I'm done")
    tablet.sees("Tap your name")
    for _ in range(6):
        tablet.page.go_back()
        expect(tablet.page.locator(".roll, .question")).to_be_visible()
        expect(tablet.page.locator(".tablet-bar")).to_have_text("Table 1")
        assert "=" not in tablet.page.url
    tablet.open("/tablet")

    teacher.open(group)
    look(teacher, "07-group")
    teacher.press("New tournament")
    teacher.page.select_option("[name=stages]", "1")
    teacher.press("Make the tournament", "Start stage 1")
    expect(wall.page.locator(".seating > li")).to_have_count(2)
    look(wall, "08-seating")
    assert wall.page.locator(".seating bdi").first.bounding_box()["height"] >= 32
    expect(wall.page.locator("a, button, input").filter(visible=True)).to_have_text(["Skip to the content"])
    for _ in range(2):  # the second pair waits for the one table
        table = sit_at_the_table(tablet, api)
        assert play_out(table, table)["status"] == "finished"
        tablet.press("I'm done")
    tablet.sees("Tap your name")

    winner = teacher.page.locator("#standings tbody th").first
    expect(teacher.page.locator("#podium")).to_be_visible()
    expect(wall.page.locator("#podium .step-1")).to_contain_text(winner.inner_text())
    teacher.press("All results, to print or download")
    with teacher.page.expect_download() as download:
        teacher.press("Standings for Excel")
    assert load_workbook(io.BytesIO(Path(download.value.path()).read_bytes())).active.max_row == 6

    tablet.press("Eva Katz")
    look(tablet, "11-question")
    tablet.page.get_by_role("checkbox", name=pictures["Eva Katz"][0]).press("Enter")
    tablet.page.keyboard.press("Tab")  # a new page's buttons rest until someone steers with the keys
    tablet.page.get_by_role("button", name=pictures["Eva Katz"][1], exact=True).press("Enter")
    tablet.sees("Play anyone")
    teacher.open(group).press("End the lesson")
    tablet.sees("Tap your name")


def test_back_from_a_pairing_does_not_bounce(person, api):
    group = Group(api, NAMES[:2])
    ana, ben = group.pupils.values()
    me = person(**PHONE)
    me.context.add_cookies([{"name": "watch_player", "value": ana.token, "url": me.url}])
    me.open(f"/g/{group.id}").press("Play anyone")
    me.sees("Waiting for an opponent")
    made = api.put(f"/api/v1{group.path}/seek", headers=ben.headers).json()["match"]
    me.page.wait_for_url(f"**/m/{made['id']}")
    me.page.go_back()
    me.press("Go to your match against Ben")
    me.page.wait_for_url(f"**/m/{made['id']}")


def test_a_friendly_match_gives_way_to_a_pairing(person, api):
    group = Group(api, NAMES[:2])
    ana, _ = group.pupils.values()
    friendly = [api.put(f"/api/v1{group.path}/seek", headers=each.headers).json() for each in group.pupils.values()][1]
    me = person(**PHONE).sit(Seated(api, ana.token, friendly["match"]["id"]))
    assert me.in_view(me.page.locator("#share-device"))
    me.page.wait_for_url(f"**/m/{group.tournament().start()['pairings'][0]['match']}")
