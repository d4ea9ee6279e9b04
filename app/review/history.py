"""A player's list of matches."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import Self

from app.core.db.store import Store
from app.core.system import moment
from app.engine.levels import Level
from app.matches.cache import MatchCache
from app.matches.faces import faces_in, faces_of
from app.matches.filters import Filters
from app.matches.model.log import Forfeit
from app.matches.model.seats import SeatedMatch, own_name
from app.matches.model.state import Ruling, Status
from app.matches.model.terms import Terms
from app.matches.queries import history
from app.matches.rows import terms_of
from app.matches.tables import MatchRow, SeatRow
from app.matches.views.names import listed_name
from app.players.player import Player
from app.players.profiles import FACE_NAMES, face_of
from app.rules import Malformed, Phrase, Seat, phrase

PAGE_SIZE = 20
_CURSOR = re.compile(r"([0-9]{1,18})-([a-z0-9]{16})")
RIVALS = {history.key_of_rival(rival): rival for rival in Level}
_RIVAL_NAMES = {key: rival.name for key, rival in RIVALS.items()}
_NOT_PEOPLE = {"local": phrase("On one device"), "imported": phrase("Imported matches"), **_RIVAL_NAMES}
_OPPONENT_KEY = re.compile(r"[a-z0-9-]{1,40}")


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """A match as one line of a list, from one player's side."""

    id: str
    seq: int
    created: datetime
    played_on: date | None
    status: Status
    terms: Terms
    seat: Seat
    my_name: str | Phrase
    their_name: str | Phrase
    my_total: int
    their_total: int
    winner: Seat | None
    resigned: Seat | None
    forfeit: Forfeit | None
    ruling: Ruling | None
    paused: bool
    challenge: bool
    mine: bool
    """Whether the player owns the seat, and so the result."""
    my_turn: bool

    @classmethod
    def of(
        cls,
        row: MatchRow,
        held: SeatRow,
        faces: Mapping[str, str | None],
        gave_up: tuple[str | None, str | None] = (None, None),
    ) -> Self:
        resigned, forfeit = gave_up
        seat, status, terms = Seat(held.seat), Status(row.status), terms_of(row)
        totals = {Seat.ORANGE: row.orange_total, Seat.PINK: row.pink_total}
        return cls(
            id=row.id,
            seq=row.seq,
            created=moment(row.created_us),
            played_on=row.played_on,
            status=status,
            terms=terms,
            seat=seat,
            my_name=listed_name(row, seat, terms, faces),
            their_name=listed_name(row, seat.other, terms, faces),
            my_total=totals[seat],
            their_total=totals[seat.other],
            winner=Seat(row.winner) if row.winner else None,
            resigned=Seat(resigned) if resigned else None,
            forfeit=Forfeit(forfeit) if forfeit else None,
            ruling=Ruling(row.ruling) if row.ruling else None,
            paused=status is Status.PLAYING and row.to_act is None,
            challenge=row.invited_id is not None,
            mine=held.player_id == (row.orange_id if seat is Seat.ORANGE else row.pink_id),
            my_turn=row.to_act == seat or (terms.on_one_device and status is Status.PLAYING),
        )


class History:
    def __init__(self, store: Store, cache: MatchCache) -> None:
        self._store, self._cache = store, cache

    async def page(self, player: Player, filters: Filters, after: str | None) -> tuple[list[Summary], str | None]:
        """The newest matches that come after a cursor, and the cursor of the next page."""
        cursor = _CURSOR.fullmatch(after or "")
        if after and not cursor:
            raise Malformed("bad_cursor", phrase("“after” must be the “next” of an earlier page."))
        if filters.opponent and not _OPPONENT_KEY.fullmatch(filters.opponent):
            return [], None
        start = (int(cursor[1]), cursor[2]) if cursor else None
        listed = await self._store.read(history.page, player.id, filters, start, PAGE_SIZE + 1)
        last = listed[PAGE_SIZE - 1][0] if len(listed) > PAGE_SIZE else None
        resigned = await self._store.read(history.who_resigned, [row.id for row, _ in listed])
        faces = await self._store.read(faces_in, [row for row, _ in listed])
        summaries = [
            Summary.of(row, held, faces, resigned.get(row.id, (None, None))) for row, held in listed[:PAGE_SIZE]
        ]
        return summaries, f"{last.created_us}-{last.id}" if last else None

    async def whole_page(
        self, player: Player, filters: Filters, after: str | None
    ) -> tuple[list[SeatedMatch], str | None]:
        """The same page, with each match whole."""
        summaries, cursor = await self.page(player, filters, after)
        return await self._cache.read_many([each.id for each in summaries]), cursor

    async def open_matches(self, player: Player, most: int) -> list[Summary]:
        """Matches still to finish, those where it is the player's turn first."""
        listed = await self._store.read(history.open_matches, player.id, most)
        faces = await self._store.read(faces_in, [row for row, _ in listed])
        return [Summary.of(row, held, faces) for row, held in listed]

    async def has_finished_one(self, player: Player) -> bool:
        return await self._store.read(history.has_finished_one, player.id)

    async def opponents(self, player: Player) -> dict[str, str | Phrase]:
        """The name of everyone whom the player has met, under the key that filters by them."""
        rows = await self._store.read(history.opponents, player.id)
        named = {row.opponent: opponent_name(row.opponent, row.name, Seat(row.seat).other) for row in rows}
        return await self.as_on_the_pages(named)

    async def as_on_the_pages(self, opponents: Mapping[str, str | Phrase]) -> dict[str, str | Phrase]:
        """In place of the API's names: a rival has no number, and a player with no name goes by their animal."""
        unnamed = [key for key, name in opponents.items() if not isinstance(name, str)]
        faces = await self._store.read(faces_of, unnamed)
        animals = {key: FACE_NAMES[face_of(key, chosen)] for key, chosen in faces.items()}
        return {key: _RIVAL_NAMES.get(key) or animals.get(key, name) for key, name in opponents.items()}

    async def hide(self, match_id: str, player: Player, hidden: bool = True) -> None:
        """Hide a match from this player's history, or bring it back. The opponent's is untouched."""
        (await self._cache.read(match_id)).require_seat(player.id)
        await self._store.write(history.set_hidden, player.id, match_id, hidden)


def opponent_name(key: str, name: str | None, seat: Seat) -> str | Phrase:
    return _NOT_PEOPLE.get(key) or own_name(name, seat)
