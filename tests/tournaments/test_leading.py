"""What a leader can do about a tournament that has gone wrong, and what is offered when."""

import io
import re

import pytest
from openpyxl import load_workbook

from tests.support.commands import sql, succeeds
from tests.support.groups import NAMES, Group
from tests.support.pages import press, text_of
from tests.support.people import call, inbox_of, pass_hours
from tests.support.players import Seated, ok, refused
from tests.support.server import until
from tests.support.site import another_browser
from tests.tournaments.test_results import move, one_pairing, page_of, url_of


def browser_of(player):
    browser = another_browser(player.client)
    browser.cookies["watch_player"] = player.token
    return browser


def lobby_match(group, one, other):
    ok(call(group.pupils[one], "PUT", f"{group.path}/seek"))
    match = ok(call(group.pupils[other], "PUT", f"{group.path}/seek"))["match"]
    return Seated(group.client, group.pupils[other].token, match["id"])


def archived_for(group, hours):
    for _ in range(2):
        ok(group.lead("PATCH", archived=True))
    witness = Seated.create(group.client, opponent="local", setup="random", rounds=1, clock={"seconds": 600})
    move(witness, witness, 2)
    pass_hours(url_of(group.client), hours)
    until(lambda: witness.state()["status"] == "finished")
    yield
    for _ in range(2):
        ok(group.lead("PATCH", archived=False))


@pytest.mark.parametrize("settings", [{}, {"clock": {"seconds": 600}}, {"days_per_move": 1}], ids=str)
@pytest.mark.sqlite_only
def test_a_tournament_goes_on_where_it_was_archived(client, settings):
    cup, pairing, orange, pink = one_pairing(client, settings=settings)
    move(orange, pink, 2)
    before = orange.state()
    for _ in archived_for(cup.group, 100):
        assert (orange.state()["paused"], cup.state()["paused"], inbox_of(orange)) == (True, True, [])
        for kind in ("play", "resign_match", "offer_takeback"):
            assert refused(orange.send(kind, square=before["legal"][0]), 409) == "archived"
        assert "This match is paused" in page_of(orange, f"/m/{orange.id}")
        assert "Paused" in page_of(cup.group.leader, f"/t/{cup.id}")
    after = orange.state()
    assert [after[key] for key in ("rounds", "legal", "to_act")] == [
        before[key] for key in ("rounds", "legal", "to_act")
    ]
    if "clock" in settings:
        assert (after["clocks"]["running"], after["clocks"]["orange_ms"] > 500_000) == ("orange", True)
    assert ("pairing", orange.id) in inbox_of(pink)
    move(orange, pink, 1)
    pink.act("resign_match")
    assert (cup.state()["status"], cup.scores()[pairing["orange"]]) == ("finished", 2)


def test_an_arena_pairs_those_who_are_here_and_keeps_its_minutes_while_archived(client):
    group = Group(client, NAMES[:4])
    arena, (ana, ben, *_) = group.tournament("arena", minutes=20), group.pupils.values()
    started = ok(arena.lead("POST", "/stages"), 201)
    assert (started["status"], started["stages"], started["away"]) == ("running", [], group.ids)
    inbox_of(ana), ben.get(arena.path)
    [pairing] = until(lambda: arena.state()["stages"])[0]["pairings"]
    assert {pairing["orange"], pairing["pink"]} == set(group.ids[:2])
    for _ in archived_for(group, 5):
        assert arena.state()["status"] == "running"
    assert re.search(r"(19|20) minutes left", page_of(ana, f"/t/{arena.id}"))
    move(arena.seat(pairing, "orange"), arena.seat(pairing, "pink"), 3)
    pass_hours(url_of(client), 0.4)
    until(lambda: arena.state()["status"] == "finished")
    assert group.state()["matches"] == []


