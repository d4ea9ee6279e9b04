"""What becomes of pairings and groups when their players are forgotten or blocked."""

import pytest

from tests.support.groups import NAMES, Group
from tests.support.pages import text_of
from tests.support.people import call, id_of, key_of
from tests.support.players import Seated, ok


@pytest.mark.parametrize("ways", [("forget", "forget"), ("block", "block"), ("forget", "block"), ("block", "remove")])
@pytest.mark.sqlite_only
def test_a_pairing_that_both_players_leave_unplayed_scores_for_neither(client, command, ways):
    group = Group(client, NAMES[:4])
    cup = group.tournament(stages=2)
    pairing = cup.start()["pairings"][0]
    results = []
    for way, side in zip(ways, ("orange", "pink"), strict=True):
        if way == "forget":
            assert group.lead("POST", f"/members/{pairing[side]}/erase").status_code == 204
        else:
            command(way, pairing[side])
        results.append(cup.state()["stages"][0]["pairings"][0]["result"])
    assert results == ["pink", "void"]
    assert set(cup.scores().values()) == {0}


@pytest.mark.sqlite_only
def test_the_operator_gives_a_leader_to_a_group_that_lost_its_last(client, command):
    group, teacher = Group(client, NAMES[:2]), Seated.create(client, name="Mr Ruiz")
    client.cookies["watch_player"] = group.leader.token
    assert "whoever runs this site can then give it a leader or delete it" in text_of(client.get("/forget"))
    client.cookies.clear()
    assert call(group.leader, "DELETE", "/me").status_code == 204
    assert "needs a key" in command("new-leader", group.id, id_of(teacher), fails=True)
    assert "no group with the id" in command("new-leader", teacher.id, id_of(teacher), fails=True)
    key_of(teacher)
    assert "It is archived" in command("new-leader", group.id, id_of(teacher))
    assert "Already a leader" in command("new-leader", group.id, id_of(teacher))
    group.leader = teacher
    assert ok(group.lead("PATCH", archived=False))["archived"] is False
    assert {each["name"] for each in group.state()["members"]} == {"Mr Ruiz", *NAMES[:2]}
    assert group.lead("DELETE").status_code == 204


@pytest.mark.sqlite_only
def test_the_operator_erases_a_group_that_lost_its_last_leader(client, command):
    group = Group(client, ["Zebedee"], name="Class 9Z")
    assert "new-leader" in command("remove", id_of(group.leader))
    assert group.ids[0] in command("find", group.id)
    command("remove", group.ids[0])
    for name in ("Zebedee", "Class 9Z"):
        assert "Nothing has" in command("find", name, fails=True)
    other = Group(client, ["Quentin"], name="Class 8Q")
    command("remove", id_of(other.leader))
    command("remove", other.id)
    assert "Nothing has" in command("find", "Class 8Q", fails=True)


@pytest.mark.sqlite_only
def test_an_arena_goes_on_after_a_block(client, command):
    group = Group(client, NAMES[:2])
    arena = group.tournament("arena", minutes=30)
    assert arena.lead("POST", "/stages").is_success
    for _ in range(2):
        command("block", group.id)
    command("unblock", group.id)
    ok(group.lead("PATCH", archived=False))
    assert arena.state()["status"] == "running"
