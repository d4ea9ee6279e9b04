"""Due dates, what counts as done, and setting homework again."""

from contextlib import closing

import pytest
from sqlalchemy import MetaData

from app.core.db import schema
from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from tests.groups.test_labels_upgrade import add
from tests.support.coaching import solve
from tests.support.commands import sql
from tests.support.groups import Group
from tests.support.pages import press, text_of
from tests.support.people import call
from tests.support.players import ok


def progress(group):
    return ok(group.lead("GET", "/homework"))["homework"][0]["progress"][group.ids[0]]


def test_only_what_is_solved_after_it_was_set_counts(client, browser):
    group = Group(client, ["Ana"])
    ana = browser(group.pupils[group.ids[0]])
    for number in (1, 2, 3):
        solve(ana, ana.get(f"/path/gap/{number}"))
    [homework] = ok(group.lead("POST", "/homework", theme="gap", lesson=True), 201)["homework"]
    assert (homework["due"], progress(group)) == (None, {"solved": 0, "first_try": 0})
    solve(ana, press(ana, ana.get(homework["url"]), "Hint"))
    assert ana.get(homework["url"]).url.path.endswith("/2")
    solve(ana, ana.get("/path/gap/2"))
    assert progress(group) == {"solved": 2, "first_try": 1}
    ok(group.lead("DELETE", f"/homework/{homework['id']}"), 204)
    ok(group.lead("POST", "/homework", theme="gap", lesson=True), 201)
    assert progress(group)["solved"] == 0


def test_the_home_page_shows_the_soonest_due_first(client, browser):
    group = Group(client, ["Ana"])
    for theme, due in (("gap", "2020-03-01"), ("trap", "2098-01-01"), ("trap", "2099-05-04")):
        assert ok(group.lead("POST", "/homework", theme=theme, lesson=True, due=due), 201)["homework"][0]["due"] == due
    home = text_of(browser(group.pupils[group.ids[0]]).get("/"))
    assert 0 < home.index("Was due Mar 1, 2020") < home.index("Due May 4, 2099")


@pytest.mark.sqlite_only
def test_a_due_date_must_be_a_date(client):
    group = Group(client)
    for due in (0, True, "soon", "2027-02-30", "2027-01-01T10:00", []):
        assert group.lead("POST", "/homework", theme="gap", lesson=True, due=due).status_code == 422


@pytest.mark.sqlite_only
def test_homework_is_set_again_once_for_another_class_of_the_leader(client, browser):
    group, strangers = Group(client, ["Ana"]), Group(client)
    other = ok(call(group.leader, "POST", "/groups", name="5A"), 201)["group"]["id"]
    made = ok(group.lead("POST", "/homework", theme="gap", count=2, due="2099-05-04"), 201)["created"]
    leader = browser(group.leader)
    form = leader.get(f"/g/{group.id}/homework/{made}/again")
    for _ in range(2):
        press(leader, form, "Set the homework", to=other)
    [copy] = ok(call(group.leader, "GET", f"/groups/{other}/homework"))["homework"]
    assert (copy["theme"], copy["count"], copy["due"]) == ("gap", 2, "2099-05-04")
    path = f"/homework/{made}/copies"
    assert ok(group.lead("POST", path, to=other), 201)["created"] == copy["id"]
    assert [group.lead("POST", path, to=to).status_code for to in (strangers.id, group.id, "\0")] == [404, 409, 404]
    assert call(group.pupils[group.ids[0]], "POST", group.path + path, to=other).status_code == 403


def test_an_upgrade_keeps_progress(database_url, tmp_path):
    tries = {"a": (True, None), "b": (False, True), "c": (False, None), "other": (True, None)}
    with closing(open_database(database_url)) as database:
        with database.changing_schema() as connection:
            schema.upgrade(connection, "0014")
            (old := MetaData()).reflect(connection)
            add(connection, old.tables["group"], id="class", code="class")
            add(connection, old.tables["player"], id="ana")
            add(connection, old.tables["member"], group_id="class", player_id="ana", role="member")
            add(connection, old.tables["homework"], id="set", group_id="class", theme="gap")
            for number, each in enumerate("abca"):
                add(connection, old.tables["homework_step"], homework_id="set", number=number, exercise_id=each)
            for each, (first, later) in tries.items():
                results = {"solved": first, "solved_later": later}
                add(connection, old.tables["puzzle_try"], player_id="ana", puzzle_id=each, **results)
        migrate(database, tmp_path)
    kept = sql(database_url, "SELECT exercise_id, solved, at_once FROM homework_try ORDER BY exercise_id")
    assert kept == [("a", True, True), ("b", True, False), ("c", False, False)]
