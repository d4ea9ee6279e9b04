"""The people whom a player has played, kept up to date in the commits of their matches."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import chain

from sqlmodel import Session

from app.core.db.store import Store
from app.core.services import Hook
from app.matches.challenges import queries
from app.matches.model.state import MatchState, Status
from app.matches.queries import matches
from app.matches.writer import Pending
from app.players.player import Player
from app.players.profiles import FACE_NAMES, PublicProfile, face_of
from app.players.tables import PlayerRow
from app.rules import Seat

MOST_PEOPLE = 200

groups_with_own_names = Hook[[Session, str], Collection[str]]()
"""Given a player's id, the groups whose pupils they know by name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Known(PublicProfile):
    """With the player's score against them, in matches."""

    won: int
    lost: int
    drawn: int


class People:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def played(self, player: Player, most: int = MOST_PEOPLE, *, blocked_too: bool = False) -> list[Known]:
        """The latest first."""

        def read(session: Session) -> list[Known]:
            name_of = _names_for(session, player)
            return [
                Known(
                    id=other.id,
                    name=name_of(other),
                    bot=other.bot,
                    chosen_face=other.face,
                    won=score.won,
                    lost=score.lost,
                    drawn=score.drawn,
                )
                for score, other in queries.latest_acquaintances(session, player.id, most, blocked_too)
            ]

        return await self._store.read(read)

    async def blocked(self, player: Player) -> list[PublicProfile]:
        def read(session: Session) -> list[PublicProfile]:
            name_of, rows = _names_for(session, player), queries.blocked_by(session, player.id)
            return [PublicProfile(id=row.id, name=alias or name_of(row), bot=row.bot) for row, alias in rows]

        return await self._store.read(read)


def name_of_face(pupil: PlayerRow) -> str:
    """What a pupil is called outside their group."""
    return str(FACE_NAMES[face_of(pupil.id, pupil.face)])


def _names_for(session: Session, viewer: Player) -> Callable[[PlayerRow], str | None]:
    known = {None, *chain(*groups_with_own_names(session, viewer.id))}
    return lambda other: other.name if other.pupil_of in known else name_of_face(other)


def keep_acquaintances(change: Pending) -> None:
    before, after = change.match.state, change.state
    begins = after.joined and (change.new or not before.joined)
    if (begins or before.result != after.result) and all(change.match.owners.values()):
        change.also(_write, change, begins)


def _write(session: Session, change: Pending, begins: bool) -> None:
    """The owners are read again, since one may just have been merged into another player."""
    match = change.match
    orange, pink = matches.owners_if_known(session, match.id) or (None, None)
    if orange is None or pink is None:
        return
    if begins:
        queries.meet(session, orange, pink, match.id, match.created_us)
    gained = [now - then for now, then in zip(_result(change.state), _result(match.state), strict=True)]
    if any(gained):
        queries.add_result(session, orange, pink, *gained)


def _result(state: MatchState) -> tuple[bool, bool, bool]:
    over = state.status is Status.FINISHED
    return state.winner is Seat.ORANGE, state.winner is Seat.PINK, over and state.winner is None
