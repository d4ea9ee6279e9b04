"""Arena: whoever finishes is paired again, until the time is up."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import NamedTuple

from app.tournaments.pairing.history import PairingHistory
from app.tournaments.pairing.matching import heaviest_matching, weigh
from app.tournaments.pairing.results import Format, Pair, Pairing
from app.tournaments.pairing.standings import tallies


class _Cost(NamedTuple):
    """What is wrong with a pair, gravest first."""

    repeated: bool
    times_before: int
    place_in_queue: int
    """Adds up to the same for every pairing, except for who is left over."""
    just_met: bool
    score_gap: int
    start_clash: int


def arena_pairs(
    waiting: Sequence[str], playing: Collection[str], past: Sequence[Pairing], *, patient: bool = True
) -> tuple[Pair, ...]:
    """Pairs those who are free, given longest wait first. Unless `patient`, at most one is left waiting."""
    history = PairingHistory(past)
    if patient and len(waiting) == 2 and _worth_waiting(waiting[0], waiting[1], playing, history):
        return ()
    tally = tallies(Format.ARENA, past)
    costs = {}
    for (earlier, one), (later, other) in combinations(enumerate(waiting), 2):
        meetings = history.meetings(one, other)
        costs[earlier, later] = _Cost(
            repeated=meetings > 0,
            times_before=meetings,
            place_in_queue=earlier + later,
            just_met=history.just_met(one, other),
            score_gap=(tally[one].score - tally[other].score) ** 2,
            start_clash=history.start_clash(one, other),
        )
    matching = heaviest_matching(len(waiting), weigh(len(waiting), costs))
    return tuple(history.seated(waiting[one], waiting[other]) for one, other in matching)


def _worth_waiting(one: str, other: str, playing: Collection[str], history: PairingHistory) -> bool:
    """Whether they have just played each other, and one of them has met someone now in a match less often."""
    meetings = history.meetings(one, other)
    return history.just_met(one, other) and any(
        history.meetings(free, busy) < meetings for free in (one, other) for busy in playing
    )
