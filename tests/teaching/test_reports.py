"""Reports for the teacher and for parents."""

import io

import pytest
from openpyxl import load_workbook

from app.core.db.store import Store
from app.engine.coach.sight import Sight
from app.review.queries import totals
from tests.support.coaching import BLUNDER, simulated, solve, worked_out, wrong_square
from tests.support.constants import set_constant
from tests.support.groups import Group
from tests.support.pages import press, text_of
from tests.support.people import call
from tests.support.players import LAYOUT, Seated, ok
from tests.support.server import until


def report(group, player):
    return ok(group.lead("GET", f"/members/{player}/report"))


@pytest.mark.sqlite_only
def test_a_report_counts_matches_with_members_before_and_after_they_are_added_up(client, monkeypatch):
    group = Group(client, ["Ana", "Ben"])
    ana, ben = group.pupils.values()
    for loser in (1, 1, 1, 0):
        seated = Seated.create(client, ana.token)
        (seated, seated.invite(token=ben.token))[loser].act("resign_match")
    Seated.create(client, ana.token).invite().act("resign_match")
    expected = {"name": "Ana", "matches": {"won": 3, "drawn": 0, "lost": 1}, "sight": None}
    expected |= {"lessons": [], "homework": [], "rivals": []}
    assert report(group, group.ids[0]) == expected
    set_constant(monkeypatch, "app.review.totals.LOOSE_MATCHES", 1)
    report(group, group.ids[0])
    until(lambda: client.portal.call(client.app.site.services[Store].read, totals.stored, group.ids[0]))
    assert report(group, group.ids[0]) == expected


def test_results_on_wooden_boards_count_and_a_bye_does_not(client):
    group = Group(client, ["Ana", "Ben", "Cleo"])
    cup = group.tournament(boards="wooden")
    [pairing] = cup.start()["pairings"]
    ok(cup.lead("PUT", "/stages/1/pairings/1", result="pink"))
    seen = {each: tuple(report(group, each)["matches"].values()) for each in group.ids}
    assert seen == dict.fromkeys(group.ids, (0, 0, 0)) | {pairing["pink"]: (1, 0, 0), pairing["orange"]: (0, 0, 1)}


@pytest.mark.parametrize(("result_first", "sides"), [(True, 1), (False, 1), (True, -1)])
@pytest.mark.sqlite_only
def test_a_wooden_result_that_is_also_tapped_in_counts_once(client, browser, result_first, sides):
    group = Group(client, ["Ana", "Ben"])
    cup, teacher = group.tournament(boards="wooden", stages=1), browser(group.leader)
    [pairing] = cup.start()["pairings"]
    winner, loser = (pairing["orange"], pairing["pink"])[::sides]

    def tap_in(tiles, orange=winner, pink=loser):
        taps = {"orange": orange, "pink": pink, "taps": f"{tiles}-b2-a4-c2-b4-d2"}
        assert "/replay" in press(teacher, teacher.get(f"/g/{group.id}/wood", params=taps), "Save and review").url.path

    def counted():
        return [tuple(report(group, each)["matches"].values()) for each in (winner, loser)]

    if not result_first:
        tap_in("BPOKSYSRPWOKBGOPWTSKRBOYP")
    ok(cup.lead("PUT", "/stages/1/pairings/1", result="orange" if sides == 1 else "pink"))
    assert counted() == [(1, 0, 0), (0, 0, 1)]
    tap_in("BPOKSYSRPWOKBGOPWTSKRBOPY", loser, winner)  # a friendly match, which went the other way
    tap_in("BPOKSYSRPWOKBGOPWTSKRBOYP")
    assert counted() == [(1, 0, 1), (1, 0, 1)]
    tap_in("PBOKSYSRPWOKBGOPWTSKRBOYP")
    assert counted() == [(2, 0, 1), (1, 0, 2)]


