"""Teaching on the projector, in browsers without scripts."""

import re

import pytest

from app.teaching.projector.wall import TURN_MS, taking_turns
from app.training.lessons import LESSONS
from tests.support.groups import NAMES, Group, play_out
from tests.support.pages import press, text_of
from tests.support.players import Seated, ok
from tests.support.tablets import Tablet


class Room:
    def __init__(self, client, browser, names=NAMES[:2]):
        self.group = Group(client, names)
        self.teacher, self.path = browser(self.group.leader), f"/g/{self.group.id}"

    def show(self, what):
        return self.teacher.post(f"{self.path}/remote/show", data={"what": what})

    def wall(self):
        return self.teacher.get(f"{self.path}/projector")

    def step(self, page, way="on", by=None):
        return (by or self.teacher).post(f"{self.path}/remote/step", data={"version": version_of(page), "way": way})

    def vote(self, voter, page, square):
        path = f"{self.path}/vote"
        return voter.post(path, data={"version": version_of(page), "square": square, "back": path})

    def votes(self):
        return {square: int(count) for square, count in re.findall(r'id="votes-(..)"[^>]*>(\d+)', self.wall().text)}


def version_of(page):
    return re.search(r'name="version" value="(\d+)', page.text)[1]


def legal_on(page):
    return re.findall(r'legal[^"]*" name="square" value="(..)', page.text)


@pytest.mark.sqlite_only
def test_the_rules_and_lessons_are_stepped_through_and_a_second_tap_is_one_step(client, browser):
    room = Room(client, browser)
    first = room.show("rules")
    room.step(first)
    assert "2 / 16" in text_of(room.step(first))
    assert "1 / 16" in text_of(room.step(room.step(room.wall(), "back"), "back"))
    for what in ("rules", *(f"lesson:{theme}" for theme in LESSONS)):
        page = room.show(what)
        for _ in range(int(re.search(r"1 / (\d+)", page.text)[1])):
            page = room.step(page)
        assert "The end" in text_of(page), what
    room.show("code")
    assert 'id="tablet-code"' in room.wall().text


def test_tablets_and_members_vote_and_change_their_votes_until_the_answer_is_shown(client, browser):
    room = Room(client, browser)
    one, two = (Tablet(room.group).open_in(browser()) for _ in range(2))
    ana = browser(room.group.pupils[room.group.ids[0]])
    remote = room.show("puzzle:reach")
    ballot = one.get("/tablet")
    first, second, *_ = legal_on(ballot)
    room.vote(one, ballot, first)
    room.vote(two, ballot, first)
    assert f"{room.path}/vote" in ana.get(room.path).text
    room.vote(ana, ballot, first)
    assert f"Your vote: {second}" in text_of(room.vote(one, ballot, second))
    illegal = next(each for each in ("a1", "b2", "c3", "d4", "e5") if each not in legal_on(ballot))
    assert room.vote(one, ballot, illegal).status_code in (409, 422)
    room.show("puzzle:reach")
    assert room.votes() == {first: 2, second: 1}
    assert (">Ana<" in room.wall().text, "best move" in room.wall().text) == (False, False)
    answer = room.step(remote)
    assert "best move" in room.wall().text
    assert "Tap your name" in room.vote(two, ballot, second).text
    assert room.votes() == {first: 2, second: 1}
    room.step(answer)
    assert (room.votes(), one.get("/tablet").url.path) == ({}, f"{room.path}/vote")
    ok(room.group.lead("POST", "/end-lesson"), 204)
    assert "Tap your name" in one.get("/tablet").text


@pytest.mark.sqlite_only
def test_the_class_plays_the_computer_to_the_end(client, browser):
    room = Room(client, browser)
    page = room.show("computer")
    assert "Nobody has voted yet" in text_of(room.step(page))
    while squares := legal_on(page):
        room.vote(room.teacher, page, squares[0])
        page = room.step(page)
    assert re.search(r"scores \d+ point", text_of(page))
    assert len(legal_on(press(room.teacher, page, "Play again"))) == 25


@pytest.mark.sqlite_only
def test_only_leaders_steer_and_only_the_class_votes(client, browser):
    room, other = Room(client, browser), Room(client, browser)
    page, ana = room.show("computer"), browser(room.group.pupils[room.group.ids[0]])
    assert ana.post(f"{room.path}/remote/show", data={"what": "rules"}).status_code == 403
    for outsider in (other.teacher, Tablet(other.group).open_in(browser())):
        assert room.vote(outsider, page, "c3").status_code == 404
    for what in ("nothing", "lesson:any", "puzzle:", "rules:1"):
        assert room.show(what).status_code == 422
    assert room.votes() == {}
    room.step(room.show("rules"), by=Tablet(room.group).open_in(browser()))
    assert "1 / 16" in room.wall().text


def test_a_pupils_match_is_shown_and_another_groups_is_not(client, browser):
    room, other = Room(client, browser), Room(client, browser)
    cup = room.group.tournament()
    [pairing] = cup.start()["pairings"]
    play_out(cup.seat(pairing, "orange"), cup.seat(pairing, "pink"), rounds=1)
    listed = room.teacher.get(f"{room.path}/remote/matches", params={"player": pairing["pink"]})
    assert f"match:{pairing['match']}" in listed.text
    assert "starts on a1" in text_of(room.step(room.show(f"match:{pairing['match']}")))
    assert other.show(f"match:{pairing['match']}").status_code == 404


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("size", "listed"), [(2, 1), (4, 2), (14, 5)])
def test_the_projector_lists_the_top_five_and_never_the_last(client, browser, size, listed):
    room = Room(client, browser, [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMN"[:size]])
    room.group.tournament(stages=1).play_stage()
    wall = room.wall().text
    assert wall.count('class="place"') == listed
    assert f"Pupil {'ABCDEFGHIJKLMN'[size - 1]}" not in wall
    assert 'class="face glad"' in wall


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("what", "seated"), [("boards", True), ("tournament", True), ("code", False)])
def test_a_wooden_tournaments_tables_are_shown_in_place_of_boards(client, browser, what, seated):
    room = Room(client, browser)
    room.show(what)
    room.group.tournament(boards="wooden").start()
    assert ('class="seating' in room.wall().text) == seated


@pytest.mark.sqlite_only
def test_a_new_class_hides_its_ratings_and_a_club_does_not(client):
    for kind in ("class", "club"):
        made = ok(client.post("/api/v1/groups", json={"name": "4B", "leader_name": "Miss Li", "kind": kind}), 201)
        pupil = ok(client.post("/api/v1/groups/join", json={"code": made["group"]["code"], "name": "Ana"}))
        seen = Seated(client, pupil["token"], None).get(f"/groups/{made['group']['id']}")["members"]
        assert {each.get("rating") is None for each in seen} == {kind == "class"}


def test_more_boards_than_fit_take_turns():
    assert taking_turns(range(16), 16, TURN_MS) == (range(16), 0, 1)
    assert [taking_turns(range(17), 16, turn * TURN_MS)[0] for turn in range(3)] == [range(9), range(9, 17), range(9)]
