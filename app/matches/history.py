"""A player's list of matches."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from app.engine import LEVELS
from app.matches.game import Status
from app.matches.identity import Player
from app.matches.play import seat_at
from app.matches.service import Service
from app.matches.table import Table, moment, rebuild, shown_name
from app.matches.terms import Opponent, Origin
from app.rules import Malformed, Phrase, Seat, phrase
from app.storage.queries import history as history_queries
from app.storage.queries.history import Filters, Result
from app.storage.tables import MatchRow, SeatRow

__all__ = ["Filters", "Result"]

PAGE_SIZE = 20
_CURSOR = re.compile(r"([0-9]{1,18})-([a-z0-9]{16})")
_OPPONENT_KEY = re.compile(r"[a-z0-9-]{1,40}")


@dataclass(frozen=True, slots=True)
class Summary:
    """A match as one line of a list, from one player's side."""

    id: str
    created: datetime
    played_on: date | None
    status: Status
    opponent: Opponent
    origin: Origin
    level: int | None
    seat: Seat
    my_name: str | Phrase
    their_name: str | Phrase
    my_total: int
    their_total: int
    winner: Seat | None
    my_turn: bool

    @classmethod
    def of(cls, match: MatchRow, held: SeatRow) -> Self:
        seat, status, opponent = Seat(held.seat), Status(match.status), Opponent(match.opponent)
        names = {Seat.ORANGE: match.orange_name, Seat.PINK: match.pink_name}
        totals = {Seat.ORANGE: match.orange_total, Seat.PINK: match.pink_total}
        return cls(
            match.id,
            moment(match.created_us),
            match.played_on,
            status,
            opponent,
            Origin(match.origin),
            match.level,
            seat,
            shown_name(names[seat], seat, match.level),
            shown_name(names[seat.other], seat.other, match.level),
            totals[seat],
            totals[seat.other],
            Seat(match.winner) if match.winner else None,
            my_turn=match.to_act == seat or (opponent is Opponent.LOCAL and status is Status.PLAYING),
        )


async def page(
    service: Service, player: Player, filters: Filters, after: str | None = None
) -> tuple[list[Summary], str | None]:
    """The newest matches that come after a cursor, and the cursor of the next page."""
    cursor = _CURSOR.fullmatch(after or "")
    if after and not cursor:
        raise Malformed("bad_cursor", phrase("“after” must be the “next” of an earlier page."))
    if filters.opponent and not _OPPONENT_KEY.fullmatch(filters.opponent):
        return [], None
    start = (int(cursor[1]), cursor[2]) if cursor else None
    listed = await service.store.read(history_queries.page, player.id, filters, start, PAGE_SIZE + 1)
    last = listed[PAGE_SIZE - 1][0] if len(listed) > PAGE_SIZE else None
    return [Summary.of(*each) for each in listed[:PAGE_SIZE]], f"{last.created_us}-{last.id}" if last else None


async def tables(service: Service, match_ids: list[str]) -> list[Table]:
    """Whole matches, read past the cache: a list must not push out the matches being played."""
    return await service.store.read(lambda db: [rebuild(each) for each in history_queries.load_many(db, match_ids)])


async def open_matches(service: Service, player: Player, most: int) -> list[Summary]:
    """Matches still to finish, those where it is the player's turn first."""
    return [Summary.of(*each) for each in await service.store.read(history_queries.open_matches, player.id, most)]


async def opponents(service: Service, player: Player) -> dict[str, str | Phrase]:
    """The name of everyone whom the player has met, under the key that filters by them."""
    rows = await service.store.read(history_queries.opponents, player.id)
    return {row.opponent: _opponent_name(row.opponent, row.name, Seat(row.seat).other) for row in rows}


def _opponent_name(key: str, name: str | None, seat: Seat) -> str | Phrase:
    if key.startswith("computer-"):
        level = LEVELS[int(key.removeprefix("computer-"))]
        return phrase("%(level)s (level %(number)s)", level=level.name, number=level.number)
    groups = {"local": phrase("On one device"), "imported": phrase("Imported matches")}
    return groups.get(key) or shown_name(name, seat, None)


async def hide(service: Service, match_id: str, player: Player, hidden: bool = True) -> None:
    """Hide a match from this player's history, or bring it back. The opponent's is untouched."""
    seat_at(await service.table(match_id), player)
    await service.store.write(history_queries.set_hidden, player.id, match_id, hidden)
