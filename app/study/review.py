"""Going over a match or a position with the solver, and what may not be gone over yet."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from app.engine import Analysis, Engine, RoundReview, accuracy
from app.matches.cache import MatchCache
from app.matches.model.state import MatchState, Status
from app.players.player import Player
from app.rules import Layout, Position, Seat, phrase
from app.storage.queries import history
from app.storage.store import Store
from app.text.refusals import Conflict


@dataclass(frozen=True, slots=True)
class MatchReview:
    rounds: dict[int, RoundReview]
    """By the round's index, for the rounds that may be reviewed."""
    accuracy: dict[Seat, float | None]


def layout_in_play(state: MatchState) -> Layout | None:
    """The layout that two people are playing or are about to. A mirror match lays its repeat at once."""
    open_ = state.status in (Status.WAITING, Status.PLAYING)
    return state.round.layout if open_ and not state.terms.allows_solver else None


def reviewable(state: MatchState, index: int) -> bool:
    round_ = state.rounds[index]
    ended = round_.outcome is not None or state.status is Status.UNFINISHED
    return ended and round_.layout is not None and round_.layout != layout_in_play(state)


class Review:
    def __init__(self, store: Store, cache: MatchCache, engine: Engine) -> None:
        self._store, self._cache, self._engine = store, cache, engine

    @property
    def ready(self) -> bool:
        """Whether the solver has loaded. Until then, whatever needs it waits."""
        return self._engine.ready

    async def of_position(self, position: Position) -> Analysis:
        return await self._engine.analyse(position)

    async def of_match(self, state: MatchState, withheld: Collection[Layout] = ()) -> MatchReview:
        rounds = state.rounds
        reviews = {
            index: await self._engine.review(round_.position)
            for index, round_ in enumerate(rounds)
            if round_.position and reviewable(state, index) and round_.layout not in withheld
        }
        moves = [
            (rounds[index].seat_at(move.ply), move)
            for index, each in reviews.items()
            for move in each.moves[state.given :]
        ]
        return MatchReview(reviews, {seat: accuracy([move for by, move in moves if by is seat]) for seat in Seat})

    async def still_playing(
        self, player: Player | None, layouts: Iterable[Layout | None], *, in_groups: bool = False
    ) -> set[Layout]:
        """Those of the layouts that this player has in play against another person, in any match or in a group's."""
        asked = {layout for layout in layouts if layout}
        if player is None or not asked:
            return set()
        match_ids = await self._store.read(history.open_with_layouts, player.id, [str(each) for each in asked])
        matches = await self._cache.read_many(match_ids) if match_ids else []
        return asked & {layout_in_play(match.state) for match in matches if match.terms.group or not in_groups}

    async def require_not_playing(self, player: Player | None, layout: Layout, *, in_groups: bool = False) -> None:
        if await self.still_playing(player, [layout], in_groups=in_groups):
            raise Conflict("in_play", phrase("You are still playing this board. You can analyse it afterwards."))
