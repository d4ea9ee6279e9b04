"""A group as one viewer sees it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from app.core.system import wall_ms
from app.groups.access import Role, not_a_leader
from app.groups.snapshot import GroupSnapshot, Member, OpenMatch
from app.players.player import Player
from app.rules import Phrase, counted, phrase
from app.web.board.cells import Say
from app.web.rendering import once_for

SETTLING_MS = 12_000
"""How long a class takes to reach its boards, and be noted there."""


def plain_name(name: str | None) -> str | Phrase:
    return name or phrase("Player")


def label_of(name: str | Phrase, number: int, say: Say) -> str:
    """With the number that the group has given them among their namesakes."""
    return f"{say(name)} ({number})" if number else say(name)


def days_until(deadline_ms: int) -> int:
    """Rounded up."""
    return math.ceil((deadline_ms - wall_ms()) / 86_400_000)


def names_in_group(snapshot: GroupSnapshot, say: Say) -> Mapping[str, str]:
    def make() -> dict[str, str]:
        return {each.id: label_of(plain_name(each.name), each.number, say) for each in snapshot.members.values()}

    return once_for(snapshot, say, make)


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupView:
    snapshot: GroupSnapshot
    names: Mapping[str, str]
    me: Member | None
    leads: bool
    mine: list[OpenMatch]
    go_to: str | None
    """A live match that the viewer has been paired for, and has yet to open."""
    free: list[Member]
    """The others who are here and not at a live match."""
    playing: Mapping[str, OpenMatch]

    @property
    def ranked(self) -> list[Member]:
        played = (each for each in self.snapshot.inside if each.won + each.drawn + each.lost)
        return sorted(played, key=lambda each: -each.rating.value)

    def for_a_leader(self) -> Self:
        if not self.leads:
            raise not_a_leader()
        return self

    def name(self, player_id: str) -> str | Phrase:
        return self.names.get(player_id) or plain_name(None)

    def trouble(self, board: OpenMatch) -> Phrase | None:
        """Why a leader might walk over to it."""
        if board.idle_ms < SETTLING_MS:
            return None
        if len(board.absent) == len(board.players):
            return phrase("Neither has opened the board.")
        if board.absent:
            return phrase("%(name)s has not opened the board.", name=self.name(board.absent[0]))
        if board.stuck:
            return counted(
                "%(name)s has not moved for %(num)s minute.",
                "%(name)s has not moved for %(num)s minutes.",
                board.idle_ms // 60_000,
                name=self.name(board.stuck),
            )
        return None


def group_view(snapshot: GroupSnapshot, viewer: Player | None, say: Say) -> GroupView:
    role, viewer_id = snapshot.role_of(viewer), viewer.id if viewer else ""
    playing = {
        each: board
        for board in snapshot.boards
        if board.begun and not board.over_days
        for each in board.players.values()
    }
    mine = playing.get(viewer_id)
    return GroupView(
        snapshot=snapshot,
        names=names_in_group(snapshot, say),
        me=snapshot.members.get(viewer_id),
        leads=role is Role.LEADER,
        mine=snapshot.boards_of(viewer_id),
        go_to=mine.id if mine and viewer_id in mine.absent else None,
        free=[each for each in snapshot.inside if each.here and each.id not in playing and each.id != viewer_id],
        playing=playing,
    )
