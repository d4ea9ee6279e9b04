"""A player's results, added up. Older matches are stored as one sum, so a long history costs no more to show."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from sqlmodel import Session

from app.matches.model.terms import COUNTED_ORIGINS
from app.players.queries import players
from app.review.queries import statistics, totals
from app.rules import Ending

LOOSE_MATCHES = 10
"""The latest stay out of the sum, since a takeback may reopen one, and the sum must then be made again."""
_BATCH = 200


@dataclass(slots=True)
class ResultCounts:
    won: int = 0
    lost: int = 0
    drawn: int = 0
    points_for: int = 0
    points_against: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.won, self.lost, self.drawn, self.points_for, self.points_against

    def add(self, won: bool | None, count: int, points: int) -> None:
        if won is None:
            self.drawn += count
        elif won:
            self.won, self.points_for = self.won + count, self.points_for + points
        else:
            self.lost, self.points_against = self.lost + count, self.points_against + points


@dataclass(slots=True)
class Against:
    tally: ResultCounts
    """Matches won, lost and drawn, and the points of all rounds."""
    latest: tuple[int, str, str]
    """When their latest match was made, its id, and the player's seat in it."""


@dataclass(slots=True)
class Totals:
    matches: ResultCounts = field(default_factory=ResultCounts)
    as_starter: ResultCounts = field(default_factory=ResultCounts)
    as_setter: ResultCounts = field(default_factory=ResultCounts)
    endings: dict[Ending, ResultCounts] = field(default_factory=lambda: {ending: ResultCounts() for ending in Ending})
    against: dict[str, Against] = field(default_factory=dict)

    @classmethod
    def from_text(cls, text: str) -> Self:
        if not text:
            return cls()
        (matches, as_starter, as_setter), endings, against = json.loads(text)
        return cls(
            ResultCounts(*matches),
            ResultCounts(*as_starter),
            ResultCounts(*as_setter),
            {ending: ResultCounts(*endings.get(ending, ())) for ending in Ending},
            {key: Against(ResultCounts(*tally), tuple(latest)) for key, (tally, latest) in against.items()},
        )

    @property
    def text(self) -> str:
        overall = [each.numbers for each in (self.matches, self.as_starter, self.as_setter)]
        endings = {ending: tally.numbers for ending, tally in self.endings.items()}
        against = {key: (each.tally.numbers, each.latest) for key, each in self.against.items()}
        return json.dumps([overall, endings, against], separators=(",", ":"))

    def add(self, results: Iterable[Any]) -> Self:
        seen = set[str]()
        for match_id, created_us, seat, key, finished, match_winner, starter, winner, ending, points in results:
            met = (created_us, match_id, seat)
            against = self.against.setdefault(key, Against(ResultCounts(), met))
            against.latest = max(against.latest, met)
            for tally in (self.matches, against.tally):
                if finished and match_id not in seen:
                    tally.add(match_winner and match_winner == seat, 1, 0)
                if winner:
                    tally.add(winner == seat, 0, points)
            seen.add(match_id)
            if winner:
                for tally in (self.as_starter if starter == seat else self.as_setter, self.endings[Ending(ending)]):
                    tally.add(winner == seat, 1, points)
        return self


def totals_of(session: Session, player_id: str) -> Totals:
    stored = Totals.from_text(totals.stored(session, player_id))
    return stored.add(statistics.results(session, player_id, COUNTED_ORIGINS))


def worth_adding_up(session: Session, player_id: str) -> bool:
    return len(totals.to_count(session, player_id, 2 * LOOSE_MATCHES)) == 2 * LOOSE_MATCHES


def add_up_some(session: Session, player_id: str) -> bool:
    """Move a batch of older matches into the stored sum. False once there are none to move."""
    if not players.lock_existing(session, [player_id]):
        return False
    row = totals.locked(session, player_id)
    older = totals.to_count(session, player_id, _BATCH + LOOSE_MATCHES)[:-LOOSE_MATCHES]
    if marked := totals.mark_counted(session, player_id, older):
        results = statistics.results(session, player_id, COUNTED_ORIGINS, marked)
        row.content = Totals.from_text(row.content).add(results).text
    return bool(marked)
