"""The mistakes of a match, which come back as exercises until they are solved."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session

from app.engine.coach.exercises import Goal, exercise_id
from app.matches.model.state import DAY_MS, MatchState
from app.review.review import MatchReview
from app.rules import Position, Seat, Square
from app.training import queries

MOST_KEPT = 30
REST_MS = DAY_MS // 2
"""How long until one comes back: by the next day, whatever the time of day."""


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


def made_in(state: MatchState, review: MatchReview, seat: Seat) -> list[Mistake]:
    """Those that were in sight, in the order of play."""
    return [
        Mistake(index, solved.positions[ply], solved.review.moves[ply].square, _goal(judged.missed_win))
        for index, solved in review.rounds.items()
        for ply, judged in enumerate(solved.judged)
        if judged.could_be_seen and ply >= state.given and state.rounds[index].seat_at(ply) is seat
    ]


def keep(session: Session, player_id: str, made: Sequence[Mistake], at_ms: int) -> None:
    for mistake in made:
        queries.add_mistake(session, player_id, mistake.exercise_id, at_ms, at_ms + REST_MS)
    if made:
        queries.keep_latest_mistakes(session, player_id, MOST_KEPT)


def note_try(session: Session, player_id: str, exercise: str, solved: bool, now_ms: int) -> bool:
    """One that is due goes if it is solved, and otherwise rests again. False if it is no mistake of theirs."""
    row = queries.find_mistake(session, player_id, exercise)
    if row and row.due_ms <= now_ms:
        if solved:
            session.delete(row)
        else:
            row.due_ms = now_ms + REST_MS
    return row is not None


def _goal(missed_win: bool) -> Goal:
    return Goal.WIN if missed_win else Goal.SAFE
