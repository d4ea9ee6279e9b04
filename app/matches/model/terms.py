"""What is agreed when a match is made, and never changes, but that beginner's help may come on for a new friend.

The rest of the code asks the questions below, and never looks at the kind of opponent itself.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Literal

from app.engine.levels import LEVELS, Level
from app.rules import Malformed, Seat, Setup, phrase

CLOCK_SECONDS = range(5, 86_401)
CLOCK_INCREMENTS = range(601)
DAYS_PER_MOVE = range(1, 15)
DEFAULT_LEVEL = 2
HELPED_LEVELS = (1, 2)


class Opponent(StrEnum):
    FRIEND = "friend"
    COMPUTER = "computer"
    LOCAL = "local"


class Origin(StrEnum):
    PLAYED = "played"
    IMPORTED = "imported"
    PRACTICE = "practice"
    """Played on from a position in a review."""

    @property
    def counts_in_statistics(self) -> bool:
        return self is Origin.PLAYED


COUNTED_ORIGINS = tuple(origin.value for origin in Origin if origin.counts_in_statistics)


@dataclass(frozen=True, slots=True)
class TimeControl:
    seconds: int
    increment: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    rounds: int
    setup: Setup
    opponent: Opponent
    starter: Seat
    level: int | None = None
    rival: Level | None = None
    """If the computer's opponent was chosen by name. `level` is then the one that it is at or above."""
    clock: TimeControl | None = None
    days_per_move: int | None = None
    beginner_help: bool = False
    origin: Origin = Origin.PLAYED
    takebacks: bool = True
    group: str | None = None
    tournament: str | None = None
    """The ids of what it is played in. A match knows no more of them than that."""

    @property
    def played_apart(self) -> bool:
        """Whether each seat has a player of its own, who must join, may be away, and can be sent a reaction."""
        return self.opponent is Opponent.FRIEND

    @property
    def needs_consent(self) -> bool:
        """Whether a takeback or a rematch waits for the opponent's answer."""
        return self.played_apart

    @property
    def on_one_device(self) -> bool:
        """Whether one player acts for both seats."""
        return self.opponent is Opponent.LOCAL

    @property
    def computer_seat(self) -> Seat | None:
        return Seat.PINK if self.opponent is Opponent.COMPUTER else None

    @property
    def computer(self) -> Level | None:
        return self.rival or (LEVELS[self.level] if self.level else None)

    @property
    def allows_solver(self) -> bool:
        """Whether hints, the review and the analysis board are open while a board is in play."""
        return self.computer_seat is not None

    @property
    def limits_idling(self) -> bool:
        """Whether a round may be claimed from someone who takes too long to lay or place."""
        return self.played_apart and self.clock is not None

    @property
    def timed(self) -> bool:
        """Whether it runs on game time: with a clock, or with days for each move."""
        return self.clock is not None or self.days_per_move is not None

    @property
    def imported(self) -> bool:
        """Whether it came from a record, and so can only be looked at."""
        return self.origin is Origin.IMPORTED

    @property
    def allows_rematch(self) -> bool:
        return self.origin is Origin.PLAYED and self.tournament is None

    @property
    def allows_seat_links(self) -> bool:
        """Only in a friendly match: in a group, nobody may be handed an opponent's seat."""
        return self.played_apart and self.group is None


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchOptions:
    """What the creator asks for. Whatever is `None` gets the default that suits the opponent."""

    name: str | None = None
    rounds: int = 4
    setup: Setup = Setup.SETTER
    opponent: Opponent = Opponent.FRIEND
    opponent_name: str | None = None
    level: int | None = None
    rival: Level | None = None
    starter: Literal["me", "opponent", "random"] | None = None
    clock: TimeControl | None = None
    days_per_move: int | None = None
    beginner_help: bool | None = None
    help_if_new: bool = False
    """Whether `beginner_help` was not chosen, but follows from who is new."""

    @property
    def with_a_friend(self) -> bool:
        return self.opponent is Opponent.FRIEND

    def days_only_with_a_friend(self) -> "MatchOptions":
        """For a form whose options serve every opponent."""
        return self if self.with_a_friend else replace(self, days_per_move=None)

    def terms(self, chance: Random) -> Terms:
        if self.days_per_move and self.clock:
            raise Malformed("invalid_input", phrase("A match has a clock or days for each move, and not both."))
        if self.days_per_move and self.opponent is not Opponent.FRIEND:
            raise Malformed("invalid_input", phrase("Only a match against a friend can be played over days."))
        if self.rival and self.level not in (None, self.rival.number):
            raise Malformed("invalid_input", phrase("Choose the computer by its level or by its name, and not both."))
        rival = self.rival if self.opponent is Opponent.COMPUTER else None
        level = (self.level or DEFAULT_LEVEL) if self.opponent is Opponent.COMPUTER else None
        level = rival.number if rival else level
        starter = self.starter or ("opponent" if self.opponent is Opponent.FRIEND else "me")
        seat = chance.choice(list(Seat)) if starter == "random" else Seat.ORANGE if starter == "me" else Seat.PINK
        return Terms(
            rounds=self.rounds,
            setup=self.setup,
            opponent=self.opponent,
            starter=seat,
            level=level,
            rival=rival,
            clock=self.clock,
            days_per_move=self.days_per_move,
            beginner_help=level in HELPED_LEVELS if self.beginner_help is None else self.beginner_help,
        )


def terms_again(last: Terms, starter: Seat) -> Terms:
    """For a challenge between two who have played, even if that was on one device or in a group."""
    return replace(last, opponent=Opponent.FRIEND, starter=starter, takebacks=True, group=None, tournament=None)


def terms_of_record(rounds: int, starter: Seat) -> Terms:
    return Terms(rounds=rounds, setup=Setup.SETTER, opponent=Opponent.LOCAL, starter=starter, origin=Origin.IMPORTED)


def terms_of_practice(rival: Level, starter: Seat) -> Terms:
    level = rival.number
    return Terms(
        rounds=1,
        setup=Setup.SETTER,
        opponent=Opponent.COMPUTER,
        starter=starter,
        level=level,
        rival=rival,
        beginner_help=level in HELPED_LEVELS,
        origin=Origin.PRACTICE,
    )
