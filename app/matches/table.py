"""A match as its players meet it: the game, and who sits where."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from app.engine import LEVELS
from app.matches.game import Game, Status
from app.matches.log import Entry, Kind
from app.matches.replay import apply
from app.matches.terms import COMPUTER_SEAT, Opponent, Origin, Terms, TimeControl
from app.rules import Phrase, Seat, Setup, phrase
from app.storage.queries.matches import StoredMatch
from app.storage.tables import MatchRow

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 32 that are hard to misread, and that no chat app cuts off
_ID = re.compile(r"[a-z0-9]{16}")
_NAMELESS = {Seat.ORANGE: phrase("Orange"), Seat.PINK: phrase("Pink")}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def new_match_id() -> str:
    """80 random bits."""
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(16))


def is_match_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def moment(microseconds: int) -> datetime:
    return _EPOCH + timedelta(microseconds=microseconds)


def shown_name(name: str | None, seat: Seat, level: int | None) -> str | Phrase:
    """What to call whoever sits there: the computer by its level, and the nameless by their pawn."""
    if level is not None and seat is COMPUTER_SEAT:
        return LEVELS[level].name
    return name or _NAMELESS[seat]


class Series(NamedTuple):
    """Matches won and drawn in a run of rematches."""

    orange: int = 0
    pink: int = 0
    draws: int = 0


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    created_us: int
    played_on: date | None
    game: Game
    names: Mapping[Seat, str | None]
    owners: Mapping[Seat, str | None]
    """The player who first took each seat."""
    holders: Mapping[str, Seat]
    """The players who may play, and their seats. On one device, orange's holder plays both."""
    earlier: Series

    def seat_of(self, player_id: str | None) -> Seat | None:
        return self.holders.get(player_id) if player_id else None

    @property
    def both_seats_held(self) -> bool:
        """False until a friend joins, and again once either player is forgotten."""
        return set(self.holders.values()) == set(Seat)

    def name(self, seat: Seat) -> str | Phrase:
        return shown_name(self.names[seat], seat, self.game.terms.level)

    @property
    def series(self) -> Series:
        """The running score, with this match counted once it is over."""
        if self.game.status is not Status.FINISHED:
            return self.earlier
        winner, (orange, pink, draws) = self.game.match.winner, self.earlier
        return Series(orange + (winner is Seat.ORANGE), pink + (winner is Seat.PINK), draws + (winner is None))

    def row(self) -> MatchRow:
        terms = self.game.terms
        return MatchRow(
            id=self.id,
            created_us=self.created_us,
            played_on=self.played_on,
            origin=terms.origin.value,
            opponent=terms.opponent.value,
            level=terms.level,
            rounds=terms.rounds,
            setup=terms.setup.value,
            starter=terms.starter.value,
            clock_seconds=terms.clock.seconds if terms.clock else None,
            clock_increment=terms.clock.increment if terms.clock else None,
            beginner_help=terms.beginner_help,
            series_orange=self.earlier.orange,
            series_pink=self.earlier.pink,
            series_draws=self.earlier.draws,
            orange_id=self.owners[Seat.ORANGE],
            pink_id=self.owners[Seat.PINK],
            orange_name=self.names[Seat.ORANGE],
            pink_name=self.names[Seat.PINK],
        )


def rebuild(stored: StoredMatch, known: Game | None = None) -> Table:
    """Replay a stored log, from the start or on top of the part that is already `known`."""
    row = stored.row
    game = known or Game.start(_terms(row), row.created_us // 1000)
    for kind, seat, data, at_ms, clock_ms in stored.actions:
        game = apply(game, Entry(Kind(kind), Seat(seat) if seat else None, data, at_ms, clock_ms))
    return Table(
        row.id,
        row.created_us,
        row.played_on,
        game,
        names={Seat.ORANGE: row.orange_name, Seat.PINK: row.pink_name},
        owners={Seat.ORANGE: row.orange_id, Seat.PINK: row.pink_id},
        holders={player_id: Seat(seat) for player_id, seat in stored.holders},
        earlier=Series(row.series_orange, row.series_pink, row.series_draws),
    )


def _terms(row: Any) -> Terms:
    return Terms(
        row.rounds,
        Setup(row.setup),
        Opponent(row.opponent),
        Seat(row.starter),
        row.level,
        TimeControl(row.clock_seconds, row.clock_increment) if row.clock_seconds else None,
        row.beginner_help,
        Origin(row.origin),
    )
