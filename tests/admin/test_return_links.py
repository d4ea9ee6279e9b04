"""Whom a shared server's host may sign in again, on both databases. The whole journey is in `test_sharing.py`."""

import os
import time

import pytest

from app.admin.return_links import ReturnLinks
from app.core.db.store import Store
from app.core.refusals import NotFound
from app.players.player import Player
from app.players.queries import players
from tests.support.players import Seated, pair
from tests.support.site import site

SECRET = "a" * 26


def test_never_a_pupil_nor_a_player_with_more_to_lose(database_url, ready_engine, tmp_path):
    (address := tmp_path / "address").touch()
    os.utime(address, (tomorrow := time.time() + 86400, tomorrow))
    with site(database_url, ready_engine, tunnel_file=address) as client:
        call, services = client.portal.call, client.app.site.services
        links, (ana, ben) = services[ReturnLinks], pair(client)
        host, friend = (Player(each.get("/me")["id"]) for each in (ana, ben))

        def set_pupil_of(group_id):
            call(services[Store].write, lambda session: setattr(players.lock(session, friend.id), "pupil_of", group_id))

        Seated.create(client, ana.token).invite(token=ben.token)  # another match with the host is no bar
        assert call(links.make, ana.id, host, SECRET)
        link, signs_in = call(links.look_up, ana.id, SECRET)
        assert signs_in == friend

        set_pupil_of("a class")
        assert not call(links.make, ana.id, host, "b" * 26)
        with pytest.raises(NotFound):
            call(links.use, link, friend, "token")

        set_pupil_of(None)
        back = Seated(client, call(links.use, link, friend, "token").token, ana.id)
        assert back.get("/me")["id"] == friend.id
        Seated.create(client, back.token, opponent="computer")
        assert not call(links.make, ana.id, host, "c" * 26)
