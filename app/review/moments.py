"""The moves of a match to learn from: those that decided it, and each player's mistakes."""

from dataclasses import dataclass

from app.engine.puzzles import Goal, exercise_id
from app.engine.review import MoveReview, turning_point
from app.matches.model.state import MatchState
from app.review.review import MatchReview
from app.rules import Position, Seat, Square

MOST_MOMENTS = 2


@dataclass(frozen=True, slots=True)
class Moment:
    index: int
    ply: int
    """The indexes of its round and its move."""
    seat: Seat
    move: MoveReview


def moment_of(state: MatchState, review: MatchReview, index: int) -> Moment | None:
    round_, solved = state.rounds[index], review.rounds.get(index)
    if solved is None or round_.outcome is None:
        return None
    ply = turning_point(solved.review, round_.outcome.winner is round_.starter)
    return (
        None if ply is None or ply < state.given else Moment(index, ply, round_.seat_at(ply), solved.review.moves[ply])
    )


def moments_of(state: MatchState, review: MatchReview) -> list[Moment]:
    """From the rounds that gave the leader most, those that can be learnt from first."""
    leader = state.winner or max(Seat, key=state.total)
    level = state.winner is None and state.total(leader) == state.total(leader.other)
    weighed = [
        (moment.move.could_be_seen, outcome.points, moment)
        for index in review.rounds
        if (outcome := state.rounds[index].outcome) and (level or outcome.winner is leader)
        if (moment := moment_of(state, review, index))
    ]
    return [moment for *_, moment in sorted(weighed, key=lambda each: each[:2], reverse=True)[:MOST_MOMENTS]]


@dataclass(frozen=True, slots=True)
class Mistake:
    index: int
    """Of its round."""
    position: Position
    square: Square
    goal: Goal

    @property
    def exercise_id(self) -> str:
        return exercise_id(self.goal, self.position)


def mistakes_in(state: MatchState, review: MatchReview, seat: Seat) -> list[Mistake]:
    """Those that were in sight, in the order of play."""
    return [
        Mistake(index, solved.positions[move.ply], move.square, Goal.WIN if move.missed_win else Goal.SAFE)
        for index, solved in review.rounds.items()
        for move in solved.review.moves[state.given :]
        if move.could_be_seen and state.rounds[index].seat_at(move.ply) is seat
    ]
