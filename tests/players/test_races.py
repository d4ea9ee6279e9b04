"""A player who is renamed or forgotten at the same moment as something else."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from app.matches.seating import Seating
from app.players import tokens
from tests.support.constants import set_constant
from tests.support.players import Seated, pair
from tests.support.server import until
from tests.support.site import site


@pytest.fixture(scope="module")
def two_servers(new_database, ready_engine):
    url = new_database()
    with pytest.MonkeyPatch.context() as monkeypatch:
        set_constant(monkeypatch, "app.matches.cache.CHECK_SECONDS", 0.2)
        with site(url, ready_engine, rate_limits=False) as one, site(url, ready_engine, rate_limits=False) as other:
            yield one, other


@pytest.fixture
def before_storing(monkeypatch):
    """The next rematch, once it is decided, meets the test twice at this barrier before it is stored."""
    barrier, add_rematch = Barrier(2, timeout=20), Seating.add_rematch

    async def add_and_wait(*arguments):
        monkeypatch.setattr(Seating, "add_rematch", add_rematch)
        await add_rematch(*arguments)
        for _ in range(2):
            await asyncio.to_thread(barrier.wait)

    monkeypatch.setattr(Seating, "add_rematch", add_and_wait)
    return barrier


@pytest.mark.parametrize("first", ["change", "rematch", "either"])
@pytest.mark.parametrize("apart", [False, True], ids=["one server", "two servers"])
@pytest.mark.parametrize("change", ["rename", "forget"])
def test_the_old_name_is_never_in_the_rematch(two_servers, before_storing, change, apart, first):
    one, other = two_servers[0], two_servers[apart]
    ana, ben = pair(one)
    ana.act("resign_match")
    version, method = ben.act("offer_rematch")["version"], "PATCH" if change == "rename" else "DELETE"
    with ThreadPoolExecutor() as threads:
        accepted = threads.submit(ana.send, "accept_rematch", version)
        before_storing.wait()
        if first == "rematch":
            before_storing.wait()
            accepted.result()
        changed = threads.submit(other.request, method, "/api/v1/me", json={"name": "Bo"}, headers=ben.headers)
        if first == "change":
            until(lambda: other.get("/api/v1/me", headers=ben.headers).json().get("name") != "Ben")
        if first != "rematch":
            before_storing.wait()
    assert (changed.result().is_success, accepted.result().status_code in (200, 409)) == (True, True)
    if rematch := ana.state()["rematch"]:
        again = Seated(one, ana.token, rematch).state()
        expected = ("Bo", "playing") if change == "rename" else ("Pink", "finished")
        assert (again["players"]["pink"]["name"], again["status"]) == expected
    else:
        assert change == "forget"


def test_a_forgotten_token_is_refused_within_five_seconds_though_the_notice_is_lost(two_servers, monkeypatch):
    assert tokens.TRUSTED_SECONDS < 5
    monkeypatch.setattr(tokens, "TRUSTED_SECONDS", 0.5)
    one, other = two_servers
    ana = Seated.create(one)
    monkeypatch.setattr("app.storage.notices.Notices.publish", lambda *_: None)
    assert other.get("/api/v1/me", headers=ana.headers).status_code == 200
    one.delete("/api/v1/me", headers=ana.headers)
    assert other.post("/api/v1/matches", headers=ana.headers).status_code == 401
    until(lambda: other.get("/api/v1/me", headers=ana.headers).status_code == 401)


def test_an_open_page_learns_a_new_name_though_the_notice_is_lost(two_servers, monkeypatch):
    one, other = two_servers
    ana, ben = pair(one)
    monkeypatch.setattr("app.storage.notices.Notices.publish", lambda *_: None)
    with other.websocket_connect(f"/m/{ana.id}/live") as page:
        assert "Ben" in page.receive_text()
        one.patch("/api/v1/me", json={"name": "Benito"}, headers=ben.headers)
        assert any("Benito" in page.receive_text() for _ in range(4))
