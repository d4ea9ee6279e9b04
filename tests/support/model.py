"""A match with no server: the model alone, on a clock that the test moves."""

from random import Random

from app.matches.model.change import Change
from app.matches.model.decisions import Action, ActionType, acting_seat, decide, settle_time
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch, Series
from app.matches.model.state import MatchState
from app.matches.model.terms import MatchOptions
from app.rules import Seat
from tests.support.players import CAPTURE, LAYOUT

ORANGE, PINK = Seat


class Model:
    """Orange's player is "ana" and, between friends, pink's is "ben". `log` is every entry so far."""

    def __init__(self, joined=True, **wishes):
        terms = MatchOptions(**wishes).terms(Random(0))
        holders = {"ana": ORANGE} | ({"ben": PINK} if terms.played_apart else {})
        self.now_ms, self.log = 0, []
        self.match = SeatedMatch(
            id="a" * 16,
            created_us=0,
            played_on=None,
            state=MatchState.start(terms, 0),
            names={ORANGE: "Ana", PINK: "Ben"},
            owners={ORANGE: "ana", PINK: "ben" if terms.played_apart else None},
            holders=holders,
            earlier=Series(),
        )
        if terms.played_apart and joined:
            self.add(EntryKind.JOIN, PINK)

    @property
    def state(self):
        return self.match.state

    def change(self, make):
        change = Change(self.match, self.now_ms, self.now_ms if self.match.terms.timed else None)
        result = make(change)
        self.match, self.log = change.result(), [*self.log, *change.entries]
        return result

    def add(self, kind, seat=None, data=None):
        self.change(lambda change: change.add(kind, seat, data))

    def wait(self, seconds):
        self.now_ms += int(seconds * 1000)
        return self.change(settle_time)

    def do(self, seat, kind, version=None, **fields):
        action = Action(ActionType(kind), self.state.version if version is None else version, **fields)
        return self.change(lambda change: decide(change, seat, action, "ana" if seat is ORANGE else "ben"))

    def seat_for(self, player_id, named=None):
        return acting_seat(self.match, player_id, named)

    def play(self, moves=CAPTURE):
        if self.state.round.position is None:
            self.do(self.state.to_act, "layout", layout=LAYOUT)
        for square in moves:
            self.do(self.state.to_act, "play", square=square)
        return self
