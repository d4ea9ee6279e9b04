"""A child tries the buttons and addresses of a class tablet, and of a computer that the teacher left signed in."""

import pytest

from app.players.keys import TYPED_MINUTES
from app.players.tokens import Tokens
from tests.support.commands import sql
from tests.support.groups import NAMES, Group
from tests.support.pages import press, text_of
from tests.support.people import key_of
from tests.support.tablets import Tablet, pictures_of, tap_pictures

pytestmark = pytest.mark.sqlite_only


def test_the_teachers_computer_asks_for_the_key_before_any_harm(client, browser):
    group, pc = Group(client, NAMES[:2]), browser()
    key, cup, ana = key_of(group.leader), group.tournament(), group.ids[0]
    match = cup.start()["pairings"][0]["match"]
    press(pc, pc.get("/sign-in"), "Sign in", key=key)
    sql(
        client.app.site.settings.database_url, f"UPDATE token SET key_typed_ms = key_typed_ms - {TYPED_MINUTES} * 60000"
    )
    client.app.site.services[Tokens]._drop_all()
    g, t, before = f"/g/{group.id}", f"/t/{cup.id}", cup.state()

    for path in (
        *(f"{g}/{page}" for page in ("settings", "close", "add", "reports", "reports.xlsx", f"reports/{ana}")),
        *(f"{t}/{page}" for page in ("settings", "end", "stages/1/1")),
    ):
        assert pc.get(path).url.path == "/key/check", path
    for path, form in {
        "/settings": {"name": "Silly"},
        f"{g}/settings": {"title": "Silly"},
        f"{g}/code": {},
        f"{g}/close": {"how": "archive"},
        f"{g}/matches": {"end": match},
        f"{g}/approve": {"approve": ana},
        f"{g}/removed": {"player": ana},
        f"{g}/unlock": {"player": ana},
        f"{g}/members/{ana}": {"do": "rename", "name": "Silly"},
        f"{t}/settings": {"title": "Silly"},
        f"{t}/players": {"withdraw": ana},
        f"{t}/stages/1/1": {"result": "pink"},
        f"{t}/end": {},
        f"{t}/delete": {},
    }.items():
        assert pc.post(path, data=form).url.path == "/key/check", path
    for method, path, body in (
        ("GET", f"{group.path}/members/{ana}/report", None),
        ("POST", f"{group.path}/members/{ana}/unlock", None),
        ("POST", f"{group.path}/members/{ana}/restore", None),
        ("PATCH", group.path, {"name": "Silly"}),
        ("POST", f"{group.path}/code", None),
        ("POST", f"{group.path}/matches/{match}/end", {}),
        ("PATCH", cup.path, {"name": "Silly"}),
        ("POST", f"{cup.path}/withdrawals", {"player": ana}),
        ("PUT", f"{cup.path}/stages/1/pairings/1", {"result": "pink"}),
        ("POST", f"{cup.path}/end", None),
        ("DELETE", cup.path, None),
    ):
        assert pc.request(method, f"/api/v1{path}", json=body).json()["error"] == "key_needed", path
    assert cup.state() == before
    assert "Silly" not in str(group.state())

    assert pc.post(f"{g}/end-lesson").url.path == g
    assert press(pc, pc.get(f"{t}/stages/1/1"), "Go on", key=key).url.path == f"{t}/stages/1/1"
    pc.post(f"{t}/stages/1/1", data={"result": "pink"})
    assert cup.state()["stages"][0]["pairings"][0]["result"] == "pink"


def test_a_tablet_offers_no_way_in_but_its_names(client, browser):
    group = Group(client, NAMES[:2])
    key, ana, tablet = key_of(group.leader), group.ids[0], Tablet(group).open_in(browser())
    tap_pictures(tablet, f"/tablet/pupils/{ana}", pictures_of(group)[ana])
    token = tablet.cookies["watch_player"]
    for path in ("/switch", "/sign-in", "/sign-out", "/card", "/projector"):
        assert tablet.get(path).url.path == f"/g/{group.id}", path
    tablet.post("/sign-in", data={"key": key})
    assert tablet.cookies["watch_player"] == token
    settings = text_of(tablet.get("/settings"))
    assert ("Your face" in settings, "You and your devices" in settings) == (True, False)
