"""A player's sight: which choices count, how they are stored, and the figure over time."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlmodel import Session

from app.core.system import moment
from app.engine.coach.sight import Evidence, Sight, estimate
from app.engine.review import SolvedRound
from app.matches.model.state import MatchState, Ply
from app.matches.model.terms import COUNTED_ORIGINS
from app.players.queries import players
from app.review.queries import reviews
from app.rules import Seat

ROUNDS = 40
"""Sight is estimated from this many of the latest rounds."""
CHARTED_ROUNDS = 160
_CHART_POINTS = 20


@dataclass(frozen=True, slots=True)
class SightThen:
    at: datetime
    sight: Sight


def evidence_text(state: MatchState, index: int, solved: SolvedRound | None, seat: Seat) -> str:
    """Of the seat's own choices: not those made after a hint, or in place of moves that were taken back."""
    round_, unaided = state.rounds[index], []
    for ply, square in enumerate(round_.moves):
        if solved and round_.seat_at(ply) is seat and not state.was_aided(Ply(index, ply)):
            values = solved.analyses[ply].squares
            unaided.append(Evidence.of_choice(solved.positions[ply], values, square, state.terms.beginner_help))
    total = Evidence.total(unaided)
    weights = [round(weight, 2) for weight in total.weights]
    return json.dumps([total.decisions, *weights], separators=(",", ":")) if total.decisions else ""


def now(rounds: Sequence[Any]) -> Sight | None:
    """From rows of `reviews.latest_rounds`."""
    return _estimate(tuple(row.sight for row in rounds[:ROUNDS] if row.sight))


def over_time(rounds: Sequence[Any]) -> list[SightThen]:
    """As it stood after some of those matches, the oldest first."""
    ends = [at for at, row in enumerate(rounds) if at == 0 or row.match_id != rounds[at - 1].match_id]
    spaced = ends[:: -(-len(ends) // _CHART_POINTS) or 1]
    return [SightThen(moment(rounds[at].created_us), sight) for at in reversed(spaced) if (sight := now(rounds[at:]))]


def refresh(session: Session, player_id: str) -> None:
    """Keep the figure on the player's row, where a group's page reads it for all its members at once."""
    sight = now(reviews.latest_rounds(session, player_id, COUNTED_ORIGINS, ROUNDS))
    players.change(session, player_id, sight=json.dumps(astuple(sight)) if sight else None)


def still_to_do(session: Session, player_id: str) -> tuple[list[str], bool]:
    """The matches that the stored figure still needs, and whether it is out of date even so."""
    rounds = reviews.latest_rounds(session, player_id, COUNTED_ORIGINS, ROUNDS)
    player = players.find(session, player_id)
    return [row.match_id for row in rounds if row.sight is None], bool(player and stored(player.sight) != now(rounds))


def stored(text: str | None) -> Sight | None:
    return Sight(*json.loads(text)) if text else None


def _estimate(texts: tuple[str, ...]) -> Sight | None:
    return estimate(Evidence.total(map(_evidence, texts)))


@lru_cache(4 * CHARTED_ROUNDS)
def _evidence(text: str) -> Evidence:
    decisions, *weights = json.loads(text)
    return Evidence(decisions, tuple(weights))
