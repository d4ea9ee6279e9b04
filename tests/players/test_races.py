"""A player who is renamed or forgotten at the same moment as something else."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.players import tokens
from tests.support.players import Seated, pair
from tests.support.site import site


@pytest.fixture(scope="module")
def two_servers(new_database, ready_engine):
    url = new_database()
    with site(url, ready_engine, rate_limits=False) as one, site(url, ready_engine, rate_limits=False) as other:
        yield one, other


@pytest.mark.slow
@pytest.mark.parametrize("apart", [False, True], ids=["one server", "two servers"])
@pytest.mark.parametrize("change", ["rename", "forget"])
def test_the_old_name_is_never_in_the_rematch(two_servers, change, apart):
    one, other = two_servers[0], two_servers[apart]
    for attempt in range(20):
        ana, ben = pair(one)
        ana.act("resign_match")
        version = ben.act("offer_rematch")["version"]

        def change_ben(ben=ben, attempt=attempt):
            time.sleep(attempt / 4000)
            method = "PATCH" if change == "rename" else "DELETE"
            return other.request(method, "/api/v1/me", json={"name": "Bo"}, headers=ben.headers)

        with ThreadPoolExecutor() as threads:
            changed = threads.submit(change_ben)
            accepted = ana.send("accept_rematch", version)
        assert (changed.result().is_success, accepted.status_code in (200, 409)) == (True, True)
        if rematch := ana.state()["rematch"]:
            again = Seated(one, ana.token, rematch).state()
            expected = ("Bo", "playing") if change == "rename" else ("Pink", "finished")
            assert (again["players"]["pink"]["name"], again["status"]) == expected
        else:
            assert change == "forget"


def test_a_forgotten_token_is_refused_within_five_seconds_though_the_notice_is_lost(two_servers, monkeypatch):
    one, other = two_servers
    ana = Seated.create(one)
    monkeypatch.setattr("app.core.db.database.Notices.publish", lambda *_: None)
    assert other.get("/api/v1/me", headers=ana.headers).status_code == 200
    one.delete("/api/v1/me", headers=ana.headers)
    assert other.post("/api/v1/matches", headers=ana.headers).status_code == 401
    assert tokens.TRUSTED_SECONDS < 5
    time.sleep(tokens.TRUSTED_SECONDS)
    assert other.get("/api/v1/me", headers=ana.headers).status_code == 401


def test_an_open_page_learns_a_new_name_though_the_notice_is_lost(two_servers, monkeypatch):
    one, other = two_servers
    ana, ben = pair(one)
    monkeypatch.setattr("app.core.db.database.Notices.publish", lambda *_: None)
    with other.websocket_connect(f"/m/{ana.id}/live") as page:
        assert "Ben" in page.receive_text()
        one.patch("/api/v1/me", json={"name": "Benito"}, headers=ben.headers)
        assert any("Benito" in page.receive_text() for _ in range(4))
