"""The page for the end of the school year."""

import pytest

from tests.support.groups import Group
from tests.support.pages import press, text_of
from tests.support.people import call, key_of, signed_in
from tests.support.players import ok
from tests.support.tablets import Tablet

pytestmark = pytest.mark.sqlite_only


def classes(group):
    return {each["name"]: each for each in group.leader.get("/groups")["groups"]}


def test_pupils_move_to_one_new_class_and_the_emptied_one_is_archived(client, browser):
    group = Group(client, ["Ana", "Ben"])
    teacher, path = browser(group.leader), f"/g/{group.id}/next-year"
    assert teacher.get(path).url.path == teacher.post(path, data={"title": "5B"}).url.path == "/key"
    key_of(group.leader)
    form = teacher.get(path)
    assert "Choose at least one pupil" in text_of(press(teacher, form, "Move them", title="5B", players=[]))
    assert press(teacher, form, "Move them", title=" ", players=group.ids).status_code == 422
    assert list(classes(group)) == ["Class 4B"]
    for _ in range(2):
        press(teacher, form, "Move them", title="5B", players=group.ids[:1])
    assert [each["archived"] for each in classes(group).values()] == [False, False]
    new = classes(group)["5B"]["id"]
    assert press(teacher, teacher.get(path), "Move them", to=new, players=group.ids[1:]).url.path == f"/g/{new}"
    assert classes(group)["Class 4B"]["archived"]
    for key in group.keys.values():
        assert ok(call(signed_in(group.leader, key), "GET", f"/groups/{new}"))["kind"] == "class"


def test_the_tablets_of_an_emptied_class_can_ask_into_the_next(client, browser):
    group = Group(client, ["Ana", "Ben"])
    key_of(group.leader)
    teacher, path, tablet = browser(group.leader), f"/g/{group.id}/next-year", Tablet(group).open_in(browser())
    for archived in (True, False):
        ok(group.lead("PATCH", "", archived=archived))
    press(teacher, teacher.get(path), "Move them", title="5B", players=group.ids[:1])
    assert "Tap your name Ben" in text_of(tablet.get("/tablet"))
    new = classes(group)["5B"]["id"]
    press(teacher, teacher.get(path), "Move them", to=new, players=group.ids[1:])
    code = group.leader.get(f"/groups/{new}")["code"]
    press(tablet, tablet.get("/tablet"), "Ask to be let in", code=code)
    press(teacher, teacher.get(f"/g/{new}/tablets"), "Let them all in")
    assert "Tap your name Ana Ben" in text_of(tablet.get("/tablet"))


def test_closing_the_class_shuts_its_pupils_out(client, browser):
    group = Group(client, ["Ana"])
    key_of(group.leader)
    teacher, ana, path = browser(group.leader), group.pupils[group.ids[0]], f"/g/{group.id}/next-year"
    assert browser(ana).get(path).status_code == 403
    press(teacher, teacher.get(path), "Close and erase")
    assert (classes(group), call(ana, "GET", "/me").status_code) == ({}, 401)
