"""How a match feels in Chromium, on a phone's screen, over a slow link on loopback and over one that drops.

Run `python -m benchmarks.feel`. It fails if a target is missed.
"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks import dropping_link
from benchmarks.load import report
from benchmarks.load.games import new_script
from benchmarks.load.report import Figure
from tests.support.browser import PHONE, Person, launch
from tests.support.feel import WATCH_THE_PAGE, play_through, since_tap
from tests.support.players import pair
from tests.support.relay import Relay
from tests.support.server import Server

ROUND_TRIP_MS = 300
_PAGE_SETTLES_MS = 2500
_STEPS = 8


def measure(browser: Browser, server: Server) -> list[Figure]:
    samples = defaultdict[str, list[float]](list)
    with Relay(server.port, ROUND_TRIP_MS) as near, Relay(server.port, ROUND_TRIP_MS) as far:
        seated = pair(server.client(), clock={"seconds": 600})
        people = [Person(browser, link.url, **PHONE) for link in (near, far)]
        for person, seat in zip(people, seated, strict=True):
            person.context.add_init_script(WATCH_THE_PAGE)
            person.sit(seat).page.wait_for_timeout(_PAGE_SETTLES_MS)
        first_visit, before = near.bytes_down, [near.bytes_down, far.bytes_down]
        for mover, moved in play_through(people, seated, new_script()):
            people[mover].page.wait_for_timeout(ROUND_TRIP_MS)  # for anything else that the action brings
            if moved:
                samples["own"].append(since_tap(people[mover], people[mover], "pawn"))
                samples["other"].append(since_tap(people[mover], people[1 - mover], "pawn"))
                samples["bytes"].append((near, far)[mover].bytes_down - before[mover])
            before = [near.bytes_down, far.bytes_down]
        shifts = [shift for person in people for shift in person.page.evaluate("watched.shifts")]
        reader = people[0].open(f"/m/{seated[0].id}/replay/2/0")
        reader.page.wait_for_timeout(_PAGE_SETTLES_MS)
        for _ in range(_STEPS):
            reader.hit(reader.page.locator("#step-forward"))
            reader.page.wait_for_timeout(2 * ROUND_TRIP_MS)
            samples["step"].append(since_tap(reader, reader, "scene"))
        for person in people:
            person.context.close()

    def timed(what: str, name: str, at_most: float) -> Figure:
        return Figure(what, median(samples[name]), ROUND_TRIP_MS, "a round trip", "ms", at_most=at_most)

    def weighed(what: str, size: float, most_kb: float) -> Figure:
        return Figure(what, size / 1000, most_kb, "the target", "KB", ceiling=most_kb)

    moves = len(samples["own"])
    return [
        timed("From a tap to the pawn moving", "own", 0.25),
        timed("From a tap to the opponent's pawn moving", "other", 1.3),
        timed("A step in a replay", "step", 0.25),
        weighed("Bytes down to the mover's page, median", median(samples["bytes"]), 2),
        weighed("The same for a fresh page's first move", max(samples["bytes"][:2]), 4),
        weighed("The same at most", max(samples["bytes"]), 4),
        weighed("A first visit to a match", first_visit, 100),
        Figure("Controls that shift on either page", len(shifts), moves, "moves", ceiling=0),
    ]


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        with Server(f"sqlite:///{folder}/watch.db", Path(folder), rate_limits="off") as server:
            server.client().get("/puzzles").raise_for_status()  # answers once the solver has loaded
            figures = measure(launch(playwright, whole=True), server)
            figures += dropping_link.measure(launch(playwright), server, ROUND_TRIP_MS)
        sys.exit(not report.print_table(figures))


if __name__ == "__main__":
    main()
