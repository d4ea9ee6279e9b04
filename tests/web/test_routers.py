"""Every route goes through FastAPI, so what is added to a router covers all of it."""

import pytest
from fastapi import Depends, FastAPI, HTTPException
from starlette.testclient import WebSocketDenialResponse

from app import main
from tests.support.players import Seated, pair
from tests.support.site import site


def forbid():
    raise HTTPException(403, headers={"x-guard": "closed"})


def test_a_dependency_covers_moves_and_keeps_its_status(sqlite_url, ready_engine):
    with site(sqlite_url, ready_engine) as client:
        ana, _ = pair(client)
        version = ana.state()["version"]
        client.app.api.dependency_overrides[main.check_visitor] = forbid
        by_api = ana.send("resign_match", version)
        by_page = client.post(f"/m/{ana.id}/act", data={"version": version, "type": "resign_match"})
        client.app.api.dependency_overrides.clear()
        assert (by_api.status_code, by_api.json()["error"], by_api.headers["x-guard"]) == (403, "refused", "closed")
        assert (by_page.status_code, "The server refused that" in by_page.text) == (403, True)
        assert ana.state()["version"] == version


def test_a_guard_on_the_routers_covers_the_socket(sqlite_url, ready_engine, monkeypatch):
    with site(sqlite_url, ready_engine) as client:
        ana, _ = pair(client)
    monkeypatch.setattr(main, "build_api", main.build_api.__wrapped__)
    monkeypatch.setattr("app.main.FastAPI", guarded_fastapi)
    with site(sqlite_url, ready_engine) as client:
        assert Seated(client, ana.token, ana.id).send("resign_match", 1).status_code == 403
        with pytest.raises(WebSocketDenialResponse), client.websocket_connect(f"/m/{ana.id}/live"):
            pass


def guarded_fastapi(**options):
    return FastAPI(**options, dependencies=[Depends(forbid)])
