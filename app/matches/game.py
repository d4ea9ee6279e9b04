"""The state of a match: what its log adds up to."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from app.matches.clocks import Clocks
from app.matches.log import OfferType
from app.matches.terms import COMPUTER_SEAT, Opponent, Origin, Terms
from app.rules import Layout, Match, Phase, Seat, Setup, Square

IDLE_MS = 120_000
"""How long laying or placing may take in a timed match before the opponent may claim the round."""


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    UNFINISHED = "unfinished"


class Offer(NamedTuple):
    type: OfferType
    by: Seat


class Ply(NamedTuple):
    """A point in a match: a round's index, and how many of its moves have been made."""

    round: int
    moves: int


@dataclass(frozen=True, slots=True)
class Game:
    terms: Terms
    match: Match
    joined: bool
    seq: int = 0
    version: int = 0
    changed_ms: int = 0
    """The wall time at which the version last grew."""
    cancelled: bool = False
    clocks: Clocks | None = None
    past_clocks: Clocks | None = None
    """The clocks as the previous round left them, in case a takeback reopens it."""
    offer: Offer | None = None
    offered_by: str | None = None
    """The player behind an offer of a rematch, since a seat may have several."""
    declined: Offer | None = None
    took_back: Seat | None = None
    """Whose move was undone, if that was the latest change."""
    idle: bool = False
    draft: Layout | None = None
    seen: tuple[int, int] = (0, 0)
    """How many rounds' endings orange and pink have gone on from."""
    hint: Square | None = None
    hinted: frozenset[Ply] = frozenset()
    seat_links: frozenset[Seat] = frozenset()
    seats_shared: frozenset[Seat] = frozenset()
    rematch: str | None = None

    @classmethod
    def start(cls, terms: Terms, at_ms: int) -> Self:
        match = Match.start(terms.rounds, terms.setup, terms.starter)
        clocks = Clocks.full(terms.clock) if terms.clock else None
        return cls(terms, match, joined=terms.opponent is not Opponent.FRIEND, changed_ms=at_ms, clocks=clocks)

    @property
    def status(self) -> Status:
        if self.match.over:
            return Status.FINISHED
        if not self.joined:
            return Status.CANCELLED if self.cancelled else Status.WAITING
        return Status.UNFINISHED if self.terms.origin is Origin.IMPORTED else Status.PLAYING

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def phase(self) -> Phase | None:
        return self.match.current.phase if self.playing else None

    @property
    def to_act(self) -> Seat | None:
        return self.match.current.to_act if self.playing else None

    @property
    def legal(self) -> tuple[Square, ...]:
        position = self.match.current.position
        return position.legal if position and self.playing else ()

    @property
    def warnings(self) -> tuple[Square, ...]:
        """With beginner's help, the squares that would let the opponent win at once."""
        position = self.match.current.position
        return position.risky if position and self.terms.beginner_help and self.playing else ()

    @property
    def ply(self) -> Ply:
        return Ply(len(self.match.rounds) - 1, len(self.match.current.moves))

    @property
    def layer(self) -> Seat | None:
        """Who may lay the tiles now. A host may lay the first board while waiting."""
        current = self.match.current
        if current.phase is not Phase.LAYOUT or self.terms.setup is not Setup.SETTER:
            return None
        early = self.status is Status.WAITING and current.setter is Seat.ORANGE
        return current.setter if early or self.playing else None

    @property
    def computer_to_act(self) -> bool:
        return self.terms.opponent is Opponent.COMPUTER and self.to_act is COMPUTER_SEAT

    @property
    def due_ms(self) -> int | None:
        """The game time at which the server must step in: a clock falls, or a round may be claimed."""
        if self.clocks is None or not self.playing:
            return None
        if self.clocks.running:
            return self.clocks.falls_at
        claimable = self.terms.opponent is Opponent.FRIEND and not self.idle
        return self.clocks.since_ms + IDLE_MS if claimable else None

    def seen_by(self, seat: Seat) -> int:
        return self.seen[seat is Seat.PINK]

    def takeback_point(self, seat: Seat) -> Ply | None:
        """Where the match goes back to if that seat's last move is undone, or `None` if it cannot be."""
        rounds, current = self.match.rounds, self.match.current
        if self.terms.origin is Origin.IMPORTED or self.rematch:
            return None
        if self.playing and (ply := current.last_ply_of(seat)) is not None:
            return Ply(len(rounds) - 1, ply)
        if self.terms.opponent is Opponent.FRIEND or self._person_has_acted:
            return None
        index = len(rounds) - (1 if self.match.over else 2)
        ended = rounds[index] if index >= 0 else None
        if ended and ended.position and ended.position.ending and (ply := ended.last_ply_of(seat)) is not None:
            return Ply(index, ply)
        return None

    @property
    def _person_has_acted(self) -> bool:
        """Whether someone other than the computer has laid or placed in the round under way."""
        current = self.match.current
        if current.outcome:
            return False
        actors = {current.seat_at(ply) for ply in range(len(current.moves))}
        if current.position and self.terms.setup is Setup.SETTER:
            actors.add(current.setter)
        return bool(actors - {COMPUTER_SEAT} if self.terms.opponent is Opponent.COMPUTER else actors)
