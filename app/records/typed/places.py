"""Where in a record something is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from app.rules import Illegal, Malformed, Phrase, Refusal, phrase


@dataclass(frozen=True, slots=True)
class Place:
    line: int
    round: int | None = None

    def malformed(self, code: str, cause: Phrase) -> Malformed:
        return Malformed(code, self._before(cause))

    def illegal(self, code: str, cause: Phrase) -> Illegal:
        return Illegal(code, self._before(cause))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Add this place to any refusal raised inside."""
        try:
            yield
        except Refusal as refusal:
            raise type(refusal)(refusal.code, self._before(refusal.reason)) from None

    def _before(self, cause: Phrase) -> Phrase:
        if self.round is None:
            return phrase("Line %(line)s: %(cause)s", line=self.line, cause=cause)
        return phrase("Line %(line)s, round %(round)s: %(cause)s", line=self.line, round=self.round, cause=cause)


def second_match(line: int) -> Malformed:
    return Place(line).malformed(
        "second_match",
        phrase("A second match seems to start here. A record holds one match, so import each by itself."),
    )


def unclear_round(place: Place) -> Malformed:
    return place.malformed(
        "bad_record",
        phrase("It is not clear which round this line belongs to. Put “Round 1”, “Round 2” above the rounds."),
    )
