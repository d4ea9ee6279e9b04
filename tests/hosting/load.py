"""Matches played as fast as a server takes them, with a note of all that anyone was shown."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx

from tests.support.players import LAYOUT, Seated, ok
from tests.support.server import until
from tests.support.streams import Events

_MOST_SECONDS = 60


def history(state):
    """Layouts and moves in order: without takebacks, an earlier state's is the start of a later one's."""
    return [step for each in state["rounds"] if each["layout"] for step in (each["layout"], *each["moves"])]


def next_action(state, chance=random):
    if state["phase"] == "layout":
        return {"kind": "layout", "version": state["version"], "layout": LAYOUT}
    return {"kind": "play", "version": state["version"], "square": chance.choice(state["legal"])}


class Load:
    """It ends when told to, when the server goes, or after a minute. Any refusal fails the test."""

    def __init__(self, server, players=6):
        self.moves = 0
        self._server, self._players = server, players
        self._seen, self._lock, self._stop = {}, threading.Lock(), threading.Event()

    def __enter__(self):
        self._deadline = time.monotonic() + _MOST_SECONDS
        self._threads = ThreadPoolExecutor(2 * self._players)
        self._tasks = [self._threads.submit(self._play, random.Random(seed)) for seed in range(self._players)]
        return self

    def __exit__(self, *_):
        self._stop.set()
        for task in self._tasks:
            task.result()
        self._threads.shutdown()

    def wait_for(self, more_moves):
        wanted = self.moves + more_moves
        until(lambda: self.moves >= wanted, _MOST_SECONDS)

    def seen(self):
        with self._lock:
            return dict(self._seen)

    @property
    def _ended(self):
        return self._stop.is_set() or time.monotonic() > self._deadline

    def _saw(self, state):
        with self._lock:
            self._seen[state["id"]] = max(state, self._seen.get(state["id"], state), key=lambda each: each["version"])

    def _play(self, chance):
        with self._server.client() as client, suppress(httpx.TransportError):
            while not self._ended:
                player = Seated.create(client, opponent="local", rounds=2)
                self._saw(state := player.state())
                self._tasks.append(self._threads.submit(self._watch, player))
                while state["status"] == "playing":
                    self._saw(state := ok(player.send(**next_action(state, chance))))
                    self.moves += 1

    def _watch(self, player):
        url = f"{self._server.url}{player.path}/events"
        with suppress(httpx.TransportError), httpx.stream("GET", url, trust_env=False, verify=False) as response:
            for state in Events(response).messages:
                if state:
                    self._saw(state)
                if self._ended or (state and state["status"] != "playing"):
                    break


def assert_nothing_lost(client, seen):
    assert seen
    for match_id, shown in seen.items():
        stored = ok(client.get(f"/api/v1/matches/{match_id}"))
        assert stored["version"] >= shown["version"]
        assert history(stored)[: len(history(shown))] == history(shown)
