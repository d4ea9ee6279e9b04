"""Finding an opponent in a group: by challenging someone, or by playing anyone."""

from contextlib import suppress
from datetime import date

from sqlmodel import Session

from app.core.db.errors import Unavailable
from app.core.db.store import Store
from app.core.refusals import Conflict
from app.core.system import CHANCE, wall_ms
from app.groups import access, membership
from app.groups.presence import GroupPresence
from app.groups.queries import groups, members
from app.groups.tables import GroupRow
from app.matches.challenges.challenges import Challenges
from app.matches.model.terms import Opponent, Terms
from app.matches.seating import Seating, Sitter
from app.matches.writer import MatchWriter
from app.players.device import Device
from app.players.player import Player
from app.rules import Seat, Setup, phrase

ROUNDS, SETUP = 2, Setup.MIRROR
"""The starter wins 98% of shuffled boards, so each starts once on the same one."""
SEEK_MS = 30_000
"""How long "Play anyone" stands. It is renewed for as long as the player has the group's page open."""
_ATTEMPTS = 100
"""When a whole class presses at once, each try pairs at least one of them."""


class _Taken(Exception):
    """Someone else got to the waiting player first."""


class Lobby:
    def __init__(
        self, store: Store, presence: GroupPresence, seating: Seating, writer: MatchWriter, challenges: Challenges
    ) -> None:
        self._store, self._presence, self._challenges = store, presence, challenges
        self._seating, self._writer = seating, writer

    async def challenge(self, group_id: str, device: Device, other_id: str, today: date) -> str:
        """Returns the id of the match to go to."""

        def write(session: Session) -> Terms:
            group = membership.take_part(session, group_id, device)
            if access.member_of(session, group_id, other_id).player_id == device.player.id:
                raise Conflict(
                    "same_player", phrase("One player cannot sit on both sides. Choose someone else for one.")
                )
            return _terms(group)

        return await self._challenges.in_one_tap(
            device, other_id, await self._store.write(write), today, lambda _: None
        )

    async def play_anyone(self, group_id: str, device: Device, today: date) -> str | None:
        """The id of the player's live match in the group, old or new, or `None` if they must wait for someone."""
        for _ in range(_ATTEMPTS):
            terms, playing, other_id = await self._store.write(_seek, group_id, device)
            if other_id is None:
                self._presence.tell(group_id)
                return playing
            change = await self._seating.between(Sitter(device.player), Sitter(Player(other_id)), terms, today)
            change.actor = Seat.ORANGE
            change.also(_claim, group_id, device.player.id, other_id, change.match.id)
            with suppress(_Taken):
                return (await self._writer.commit(change)).id
        raise Unavailable

    async def stop_waiting(self, group_id: str, player: Player) -> None:
        def write(session: Session) -> None:
            access.visible(session, group_id, player, lock=True)
            if member := members.find(session, group_id, player.id):
                member.seeks_until_ms = 0

        await self._store.write(write)
        self._presence.tell(group_id)


def _terms(group: GroupRow) -> Terms:
    return Terms(
        rounds=ROUNDS,
        setup=SETUP,
        opponent=Opponent.FRIEND,
        starter=CHANCE.choice(list(Seat)),
        beginner_help=group.beginner_help,
        takebacks=group.takebacks,
        group=group.id,
    )


def _live_match(session: Session, group_id: str, player_id: str, besides: str = "") -> str | None:
    under_way = (row for row in groups.open_matches(session, group_id) if row.pink_id and not row.days_per_move)
    return next((row.id for row in under_way if player_id in (row.orange_id, row.pink_id) and row.id != besides), None)


def _seek(session: Session, group_id: str, device: Device) -> tuple[Terms, str | None, str | None]:
    """The terms, the match that the player is in already, and someone for them to play."""
    group, now = membership.take_part(session, group_id, device), wall_ms()
    playing = _live_match(session, group_id, device.player.id)
    other_id = None if playing else members.seeker(session, group_id, device.player.id, now)
    member = access.member_of(session, group_id, device.player.id)
    member.here_ms, member.seeks_until_ms = now, 0 if playing or other_id else now + SEEK_MS
    return _terms(group), playing, other_id


def _claim(session: Session, group_id: str, player_id: str, other_id: str, match_id: str) -> None:
    groups.find(session, group_id, lock=True)
    other = members.find(session, group_id, other_id)
    if other is None or other.seeks_until_ms <= wall_ms() or _live_match(session, group_id, player_id, match_id):
        raise _Taken
