"""One visitor's flood, with limits on, limits that visitor."""

import asyncio
import gc
import re
import sqlite3
from contextlib import ExitStack, closing

import pytest

from app.core.settings import Settings
from app.matches.writer import MatchWriter, Pending
from app.players.visitor import Visitor
from app.web import limits
from app.web.routing import run_in_turn
from app.web.site import Site
from tests.support.players import LAYOUT, Seated, ok, pair
from tests.support.server import Server, until
from tests.support.site import another_browser, site
from tests.support.streams import page_socket


@pytest.fixture
def school(sqlite_url, ready_engine):
    with site(sqlite_url, ready_engine) as client:
        yield client


def test_two_pupils_at_the_analysis_board_do_not_lock_their_class_out(school, monkeypatch):
    monkeypatch.setattr(limits.ANALYSIS, "per_player", 3)
    statuses = []
    for presses in (20, 20, 1):
        pupil = another_browser(school)
        pupil.get("/")
        statuses.append([pupil.get("/analysis", params={"layout": LAYOUT}).status_code for _ in range(presses)][-1])
    assert statuses == [429, 429, 200]


def test_a_refused_rematch_costs_only_its_sender(school, monkeypatch):
    ana, ben = pair(school)
    monkeypatch.setattr(limits.NEW_MATCHES, "per_player", 3)
    monkeypatch.setattr(limits.NEW_MATCHES, "per_address", 12)
    assert {ana.send("offer_rematch").status_code for _ in range(20)} >= {429}
    assert Seated.create(school, ben.token).state()["status"] == "waiting"


def test_the_scheduler_knows_of_a_move_only_while_it_is_made(school):
    (ana, ben), scheduler, under_way = pair(school), school.app.site.scheduler, []
    school.app.site.services[MatchWriter].before_commit(lambda _: under_way.append(len(scheduler.moves)))
    ana.act("layout", layout=LAYOUT)
    ben.act("resign_match")
    assert (under_way, scheduler.moves) == ([1, 0], set())


def test_a_move_a_page_and_a_refusal_leave_nothing_for_the_garbage_collector(school):
    def count():
        return sum(type(each) in (Visitor, Pending) for each in gc.get_objects())

    ana, ben = pair(school)
    version = ana.act("layout", layout=LAYOUT)["version"]
    gc.disable()
    try:
        before = count()
        ben.act("play", square="c3", version=version)
        assert [school.get(path).status_code for path in ("/rules", "/api/v1/me")] == [200, 401]
        until(lambda: count() <= before)
    finally:
        gc.enable()


def test_trying_puzzles_stores_few_players_and_none_without_cookies(school, sqlite_url, monkeypatch):
    def stored():
        with closing(sqlite3.connect(sqlite_url.removeprefix("sqlite:///"))) as database:
            return database.execute("SELECT count(*) FROM player").fetchone()[0]

    def attempt(headers):
        answer = another_browser(school).post(path, data={"square": square}, headers=headers | {"hx-request": "true"})
        assert answer.status_code == 200

    monkeypatch.setattr(limits.NEW_PLAYERS, "per_address", 3)
    page = school.get("/puzzles").text
    path, square = re.findall(r'hx-post="(/puzzles/\w+)"', page)[0], re.findall(r'legal[^>]*value="(\w\d)"', page)[0]
    attempt({})
    assert stored() == 0
    for number in range(8):
        attempt({"cookie": f"watch_next=seed{number}"})
    assert stored() == 3


@pytest.mark.parametrize(("method", "ending"), [("GET", "stopped"), ("POST", "finished")])
def test_reading_stops_when_its_client_has_gone_and_writing_does_not(method, ending):
    endings, shared = [], Site(Settings(), Visitor, {})

    async def slow(scope, receive, send):
        try:
            await asyncio.sleep(20 if method == "GET" else 0.2)
            endings.append("finished")
        except asyncio.CancelledError:
            endings.append("stopped")
            raise

    async def hung_up():
        return {"type": "http.disconnect"}

    scope = {"type": "http", "method": method, "path": "/matches.zip", "headers": [], "watch.site": shared}
    asyncio.run(run_in_turn(slow, scope, hung_up, None))
    assert endings == [ending]


def test_a_crowd_is_not_told_of_each_arrival_and_learns_its_size(tmp_path):
    crowd = 40
    with Server(f"sqlite:///{tmp_path}/watch.db", tmp_path) as server, server.client() as client, ExitStack() as stack:
        ana, ben = pair(client)
        watcher = Seated(client, "", ana.id)
        pages = [stack.enter_context(page_socket(server.url, watcher, max_queue=None)) for _ in range(crowd)]
        until(lambda: ok(client.get(f"{ana.path}/presence"))["watching"] == crowd)
        panels = [pages[0].recv(20)]
        while f"{crowd} watching" not in panels[-1]:
            panels.append(pages[0].recv(20))
        assert len(panels) < crowd / 2
        stack.enter_context(page_socket(server.url, ben))
        while "presence here" not in pages[0].recv(20):
            pass
