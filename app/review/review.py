"""Going over a match or a position with the solver, and what may not be gone over yet."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from cachetools import LRUCache

from app.core.db.store import Store
from app.core.refusals import Conflict
from app.engine import Analysis, Engine, accuracy
from app.engine.coach.patterns import Lines
from app.engine.review import SolvedRound
from app.matches.cache import MatchCache
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState
from app.matches.model.turns import layout_in_play, reviewable
from app.matches.queries import history
from app.matches.rated_boards import RatedBoards
from app.players.player import Player
from app.review.queries import reviews
from app.rules import Layout, Position, Seat, Square, phrase

_CACHED_ROUNDS = 256


@dataclass(frozen=True, slots=True)
class MatchReview:
    rounds: dict[int, SolvedRound]
    """By the round's index, for the rounds that may be reviewed."""
    accuracy: dict[Seat, float | None]

    @classmethod
    def of(cls, state: MatchState, rounds: dict[int, SolvedRound]) -> Self:
        moves = [
            (state.rounds[index].seat_at(move.ply), move)
            for index, each in rounds.items()
            for move in each.review.moves[state.given :]
        ]
        return cls(rounds, {seat: accuracy([move for by, move in moves if by is seat]) for seat in Seat})


class Review:
    def __init__(self, store: Store, cache: MatchCache, engine: Engine, rated: RatedBoards) -> None:
        self._store, self._cache, self._engine, self._rated = store, cache, engine, rated
        self._solved: LRUCache[Position, SolvedRound] = LRUCache(_CACHED_ROUNDS)

    @property
    def ready(self) -> bool:
        """Whether the solver has loaded. Until then, whatever needs it waits."""
        return self._engine.ready

    async def of_position(self, position: Position) -> Analysis:
        return await self._engine.analyse(position)

    async def line_from(self, position: Position) -> tuple[Square, ...]:
        return await self._engine.line(position)

    async def lines_of(self, played: Position) -> Lines:
        return await self._engine.coach.lines(played)

    async def of_match(self, match: SeatedMatch, withheld: Collection[Position] = ()) -> MatchReview:
        """From what is stored, and from the solver for any round that the reviewer has yet to reach."""
        state, solved, stored = match.state, {}, None
        for index, round_ in enumerate(state.rounds):
            if (position := round_.position) and reviewable(state, index) and position not in withheld:
                if (known := self._solved.get(position)) is None:
                    if stored is None:
                        stored = await self._store.read(reviews.square_values, match.id, state.seq)
                    text = stored.get(index + 1)
                    known = SolvedRound.from_text(position, text) if text else await self._engine.coach.solve(position)
                solved[index] = self._solved[position] = known
        return MatchReview.of(state, solved)

    async def for_viewer(self, viewer: Player | None, match: SeatedMatch) -> MatchReview:
        return await self.of_match(match, await self.withheld(viewer, (each.position for each in match.state.rounds)))

    async def require_reviewable(self, viewer: Player | None, state: MatchState, index: int) -> Layout:
        position = state.rounds[index].position
        if position is None or not reviewable(state, index):
            raise Conflict("in_play", phrase("The review opens once this board has been played out."))
        await self.require_not_in_play(viewer, position)
        return position.layout

    async def withheld(self, viewer: Player | None, positions: Iterable[Position | None]) -> set[Position]:
        """Those that are in rated play, or on a board that the viewer is playing against a friend."""
        asked = {each for each in positions if each}
        return await self._rated.among(asked) | await self._own_among(viewer, asked)

    async def require_not_in_play(self, viewer: Player | None, position: Position) -> None:
        await self._rated.refuse(position)
        if await self._own_among(viewer, {position}):
            raise Conflict("in_play", phrase("You are still playing this board. You can analyse it afterwards."))

    async def _own_among(self, viewer: Player | None, asked: set[Position]) -> set[Position]:
        if viewer is None or not asked:
            return set()
        match_ids = await self._store.read(history.open_with_layouts, viewer.id, [str(each.layout) for each in asked])
        matches = await self._cache.read_many(match_ids) if match_ids else []
        playing = {layout_in_play(match.state) for match in matches}
        return {each for each in asked if each.layout in playing}
