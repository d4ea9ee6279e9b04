"""Tournaments as a lesson really goes."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest

from app.tournaments import pairer, snapshot, stages
from tests.support.commands import contents, sql, succeeds, watch_game
from tests.support.groups import NAMES, Group, play_out
from tests.support.people import call, inbox_of, pass_hours
from tests.support.players import ok, refused
from tests.support.server import until

pytestmark = pytest.mark.slow


def met(state):
    return [frozenset((each["orange"], each["pink"])) for stage in state["stages"] for each in stage["pairings"]]


def pairing_of(stage, player):
    return next(each for each in stage["pairings"] if player in (each["orange"], each["pink"]))


def url_of(client):
    return client.app.site.settings.database_url


def test_a_league_of_five_is_all_against_all(client):
    group = Group(client, NAMES[:5])
    league = group.tournament("league")
    assert (league.state()["status"], league.state()["stages"]) == ("waiting", [])
    byes = [league.play_stage()["bye"] for _ in range(5)]
    state = league.state()
    assert (state["status"], sorted(byes)) == ("finished", sorted(group.ids))
    assert sorted(map(sorted, met(state))) == sorted(map(sorted, combinations(group.ids, 2)))
    assert [
        (each["name"], each["score"], each["points_for"], each["points_against"]) for each in state["standings"]
    ] == [(name, 8 - 2 * place, 0, 0) for place, name in enumerate(NAMES[:5])]  # forfeits, so no points
    assert refused(league.lead("POST", "/stages"), 409) == "tournament_over"


@pytest.mark.parametrize("elsewhere", [False, True], ids=["in a thread", "in a process"])
@pytest.mark.sqlite_only
def test_a_swiss_with_an_odd_count(client, monkeypatch, elsewhere):
    monkeypatch.setattr(pairer, "SMALL_FIELD", 0 if elsewhere else 64)
    group = Group(client, NAMES[:7])
    swiss = group.tournament(stages=3)
    first = swiss.start()
    seat = swiss.seat(first["pairings"][0], "pink")
    state = seat.state()
    assert (state["status"], state["settings"]["rounds"], state["settings"]["setup"]) == ("playing", 2, "mirror")
    assert (state["players"]["pink"]["id"], inbox_of(seat)) == (first["pairings"][0]["pink"], [("pairing", seat.id)])
    assert swiss.scores()[first["bye"]] == 2
    assert refused(swiss.lead("POST", "/stages"), 409) == "stage_open"
    for pairing in first["pairings"]:
        swiss.finish(pairing)
    assert refused(seat.send("offer_rematch"), 409) == "no_rematch"
    byes = {first["bye"], *(swiss.play_stage()["bye"] for _ in range(2))}
    state = swiss.state()
    assert (state["status"], len(byes), len(set(met(state))), sum(swiss.scores().values())) == ("finished", 3, 9, 24)


def test_a_double_click_starts_one_stage(client):
    swiss = Group(client, NAMES[:6]).tournament(stages=3)
    with ThreadPoolExecutor(4) as threads:
        statuses = sorted(each.status_code for each in threads.map(lambda _: swiss.lead("POST", "/stages"), range(4)))
    assert (statuses, len(swiss.state()["stages"]), len(swiss.group.state()["matches"])) == ([201, 409, 409, 409], 1, 3)


@pytest.mark.sqlite_only
def test_the_leader_is_told_before_a_repeat(client):
    swiss = Group(client, NAMES[:2]).tournament(stages=2)
    assert swiss.state()["repeats_ahead"] is False
    first = swiss.play_stage()["pairings"][0]
    assert swiss.state()["repeats_ahead"] is True
    assert swiss.start()["pairings"][0]["orange"] == first["pink"]


@pytest.mark.parametrize("format", ["swiss", "league"])
@pytest.mark.sqlite_only
def test_a_pupil_arrives_late_leaves_early_and_returns(client, format):
    group = Group(client, NAMES[:6])
    ana, late = group.ids[0], group.ids[5]
    cup = group.tournament(format, group.ids[:5], **({"stages": 4} if format == "swiss" else {}))
    cup.play_stage()
    ok(call(group.pupils[late], "POST", f"{cup.path}/entries", player=late))
    second = cup.start()
    assert (pairing_of(second, late)["match"] is not None, second["bye"]) == (True, None)

    hers = pairing_of(second, ana)
    before = cup.scores()
    ok(call(group.pupils[ana], "POST", f"{cup.path}/withdrawals", player=ana))
    opponent = next(hers[side] for side in ("orange", "pink") if hers[side] != ana)
    if format == "swiss":
        assert (cup.scores()[ana], cup.scores()[opponent]) == (before[ana], before[opponent] + 2)
    assert cup.seat(hers, "orange").state()["forfeit"] is None
    for pairing in second["pairings"]:
        if pairing != hers:
            cup.finish(pairing)
    assert ana not in str(cup.play_stage())
    ok(call(group.pupils[ana], "POST", f"{cup.path}/entries", player=ana))
    assert cup.scores()[ana] == before[ana]
    assert ana in str(cup.play_stage())
    while cup.state()["status"] != "finished":
        cup.play_stage()
    pairs = met(cup.state())
    assert len(pairs) == len(set(pairs)) == (15 if format == "league" else 10)


def test_a_pupil_who_never_opens_the_board_is_withdrawn(client):
    group = Group(client, NAMES[:4])
    swiss = group.tournament(stages=2)
    pairing = swiss.start()["pairings"][0]
    ok(swiss.lead("POST", "/withdrawals", player=pairing["orange"]))
    state = swiss.seat(pairing, "pink").state()
    assert [state[key] for key in ("status", "resigned", "winner", "forfeit")] == [
        "finished",
        "orange",
        "pink",
        "leader",
    ]
    assert inbox_of(swiss.seat(pairing, "pink")) == [("finished", pairing["match"])]
    returning = call(group.pupils[pairing["orange"]], "POST", f"{swiss.path}/entries", player=pairing["orange"])
    assert refused(returning, 403) == "not_a_leader"


@pytest.mark.parametrize(
    ("result", "scores", "status"),
    [("pink", [0, 2], "finished"), ("draw", [1, 1], "finished"), ("void", [0, 0], "unfinished")],
)
@pytest.mark.sqlite_only
def test_the_leader_sets_the_result_of_a_match_under_way(client, result, scores, status):
    swiss = Group(client, NAMES[:2]).tournament(stages=1, settings={"clock": {"seconds": 600}})
    pairing = swiss.start()["pairings"][0]
    for side in ("orange", "pink"):
        seat = swiss.seat(pairing, side)
        seat.play(seat.state()["legal"][0])
    for _ in range(2):
        shown = ok(swiss.lead("PUT", "/stages/1/pairings/1", result=result))
    assert (shown["status"], shown["stages"][0]["pairings"][0]["ruled"]) == ("finished", True)
    assert [swiss.scores()[pairing[side]] for side in ("orange", "pink")] == scores
    state = seat.state()
    assert (state["status"], state["forfeit"], state["clocks"]["running"]) == (status, "leader", None)
    assert refused(seat.send("resign_match"), 409) == "match_over"
    assert refused(swiss.lead("PUT", "/stages/1/pairings/2", result=result), 404) == "no_such_pairing"


def test_a_correction_gives_the_standings_and_ratings_of_the_true_result(client):
    outcomes = []
    for corrected in (True, False):
        group = Group(client, NAMES[:4])
        league, results = group.tournament("league"), {}
        while league.state()["status"] != "finished":
            for pairing in league.start()["pairings"]:
                for side in ("orange", "pink"):
                    seat = league.seat(pairing, side)
                    seat.play(seat.state()["legal"][0])
                league.finish(pairing)
        for number, stage in enumerate(league.state()["stages"], 1):
            results |= {(number, board): each for board, each in enumerate(stage["pairings"], 1)}
        before, first = group.ratings(), results[1, 1]
        ok(league.lead("PUT", "/stages/1/pairings/1", result="draw"))
        assert (group.ratings() != before, sum(league.scores().values())) == (True, 12)
        if not corrected:
            ok(league.lead("PUT", "/stages/1/pairings/1", result=first["result"]))
            assert group.ratings() == before
        outcomes.append([each["drawn"] for each in group.state()["members"]].count(1))
    assert outcomes == [2, 0]
    assert "Faults found: 0" in succeeds(url_of(client), "check")
    sql(url_of(client), f"UPDATE member SET rating = rating + 1 WHERE player_id = '{group.ids[0]}'")
    assert f"the rating of {group.ids[0]}" in str(watch_game(url_of(client), "check"))
    sql(url_of(client), f"UPDATE member SET rating = rating - 1 WHERE player_id = '{group.ids[0]}'")


@pytest.mark.parametrize("by_points", [False, True])
def test_the_leader_ends_it_now(client, by_points):
    swiss = Group(client, NAMES[:6]).tournament(stages=5)
    done, half, _ = swiss.start()["pairings"]
    swiss.finish(done)
    ahead = play_out(swiss.seat(half, "orange"), swiss.seat(half, "pink"), rounds=1)["rounds"][0]["winner"]
    state = ok(swiss.lead("POST", "/end", by_points=by_points))
    assert [each["result"] for each in state["stages"][0]["pairings"][1:]] == [ahead if by_points else "void", "void"]
    assert (state["status"], swiss.group.state()["matches"]) == ("finished", [])
    assert refused(swiss.lead("POST", "/stages"), 409) == "tournament_over"


@pytest.mark.parametrize("how", ["removed", "forgotten"])
def test_a_member_goes_halfway(client, how):
    group = Group(client, [f"Was {how}", *NAMES[:3]])
    league, gone = group.tournament("league"), group.ids[0]
    league.play_stage()
    second = league.start()
    if how == "removed":
        ok(group.lead("DELETE", f"/members/{gone}"), 204)
    else:
        ok(group.lead("POST", f"/members/{gone}/erase"), 204)
        assert "Was forgotten" not in str(contents(url_of(client)))
    assert pairing_of(league.state()["stages"][1], gone)["result"] is not None
    league.finish(next(each for each in second["pairings"] if each != pairing_of(second, gone)))
    assert gone not in str(league.play_stage())
    state = league.state()
    theirs = next(each for each in state["standings"] if each["player"] == gone)
    assert (state["status"], theirs["score"], theirs["withdrawn"]) == ("finished", 0, True)
    assert theirs["name"] == ("Was removed" if how == "removed" else "A former member")
    ok(league.lead("PUT", "/stages/1/pairings/1", result="draw"))
    assert "Faults found: 0" in succeeds(url_of(client), "check")


def test_an_arena_pairs_again_until_its_time_is_up(client, monkeypatch):
    monkeypatch.setattr(snapshot, "HERE_MS", 3_600_000)
    arena = Group(client, NAMES[:4]).tournament("arena", minutes=20)
    for pupil in arena.group.pupils.values():
        inbox_of(pupil)
    one, other = arena.start()["pairings"]
    assert refused(arena.lead("POST", "/stages"), 409) == "stage_open"
    arena.finish(one)
    assert len(arena.state()["stages"]) == 1  # they wait for someone new
    arena.finish(other)
    begun, unbegun = until(lambda: (state := arena.state())["stages"][1:] and state["stages"][1]["pairings"])
    assert len(set(met(arena.state()))) == 4

    monkeypatch.setattr(stages, "PATIENCE_MS", 0)
    arena.finish(unbegun)
    [unbegun] = until(lambda: (state := arena.state())["stages"][2:] and state["stages"][2]["pairings"])
    play_out(arena.seat(begun, "orange"), arena.seat(begun, "pink"), rounds=1)
    pass_hours(url_of(client), 0.5)
    until(lambda: arena.state()["status"] == "finished")
    assert [arena.seat(each, "pink").state()["status"] for each in (begun, unbegun)] == ["unfinished"] * 2
    assert sum(arena.scores().values()) == 6


def test_over_days_the_stages_start_by_themselves_and_a_deadline_decides(client):
    league = Group(client, NAMES[:3]).tournament("league", settings={"days_per_move": 2}, automatic=True)
    league.finish(league.start()["pairings"][0])
    until(lambda: len(league.state()["stages"]) == 2)
    pass_hours(url_of(client), 49)
    late = until(lambda: (state := league.state())["stages"][2:] and state["stages"][1]["pairings"][0])
    assert (late["result"], league.seat(late, "pink").state()["forfeit"]) == ("pink", "deadline")


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"settings": {"rounds": 3, "setup": "mirror"}}, "odd_mirror"),
        ({"settings": {"days_per_move": 1, "clock": {"seconds": 60}}}, "invalid_input"),
        ({"minutes": 10}, "invalid_input"),
        ({"players": ["0" * 20]}, "not_a_member"),
        ({"players": ["\x00"]}, "not_a_member"),
        ({"name": " "}, "bad_name"),
    ],
)
def test_a_tournament_that_could_not_be_played_is_not_made(client, fields, code):
    group = Group(client, NAMES[:2])
    body = {"name": "Cup", "format": "swiss", "players": group.ids} | fields
    assert (refused(group.lead("POST", "/tournaments", **body), 422), group.state()["tournaments"]) == (code, [])


@pytest.mark.parametrize(("language", "separator", "heading"), [("en", ",", "Place"), ("es", ";", "Puesto")])
@pytest.mark.sqlite_only
def test_the_spreadsheets_open_in_excel_and_hold_no_formula(client, language, separator, heading):
    group = Group(client)
    hostile = ["=1+1", "+SUM(A1)", "-2", "@x", "\u200b＝2", 'Ñu, "el"; =1', "a;=1"]
    for name in hostile:
        group.join(name)
    league = group.tournament("league")
    league.play_stage()
    for file in ("standings", "cross-table"):
        answer = client.get(
            f"/api/v1{league.path}/{file}.csv", headers=group.leader.headers | {"Accept-Language": language}
        )
        assert answer.content.startswith(f"\ufeff{heading}{separator}".encode())
        rows = list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=separator))
        assert sorted(row[1].replace("'", "") for row in rows[1:]) == sorted(hostile)
        for splitter in ",;":
            cells = [cell for row in csv.reader(io.StringIO(answer.text), delimiter=splitter) for cell in row]
            assert [cell for cell in cells if cell.lstrip(" \u200b").startswith(tuple("=+-@＝"))] == []
    assert sum(int(cell or 0) for row in rows[1:] for cell in row[2:-1]) == 6


@pytest.mark.sqlite_only
def test_a_late_arrival_is_not_handed_the_bye(client):
    group = Group(client, NAMES[:5])
    swiss = group.tournament(players=group.ids[:4], stages=2)
    for board in range(1, len(swiss.start()["pairings"]) + 1):
        ok(swiss.lead("PUT", f"/stages/1/pairings/{board}", result="draw"))
    ok(swiss.lead("POST", "/entries", player=group.ids[4]))
    assert swiss.start()["bye"] in group.ids[:4]


@pytest.mark.sqlite_only
def test_a_league_that_ran_out_of_pairings_goes_on_when_someone_comes_back(client):
    group = Group(client, NAMES[:3])
    league = group.tournament("league")
    bye = league.play_stage()["bye"]
    assert ok(call(group.pupils[bye], "POST", f"{league.path}/withdrawals", player=bye))["status"] == "finished"
    assert ok(call(group.pupils[bye], "POST", f"{league.path}/entries", player=bye))["status"] == "running"
    ok(call(group.pupils[bye], "POST", f"{league.path}/entries", player=bye))
    league.play_stage(), league.play_stage()
    assert league.state()["status"] == "finished"


@pytest.mark.sqlite_only
def test_a_swiss_has_stages_enough_for_those_who_start_it(client):
    group = Group(client, NAMES)
    swiss = group.tournament(players=[])
    for each in group.ids:
        ok(swiss.lead("POST", "/entries", player=each))
    while swiss.state()["status"] != "finished":
        swiss.play_stage()
    assert len(swiss.state()["stages"]) == 3


def test_the_points_of_a_corrected_match_agree_with_its_result(client):
    swiss = Group(client, NAMES[:2]).tournament(stages=1)
    [pairing] = swiss.start()["pairings"]
    play_out(swiss.seat(pairing, "orange"), swiss.seat(pairing, "pink"))
    fewer, more = sorted(each["points_for"] for each in swiss.state()["standings"])
    assert more > 0
    for result, points in (("pink", (more, fewer)), ("orange", (more, fewer)), ("draw", (fewer, fewer))):
        best = ok(swiss.lead("PUT", "/stages/1/pairings/1", result=result))["standings"][0]
        assert (best["points_for"], best["points_against"]) == points
