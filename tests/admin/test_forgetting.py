"""A long history is forgotten in steps."""

from app.admin import forgetting
from app.core.db.errors import Unavailable
from tests.support.commands import contents, sql
from tests.support.people import call, challenge, friends, id_of, key_of
from tests.support.players import Seated, names_in
from tests.support.server import until
from tests.support.site import site


def test_another_server_finishes_what_was_cut_short(new_database, ready_engine, command, monkeypatch):
    url, step, steps = new_database(), forgetting._erase_some, iter(range(2))

    def two_steps_only(session, player_id):
        if next(steps, None) is None:
            raise Unavailable
        return step(session, player_id)

    with site(url, ready_engine, rate_limits=False) as client, monkeypatch.context() as patch:
        patch.setattr(forgetting, "MATCHES_AT_ONCE", 1)
        patch.setattr(forgetting, "_erase_some", two_steps_only)
        ana, ben = friends(client, name="Anastasia")
        challenge(ben, ana)
        for _ in range(2):
            Seated.create(client, ana.token).invite(token=ben.token).act("resign_match")
        key, me = key_of(ana), id_of(ana)
        assert call(ana, "DELETE", "/me").status_code == 204
        assert call(ana, "GET", "/me").status_code == 401
        assert client.post("/api/v1/sign-in", json={"key": key}).status_code == 401
        assert names_in(ben.state())[0] == "Anastasia"
        assert ben.send("offer_rematch").status_code in (200, 409)
        assert ben.state()["rematch"] is None
    assert "Faults found: 0" in command("check", url=url)
    sql(url, f"UPDATE player SET erase_ms = erase_ms - {forgetting.ORPHAN_MS} WHERE id = '{me}'")
    with site(url, ready_engine):
        until(lambda: "being forgotten: 0" in command("usage", url=url))
    assert "Anastasia" not in str(contents(url))
    assert "Faults found: 0" in command("check", url=url)
