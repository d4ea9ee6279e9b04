"""The state of a match: what its log adds up to."""

from enum import StrEnum
from typing import Any, NamedTuple, Self

from app.matches.model.clocks import Clocks
from app.matches.model.log import Forfeit, OfferType
from app.matches.model.results import Result
from app.matches.model.terms import Terms
from app.rules import Layout, Match, Phase, Round, Seat, Setup, Square

IDLE_MS = 120_000
"""How long laying or placing may take in a timed match before the opponent may claim the round."""
DAY_MS = 86_400_000
_REMINDER_MS = DAY_MS // 2
"""How long before a deadline of days its one reminder comes: long enough to sleep through."""


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    UNFINISHED = "unfinished"


_OPEN = (Status.PLAYING, Status.WAITING)


class Ruling(StrEnum):
    """How a match came by a result that is not the board's."""

    SET = "set"
    CORRECTED = "corrected"
    WALKOVER = "walkover"


class Offer(NamedTuple):
    type: OfferType
    by: Seat


class Ply(NamedTuple):
    """A point in a match: a round's index, and how many of its moves have been made."""

    round: int
    moves: int


class Advice(NamedTuple):
    """The starter's value on the setter's draft, as it is and after the best swap, if one helps."""

    value: int
    value_after: int
    swap: tuple[Square, ...]


