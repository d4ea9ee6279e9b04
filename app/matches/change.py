"""A change in the making: entries are checked by the rules as they are added, and stored together."""

from collections.abc import Callable
from dataclasses import replace
from typing import Concatenate, ParamSpec

from sqlmodel import Session

from app.matches.game import Game
from app.matches.game_time import wall_ms
from app.matches.log import Entry, Kind
from app.matches.replay import apply
from app.matches.table import Table
from app.rules import Seat
from app.storage.appends import Append, Values

P = ParamSpec("P")


class Change:
    def __init__(self, table: Table, clock_ms: int | None) -> None:
        self.table = table
        """As it was, apart from names and seats that the change sets."""
        self.game = table.game
        """As it will be."""
        self.clock_ms = clock_ms
        """The game time, in a timed match."""
        self.founded: Change | None = None
        """A new match, to store in the same transaction."""
        self._entries: list[Entry] = []
        self._writes: list[Callable[[Session], None]] = []

    @property
    def empty(self) -> bool:
        return not self._entries and not self._writes

    def add(self, kind: Kind, seat: Seat | None = None, data: str | None = None) -> None:
        entry = Entry(kind, seat, data, wall_ms(), self.clock_ms)
        self.game = apply(self.game, entry)
        self._entries.append(entry)

    def also(self, write: Callable[Concatenate[Session, P], object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make another write in the same transaction. It runs again if the transaction does."""

        def run(session: Session) -> None:
            write(session, *args, **kwargs)

        self._writes.append(run)

    def result(self) -> Table:
        return replace(self.table, game=self.game)

    def as_append(self) -> Append:
        match_id, before = self.table.id, self.table.game
        actions = [
            {
                "match_id": match_id,
                "seq": seq,
                "type": entry.kind.value,
                "seat": _value(entry.seat),
                "data": entry.data,
                "at_ms": entry.at_ms,
                "clock_ms": entry.clock_ms,
            }
            for seq, entry in enumerate(self._entries, before.seq + 1)
        ]
        scored, scores = _rounds_scored(before), _rounds_scored(self.game)
        return Append(
            match_id,
            actions,
            summary_of(self.game),
            scores_of(match_id, self.game)[scored:] if scores > scored else [],
            scores if scores < scored else None,
            self._writes,
        )


def summary_of(game: Game) -> Values:
    """The columns of the match's row that follow from its log."""
    return {
        "seq": game.seq,
        "status": game.status.value,
        "to_act": _value(game.to_act),
        "winner": _value(game.match.winner),
        "orange_total": game.match.total(Seat.ORANGE),
        "pink_total": game.match.total(Seat.PINK),
        "due_ms": game.due_ms,
        "computer_since_ms": game.changed_ms if game.computer_to_act else None,
    }


def scores_of(match_id: str, game: Game) -> list[Values]:
    """The score rows that follow from the log."""
    return [
        {
            "match_id": match_id,
            "number": number,
            "starter": round_.starter.value,
            "winner": round_.outcome.winner.value,
            "ending": round_.outcome.ending.value,
            "points": round_.outcome.points,
        }
        for number, round_ in enumerate(game.match.rounds, 1)
        if round_.outcome
    ]


def _rounds_scored(game: Game) -> int:
    return len(game.match.rounds) - (not game.match.over)


def _value(seat: Seat | None) -> str | None:
    return seat.value if seat else None
