"""A group at one moment, as its pages show it: the same for every viewer, who is then shown their part."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from sqlmodel import Session

from app.core.system import is_id, wall_ms
from app.engine.coach.sight import Sight
from app.groups import hooks
from app.groups.access import INSIDE, MOST_LEADERS, MOST_MEMBERS, MOST_WAITING, Role, no_such_group, require_open
from app.groups.homework.model import Homework
from app.groups.homework.queries import read_homework
from app.groups.queries import groups, members
from app.groups.ratings.glicko import Rating
from app.groups.tables import GroupRow
from app.matches.model.state import Status
from app.players.player import Player
from app.players.profiles import PublicProfile
from app.review import sights
from app.rules import Seat

HERE_MS = 12_000
"""How long after they were last noted someone still counts as here. It covers the step from one page to the next."""
STUCK_MS = 90_000


@dataclass(frozen=True, slots=True, kw_only=True)
class Member(PublicProfile):
    number: int
    role: Role
    pupil: bool
    rating: Rating
    won: int
    drawn: int
    lost: int
    here: bool
    seeking: bool
    sight: Sight | None


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenMatch:
    """One of the group's matches that is under way, or a challenge that is waiting."""

    id: str
    seq: int
    tournament: str | None
    begun: bool
    over_days: bool
    players: Mapping[Seat, str]
    totals: Mapping[Seat, int]
    absent: tuple[str, ...]
    """Those who have yet to open it."""
    stuck: str | None
    """Whoever is to act, if they have kept a live match waiting for a while."""
    idle_ms: int

    def opponent_of(self, player_id: str) -> str:
        return next(each for each in self.players.values() if each != player_id)


@dataclass(frozen=True, slots=True, kw_only=True, eq=False, weakref_slot=True)
class GroupSnapshot:
    group: GroupRow
    members: Mapping[str, Member]
    """In the order that they joined, with those who wait for approval."""
    boards: tuple[OpenMatch, ...]
    tournaments: tuple[hooks.ListedTournament, ...]
    """The unfinished first, and then the latest."""
    homework: Mapping[str, Homework]
    tablets: hooks.TabletNews
    has_removed_pupils: bool

    def role_of(self, player: Player | None) -> Role | None:
        """Raises if that player may not see even the group's name."""
        member = self.members.get(player.id) if player else None
        if member is None and not self.group.public:
            raise no_such_group()
        require_open(self.group)
        return member.role if member else None

    @property
    def inside(self) -> list[Member]:
        return [member for member in self.members.values() if member.role in INSIDE]

    @property
    def waiting(self) -> list[Member]:
        return [member for member in self.members.values() if member.role is Role.WAITING]

    def boards_of(self, player_id: str | None) -> list[OpenMatch]:
        return [board for board in self.boards if player_id in board.players.values()]


def read_group(session: Session, group_id: str) -> GroupSnapshot:
    group = groups.find(session, group_id) if is_id(group_id) else None
    if group is None:
        raise no_such_group()
    now = wall_ms()
    rows = members.listed(session, group_id, MOST_MEMBERS + MOST_LEADERS + MOST_WAITING)
    return GroupSnapshot(
        group=group,
        members={row.player_id: _member(row, now) for row in sorted(rows, key=lambda row: row.joined_us)},
        boards=tuple(_board(row, now) for row in groups.open_matches(session, group_id)),
        tournaments=tuple(chain(*hooks.tournaments_of(session, group_id))),
        tablets=hooks.tablet_news(session, group_id)[0],
        homework=read_homework(session, group_id),
        has_removed_pupils=bool(members.removed_pupils(session, group_id, now)),
    )


def _member(row: Any, now_ms: int) -> Member:
    return Member(
        id=row.player_id,
        name=row.shown_name,
        number=row.number,
        bot=row.bot,
        chosen_face=row.face,
        role=Role(row.role),
        pupil=row.pupil_of == row.group_id,
        rating=Rating(row.rating, row.deviation, row.volatility),
        won=row.won,
        drawn=row.drawn,
        lost=row.lost,
        here=now_ms - row.here_ms < HERE_MS,
        seeking=row.seeks_until_ms > now_ms,
        sight=sights.stored(row.sight),
    )


def _board(row: Any, now_ms: int) -> OpenMatch:
    players = {Seat.ORANGE: row.orange_id, Seat.PINK: row.pink_id or row.invited_id}
    idle_ms = now_ms - (row.changed_ms or now_ms)
    return OpenMatch(
        id=row.id,
        seq=row.seq,
        tournament=row.tournament_id,
        begun=row.status == Status.PLAYING,
        over_days=row.days_per_move is not None,
        players=players,
        totals={Seat.ORANGE: row.orange_total, Seat.PINK: row.pink_total},
        absent=tuple(players[seat] for seat in Seat if getattr(row, f"{seat}_absent")),
        stuck=players[Seat(row.to_act)] if row.to_act and not row.days_per_move and idle_ms > STUCK_MS else None,
        idle_ms=idle_ms,
    )
