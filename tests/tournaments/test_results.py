"""A result that was not reached on the board is the same wherever it is shown."""

import pytest

from app.review import totals
from app.tournaments.director import Director
from tests.support.commands import sql, succeeds
from tests.support.groups import NAMES, Group, play_out
from tests.support.pages import text_of
from tests.support.people import call, id_of
from tests.support.players import Seated, ok
from tests.support.server import until
from tests.support.site import another_browser

SIDES = ("orange", "pink")


def url_of(client):
    return client.app.site.settings.database_url


def page_of(player, path):
    browser = another_browser(player.client)
    browser.cookies["watch_player"] = player.token
    answer = browser.get(path)
    assert answer.status_code == 200
    return text_of(answer)


def one_pairing(client, **fields):
    cup = Group(client, NAMES[:2]).tournament(**({"stages": 1} | fields))
    pairing = cup.start()["pairings"][0]
    return cup, pairing, *(cup.seat(pairing, side) for side in SIDES)


def move(orange, pink, count):
    for _ in range(count):
        state = orange.state()
        (orange if state["to_act"] == "orange" else pink).play(state["legal"][0])


def rule(cup, result):
    return ok(cup.lead("PUT", "/stages/1/pairings/1", result=result))


def record_of(group, player):
    member = next(each for each in group.state()["members"] if each["id"] == id_of(player))
    return member["won"], member["drawn"], member["lost"]


def assert_everywhere(cup, orange, pink, result, sentence):
    state, winner = orange.state(), result if result in SIDES else None
    assert (state["winner"], state["status"]) == (winner, "unfinished" if result == "void" else "finished")
    assert cup.state()["stages"][0]["pairings"][0]["result"] == result
    for side, seat in zip(SIDES, (orange, pink), strict=True):
        due = {"won": int(winner == side), "drawn": int(result == "draw"), "lost": int(winner not in (None, side))}
        for counted in (seat.get("/me/statistics")["matches"], seat.get("/me/people")["people"][0]):
            assert {key: counted[key] for key in due} == due
        assert {key: len(seat.get("/matches", result=key)["matches"]) for key in due} == due
        page = page_of(seat, f"/m/{seat.id}")
        assert ("You win" in page, sentence in page, "was stopped" in page) == (winner == side, True, False)
        assert sentence in page_of(seat, "/matches")
    page_of(orange, f"/m/{orange.id}/replay")
    record = orange.client.get(f"{orange.path}/record", headers=orange.headers).text
    assert (f"It goes to {winner}." in record, "Note: " in record) == (winner is not None, True)
    imported = ok(orange.client.post("/api/v1/records", content=record), 201)["match"]
    assert imported["totals"] == state["totals"]


@pytest.mark.parametrize("moves", [0, 1, 2])
@pytest.mark.sqlite_only
def test_a_match_is_rated_only_if_both_moved(client, moves):
    group = Group(client, NAMES[:2])
    ana, ben = group.pupils.values()
    ok(call(ana, "PUT", f"{group.path}/seek"))
    match_id = ok(call(ben, "PUT", f"{group.path}/seek"))["match"]["id"]
    orange, pink = Seated(client, ben.token, match_id), Seated(client, ana.token, match_id)
    move(orange, pink, moves)
    orange.act("resign_match")
    assert [group.ratings()[each] for each in group.ids] == ([1662, 1338] if moves == 2 else [1500, 1500])
    assert record_of(group, ana) == (moves == 2, 0, 0)


@pytest.mark.parametrize("moves", [0, 1, 2])
@pytest.mark.sqlite_only
def test_resigning_before_both_have_moved_is_a_walkover(client, moves):
    cup, pairing, orange, pink = one_pairing(client)
    move(orange, pink, moves)
    pink.act("resign_match")
    state, unplayed = cup.state(), moves < 2
    assert (cup.scores()[pairing["orange"]], set(cup.group.ratings().values()) == {1500}) == (2, unplayed)
    assert [each["points_for"] for each in state["standings"]] == [0 if unplayed else 25, 0]
    assert state["stages"][0]["pairings"][0]["walkover"] == unplayed
    match = orange.state()
    assert (match["ruling"], match["totals"]["orange"]) == (("walkover", 0) if unplayed else (None, 25))


def test_a_walkover_by_resignation_stays_when_only_its_winner_leaves(client):
    cup, pairing, _, pink = one_pairing(client, stages=2)
    pink.act("resign_match")
    ok(cup.lead("POST", "/withdrawals", player=pairing["orange"]))
    assert cup.scores()[pairing["orange"]] == 2


def test_rounds_that_are_resigned_unplayed_break_no_ties(client):
    cup, _, _, pink = one_pairing(client)
    for _ in range(2):
        pink.act("resign_round")
    assert [(each["score"], each["points_for"]) for each in cup.state()["standings"]] == [(2, 0), (0, 0)]


@pytest.mark.parametrize("moves", [0, 2])
@pytest.mark.sqlite_only
def test_a_correction_moves_the_ratings_after_the_match_is_removed(client, moves):
    cup, pairing, orange, pink = one_pairing(client)
    move(orange, pink, moves)
    pink.act("resign_match")
    succeeds(url_of(client), "remove", orange.id, "--yes")
    assert cup.state()["stages"][0]["pairings"][0]["match"] is None
    for result, rating in (("pink", 1338), ("void", 1500), ("orange", 1662)):
        rule(cup, result)
        assert cup.group.ratings()[pairing["orange"]] == (rating if moves else 1500)


