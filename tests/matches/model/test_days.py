import pytest

from app.matches.model.log import EntryKind, Forfeit
from app.matches.model.terms import TimeControl
from app.rules import Malformed
from tests.support.model import ORANGE, PINK, Model
from tests.support.players import CAPTURE, LAYOUT

DAY = 86_400


@pytest.mark.parametrize(
    ("moves", "late"), [(None, ORANGE), ((), PINK), (CAPTURE[:1], ORANGE), (CAPTURE[:4], PINK), (CAPTURE, PINK)]
)
def test_laying_placing_and_moving_each_have_the_days_and_one_reminder(moves, late):
    match = Model(days_per_move=3)
    if moves is not None:
        match.wait(2.9 * DAY)
        match.play(moves)
    before = len(match.log)
    assert [match.wait(days * DAY) for days in (2.4, 0.2, 0.2, 0.19)] == [False] * 4
    assert [entry.kind for entry in match.log[before:]] == [EntryKind.REMINDER]
    assert match.wait(0.011 * DAY)
    assert (match.state.resigned, match.state.forfeit, match.state.due_ms) == (late, Forfeit.DEADLINE, None)


def test_nothing_runs_before_the_friend_joins_and_offers_buy_no_time():
    match = Model(joined=False, days_per_move=1)
    match.do(ORANGE, "layout", layout=LAYOUT)
    assert not match.wait(30 * DAY)
    match.add(EntryKind.JOIN, PINK)
    match.play(CAPTURE[:2])
    deadline = match.state.deadline_ms
    match.wait(0.3 * DAY)
    match.do(PINK, "offer_takeback")
    match.do(ORANGE, "decline_takeback")
    assert match.state.deadline_ms == deadline == 31 * DAY * 1000


def test_days_exclude_a_clock():
    with pytest.raises(Malformed, match="not both"):
        Model(days_per_move=1, clock=TimeControl(60))
