"""A move on one server reaches the other in its notice."""

import pytest

from app.matches.queries import matches
from tests.support.constants import set_constant
from tests.support.players import pair
from tests.support.site import site


@pytest.fixture
def two_servers(database_url, ready_engine, monkeypatch):
    set_constant(monkeypatch, "app.matches.cache.CHECK_SECONDS", 600)
    with site(database_url, ready_engine) as one, site(database_url, ready_engine) as other:
        yield one, other


def shows(page, version):
    while f'data-version="{version}"' not in (markup := page.receive_text()):
        pass
    return markup


def test_a_move_is_not_read_again_unless_a_notice_was_lost(two_servers, monkeypatch):
    one, other = two_servers
    ana, ben = pair(one)
    version, reads, load = ana.state()["version"], [], matches.load
    with other.websocket_connect(f"/m/{ana.id}/live") as page:
        shows(page, ana.lay()["version"])
        monkeypatch.setattr(matches, "load", lambda *given: reads.append(1) or load(*given))
        ben.act("play", version=version + 1, square="a1")
        assert 'data-on="a1"' in shows(page, version + 2)
        assert reads == []
        with monkeypatch.context() as lost:
            lost.setattr("app.core.db.database.Notices.publish", lambda *_: None)
            ana.act("play", version=version + 2, square="c3")
        ben.act("play", version=version + 3, square="a2")
        assert 'data-on="c3"' in shows(page, version + 4)
        assert reads == [1]