@pytest.mark.sqlite_only
def test_someone_who_is_away_misses_one_stage_and_keeps_their_place(client):
    group = Group(client, NAMES[:3])
    cup, teacher, (ana, ben, cleo) = group.tournament(stages=3), browser_of(group.leader), group.pupils.values()
    inbox_of(ana), inbox_of(ben)
    page = teacher.get(f"/t/{cup.id}")
    assert "Not here: Cleo." in text_of(page)
    press(teacher, page, "Start without 1 player")
    state = cup.state()
    assert (group.ids[2] in str(state["stages"]), [each["withdrawn"] for each in state["standings"]]) == (
        False,
        [False] * 3,
    )
    assert "You have no match in this stage" in page_of(cleo, f"/t/{cup.id}")
    cup.finish(state["stages"][0]["pairings"][0])
    assert refused(cup.lead("POST", "/stages", without=["nobody"]), 422) == "not_entered"
    [pairing] = ok(cup.lead("POST", "/stages", without=group.ids[:1]), 201)["stages"][1]["pairings"]
    assert {pairing["orange"], pairing["pink"]} == set(group.ids[1:])


@pytest.mark.sqlite_only
def test_the_leader_ends_any_match_of_the_group_and_no_other(client):
    group, other = Group(client, NAMES[:4]), Group(client, NAMES[:2])
    match, foreign = lobby_match(group, *group.ids[:2]), lobby_match(other, *other.ids)
    assert refused(call(match, "POST", f"{group.path}/matches/{match.id}/end"), 403) == "not_a_leader"
    for match_id in (foreign.id, "nothing"):
        assert refused(group.lead("POST", f"/matches/{match_id}/end"), 404) == "no_such_match"
    teacher = browser_of(group.leader)
    assert f'/g/{group.id}/matches"' in teacher.get(f"/g/{group.id}").text
    press(teacher, teacher.get(f"/g/{group.id}/matches"), "End it now")
    assert (match.state()["status"], ok(call(match, "PUT", f"{group.path}/seek"))["match"]) == ("unfinished", None)
    cup = group.tournament(players=group.ids[2:], stages=1)
    assert ok(group.lead("POST", f"/matches/{cup.start()['pairings'][0]['match']}/end"))["status"] == "unfinished"
    assert (cup.state()["status"], foreign.state()["status"]) == ("finished", "playing")


@pytest.mark.parametrize("road", ["Start stage 1", "Start, and leave", "api"])
@pytest.mark.sqlite_only
def test_the_leader_is_asked_about_the_lobbys_matches_as_a_stage_starts(client, road):
    group = Group(client, NAMES[:4])
    cup, teacher = group.tournament(players=group.ids[:2]), browser_of(group.leader)
    theirs, others = lobby_match(group, *group.ids[:2]), lobby_match(group, *group.ids[2:])
    assert cup.state()["lobby_matches"] == [theirs.id]
    if road == "api":
        ok(cup.lead("POST", "/stages", end_matches=[theirs.id, others.id]), 201)
    else:
        press(teacher, teacher.get(f"/t/{cup.id}"), road)
    statuses = [each.state()["status"] for each in (theirs, others)]
    assert (statuses, len(cup.state()["stages"])) == (["playing" if "leave" in road else "unfinished", "playing"], 1)


def test_a_tournament_is_renamed_and_two_of_one_day_are_told_apart(client):
    group = Group(client, NAMES[:2])
    cup, teacher = group.tournament(), browser_of(group.leader)
    assert ok(cup.lead("PATCH", name=" Final "))["name"] == "Final"
    assert refused(cup.lead("PATCH", name=" "), 422) == "bad_name"
    for method, body in (("PATCH", {"name": "Mine"}), ("DELETE", {})):
        assert refused(call(group.pupils[group.ids[0]], method, cup.path, **body), 403) == "not_a_leader"
    assert "&lt;b&gt;Cup" in press(teacher, teacher.get(f"/t/{cup.id}/settings"), "Save", title="<b>Cup").text
    for _ in range(2):
        press(teacher, teacher.get(f"/g/{group.id}/tournaments"), "Make the")
    assert len({each["name"] for each in group.state()["tournaments"]}) == 3


