"""No outsider is sent a pupil's name."""

import io
import re
import zipfile

import pytest

from app.players.profiles import FACE_NAMES
from app.rules.names import as_shown
from tests.support.groups import Group, play_out
from tests.support.people import accept, call, challenge, id_of
from tests.support.players import Seated, names_in, ok, play_round, refused
from tests.support.push_service import PushService
from tests.support.routes import ROUTERS
from tests.support.site import another_browser, site

NAMES = ["Zacarias Quill", "Yolanda Quill"]


def browser_of(client, player=None):
    browser = another_browser(client, headers=player.headers if player else None)
    if player:
        browser.cookies["watch_player"] = player.token
    return browser


def lobby_match(group, host, guest):
    made = ok(call(host, "POST", f"{group.path}/challenges", player=id_of(guest)), 201)["match"]["id"]
    return Seated(host.client, host.token, made), accept(Seated(guest.client, guest.token, made))


def addresses(match_ids, **values):
    """Of every route that can be fetched, apart from streams, for each match."""
    for route in (route for router in ROUTERS for route in router.routes):
        if "GET" in getattr(route, "methods", ()) and not getattr(route, "is_stream", False):
            for match_id in match_ids if "{match_id}" in route.path else [None]:
                known = values | {"match_id": match_id}
                yield re.sub(r"{(\w+)[^}]*}", lambda found, known=known: known.get(found[1], "1"), route.path)


def readable(answer):
    if answer.headers.get("content-type") != "application/zip":
        return answer.text
    archive = zipfile.ZipFile(io.BytesIO(answer.content))
    return "".join(archive.read(name).decode() for name in archive.namelist())


def test_no_page_state_record_or_push_tells_an_outsider(sqlite_url, ready_engine):
    with (
        PushService() as service,
        site(sqlite_url, ready_engine, rate_limits=False, push_origins=service.origin) as client,
    ):
        group = Group(client, NAMES)
        (zac, yoli), zacs_id, cup = group.pupils.values(), group.ids[0], group.tournament()
        in_class = cup.play_stage()["pairings"][0]["match"]
        outsider = group.join("Kim")
        before_leaving = lobby_match(group, zac, outsider)
        play_out(*before_leaving)
        ok(call(outsider, "DELETE", f"{group.path}/members/{id_of(outsider)}"), 204)
        box = service.subscribe(outsider)

        hosted = Seated.create(client, zac.token, name=NAMES[0], rounds=1)
        play_round(hosted, theirs := hosted.invite(token=outsider.token, name="Kim"))
        hosted.act("offer_rematch")
        rematch = theirs.act("accept_rematch")["rematch"]
        joined = Seated.create(client, outsider.token).invite(token=zac.token, name="Zacarias Again")
        sent, received = challenge(zac, outsider)[0], challenge(outsider, zac)[0]
        computer = Seated.create(client, zac.token, opponent="computer")
        local = Seated.create(client, zac.token, opponent="local", name=NAMES[0], opponent_name=NAMES[1])
        record = client.get(f"/api/v1/matches/{before_leaving[0].id}/record", headers=zac.headers).text
        record = record.replace("Kim", NAMES[1])
        imported = ok(client.post("/api/v1/records", content=record, headers=zac.headers), 201)["match"]["id"]
        box.gets("challenge")
        assert zac.get("/me")["name"] == NAMES[0]
        ok(group.lead("PATCH", f"/members/{zacs_id}", name="Zac Quill"))

        closed = [in_class, before_leaving[0].id]
        open_ = [rematch, imported, *(each.id for each in (hosted, joined, sent, received, computer, local))]
        ids = {"group_id": group.id, "tournament_id": cup.id, "player": zacs_id, "player_id": zacs_id, "seat": "orange"}
        for browser, match_ids in (
            (browser_of(client, outsider), closed + open_),
            (browser_of(client), [in_class, hosted.id]),
        ):
            for address in addresses(match_ids, **ids):
                answer = browser.get(address)
                assert not re.search("Quill|Zacarias", readable(answer)), address
                assert answer.status_code == 404 or not any(each in address for each in closed), address
        ok(call(outsider, "PUT", f"/me/people/{zacs_id}/blocked", blocked=True), 204)
        assert not re.search("Quill|Zacarias", f"{box.taken} {outsider.get('/me/people')}")
        assert [each["name"] for each in yoli.get("/me/people")["people"]] == ["Zac Quill"]


@pytest.mark.sqlite_only
def test_a_class_match_is_for_the_class_alone(client):
    group = Group(client, [*NAMES, "Cleo"])
    zac, yoli, cleo = group.pupils.values()
    match, outsider = lobby_match(group, zac, yoli)[0], Seated.create(client)
    for insider in (zac, cleo, group.leader):
        assert names_in(insider.get(f"/matches/{match.id}")) == NAMES
    for method, end in (("GET", ""), ("GET", "/events"), ("POST", "/join"), ("POST", "/actions")):
        assert refused(call(outsider, method, f"/matches/{match.id}{end}"), 404) == "no_such_match"
    with browser_of(client, outsider).websocket_connect(f"/m/{match.id}/live") as socket:
        assert socket.receive()["code"] == 4404


@pytest.mark.sqlite_only
def test_someone_who_leaves_stops_watching(client):
    group = Group(client, NAMES)
    match, kim = lobby_match(group, *group.pupils.values())[0], group.join("Kim")
    with browser_of(client, kim).websocket_connect(f"/m/{match.id}/live") as socket:
        assert "Quill" in socket.receive_text()
        ok(group.lead("DELETE", f"/members/{id_of(kim)}"), 204)
        assert any(socket.receive()["type"] == "websocket.close" for _ in range(4))


def test_elsewhere_a_pupil_is_called_by_the_face_that_they_have_now(client):
    [zac] = Group(client, NAMES[:1]).pupils.values()
    match = Seated.create(client, zac.token)
    for face in ("panda", "lion"):
        ok(call(zac, "PATCH", "/me", face=face))
        assert names_in(match.state())[0] == face.capitalize()
    assert "León" in browser_of(client, zac).get(f"/m/{match.id}", headers={"Accept-Language": "es"}).text
    assert all(as_shown(str(name)) == name for name in FACE_NAMES.values())
