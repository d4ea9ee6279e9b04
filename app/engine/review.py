"""Every move of a round, measured against the best one and against what a person could have seen."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate
from statistics import fmean
from typing import Self

from app.engine import solver
from app.engine.analysis import Analysis, turns_to_end
from app.rules import Position, Square

IN_SIGHT = 6
"""The most turns, the move itself included, that a player is expected to look ahead."""
AT_A_GLANCE = 2
WORTH_SAYING = 4
"""A move that leaves the winner the same is a fault only if it moves the end by this many turns."""


class Mark(StrEnum):
    """What a move did to the result of perfect play."""

    BEST = "best"
    SLOWER = "slower"
    """The same player still wins, but a win comes later or a loss sooner."""
    LOSING = "losing"
    """The mover had a win and chose a loss."""


class Verdict(StrEnum):
    """How hard that was to see for a person, who looks only a few turns ahead."""

    FOUND = "found"
    """The only square that wins, where a glance would not have ruled out the others."""
    FINE = "fine"
    HIDDEN = "hidden"
    """It gave up a win, but both the win and the loss were out of sight."""
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True, slots=True)
class MoveReview:
    ply: int
    square: Square
    mark: Mark
    before: int
    """The value of the position for the mover."""
    after: int
    """The value of the chosen square for the mover."""
    cost: int
    better: tuple[Square, ...]
    """The best squares, or none if the move was one of them."""
    accuracy: float
    punished_at: Square | None
    """Where the opponent can then win at once."""
    forced: bool = False
    """Whether there was no way to go wrong: one legal square, or several of the same value."""
    verdict: Verdict = Verdict.FINE
    turns: int = 0
    """How far ahead one must look to see the reason for the verdict."""
    missed_win: bool = False
    """Whether a fault shows sooner as a win that was missed than as a loss that was allowed."""

    @property
    def could_be_seen(self) -> bool:
        return self.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)

    @property
    def at_fault(self) -> bool:
        return self.could_be_seen or self.verdict is Verdict.HIDDEN


@dataclass(frozen=True, slots=True)
class RoundReview:
    moves: tuple[MoveReview, ...]
    values: tuple[int, ...]
    """The starter's value after 0, 1, 2... plies. For a won position, the signed points."""
    decisive: int | None
    """The ply of the last losing move. With none: the winner's placement, or `None` if the round was not played out."""


def review_round(position: Position) -> RoundReview:
    """Review the moves that led to `position`, whether or not they finish the round."""
    return review_from(positions_in(position), analyses_of(position))


def positions_in(position: Position) -> tuple[Position, ...]:
    """Before each of its moves, and after the last."""
    return tuple(accumulate(position.moves, Position.play, initial=Position(position.layout)))


def analyses_of(position: Position) -> tuple[Analysis, ...]:
    """Before each of its moves, or with none, of the bare board."""
    return tuple(map(solver.analyse, positions_in(position)[:-1] or (position,)))


def review_from(positions: Sequence[Position], analyses: Sequence[Analysis]) -> RoundReview:
    moves = list(map(review_move, positions, analyses, positions[-1].moves))
    values = (max(analyses[0].squares.values()), *(-move.after if move.ply % 2 else move.after for move in moves))
    return RoundReview(tuple(moves), values, _decisive(positions[-1], moves))


def accuracy(moves: Iterable[MoveReview]) -> float | None:
    """The mean accuracy of the moves that were not forced, or `None` if there are none."""
    scores = [move.accuracy for move in moves if not move.forced]
    return fmean(scores) if scores else None


def review_move(position: Position, analysis: Analysis, square: Square) -> MoveReview:
    """`analysis` is of `position`, in which `square` was chosen."""
    best, following = analysis.best, position.play(square)
    before, after = analysis.squares[best[0]], analysis.squares[square]
    mark = Mark.BEST if after == before else Mark.LOSING if after < 0 < before else Mark.SLOWER
    move = MoveReview(
        ply=len(position.moves),
        square=square,
        mark=mark,
        before=before,
        after=after,
        cost=before - after,
        better=() if mark is Mark.BEST else best,
        accuracy=_score(before, after),
        punished_at=following.winning_now[0] if after == 1 - following.points and not following.placing else None,
        forced=len(best) == len(analysis.squares),
    )
    return _with_praise(move, position, analysis) if mark is Mark.BEST else _with_blame(move, position)


