"""The label of a member among namesakes never changes hands."""

import csv

import pytest

from tests.support.groups import Group
from tests.support.pages import text_of
from tests.support.people import call, id_of
from tests.support.players import ok
from tests.support.site import another_browser


def labels(group):
    return {each["id"]: each["label"] for each in group.state()["members"][1:]}


def add(group, names):
    return {each["id"]: each["label"] for each in ok(group.send_list(names, namesakes="true"), 201)["members"]}


@pytest.mark.sqlite_only
def test_a_newcomer_takes_the_next_number(client):
    group = Group(client)
    given = add(group, "Ana\nAna\nBen")
    for names in ("ana\nBen", "Ana (4)", "Ana", "Ana (2)"):
        given |= add(group, names)
    assert labels(group) == given
    assert [*given.values()] == ["Ana (1)", "Ana (2)", "Ben", "ana (3)", "Ben (2)", "Ana (4)", "Ana (5)", "Ana (2) (2)"]


@pytest.mark.sqlite_only
def test_removal_and_renaming_free_no_label(client):
    group = Group(client)
    first, second, third = add(group, "Ana\nAna\nAna")
    ok(group.lead("DELETE", f"/members/{third}"), 204)
    ok(group.lead("PATCH", f"/members/{first}", name="Anna"))
    kim = group.join("Kim")
    ok(call(kim, "PATCH", "/me", name="Ana"))
    assert labels(group) == {first: "Anna", second: "Ana (2)", id_of(kim): "Ana (4)"}
    ok(group.lead("PATCH", f"/members/{first}", name="Ana"))
    assert labels(group)[first] == "Ana (1)"


@pytest.mark.sqlite_only
def test_numbers_start_again_once_all_of_a_name_are_erased(client):
    group = Group(client)
    for each in add(group, "Ana\nAna"):
        ok(group.lead("POST", f"/members/{each}/erase"), 204)
    assert [*add(group, "Ana").values()] == ["Ana"]


def test_a_merge_moves_nobody_elses_label(client):
    group = Group(client, ["Ana"])
    [card], guest, other = group.ids, group.join("Ana"), group.join("Ana")
    key = ok(group.lead("POST", f"/members/{card}/release"), 201)["key"]
    home = another_browser(client)
    home.cookies["watch_player"], guest_id = guest.token, id_of(guest)
    home.post("/sign-in", data={"key": key})
    home.post("/merge", data={"answer": "yes", "guest": guest_id})
    assert labels(group) == {card: "Ana", id_of(other): "Ana (3)"}
    assert [*add(group, "Ana").values()] == ["Ana (4)"]


@pytest.mark.sqlite_only
def test_a_tournament_shows_the_groups_labels(client):
    group = Group(client, ["Ana"] * 3)
    _, winner, loser = group.ids
    cup = group.tournament("league", players=[winner, loser])
    cup.play_stage()
    ok(group.lead("DELETE", f"/members/{winner}"), 204)
    add(group, "Ana")
    assert {each["player"]: each["label"] for each in cup.state()["standings"]} == {winner: "Ana (2)", loser: "Ana (3)"}
    _, top, _ = csv.reader(cup.lead("GET", "/standings.csv").text.splitlines())
    assert "Ana (2)" in top
    teacher = another_browser(client)
    teacher.cookies["watch_player"] = group.leader.token
    page = text_of(teacher.get(f"/t/{cup.id}"))
    assert page.index("Ana (2)") < page.index("Ana (3)")
