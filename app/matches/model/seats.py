"""A match with who sits where."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from random import Random
from typing import NamedTuple

from app.core.refusals import Forbidden
from app.matches.model.state import MatchState, Status
from app.matches.model.terms import Terms
from app.rules import Layout, Phrase, Seat, phrase
from app.rules.names import as_shown, shows_nothing
from app.rules.round import PAWN_NAMES

NO_BOTS = frozenset[str]()


def shown_name(name: str | None, seat: Seat, terms: Terms) -> str | Phrase:
    """What to call whoever sits there: the computer by its own name, and a person by their name or pawn."""
    if seat is terms.computer_seat and (rival := terms.computer):
        return rival.name
    return own_name(name, seat)


@lru_cache(maxsize=4096)
def own_name(name: str | None, seat: Seat) -> str | Phrase:
    return PAWN_NAMES[seat] if name is None or shows_nothing(name) else as_shown(name)


def not_a_player() -> Forbidden:
    return Forbidden("not_a_player", phrase("Only the players of this match can do that."))


def not_invited() -> Forbidden:
    return Forbidden("not_invited", phrase("Only the player who was challenged can answer a challenge."))


class Series(NamedTuple):
    """Matches won and drawn in a run of rematches."""

    orange: int = 0
    pink: int = 0
    draws: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatedMatch:
    id: str
    created_us: int
    played_on: date | None
    state: MatchState
    names: Mapping[Seat, str | None]
    owners: Mapping[Seat, str | None]
    """The player who took each seat, and who alone gets its name and result. The computer and guests have none."""
    holders: Mapping[str, Seat]
    """The players who may play, and their seats. On one device, any of them plays both."""
    earlier: Series
    invited: str | None = None
    """In a challenge, the one player who may take pink's seat."""
    bots: frozenset[str] = NO_BOTS
    """The holders who have declared that they are programs."""
    faces: tuple[tuple[str, str], ...] = ()
    """The holders who have chosen a face, each with its name."""

    @property
    def terms(self) -> Terms:
        return self.state.terms

    def seat_of(self, player_id: str | None) -> Seat | None:
        return self.holders.get(player_id) if player_id else None

    def require_seat(self, player_id: str) -> Seat:
        seat = self.seat_of(player_id)
        if seat is None:
            raise not_a_player()
        return seat

    def owns(self, player_id: str | None) -> bool:
        return player_id is not None and player_id in self.owners.values()

    def owner_here(self, seat: Seat) -> str | None:
        """The seat's owner, unless they have been forgotten."""
        owner = self.owners[seat]
        return owner if owner in self.holders else None

    def is_bot(self, seat: Seat) -> bool:
        return self.owners[seat] in self.bots

    @property
    def both_owners_here(self) -> bool:
        """False until a friend joins, and again once either player is forgotten."""
        return all(owner in self.holders for owner in self.owners.values())

    def name(self, seat: Seat) -> str | Phrase:
        return shown_name(self.names[seat], seat, self.terms)

    @property
    def draft(self) -> Layout:
        """The board in front of the setter. Until they touch it, it is a shuffle that this round always gives."""
        return self.state.draft or Layout.shuffled(Random(f"{self.id}/{len(self.state.rounds)}"))

    @property
    def series(self) -> Series:
        """The running score, with this match counted once it is over."""
        if self.state.status is not Status.FINISHED:
            return self.earlier
        winner, (orange, pink, draws) = self.state.winner, self.earlier
        return Series(orange + (winner is Seat.ORANGE), pink + (winner is Seat.PINK), draws + (winner is None))
