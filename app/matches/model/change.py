"""A change in the making: entries are checked by the rules as they are added, and stored together."""

from dataclasses import replace

from app.matches.model.log import Entry, EntryKind
from app.matches.model.seats import SeatedMatch
from app.matches.model.transitions import apply
from app.rules import Seat


class Change:
    def __init__(self, match: SeatedMatch, at_ms: int, clock_ms: int | None) -> None:
        self.match = match
        """As it was, apart from names and seats that the change sets."""
        self.state = match.state
        """As it will be."""
        self.clock_ms = clock_ms
        """The game time, in a timed match."""
        self.allowance_ms = 0
        """How much of the running clock's turn is put down to the network."""
        self.entries: list[Entry] = []
        self.at_ms = at_ms
        self.actor: Seat | None = None
        """The seat whose player asked for it, and so knows of it."""

    def add(self, kind: EntryKind, seat: Seat | None = None, data: str | None = None) -> None:
        entry = Entry(kind, seat, data, self.at_ms, self.clock_ms)
        self.state = apply(self.state, entry)
        self.entries.append(entry)

    def result(self) -> SeatedMatch:
        return replace(self.match, state=self.state)
