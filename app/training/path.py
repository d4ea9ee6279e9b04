"""How far along the path a player is. It is worked out from their tries, their results and their sight."""

from dataclasses import dataclass
from typing import Literal

from sqlmodel import Session

from app.core.db.store import Store
from app.engine.coach.sight import Sight
from app.engine.levels import LADDER, Level
from app.players.player import Player
from app.players.queries import players
from app.review import sights
from app.review.totals import Totals, totals_of
from app.training import queries
from app.training.ladder import Climb
from app.training.steps import FIRST_MOVES, STEPS, Step

_STORED = (FIRST_MOVES.key, *(each for step in STEPS for each in step.exercises))


@dataclass(frozen=True, slots=True)
class Stop:
    """A step as it stands for one player."""

    step: Step
    state: Literal["done", "skipped", "next", "ahead"]
    solved: int


@dataclass(frozen=True, slots=True)
class Journey:
    stops: list[Stop]

    @property
    def next(self) -> Stop | None:
        return next((stop for stop in self.stops if stop.state == "next"), None)

    @property
    def next_rival(self) -> Level:
        to_come = (stop.step.rival for stop in self.stops if stop.state in ("next", "ahead"))
        return next(filter(None, to_come), LADDER[-1])

    @property
    def behind(self) -> int:
        """How many steps come before the next."""
        return self.stops.index(self.next) if self.next else len(self.stops)


class Path:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: Player | None) -> Journey:
        return await self._store.read(_read, player.id) if player else journey(set(), Totals(), None)


def _read(session: Session, player_id: str) -> Journey:
    solved = {each for each, right in queries.tried_among(session, player_id, _STORED).items() if right}
    row = players.find(session, player_id)
    return journey(solved, totals_of(session, player_id), sights.stored(row.sight if row else None))


def journey(solved: set[str], totals: Totals, sight: Sight | None) -> Journey:
    """What comes before a rival whom the player has beaten, or surely sees further than, is skipped."""
    climb = Climb.of(totals)
    done = {step.key for step in STEPS if step.exercises and solved.issuperset(step.exercises)}
    done |= {rival.value for rival in climb.beaten}
    if climb.tallies[Level.DRAGON].drawn:  # on a mirrored board, perfect play can only be equalled
        done.add(Level.DRAGON)
    if done or totals.matches.played or FIRST_MOVES.key in solved:
        done.add(FIRST_MOVES.key)

    def outgrown(rival: Level) -> bool:
        return rival.value in done or (sight is not None and sight.low > max(rival.sights))

    start = max((at + 1 for at, step in enumerate(STEPS) if step.rival and outgrown(step.rival)), default=0)
    following = next((step for step in STEPS[start:] if step.key not in done), None)
    return Journey(
        [
            Stop(
                step,
                "done" if step.key in done else "skipped" if at < start else "next" if step is following else "ahead",
                len(solved.intersection(step.exercises)),
            )
            for at, step in enumerate(STEPS)
        ]
    )
