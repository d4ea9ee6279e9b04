"""Two impatient players on a slow link press whatever they see. WATCH_TEST_PRESSES and WATCH_TEST_SEED vary the run."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import Error

from tests.support.browser import PHONE
from tests.support.players import pair
from tests.support.server import until

pytestmark = pytest.mark.slow

PRESSES = int(os.environ.get("WATCH_TEST_PRESSES", 130))
SEED = int(os.environ.get("WATCH_TEST_SEED", 1))
WEIGHTS = {
    "legal": 12,
    "square": 0.15,
    "tile": 0.3,
    "menu": 1,
    "button": 4,
    "Give up the whole match": 1.5,
    "Try again": 0,  # these two leave for another match
    "Try again from there": 0,
    "Help Ana back into their seat": 0,
    "Help Ben back into their seat": 0,
}
WAITING = ("play", "layout", "go-on")
"""While one of these is under way, the page itself refuses another, with a note."""
REACTIONS = {"Hello!": "hello", "Good luck!": "good_luck", "Good move!": "good_move", "Oops!": "oops"}
REACTIONS |= {"Thanks!": "thanks", "Good game!": "good_game"}
ACTIONS = {
    "Confirm the board": "layout",
    "Give up this round": "resign_round",
    "Give up the whole match": "resign_match",
    "Take back": "offer_takeback",
    "Hint": "hint",
    "Rematch": "rematch",
}


def named_by(press):
    """The request that a control's own words promise, or `None` if they promise none."""
    kind, label, round_ = press["kind"], press["label"], press.get("round")
    if kind == "square":
        return "play", label, round_
    if kind == "tile":
        return ("swap", f"{press['picked']} {label}", round_) if press.get("picked") not in (None, label) else None
    if kind == "menu" or label == "Keep playing" or press["dimmed"]:
        return None
    if label in REACTIONS:
        return "react", REACTIONS[label], None
    if label in ("Accept", "Decline"):
        return f"{label.lower()}_{press['about'].rpartition('-')[2]}", None, None
    return {"Shuffle": "shuffle", "Next round": "go-on"}.get(label) or ACTIONS[label], None, round_


def asked_by(route, form):
    kind, round_ = form.get("type", "play"), form.get("round")
    if route == "react":
        return "react", form["reaction"], None
    if route == "go-on":
        return "go-on", None, form["seen"]
    if route == "draft":
        return ("swap", f"{form['picked']} {form['square']}", round_) if "square" in form else ("shuffle", None, round_)
    if kind in ("offer_rematch", "accept_rematch"):
        return "rematch", None, None
    return kind, form.get("square"), round_ if kind in ("play", "layout", "resign_round") else None


@dataclass
class Promise:
    request: tuple
    scene: str
    """The version and the round that it was pressed on."""
    excused: bool
    """Whether the page has a reason not to send it."""


