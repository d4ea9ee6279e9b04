import pytest

from app.matches.challenges import challenges
from tests.support.commands import contents, sql, succeeds, watch_game
from tests.support.people import accept, call, challenge, friends, id_of, inbox_of, key_of
from tests.support.players import Seated, ok, pair, play_round, refused


def invite(host, **settings):
    return call(host, "POST", "/matches", **settings)


def scores(player):
    return [(each["name"], each["won"], each["lost"], each["drawn"]) for each in player.get("/me/people")["people"]]


@pytest.mark.sqlite_only
def test_only_the_challenged_player_answers(client):
    ana, ben = challenge(*friends(client))
    stranger = Seated(client, Seated.create(client).token, ana.id)
    assert (ana.state()["status"], ana.state()["settings"]["invite"]) == ("waiting", id_of(ben))
    assert refused(client.post(f"{ana.path}/join"), 403) == "not_invited"
    assert refused(client.post(f"{ana.path}/join", headers=stranger.headers), 403) == "not_invited"
    assert [refused(each.send("decline_invite"), 403) for each in (stranger, ana)] == ["not_invited"] * 2
    assert (inbox_of(ana), inbox_of(ben)) == ([], [("challenge", ana.id)])
    assert accept(ben).state()["players"]["pink"] == {"name": "Ben", "id": id_of(ben)}
    assert (inbox_of(ana), inbox_of(ben)) == ([("turn", ana.id)], [])
    assert refused(ben.send("decline_invite"), 409) == "not_waiting"


@pytest.mark.parametrize("answer", ["decline", "withdraw", "forget the host", "forget the guest", "block"])
@pytest.mark.sqlite_only
def test_a_challenge_that_ends_leaves_the_inbox(client, answer):
    ana, ben = challenge(*friends(client))
    version = ana.state()["version"]
    ana.lay()
    match answer:
        case "decline":
            ok(ben.send("decline_invite", version))
        case "withdraw":
            ana.act("cancel")
        case "block":
            ok(call(ben, "PUT", f"/me/people/{id_of(ana)}/blocked", blocked=True), 204)
        case _:
            ok(call(ana if "host" in answer else ben, "DELETE", "/me"), 204)
    if answer != "forget the guest":
        assert inbox_of(ben) == []
        assert client.post(f"{ana.path}/join", headers=ben.headers).status_code in (404, 409)
    if answer != "forget the host":
        assert ana.state()["status"] == "cancelled"
        assert inbox_of(ana) == ([] if answer == "withdraw" else [("declined", ana.id)])


def test_strangers_are_not_known(client):
    ana, stranger = friends(client)[0], Seated.create(client)
    for someone in (id_of(stranger), id_of(ana), "0" * 20, "", "\x00"):
        assert refused(invite(ana, invite=someone), 403) == "not_known"
    assert refused(client.post("/api/v1/matches", json={"invite": id_of(ana)}), 403) == "not_known"
    assert refused(call(ana, "PUT", f"/me/people/{id_of(stranger)}/blocked", blocked=True), 403) == "not_known"
    assert len(ana.get("/matches")["matches"]) == 1


@pytest.mark.sqlite_only
def test_a_challenge_is_against_a_friend_and_cannot_flood(client):
    ana, ben = friends(client)
    assert refused(invite(ana, invite=id_of(ben), opponent="computer"), 422) == "invalid_input"
    for _ in range(challenges.MOST_FROM_ONE):
        challenge(ana, ben)
    assert refused(invite(ana, invite=id_of(ben)), 409) == "challenge_waiting"


def test_stopping_someone_stops_their_rematches_too(client):
    ana, ben = friends(client)
    ana.act("offer_rematch")
    ok(call(ben, "PUT", f"/me/people/{id_of(ana)}/blocked", blocked=True), 204)
    assert (inbox_of(ben), scores(ben), ben.get("/me/people")["blocked"]) == ([], [], [ana.get("/me")])
    assert refused(invite(ana, invite=id_of(ben)), 403) == "challenges_stopped"
    code = ok(call(ben, "PUT", "/me/link"))["code"]
    assert refused(invite(ana, invite_link=code), 403) == "challenges_stopped"
    ben.act("decline_rematch")
    ana.act("offer_rematch")
    ok(call(ana, "POST", f"/matches/{ana.id}/reactions", reaction="oops"), 204)
    assert inbox_of(ben) == []
    ok(call(ben, "PUT", f"/me/people/{id_of(ana)}/blocked", blocked=False), 204)
    assert ok(invite(ana, invite=id_of(ben)), 201)["seat"] == "orange"