@pytest.mark.sqlite_only
def test_only_a_leader_reads_reports_and_only_of_members(client, browser):
    group, other = Group(client, ["Ana"]), Group(client, ["Zoe"])
    [(ana, device)] = group.pupils.items()
    path = f"{group.path}/members/{ana}/report"
    assert [call(each, "GET", path).status_code for each in (device, other.leader)] == [403, 404]
    assert client.get(f"/api/v1{path}").status_code == 401
    assert group.lead("GET", f"/members/{other.ids[0]}/report").status_code == 409
    for page in ("reports", "reports.xlsx", "reports/all", f"reports/{ana}"):
        assert [browser(each).get(f"/g/{group.id}/{page}").status_code for each in (device, other.leader)] == [403, 404]


def test_the_teacher_sees_who_is_stuck_and_sets_the_most_missed_pattern(client, browser):
    group = Group(client, ["Ana", "Ben", "Cleo"])
    ana, ben, teacher = *(browser(group.pupils[each]) for each in group.ids[:2]), browser(group.leader)
    page = ana.get("/path/gap/1")
    press(ana, page, wrong_square(page))
    for number in (1, 2, 3):
        solve(ben, ben.get(f"/path/close/{number}"))
    page = teacher.get(f"/g/{group.id}/reports")
    assert "Who is stuck Ana Stuck on “Mind the gap”. Cleo Has not started yet. Everyone" in text_of(page)
    for _ in range(2):
        press(teacher, page, "Set it as homework")
    [homework] = (seen := report(group, group.ids[1]))["homework"]
    assert (homework["theme"], homework["lesson"], seen["lessons"]) == ("gap", True, ["close"])
    assert homework["due"] and "Set more of it as homework" in teacher.get(page.url).text


@pytest.mark.sqlite_only
def test_mistakes_in_matches_count_towards_the_most_missed(client, browser):
    group = Group(client, ["Ana"])
    ana = Seated.create(client, group.pupils[group.ids[0]].token, starter="me")
    seats = (ana, ana.invite())
    seats[1].act("layout", layout=LAYOUT)
    for ply, square in enumerate(BLUNDER):
        seats[ply % 2].act("play", square=square)
    worked_out(ana)
    assert "misses most Too close" in text_of(browser(group.leader).get(f"/g/{group.id}/reports"))


@pytest.mark.sqlite_only
def test_parents_read_how_far_their_child_looks_ahead_now_and_at_the_start(client, browser):
    group = Group(client, ["Ana", "Ben"])
    ana, ben = group.pupils.values()
    teacher, path = browser(group.leader), f"/g/{group.id}/reports"
    assert text_of(teacher.get(f"{path}/all")).count("It is too early to tell how far ahead") == 2
    for seed in range(3):
        simulated(client, 3, 10, ana.token, ben.token, seed)
    worked_out(ana)
    page = text_of(teacher.get(f"{path}/{group.ids[0]}"))
    assert "Ana now looks about 3 turns ahead. At the start it was about 3." in page and "Ben" not in page


@pytest.mark.sqlite_only
def test_a_wide_range_is_too_early_to_tell_and_names_are_text(client, browser, monkeypatch):
    group = Group(client, ["Ana"])
    ok(group.lead("PATCH", f"/members/{group.ids[0]}", name="=1+1"))
    monkeypatch.setattr("app.review.sights.stored", lambda _: Sight(3.0, 0, 14, 20))
    teacher = browser(group.leader)
    for page in ("", "/reports", f"/members/{group.ids[0]}"):
        text = text_of(teacher.get(f"/g/{group.id}{page}"))
        assert "too early to tell" in text and "0–14" not in text
    sheet = load_workbook(io.BytesIO(teacher.get(f"/g/{group.id}/reports.xlsx").content)).active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["B2"].value) == ("=1+1", "s", 0)
    assert [Sight(low, low, high, 20).clear for low, high in ((0, 14), (1, 7), (2, 5), (8, 15))] == [0, 0, 1, 1]
