"""What has been kept long enough goes, and what was added up from it stays true."""

from tests.support.commands import sql
from tests.support.groups import Group
from tests.support.people import call, friends, id_of
from tests.support.players import Seated, pair
from tests.support.server import until
from tests.support.site import site

DAY_MS = 86_400_000


def age_matches(url, days, *match_ids):
    ms, listed = days * DAY_MS, ", ".join(f"'{each}'" for each in match_ids)
    sql(
        url,
        f"UPDATE match SET created_us = created_us - {ms * 1000} WHERE id IN ({listed})",
        f"UPDATE seat SET created_us = created_us - {ms * 1000} WHERE match_id IN ({listed})",
        f"UPDATE action SET at_ms = at_ms - {ms} WHERE match_id IN ({listed})",
    )


def age_players(url, days, *player_ids):
    sql(url, *(f"UPDATE player SET seen_ms = seen_ms - {days * DAY_MS} WHERE id = '{each}'" for each in player_ids))


def stored(client, *match_ids, headers=None):
    return [client.get(f"/api/v1/matches/{each}", headers=headers).status_code == 200 for each in match_ids]


def test_old_invites_and_finished_matches_go(client, served, ready_engine, command):
    invite, fresh, under_way, recent = Seated.create(client), Seated.create(client), pair(client)[0], friends(client)[0]
    just_ended = pair(client)[0]
    group = Group(client, ["Ana", "Ben"])
    over, running = group.tournament(stages=1), group.tournament(stages=2)
    gone, needed = (each.play_stage()["pairings"][0]["match"] for each in (over, running))
    ratings, standings = group.ratings(), over.state()["standings"]
    age_matches(served.url, 8, invite.id, recent.id)
    age_matches(served.url, 31, under_way.id, just_ended.id, gone, needed)
    just_ended.act("resign_match")
    with site(served.url, ready_engine, keep_invites_days=7, keep_matches_days=30):
        until(lambda: stored(client, invite.id, gone, headers=group.leader.headers) == [False, False])
    assert all(stored(client, fresh.id, under_way.id, recent.id, just_ended.id, needed, headers=group.leader.headers))
    assert (group.ratings(), over.state()["standings"]) == (ratings, standings)
    assert "Faults found: 0" in command("check")


def test_statistics_follow_the_matches_that_are_left(client, served, ready_engine, command):
    ana, ben = friends(client)
    played = [ana.id]
    for number in range(21):
        host = Seated.create(client, ana.token, setup="random", rounds=1)
        (host.invite(token=ben.token), host)[number % 2].act("resign_match")
        played.append(host.id)
    ana.get("/me/statistics")
    until(lambda: ana.get("/me/data")["totals"])
    age_matches(served.url, 31, *played[:6])
    with site(served.url, ready_engine, keep_matches_days=30):
        until(lambda: not any(stored(client, *played[:6])))
    assert ana.get("/me/data")["totals"]
    assert "Faults found: 0" in command("check")
    command("remove", played[11])  # the latest that the totals cover
    figures, (known,) = ana.get("/me/statistics"), ana.get("/me/people")["people"]
    assert (figures["matches"]["won"], figures["matches"]["lost"]) == (known["won"], known["lost"]) == (7, 8)
    assert figures["opponents"][0]["name"] == "Ben"
    sql(served.url, f"INSERT INTO totals VALUES ('{id_of(ben)}', 'damaged')")
    assert "statistics do not follow" in command("check", fails=True)
    sql(served.url, "DELETE FROM totals WHERE content = 'damaged'")


def test_idle_players_go_but_not_the_leader_of_a_group_in_use(client, served, ready_engine, command):
    (ana, ben), in_use, idle = friends(client), Group(client, ["Cleo"]), Group(client, ["Dan"])
    going = [id_of(ana), id_of(idle.leader), *idle.ids]
    leader, back = id_of(in_use.leader), id_of(ben)
    just_played = pair(client)[0]
    seated = id_of(just_played)
    ben.get("/me/devices")  # stores the uses so far
    age_matches(served.url, 91, ana.id)
    age_players(served.url, 91, *going, back)
    age_players(served.url, 92, leader, seated)
    with site(served.url, ready_engine) as another:
        Seated(another, ben.token, None).get("/me/devices")
    with site(served.url, ready_engine, keep_players_days=90):
        until(
            lambda: all(
                call(each, "GET", "/me").status_code == 401 for each in (ana, idle.leader, *idle.pupils.values())
            )
        )
        until(lambda: ben.state()["players"]["orange"]["name"] == "Orange")
    assert (id_of(ben), id_of(in_use.leader), id_of(just_played)) == (back, leader, seated)
    assert "Faults found: 0" in command("check")