@pytest.mark.parametrize("done", ["nothing", "started", "ended", "a move", "a result"])
def test_a_tournament_is_deleted_only_while_nothing_was_played(client, done):
    group = Group(client, NAMES[:2])
    cup, ana = group.tournament(stages=2), group.pupils[group.ids[0]]
    if done != "nothing":
        orange = cup.seat(cup.start()["pairings"][0], "orange")
    if done == "ended":
        ok(cup.lead("POST", "/end"))
    elif done == "a move":
        orange.play(orange.state()["legal"][0])
    elif done == "a result":
        ok(cup.lead("PUT", "/stages/1/pairings/1", result="draw"))
    played = done.startswith("a ")
    assert ("Delete it" in page_of(group.leader, f"/t/{cup.id}/settings")) != played
    if played:
        assert (refused(cup.lead("DELETE"), 409), cup.state()["status"]) == ("already_played", "running")
    else:
        ok(cup.lead("DELETE"), 204)
        assert (cup.lead("GET").status_code, group.state()["tournaments"]) == (404, [])
        assert (ana.get("/matches")["matches"], inbox_of(ana), ana.get("/me/people")["people"]) == ([], [], [])


@pytest.mark.sqlite_only
def test_nobody_is_offered_a_place_once_the_last_stage_is_open(client):
    group = Group(client, NAMES[:3])
    cup, cleo = group.tournament(players=group.ids[:2], stages=2), group.pupils[group.ids[2]]

    def offered():
        return ["Join in" in page_of(cleo, f"/t/{cup.id}"), "Add them" in page_of(group.leader, f"/t/{cup.id}")]

    cup.play_stage()
    assert offered() == [True, True]
    cup.start()
    assert offered() == [False, False]
    assert 'name="enter"' not in browser_of(group.leader).get(f"/t/{cup.id}/players").text
    assert refused(cup.lead("POST", "/entries", player=group.ids[2]), 409) == "tournament_over"


def test_the_results_show_byes_and_lead_to_boards_that_lead_back(client):
    cup = Group(client, NAMES[:3]).tournament(stages=1)
    match_id, teacher = cup.play_stage()["pairings"][0]["match"], browser_of(cup.group.leader)
    page = teacher.get(f"/t/{cup.id}/results").text
    assert ("Byes" in page, page.count("<td>1</td><td><strong>2</strong></td>")) == (True, 1)
    assert f'href="/t/{cup.id}"' in teacher.get(re.search(r'href="(/m/[^"]+)"', page)[1]).text

    sql(url_of(client), f"UPDATE \"match\" SET blocked = TRUE WHERE id = '{match_id}'")
    assert [match_id in teacher.get(f"/t/{cup.id}{each}").text for each in ("", "/results")] == [False, False]
    assert ok(cup.lead("PUT", "/stages/1/pairings/1", result="draw"))["stages"][0]["pairings"][0]["result"] == "draw"


@pytest.mark.parametrize("file", ["standings", "cross-table"])
@pytest.mark.sqlite_only
def test_the_pages_offer_workbooks_whose_names_are_text(client, file):
    group, names = Group(client), ["=1+1", "+SUM(A1)", "@x", "#N/A", "007", 'Ñu, "el"; <&>']
    for name in names:
        group.join(name)
    league, teacher = group.tournament("league"), browser_of(group.leader)
    league.play_stage()
    link = re.search(rf'href="([^"]+/{file}\.xlsx)"', teacher.get(f"/t/{league.id}/results").text)[1]
    sheet = load_workbook(io.BytesIO(teacher.get(link, headers={"Accept-Language": "es"}).content)).active
    assert (sheet["A1"].value, sheet["A2"].value) == ("Puesto", 1)
    assert sorted(cell.value for cell in sheet["B"][1:]) == sorted(names)
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s", "n"}
    assert another_browser(client).get(link).status_code == 404


def test_all_of_that_passes_the_check(client):
    assert "Faults found: 0" in succeeds(url_of(client), "check")
