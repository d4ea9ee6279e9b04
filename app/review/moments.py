"""The moves that decided a match."""

from dataclasses import dataclass

from app.engine.coach.verdicts import Judged, turning_point
from app.matches.model.state import MatchState
from app.review.review import MatchReview
from app.rules import Seat

MOST_MOMENTS = 2


@dataclass(frozen=True, slots=True)
class Moment:
    index: int
    ply: int
    """The indexes of its round and its move."""
    seat: Seat
    judged: Judged


def moment_of(state: MatchState, review: MatchReview, index: int) -> Moment | None:
    round_, solved = state.rounds[index], review.rounds.get(index)
    if solved is None or round_.outcome is None:
        return None
    ply = turning_point(solved.judged, solved.review.values, round_.outcome.winner is round_.starter)
    return None if ply is None or ply < state.given else Moment(index, ply, round_.seat_at(ply), solved.judged[ply])


def moments_of(state: MatchState, review: MatchReview) -> list[Moment]:
    """From the rounds that gave the leader most, those that can be learnt from first."""
    leader = state.winner or max(Seat, key=state.total)
    level = state.winner is None and state.total(leader) == state.total(leader.other)
    weighed = [
        (moment.judged.could_be_seen, outcome.points, moment)
        for index in review.rounds
        if (outcome := state.rounds[index].outcome) and (level or outcome.winner is leader)
        if (moment := moment_of(state, review, index))
    ]
    return [moment for *_, moment in sorted(weighed, key=lambda each: each[:2], reverse=True)[:MOST_MOMENTS]]
