"""A player's list, statistics, name, and being forgotten."""

import pytest

from tests.support.players import LAYOUT, Seated, ok, pair, play_round, refused


def ids(page):
    return [match["id"] for match in page["matches"]]


def test_the_list_is_the_callers_own_newest_first_and_paged(client):
    ana, ben = pair(client)
    made = [ana.id] + [Seated.create(client, ana.token).id for _ in range(24)]
    first = ana.get("/matches")
    second = ana.get("/matches", after=first["next"])
    assert (ids(first) + ids(second), second["next"]) == (made[::-1], None)
    assert ben.get("/matches")["matches"] == [ana.state() | {"seat": "pink"}]
    assert refused(client.get("/api/v1/matches"), 401) == "no_token"
    assert refused(client.get("/api/v1/matches?after=9", headers=ana.headers), 422) == "bad_cursor"


def test_statistics_and_filters(client):
    ana, ben = pair(client, rounds=3)
    play_round(ana, ben)
    play_round(ana, ben, ["a1", "b3", "b1"])
    ana.act("resign_round")
    computer = Seated.create(client, ana.token, opponent="computer", level=4, setup="random")
    computer.act("resign_match")
    ok(client.post("/api/v1/records", content=f"Layout: {LAYOUT}\nMoves: a1 b3 b1", headers=ana.headers), 201)

    stats = ana.get("/me/statistics")
    assert stats["matches"] == {"won": 1, "lost": 1, "drawn": 0, "points_for": 45, "points_against": 50}
    assert stats["as_starter"] == {"won": 1, "lost": 1, "drawn": 0, "points_for": 24, "points_against": 25}
    assert stats["as_setter"] == {"won": 1, "lost": 1, "drawn": 0, "points_for": 21, "points_against": 25}
    assert {ending: (each["won"], each["lost"]) for ending, each in stats["endings"].items()} == {
        "capture": (1, 0),
        "colour": (1, 0),
        "blocked": (0, 0),
        "resigned": (0, 2),
        "timeout": (0, 0),
    }
    owl, friend = stats["opponents"]
    assert (owl["name"], owl["lost"], friend["name"], friend["won"]) == ("Owl (level 4)", 1, "Ben", 1)
    assert [each["match"] for each in stats["accuracy"]] == [ana.id]
    assert ana.get("/me/statistics") == stats  # now from the stored accuracy
    assert ids(ana.get("/matches", opponent=friend["opponent"])) == [ana.id]
    assert ids(ana.get("/matches", opponent="computer-4", result="lost")) == [computer.id]
    assert ids(ana.get("/matches", result="drawn")) == ids(ana.get("/matches", opponent="\0")) == []


def test_hiding_is_for_one_player_and_can_be_undone(client):
    ana, ben = pair(client)
    ok(client.put(f"{ana.path}/hidden", json={"hidden": True}, headers=ana.headers), 204)
    assert (ids(ana.get("/matches")), ids(ana.get("/matches", hidden=True))) == ([], [ana.id])
    assert ids(ben.get("/matches")) == [ana.id]
    ok(client.put(f"{ana.path}/hidden", json={"hidden": False}, headers=ana.headers), 204)
    assert ids(ana.get("/matches")) == [ana.id]


def test_a_new_name_is_in_every_match_and_makes_no_move_stale(client):
    ana, ben = pair(client)
    assert ok(client.patch("/api/v1/me", json={"name": " Benito "}, headers=ben.headers)) == {"name": "Benito"}
    assert ana.act("layout", version=1, layout=LAYOUT)["version"] == 2
    assert ana.state()["players"]["pink"]["name"] == "Benito"
    assert Seated.create(client, ben.token).state()["players"]["orange"]["name"] == "Benito"


@pytest.mark.sqlite_only
def test_forgetting_leaves_the_opponents_history_whole(client):
    ana, ben = pair(client, rounds=1)
    finished = play_round(ana, ben)
    under_way = Seated.create(client, ana.token)
    under_way.invite(token=ben.token)
    local = Seated.create(client, ben.token, opponent="local", opponent_name="Leo")
    ok(client.delete("/api/v1/me", headers=ben.headers), 204)

    assert refused(client.get("/api/v1/matches", headers=ben.headers), 401) == "no_token"
    assert refused(client.get(local.path), 404) == "no_such_match"
    resigned, kept = ana.get("/matches")["matches"]
    assert (resigned["winner"], kept["rounds"], kept["players"]["pink"]) == (
        "orange",
        finished["rounds"],
        {"name": "Pink", "id": None},
    )
    assert "Ben" not in client.get(f"{ana.path}/record").text
    assert refused(ana.send("offer_rematch"), 409) == "no_rematch"


def test_a_forgotten_players_offer_cannot_be_accepted(client):
    ana, ben = pair(client, rounds=1)
    play_round(ana, ben)
    ana.act("offer_rematch")
    ok(client.delete("/api/v1/me", headers=ana.headers), 204)
    assert refused(ben.send("accept_rematch"), 409) == "no_rematch"


def test_a_new_name_leaves_other_peoples_on_one_device(client):
    own = Seated.create(client, opponent="local", name="Ana")
    lent = Seated.create(client, own.token, opponent="local", name="Grandma")
    ok(client.patch("/api/v1/me", json={"name": "Anita"}, headers=own.headers))
    assert [each.state()["players"]["orange"]["name"] for each in (own, lent)] == ["Anita", "Grandma"]
