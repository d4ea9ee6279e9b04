"""What a clock allows for the network."""

import pytest

from app.matches.model.change import Change
from app.matches.model.decisions import Action, ActionType, decide, settle_time
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch, Series
from app.matches.model.state import MatchState
from app.matches.model.terms import Opponent, Terms, TimeControl
from app.rules import Seat, Setup
from tests.support.players import LAYOUT


def moving_at(clock_ms, allowance_ms):
    """Orange's clock of a minute has run since 0."""
    terms = Terms(rounds=2, setup=Setup.SETTER, opponent=Opponent.LOCAL, starter=Seat.ORANGE, clock=TimeControl(60))
    nobody = {"names": {}, "owners": {}, "holders": {}, "earlier": Series()}
    opening = Change(SeatedMatch(id="", created_us=0, played_on=None, state=MatchState.start(terms, 0), **nobody), 0, 0)
    for kind, data in ((EntryKind.LAYOUT, LAYOUT), (EntryKind.PLAY, "a1"), (EntryKind.PLAY, "c3")):
        opening.add(kind, opening.state.to_act, data)
    change = Change(opening.result(), 0, clock_ms)
    change.allowance_ms = allowance_ms
    if not settle_time(change):
        decide(change, Seat.ORANGE, Action(ActionType.PLAY, change.state.version, "a2"))
    return change.state


@pytest.mark.parametrize(
    ("took", "allowance", "left"), [(5000, 0, 55_000), (5000, 300, 55_300), (100, 1000, 60_000), (60_200, 300, 100)]
)
def test_the_allowance_is_not_charged_and_never_adds_time(took, allowance, left):
    state = moving_at(took, allowance)
    assert (state.clocks.orange_ms, state.clocks.left(Seat.PINK, took)) == (left, 60_000)


def test_the_flag_falls_once_the_allowance_is_spent():
    assert moving_at(60_300, 300).rounds[0].outcome.ending == "timeout"