def test_an_own_link_is_reusable_and_revocable(client, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_BY_LINK", 2)
    ana = Seated.create(client, name="Ana")
    link = ok(call(ana, "PUT", "/me/link"))
    assert (ok(call(ana, "PUT", "/me/link")), link["url"]) == (link, f"http://testserver/p/{link['code']}")
    made = [Seated.create(client, invite_link=link["code"]).id for _ in range(2)]
    assert inbox_of(ana) == [("challenge", each) for each in made]
    assert refused(client.post("/api/v1/matches", json={"invite_link": link["code"]}), 409) == "inbox_full"
    assert refused(invite(ana, invite_link=link["code"]), 409) == "own_link"
    ok(call(ana, "DELETE", "/me/link"), 204)
    assert refused(client.post("/api/v1/matches", json={"invite_link": link["code"]}), 404) == "no_such_link"
    assert ok(call(ana, "PUT", "/me/link")) != link


def test_the_score_against_each_person_follows_their_matches(client):
    ana, ben = friends(client)
    for loser in ("orange", "pink"):
        host, guest = challenge(ben, ana)
        accept(guest)
        (host if loser == "orange" else guest).act("resign_match")
    host, guest = challenge(ana, ben, rounds=2)
    play_round(host, accept(guest))
    play_round(host, guest)
    cleo = Seated.create(client, ana.token).invite(name="Cleo")
    assert scores(ana) == [("Cleo", 0, 0, 0), ("Ben", 2, 1, 1)]
    assert (scores(ben), scores(cleo)) == ([("Ana", 1, 2, 1)], [("Ana", 0, 0, 0)])
    url = client.app.site.settings.database_url
    assert "Faults found: 0" in succeeds(url, "check")
    sql(url, f"UPDATE acquaintance SET won = won + 1 WHERE player_id = '{id_of(ben)}'")
    assert "does not follow from their matches" in str(watch_game(url, "check"))


@pytest.mark.sqlite_only
def test_forgetting_removes_all_of_it(client):
    ana, ben = friends(client)
    ok(call(ben, "PATCH", "/me", name="Benvenuto", bot=True))
    code, gone = ok(call(ben, "PUT", "/me/link"))["code"], id_of(ben)
    key_of(ben)
    challenge(ana, ben), challenge(ben, ana), ben.act("offer_rematch")
    cleo = Seated.create(client, ben.token).invite()
    for blocker, blocked in ((ben, cleo), (cleo, ben)):
        ok(call(blocker, "PUT", f"/me/people/{id_of(blocked)}/blocked", blocked=True), 204)
    ok(call(ben, "DELETE", "/me"), 204)
    stored = contents(client.app.site.settings.database_url)
    assert not any(secret in str(stored) for secret in ("Benvenuto", code))
    assert {name for name, rows in stored.items() if gone in str(rows)} == {"player", "match", "action"}
    assert {value for row in stored["player"] if gone in row for value in row} == {gone, None, 0, True}
    assert (scores(ana), [kind for kind, _ in inbox_of(ana)]) == ([], ["declined"])
    assert ana.state()["players"]["pink"] == {"name": "Pink", "id": None}


def test_a_bot_is_labelled_for_good(client):
    ana, ben = pair(client)
    assert ok(call(ben, "PATCH", "/me", bot=True)) == {"name": "Ben", "bot": True}
    assert refused(call(ben, "PATCH", "/me", bot=False), 422) == "invalid_input"
    assert [each.get("bot") for each in ana.state()["players"].values()] == [None, True]
    assert ok(invite(ben), 201)["match"]["players"]["orange"]["bot"] is True
    assert '<span class="tag">bot</span>' in client.get(f"/m/{ana.id}").text