@pytest.mark.sqlite_only
def test_a_result_that_is_set_gives_no_points_and_can_be_corrected(client):
    cup, _, orange, pink = one_pairing(client)
    standings = rule(cup, "pink")["standings"]
    assert [(each["score"], each["points_for"]) for each in standings] == [(2, 0), (0, 0)]
    state = pink.state()
    assert (state["totals"], state["rounds"][0]["ending"], state["ruling"]) == ({"orange": 0, "pink": 0}, None, "set")
    assert_everywhere(cup, orange, pink, "pink", "leader decided the match")
    for result in ("orange", "draw", "void"):
        rule(cup, result)
        assert_everywhere(cup, orange, pink, result, "leader corrected the result")
    assert set(cup.group.ratings().values()) == {1500}


def test_a_draw_that_is_set_is_a_draw(client):
    cup, _, orange, pink = one_pairing(client)
    move(orange, pink, 2)
    rule(cup, "draw")
    assert "was a draw" in page_of(orange, "/")
    assert_everywhere(cup, orange, pink, "draw", "leader decided the match")
    assert record_of(cup.group, orange) == (0, 1, 0)


def test_a_correction_reaches_statistics_that_were_added_up(client, monkeypatch):
    monkeypatch.setattr(totals, "LOOSE_MATCHES", 1)
    cup, _, orange, pink = one_pairing(client)
    play_out(orange, pink, rounds=1)
    pink.act("resign_match")
    Seated.create(client, orange.token).act("cancel")
    orange.get("/me/statistics")
    until(lambda: sql(url_of(client), f"SELECT 1 FROM seat WHERE counted AND match_id = '{orange.id}'"))
    version = orange.state()["version"]
    for _ in range(2):
        rule(cup, "pink")
    assert orange.state()["version"] == version + 1
    assert_everywhere(cup, orange, pink, "pink", "leader corrected the result")
    assert cup.group.ratings()[id_of(pink)] == 1662


@pytest.mark.parametrize("stages", [1, 2])
@pytest.mark.parametrize("how", ["withdrawn", "by themselves", "removed"])
@pytest.mark.parametrize("order", [SIDES, SIDES[::-1]], ids="-".join)
@pytest.mark.sqlite_only
def test_neither_scores_if_both_leave_before_playing(client, order, how, stages):
    cup, pairing, orange, _ = one_pairing(client, stages=stages)
    for side in order:
        if how == "removed":
            ok(cup.group.lead("DELETE", f"/members/{pairing[side]}"), 204)
        else:
            asker = cup.group.leader if how == "withdrawn" else cup.seat(pairing, side)
            ok(call(asker, "POST", f"{cup.path}/withdrawals", player=pairing[side]))
    if how == "removed":
        ok(cup.group.lead("POST", f"/members/{pairing['orange']}/restore"))
    assert [(each["score"], each["points_for"]) for each in cup.state()["standings"]] == [(0, 0)] * 2
    assert cup.group.leader.get(f"/matches/{orange.id}")["winner"] is None
    assert how == "removed" or orange.get("/me/statistics")["matches"]["won"] == 0  # a removed pupil is signed out
    assert set(cup.group.ratings().values()) == {1500}


@pytest.mark.parametrize("earned", ["by moving", "from the leader"])
@pytest.mark.sqlite_only
def test_a_win_that_was_earned_stays_when_both_leave(client, earned):
    cup, pairing, orange, pink = one_pairing(client, stages=2)
    move(orange, pink, 1) if earned == "by moving" else rule(cup, "orange")
    for side in SIDES[::-1]:
        ok(cup.lead("POST", "/withdrawals", player=pairing[side]))
    assert cup.scores()[pairing["orange"]] == 2


@pytest.mark.parametrize("came", [True, False], ids=["signed in", "never came"])
@pytest.mark.sqlite_only
def test_a_removal_ends_alike_before_and_after_the_board_opens(client, monkeypatch, came):
    async def not_yet(*_):
        return False

    outcomes = []
    for opened in (True, False):
        group = Group(client, ["Ben"])
        gone = group.add(["Ana"])[0] if came else ok(group.send_list("Ana"), 201)["members"][0]["id"]
        cup = group.tournament(players=[gone, group.ids[0]], stages=2)
        with monkeypatch.context() as held:
            if not opened:
                held.setattr(Director, "_step", not_yet)
            assert (cup.start()["pairings"][0]["match"] is not None) == opened
            ok(group.lead("DELETE", f"/members/{gone}"), 204)
        until(lambda cup=cup: cup.state()["stages"][0]["pairings"][0]["result"])
        ben, best = group.pupils[group.ids[0]], cup.state()["standings"][0]
        outcomes.append(
            (best["score"], best["points_for"], record_of(group, ben), ben.get("/me/statistics")["matches"])
        )
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][:3] == (2, 0, (0, 0, 0))


@pytest.mark.sqlite_only
def test_an_early_dropouts_results_count_again_if_they_come_back(client):
    league = Group(client, NAMES[:4]).tournament("league")
    league.play_stage()
    before, last = league.scores(), league.group.ids[-1]
    ok(league.lead("POST", "/withdrawals", player=last))
    assert (sum(league.scores().values()), league.state()["standings"][-1]["counted"]) == (2, False)
    assert "(2)" in page_of(league.group.leader, f"/t/{league.id}/results")
    ok(league.lead("POST", "/entries", player=last))
    assert league.scores() == before


def test_all_of_that_passes_the_check(client):
    assert "Faults found: 0" in succeeds(url_of(client), "check")