class Monkey:
    """Holds each request against the press that promised it."""

    def __init__(self, person, seated):
        self.person, self.faults, self.counts = person, [], Counter()
        self._arrived()
        person.page.expose_function("report", self._heard)
        person.page.add_init_script(path=Path(__file__).with_name("monkey.js"))
        person.sit(seated)

    def _heard(self, event):
        match event["type"]:
            case "vanished":
                self.faults.append(("a tap vanished", event))
            case "arrived":
                self._arrived()
            case "note":
                self._refusals -= 1
            case "drawn":
                self._drawn(event["scene"])
            case "overtaken":
                self._overtaken(event["scene"])
            case "sent":
                self._sent(event["number"], asked_by(event["route"], event["form"]))
            case "sent again":
                self._sent_again(asked_by(event["route"], event["form"]))
            case "answered":
                self._answered(event["number"], event["status"])
            case "pressed":
                self._pressed(event)

    def _arrived(self):
        """In the rematch, presses meant for the last match no longer apply."""
        self._promised, self._in_flight, self._refusals, self._stuck = [], {}, 0, None

    def _drawn(self, scene):
        """There is nothing to send or to say once the next round is on show."""
        for promise in self._promised:
            kind, _, round_ = promise.request
            promise.excused |= kind == "go-on" and int(scene.split("/")[1]) > int(round_)

    def _overtaken(self, scene):
        """The page has said that the match moved on before a press, which stood behind another, had its turn."""
        for promise in self._promised:
            promise.excused |= promise.request[0] in WAITING and promise.scene != scene

    def _pressed(self, press):
        seen = press["seen"]
        over = seen and seen["kind"] == "square" and None in (seen.get("round"), press.get("round"))
        if seen and any(seen.get(key) != press.get(key) for key in ("kind", "label", *(() if over else ["round"]))):
            self.faults.append(("the tap was meant for another control", press))
        if press["again"]:
            self.faults.append(("a double tap counted twice", press))
        if request := named_by(press):
            under_way = [each[:2] for each in (*self._in_flight.values(), *(each.request for each in self._promised))]
            rival = request[0] in (*WAITING, "swap") and any(kind in WAITING for kind, _ in under_way)
            excused = rival or request[:2] in under_way or self._stuck in self._in_flight
            self._promised.append(Promise(request, press["scene"], excused))

    def _sent(self, number, asked):
        self._in_flight[number] = asked
        self.counts[asked[0]] += 1
        while self._promised:
            promise = self._promised.pop(0)
            if promise.request[:2] == asked[:2] and promise.request[2] in (None, asked[2]):
                return
            if not promise.excused:
                self.faults.append(("a press was skipped", promise))
        self.faults.append(("no control named this", asked))

    def _sent_again(self, asked):
        """The answer is late. Until it comes, the page refuses every press, with a note."""
        self._stuck = next((number for number, each in self._in_flight.items() if each == asked), None)
        if self._stuck is None or asked[0] not in WAITING:
            self.faults.append(("this was sent twice", asked))

    def _answered(self, number, status):
        del self._in_flight[number]
        self._refusals += status >= 400 and number != self._stuck  # the refusal of a copy is no news
        if status >= 500:
            self.faults.append(("a server error", status))

    def press(self, chance):
        page, choice, think_ms = self.person.page, chance.random(), chance.choice((0, 0, 60, 180))
        gap_ms = chance.choice((None, None, 80, 220))
        try:
            spot = page.evaluate("([chance, weights]) => window.aim?.(chance, weights)", [choice, WEIGHTS])
        except Error:  # the page is being replaced
            return
        if spot:
            page.wait_for_timeout(think_ms)
            self.person.tap_at(*spot)
            if gap_ms:
                page.wait_for_timeout(gap_ms)
                self.person.tap_at(*spot)

    def _is_idle(self):
        """The next request in the queue is reported just after the answer to the last."""
        before = self.counts.total(), len(self._in_flight)
        try:
            self.person.page.evaluate("new Promise((resolve) => setTimeout(() => resolve(report({type: 'all'})), 100))")
        except Error:  # the page is being replaced
            return False
        return before == (self.counts.total(), 0) and not self._in_flight

    def settle(self):
        """Once the queue has drained, every press has been sent and every refusal shown."""
        self.person.tap_at(1, 1)  # on nothing: it shows whether the last tap had its click
        until(self._is_idle)
        self.faults += [("a press was never sent", promise) for promise in self._promised if not promise.excused]
        if self._refusals > 0:
            self.faults.append(("refusals were not shown", self._refusals))


def test_random_presses_do_what_they_name_and_none_vanishes(person, api, slow):
    chance, (ana, ben) = Random(SEED), pair(api, rounds=2)
    phone = PHONE | {"viewport": {"width": 390, "height": 664}}
    monkeys = [Monkey(person(slow, **phone), ana), Monkey(person(slow), ben)]
    for _ in range(PRESSES):
        monkey = chance.choice(monkeys)
        monkey.press(chance)
        monkey.person.page.wait_for_timeout(chance.choice((0, 50, 150, 400)))
    for monkey in monkeys:
        monkey.settle()
    counts = sum((monkey.counts for monkey in monkeys), Counter())
    print(dict(counts))
    faults = [fault for monkey in monkeys for fault in monkey.faults]
    assert not faults, "\n".join(map(str, faults))
    assert counts["play"] >= 10
    assert len(counts) >= 4
