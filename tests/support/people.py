"""Players as they last from one match to the next."""

from tests.support.commands import sql
from tests.support.players import Seated, ok, pair, play_round


def id_of(player):
    return player.get("/me")["id"]


def call(player, method, path, /, **body):
    return player.client.request(method, f"/api/v1{path}", json=body or None, headers=player.headers)


def inbox_of(player):
    return [(item["kind"], item["match"]) for item in player.get("/me/inbox")["items"]]


def key_of(player, **body):
    return ok(call(player, "POST", "/me/key", **body), 201)["key"]


def signed_in(player, key, client=None, **headers):
    """Another device of the key's player, at the same match."""
    client = client or player.client
    return Seated(client, ok(client.post("/api/v1/sign-in", json={"key": key}, headers=headers))["token"], player.id)


def friends(client, other_client=None, **settings):
    """Ana has won one match against Ben, and neither has anything waiting."""
    ana, ben = pair(client, other_client, **({"rounds": 1} | settings))
    play_round(ana, ben)
    for each in (ana, ben):
        ok(call(each, "DELETE", f"/me/inbox/{ana.id}"), 204)
    return ana, ben


def challenge(host, guest, **settings):
    """The same two players, at a challenge that is still waiting."""
    made = Seated.create(host.client, host.token, invite=id_of(guest), **settings)
    return made, Seated(guest.client, guest.token, made.id)


def accept(guest):
    ok(guest.client.post(f"{guest.path}/join", headers=guest.headers))
    return guest


def pass_hours(database_url, hours):
    """Game time moves on, with the server up all the while."""
    sql(database_url, f"UPDATE heartbeat SET downtime_ms = downtime_ms - {int(hours * 3_600_000)}")