def _with_praise(move: MoveReview, position: Position, analysis: Analysis) -> MoveReview:
    others = [value for square, value in analysis.squares.items() if square != move.square]
    if others and max(others) < 0 < move.after:
        turns = min(turns_to_end(position, move.after), turns_to_end(position, max(others)))
        if turns > AT_A_GLANCE:
            return replace(move, verdict=Verdict.FOUND, turns=turns)
    return move


def _with_blame(move: MoveReview, position: Position) -> MoveReview:
    best, chosen = turns_to_end(position, move.before), turns_to_end(position, move.after)
    if move.mark is Mark.LOSING:
        missed_win = best < chosen
    elif move.cost >= WORTH_SAYING and move.after > 0 and best <= IN_SIGHT:
        missed_win = True
    elif move.cost >= WORTH_SAYING and move.before < 0 and chosen <= IN_SIGHT < best:
        missed_win = False
    else:
        return move
    turns = best if missed_win else chosen
    verdict = Verdict.BLUNDER if turns <= AT_A_GLANCE else Verdict.MISTAKE if turns <= IN_SIGHT else Verdict.HIDDEN
    return replace(move, verdict=verdict, turns=turns, missed_win=missed_win)


def _score(before: int, after: int) -> float:
    """Nothing for throwing a win away. Otherwise 50 for keeping the result, and up to 50 for keeping its points."""
    if after < 0 < before:
        return 0.0
    smaller, larger = sorted((abs(before), abs(after)))
    return 50 + 50 * smaller / larger


def _decisive(position: Position, moves: list[MoveReview]) -> int | None:
    losing = [move.ply for move in moves if move.mark is Mark.LOSING]
    if losing:
        return losing[-1]
    return moves[-1].ply % 2 if position.ending else None


def turning_point(review: RoundReview, starter_won: bool) -> int | None:
    """The ply at which the loser last gave up a win, if that was in sight, or else of their last fault.

    With no fault it is the winner's placement.
    A round that its loser gave up while winning has no such ply.
    """
    moves, values = review.moves, review.values
    if (values[-1] > 0) != starter_won:
        return None
    loser, winner = int(starter_won), int(not starter_won)
    given_back = (ply for ply in range(winner, len(moves), 2) if (values[ply + 1] > 0) != starter_won)
    since = max(given_back, default=0)
    faults = [ply for ply in range(loser, len(moves), 2) if ply >= since and moves[ply].at_fault]
    if faults and moves[faults[0]].could_be_seen and (values[faults[0]] > 0) != starter_won:
        return faults[0]
    return faults[-1] if faults else winner if winner < len(moves) else None


@dataclass(frozen=True, slots=True)
class SolvedRound:
    positions: tuple[Position, ...]
    """Before each move, and after the last."""
    analyses: tuple[Analysis, ...]
    review: RoundReview

    @classmethod
    def of(cls, position: Position, analyses: tuple[Analysis, ...]) -> Self:
        positions = positions_in(position)
        return cls(positions, analyses, review_from(positions, analyses))

    @classmethod
    def from_text(cls, position: Position, text: str) -> Self:
        stored = zip(positions_in(position), json.loads(text), strict=False)
        return cls.of(position, tuple(Analysis.of(dict(zip(at.legal, each, strict=True))) for at, each in stored))

    @property
    def text(self) -> str:
        """For each move, the values of the legal squares in layout order. This is stored."""
        return json.dumps([list(each.squares.values()) for each in self.analyses], separators=(",", ":"))


def solve_round(position: Position) -> SolvedRound:
    return SolvedRound.of(position, analyses_of(position))
