"""Matches side by side, each between a phone whose link keeps dropping and a program on a sound one. `feel` runs it."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from itertools import zip_longest
from random import Random
from statistics import median
from threading import Event, Thread

import httpx
from playwright.sync_api import Browser

from benchmarks.load.games import new_script
from benchmarks.load.report import Figure
from tests.support.browser import PHONE, Person
from tests.support.players import pair, states
from tests.support.relay import Relay
from tests.support.server import Server

MATCHES = 8
DROP_SECONDS = (2, 20)
_THINKING_SECONDS = 0.8
_MOST_SECONDS = 300
_ON_SHOW = """() => {
    const has = (selector) => Boolean(document.querySelector(selector));
    const round = document.querySelector("#panel").dataset.scene.split("/")[1] - 1;
    const asks = has("#go-on") ? "go on" : has("#laying") ? "lay" : has("[data-mover]") ? "move" : null;
    const free = asks && !has("[data-js-ahead], [data-js-unsure], .htmx-request");
    return free ? [asks, round, document.querySelectorAll("#strip li").length] : null;
}"""


class _Match:
    def __init__(self, browser: Browser, server: Server, link: Relay, sound_link: Relay, seed: int) -> None:
        self._link, self._sound_link, self._chance = link, sound_link, Random(seed)
        self._layouts, self._moves = list[str](), list[list[str]]()
        for move in new_script():
            if move.type == "layout":
                self._layouts.append(move.value)
                self._moves.append([])
            else:
                self._moves[-1].append(move.value)
        self._player, self._opponent = pair(server.client())
        self.person = Person(browser, link.url, reduced_motion="reduce", **PHONE).sit(self._player)
        self.over = Event()
        self.taps = Counter[tuple[str, int, int]]()
        self._on_show: tuple[str, int, int] | None = None
        self._shown_at = self._began = self._ended = 0.0
        self._drops = list[tuple[float, float]]()
        self._tapped_at, self._heard_at = dict[tuple[int, int], float](), dict[tuple[int, int], float]()

    def start(self) -> None:
        self._began = time.monotonic()
        for work in (self._drop_now_and_then, self._oppose):
            Thread(target=work, daemon=True).start()

    def _drop_now_and_then(self) -> None:
        """Each drop lies at random in a stretch three times its length. It resets connections, or hangs them."""
        while not self.over.is_set():
            seconds, share = self._chance.uniform(*DROP_SECONDS), self._chance.random()
            drop: Callable[[], None] = self._chance.choice((self._link.cut, self._link.hang))
            if self.over.wait(2 * seconds * share):
                return
            began = time.monotonic()
            drop()
            self.over.wait(seconds)
            self._link.restore()
            self._drops.append((began, time.monotonic()))
            self.over.wait(2 * seconds * (1 - share))

    def _oppose(self) -> None:
        answered = None
        with httpx.stream(
            "GET", f"{self._sound_link.url}{self._opponent.path}/events", trust_env=False, timeout=30
        ) as events:
            for state in states(events):
                for number, each in enumerate(state["rounds"]):
                    for ply in range(len(each["moves"])):
                        self._heard_at.setdefault((number, ply), time.monotonic())
                if state["status"] == "finished":
                    break
                if state["to_act"] == "pink" and state["version"] != answered:
                    answered, number = state["version"], len(state["rounds"]) - 1
                    if state["phase"] == "layout":
                        self._opponent.lay(self._layouts[number])
                    else:
                        self._opponent.play(self._moves[number][len(state["rounds"][number]["moves"])])
        self._ended = time.monotonic()
        self.over.set()

    def look_and_tap(self) -> None:
        """The player does whatever the page asks for, and so taps again if it takes a move back."""
        seen, now = self.person.page.evaluate(_ON_SHOW), time.monotonic()
        asked = (seen[0], seen[1], seen[2]) if seen else None
        if asked != self._on_show:
            self._on_show, self._shown_at = asked, now
        if asked is None or now - self._shown_at < _THINKING_SECONDS:
            return
        what, number, ply = asked
        if what == "lay":  # through the API, since the script's board would take twenty swaps
            if not self._player.state()["rounds"][number]["layout"]:
                self._player.lay(self._layouts[number])
            return
        control = self.person.square(self._moves[number][ply]) if what == "move" else self.person.page.locator("#go-on")
        box = control.evaluate("(control) => control.getBoundingClientRect().toJSON()")
        self.person.tap_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.taps[asked] += 1
        self._on_show = None
        if what == "move":
            self._tapped_at.setdefault((number, ply), time.monotonic())

    def wrong_moves(self) -> int:
        """Those in which the stored match differs from the script: lost, doubled or never reached."""
        stored = [square for each in self._player.state()["rounds"] for square in each["moves"]]
        return sum(one != other for one, other in zip_longest(stored, (s for each in self._moves for s in each)))

    def waits(self) -> list[float]:
        """For each move that a drop held up, the seconds from the link's last return to the opponent's having it."""
        waits = []
        for move, tapped in self._tapped_at.items():
            heard = self._heard_at.get(move, tapped)
            if returns := [ended for _, ended in self._drops if tapped < ended < heard]:
                waits.append(heard - max(returns))
        return waits

    def seconds_down_and_in_all(self) -> tuple[float, float]:
        return sum(ended - began for began, ended in self._drops), (self._ended or time.monotonic()) - self._began


def measure(browser: Browser, server: Server, round_trip_ms: int) -> list[Figure]:
    with ExitStack() as stack:
        sound, *links = (stack.enter_context(Relay(server.port, round_trip_ms)) for _ in range(MATCHES + 1))
        matches = [_Match(browser, server, link, sound, seed) for seed, link in enumerate(links)]
        for match in matches:
            match.start()
        deadline = time.monotonic() + _MOST_SECONDS
        while (playing := [each for each in matches if not each.over.is_set()]) and time.monotonic() < deadline:
            for match in playing:
                match.look_and_tap()
            time.sleep(0.1)
        for match in matches:
            match.person.context.close()
    taps = [count for match in matches for count in match.taps.values()]
    faults = sum(taps) - len(taps) + sum(match.wrong_moves() for match in matches)
    waits = [wait for match in matches for wait in match.waits()]
    down, in_all = map(sum, zip(*(match.seconds_down_and_in_all() for match in matches), strict=True))
    returned = f"From the link's return to the opponent having the move ({len(waits)} waited)"
    return [
        Figure("Time that the dropping links were down", down, in_all, "in all", "s"),
        Figure("Moves lost, doubled or tapped twice", faults, len(taps), "taps", ceiling=0),
        Figure(returned, median(waits) * 1000, round_trip_ms, "a round trip", "ms", ceiling=2000),
    ]
