"""The boards that are being played for a rating. The solver says nothing about them, to anyone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlmodel import Session, col, select

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.refusals import Conflict
from app.engine.likeness import Outline, gives_away_any
from app.matches.cache import MatchCache
from app.matches.model.seats import SeatedMatch
from app.matches.tables import MatchRow
from app.rules import Position, phrase

_UNDER_WAY = select(MatchRow.id, MatchRow.seq).where(
    col(MatchRow.group_id).is_not(None), col(MatchRow.status).in_(["waiting", "playing"])
)


def under_way(session: Session) -> Sequence[tuple[str, int]]:
    """The id of each, and the number of its latest entry."""
    return session.exec(_UNDER_WAY).all()


class InPlay(Conflict):
    def __init__(self) -> None:
        super().__init__("in_play", phrase("This board is being played in a group’s match. Try again after it ends."))


class _Board(NamedTuple):
    seq: int
    outline: Outline | None


class RatedBoards:
    """Each question asks the database which matches are open, so every server gives the same answer."""

    def __init__(self, store: Store, cache: MatchCache) -> None:
        self._store, self._cache = store, cache
        self._known: dict[str, _Board] = {}

    async def among(self, positions: Iterable[Position], lane: ReadLane = ReadLane.ASKED) -> set[Position]:
        asked = set(positions)
        outlines = await self._outlines(lane) if asked else []
        return {each for each in asked if gives_away_any(each, outlines)}

    async def refuse(self, position: Position, lane: ReadLane = ReadLane.ASKED) -> None:
        if await self.among([position], lane):
            raise InPlay

    async def _outlines(self, lane: ReadLane) -> list[Outline]:
        """Only a match that has changed is looked at again, and it is read only if another server changed it."""
        known, unread = {}, []
        for match_id, seq in await self._store.read_in(lane, under_way):
            if (earlier := self._known.get(match_id)) and earlier.seq == seq:
                known[match_id] = earlier
            elif (match := self._cache.at_hand(match_id)) and match.state.seq == seq:
                known[match_id] = _board_of(match)
            else:
                unread.append(match_id)
        if unread:
            known |= {match.id: _board_of(match) for match in await self._cache.read_many(unread)}
        self._known = known
        return [each.outline for each in known.values() if each.outline]


def _board_of(match: SeatedMatch) -> _Board:
    """A mirror match lays its repeat as the first round ends, so the board under way is the only one."""
    position = match.state.round.position
    return _Board(match.state.seq, Outline.of(position) if position and match.state.open else None)
