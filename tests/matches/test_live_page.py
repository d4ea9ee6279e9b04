"""What a match's open page is sent: only the regions that it lacks, nothing of its own move, and its inbox."""

import json
import re
from contextlib import contextmanager

import pytest

from app.inbox import at_boards
from app.web.regions import HAS, PAGE_ID
from tests.support.players import CAPTURE, Seated, pair

pytestmark = pytest.mark.sqlite_only

REGION = re.compile(r"<!--@(.{8})-->(.*?)<!--@-->|<!--=(\d+)-->", re.DOTALL)


def filled(text, has):
    """The whole markup, and its regions."""
    regions = []

    def fill(found):
        regions.append(has[int(found[3])] if found[3] else found.group(1, 2))
        return regions[-1][1]

    return REGION.sub(fill, text), regions


class Page:
    def __init__(self, player, socket, page_id):
        self.player, self.socket, self.id, self.has = player, socket, page_id, []
        self.headers = {"Cookie": f"watch_player={player.token}", "HX-Request": "true"}

    def next_panel(self):
        while (sent := self.socket.receive_text()).startswith("{"):
            pass
        self.size, (whole, self.has) = len(sent), filled(sent, self.has)
        return whole

    def panel_at(self, version):
        while f'data-version="{version}"' not in (whole := self.next_panel()):
            pass
        return whole

    def next_with(self, key):
        while f'"{key}"' not in (sent := self.socket.receive_text()) or not sent.startswith("{"):
            self.has = filled(sent, self.has)[1] or self.has
        return json.loads(sent)

    def move(self, square, version):
        headers = self.headers | {PAGE_ID: self.id, HAS: " ".join(name for name, _ in self.has)}
        form = {"version": version, "square": square}
        return self.player.client.post(f"/m/{self.player.id}/act", data=form, headers=headers)

    def drawn_afresh(self):
        return self.player.client.get(f"/m/{self.player.id}", headers=self.headers).text


@contextmanager
def opened(player, page_id):
    cookie = {"Cookie": f"watch_player={player.token}"}
    with player.client.websocket_connect(f"/m/{player.id}/live", headers=cookie) as socket:
        page = Page(player, socket, page_id)
        page.next_panel()
        socket.send_text(f"page {page_id}")
        page.elsewhere = page.next_with("others")
        yield page


@pytest.mark.parametrize("name", ["Ana", "<!--@--><!--=0-->"])
def test_answers_and_pushes_add_up_to_the_whole_panel_and_are_half_its_size(client, name):
    ana, ben = pair(client, name=name)
    version = ana.lay()["version"]
    with opened(ana, "a") as waiter, opened(ben, "b") as mover:
        for square in CAPTURE:
            answer, version = mover.move(square, version), version + 1
            whole = waiter.panel_at(version)
            assert whole == waiter.drawn_afresh()
            assert filled(answer.text, mover.has)[0] == mover.drawn_afresh()
            if square == "c2":
                assert max(len(answer.text), waiter.size) < len(whole) * 0.55
            mover, waiter = waiter, mover


def test_a_move_is_pushed_to_the_movers_other_tab_and_not_to_the_page_that_made_it(client):
    ana, ben = pair(client)
    version = ana.lay()["version"]
    with opened(ben, "other") as other, opened(ben, "own") as own:
        assert own.move("a1", version).status_code == 200
        assert other.panel_at(version + 1)
        ana.play("c3")
        assert f'data-version="{version + 2}"' in own.next_panel()


def test_a_page_whose_answer_is_lost_learns_so_from_a_heartbeat_and_asks_again(client, monkeypatch):
    monkeypatch.setattr("app.web.streams.HEARTBEAT_SECONDS", 0.05)
    ana, ben = pair(client)
    version = ana.lay()["version"]
    with opened(ben, "own") as own:
        seq = int(re.search(r'data-seq="(\d+)"', own.move("a1", version).text)[1])
        while own.next_with("seq")["seq"] < seq:
            pass
        own.socket.send_text("again")
        assert own.panel_at(version + 1) == own.drawn_afresh()


def test_a_page_is_told_what_waits_elsewhere_and_its_own_moves_read_no_inbox(client, monkeypatch):
    ana, ben = pair(client)
    ana.lay()
    reads, items_of = [], at_boards.items_of
    monkeypatch.setattr(at_boards, "items_of", lambda *given: reads.append(1) or items_of(*given))
    with opened(ben, "b") as page:
        assert page.elsewhere == {"others": 0, "pairing": None}
        reads.clear()
        ben.play("a1")
        page.panel_at(ana.play("c3")["version"])
        assert reads == []
        host = Seated.create(client)
        second = host.invite(token=ben.token)
        host.lay()
        assert page.next_with("others")["others"] == 1
        second.play("a1")
        assert page.next_with("others")["others"] == 0
