"""Two impatient players on a slow link press whatever they see. WATCH_TEST_PRESSES and WATCH_TEST_SEED vary the run."""

import os
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import Error

from tests.support.browser import PHONE
from tests.support.players import pair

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


class Monkey:
    """Holds each request against the press that promised it."""

    def __init__(self, person, seated):
        self.person, self.faults, self.counts = person, [], Counter()
        self._promised, self._in_flight, self._refusals = [], [], 0
        person.page.expose_function("report", self._heard)
        person.page.add_init_script(path=Path(__file__).with_name("monkey.js"))
        person.sit(seated)

    def _heard(self, event):
        if event["type"] == "vanished":
            self.faults.append(("a tap vanished", event))
        elif event["type"] == "arrived":  # in the rematch, where presses meant for the last match no longer apply
            self._promised, self._in_flight, self._refusals = [], [], 0
        elif event["type"] == "note":
            self._refusals -= 1
        elif event["type"] == "sent":
            self._sent(asked_by(event["route"], event["form"]))
        elif event["type"] == "answered":
            self._answered(event["status"])
        else:
            self._pressed(event)

    def _pressed(self, press):
        seen = press["seen"]
        over = seen and seen["kind"] == "square" and None in (seen.get("round"), press.get("round"))
        if seen and any(seen.get(key) != press.get(key) for key in ("kind", "label", *(() if over else ["round"]))):
            self.faults.append(("the tap was meant for another control", press))
        if press["again"]:
            self.faults.append(("a double tap counted twice", press))
        if promise := named_by(press):
            under_way = [*self._in_flight, *(each[:2] for each, _ in self._promised)]
            rival = promise[0] in (*WAITING, "swap") and any(kind in WAITING for kind, _ in under_way)
            self._promised.append((promise, rival or promise[:2] in under_way))

    def _sent(self, asked):
        self._in_flight.append(asked[:2])
        self.counts[asked[0]] += 1
        while self._promised:
            promise, repeats_one_under_way = self._promised.pop(0)
            if promise[:2] == asked[:2] and promise[2] in (None, asked[2]):
                return
            if not repeats_one_under_way:
                self.faults.append(("a press was skipped", promise))
        self.faults.append(("no control named this", asked))

    def _answered(self, status):
        del self._in_flight[:1]
        self._refusals += status >= 400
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

    def settle(self):
        """Once the queue has drained, every press has been sent and every refusal shown."""
        self.person.tap_at(1, 1)  # on nothing: it shows whether the last tap had its click
        sent = None
        while sent != self.counts.total():
            sent = self.counts.total()
            self.person.page.wait_for_timeout(1500)
        self.faults += [("a press was never sent", promise) for promise, repeat in self._promised if not repeat]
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