class MatchState(NamedTuple):
    """A tuple, since every entry copies it, and a frozen dataclass of this size takes five times as long."""

    terms: Terms
    progress: Match
    """The rounds so far, as the printed rules see them."""
    joined: bool
    status: Status = Status.WAITING
    """It follows from the rest, and is asked for so often that `changed` works it out once."""
    seq: int = 0
    version: int = 0
    changed_ms: int = 0
    """The wall time at which the version last grew."""
    cancelled: bool = False
    invite_declined: bool = False
    forfeit: Forfeit | None = None
    ruling: Ruling | None = None
    ruled_result: Result | None = None
    paused_ms: int | None = None
    """The game time at which it was paused, until it is resumed."""
    movers: tuple[Seat, ...] = ()
    """The seats that have placed or moved a pawn."""
    turn_began_ms: int = 0
    """In a match over days, the game time at which the version last grew."""
    reminded: bool = False
    clocks: Clocks | None = None
    past_clocks: Clocks | None = None
    """The clocks as the previous round left them, in case a takeback reopens it."""
    offer: Offer | None = None
    offered_by: str | None = None
    """The player behind an offer of a rematch, since a seat may have several."""
    declined: Offer | None = None
    refused: frozenset[Offer] = frozenset()
    """Every offer that has been declined since the version last grew."""
    lapsed: Offer | None = None
    """The offer that the latest change left unanswered."""
    took_back: Seat | None = None
    """Whose move was undone, if that was the latest change."""
    idle: bool = False
    draft: Layout | None = None
    seen: tuple[int, int] = (0, 0)
    """How many rounds' endings orange and pink have gone on from."""
    hint: Square | None = None
    hinted: frozenset[Ply] = frozenset()
    undone: frozenset[Ply] = frozenset()
    """Where a move was taken back, so that whatever is played there is a second try."""
    advice: Advice | None = None
    seat_links: frozenset[Seat] = frozenset()
    seats_shared: frozenset[Seat] = frozenset()
    links_unused: frozenset[Seat] = frozenset()
    """The seats whose latest link nobody has used."""
    rematch: str | None = None
    help_if_new: bool = False
    """Whether nobody chose beginner's help, so that it is only for a player's first match."""
    given: int = 0
    """How many moves a practice began with."""
    acted: tuple[int, int] = (0, 0)
    """The sequence number of the latest entry that orange and pink each caused."""

    @classmethod
    def start(cls, terms: Terms, at_ms: int) -> Self:
        progress = Match.start(terms.rounds, terms.setup, terms.starter)
        clocks = Clocks.full(terms.clock) if terms.clock else None
        return cls(terms, progress, joined=not terms.played_apart, changed_ms=at_ms, clocks=clocks).changed()

    def changed(self, **changes: Any) -> Self:
        state = self._replace(**changes)
        status = state._status()
        return state if status is state.status else state._replace(status=status)

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.progress.rounds

    @property
    def round(self) -> Round:
        """The round under way, or the last one of a finished match."""
        return self.progress.rounds[-1]

    @property
    def winner(self) -> Seat | None:
        if self.ruled_result:
            return Seat(self.ruled_result) if self.ruled_result.has_a_winner else None
        return self.progress.winner

    @property
    def resigned(self) -> Seat | None:
        """The seat that lost by anything but the points."""
        return self.winner and self.winner.other if self.ruling else self.progress.resigned

    @property
    def result(self) -> Result | None:
        if self.open:
            return None
        return Result(self.winner or Result.DRAW) if self.status is Status.FINISHED else Result.VOID

    @property
    def both_moved(self) -> bool:
        return len(self.movers) == len(Seat)

    def total(self, seat: Seat) -> int:
        return self.progress.total(seat)

    def _status(self) -> Status:
        if self.ruled_result:
            return Status.UNFINISHED if self.ruled_result is Result.VOID else Status.FINISHED
        if self.progress.over:
            return Status.FINISHED
        if not self.joined:
            return Status.CANCELLED if self.cancelled else Status.WAITING
        return Status.UNFINISHED if self.terms.imported or self.forfeit else Status.PLAYING

    @property
    def playing(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def paused(self) -> bool:
        return self.paused_ms is not None and self.playing

    @property
    def running(self) -> bool:
        """Whether someone is to act."""
        return self.paused_ms is None and self.status is Status.PLAYING

    @property
    def open(self) -> bool:
        return self.status in _OPEN

    @property
    def phase(self) -> Phase | None:
        return self.round.phase if self.running else None

    @property
    def to_act(self) -> Seat | None:
        return self.round.to_act if self.running else None

    @property
    def legal(self) -> tuple[Square, ...]:
        position = self.round.position
        return position.legal if position and self.running else ()

    @property
    def warnings(self) -> tuple[Square, ...]:
        """With beginner's help, the squares that would let the opponent win at once."""
        position = self.round.position
        return position.risky if position and self.terms.beginner_help and self.running else ()

    @property
    def ply(self) -> Ply:
        return Ply(len(self.rounds) - 1, len(self.round.moves))

    @property
    def to_lay(self) -> Seat | None:
        """Who may lay the tiles now. A host may lay the first board while waiting."""
        if self.round.phase is not Phase.LAYOUT or self.terms.setup is not Setup.SETTER:
            return None
        early = self.status is Status.WAITING and self.round.setter is Seat.ORANGE
        return self.round.setter if early or self.running else None

    @property
    def gives_way_to_a_pairing(self) -> bool:
        """Whether its players are taken from it when their group pairs them: it is friendly, or it is over."""
        terms = self.terms
        return terms.group is not None and not terms.days_per_move and not (terms.tournament and self.open)

    @property
    def computer_to_act(self) -> bool:
        return self.terms.computer_seat is not None and self.to_act is self.terms.computer_seat

    @property
    def deadline_ms(self) -> int | None:
        """In a match over days, the game time at which whoever is to act loses it."""
        days = self.terms.days_per_move
        return self.turn_began_ms + days * DAY_MS if days and self.running else None

    @property
    def due_ms(self) -> int | None:
        """The game time at which the server must step in: for a reminder, a deadline, a flag, or a round's claim."""
        if (deadline_ms := self.deadline_ms) is not None:
            return deadline_ms if self.reminded else deadline_ms - _REMINDER_MS
        if self.clocks is None or not self.running:
            return None
        if self.clocks.running:
            return self.clocks.falls_at
        return self.clocks.since_ms + IDLE_MS if self.terms.limits_idling and not self.idle else None

    def idle_left_ms(self, now_ms: int) -> int | None:
        """How long until the round may be claimed, while that limit runs."""
        due_ms = None if self.clocks is None or self.clocks.running else self.due_ms
        return None if due_ms is None else max(0, due_ms - now_ms)

    def seen_by(self, seat: Seat) -> int:
        return self.seen[seat is Seat.PINK]

    def acted_by(self, seat: Seat) -> int:
        return self.acted[seat is Seat.PINK]

    def was_aided(self, ply: Ply) -> bool:
        return ply in self.hinted or ply in self.undone
