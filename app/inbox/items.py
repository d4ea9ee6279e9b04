"""A player's inbox, as read from the database."""

import math
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from app.core.system import moment
from app.inbox import queries
from app.inbox.kinds import Kind
from app.matches import game_time
from app.matches.challenges.challenges import are_known
from app.matches.faces import faces_in
from app.matches.model.state import Status
from app.matches.model.terms import Terms
from app.matches.rows import terms_of
from app.matches.tables import MatchRow
from app.matches.views.names import listed_name
from app.players.queries import players
from app.rules import Phrase, Seat

_ORDER = {kind: place for place, kind in enumerate(Kind)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    kind: Kind
    match_id: str
    seq: int
    """Of the match's latest entry."""
    terms: Terms
    seat: Seat
    their_name: str | Phrase
    their_bot: bool
    stranger: bool
    """Whether it is a challenge from someone whom the player does not know."""
    winner: Seat | None
    stopped: bool
    reaction: str | None = None
    deadline: datetime | None = None

    @property
    def counts(self) -> bool:
        return self.kind is not Kind.REACTION


def items_of(session: Session, player_id: str) -> list[Item]:
    """The most pressing first: by kind, then by deadline, and then the oldest."""
    found: list[tuple[Kind, MatchRow, Seat, str | None]] = [
        (Kind.TURN, match, Seat(match.to_act or ""), None) for match in queries.turns(session, player_id)
    ]
    for row, match, seat in queries.stored(session, player_id):
        found.append((Kind(row.kind), match, Seat(seat or Seat.PINK), row.detail))
    if not found:
        return []
    found.sort(key=lambda each: (_ORDER[each[0]], each[1].deadline_ms or math.inf, each[1].created_us))
    bots = players.bots_among(session, {_opponent(match, seat) for _, match, seat, _ in found})
    _, downtime_ms = game_time.latest_beat(session)
    faces, items = faces_in(session, [match for _, match, _, _ in found]), []
    for kind, match, seat, detail in found:
        terms, their_id = terms_of(match), _opponent(match, seat)
        due_ms = match.deadline_ms if kind is Kind.TURN else None
        items.append(
            Item(
                kind=kind,
                match_id=match.id,
                seq=match.seq,
                terms=terms,
                seat=seat,
                their_name=listed_name(match, seat.other, terms, faces),
                their_bot=their_id in bots,
                stranger=kind is Kind.CHALLENGE
                and not terms.group
                and not are_known(session, player_id, their_id or ""),
                winner=Seat(match.winner) if match.winner else None,
                stopped=match.status == Status.UNFINISHED,
                reaction=detail,
                deadline=None if due_ms is None else moment((due_ms + downtime_ms) * 1000),
            )
        )
    return items


def _opponent(match: MatchRow, seat: Seat) -> str | None:
    return match.pink_id if seat is Seat.ORANGE else match.orange_id
