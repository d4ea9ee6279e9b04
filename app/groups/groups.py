"""Making a group, joining it, and what its leaders decide about it."""

from dataclasses import dataclass

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict, NotFound, WrongGuess
from app.core.system import digest, is_id, new_id, wall_ms
from app.groups import access, hooks, membership
from app.groups.access import LISTED, MOST_WAITING, Role
from app.groups.cleanup import Cleanup
from app.groups.codes import new_code, read_code
from app.groups.presence import GroupPresence
from app.groups.privacy import LEFT
from app.groups.queries import groups, members
from app.groups.snapshot import GroupSnapshot
from app.groups.tables import GroupRow, Kind, MemberRow
from app.matches.cache import no_such_match
from app.matches.game_time import GameTime
from app.matches.queries import matches
from app.players.device import Device, enrol
from app.players.managed import require_unmanaged
from app.players.player import Player, locked
from app.players.queries import players
from app.review.reviewer import Reviewer
from app.rules import phrase
from app.rules.names import clean_name, clean_title

MOST_GROUPS = 50
"""For one player to be in."""
CHOICES = ("code_open", "approval", "hide_ratings", "takebacks", "beginner_help")


class BadCode(NotFound, WrongGuess):
    def __init__(self) -> None:
        super().__init__("bad_code", phrase("No group is open to that code. Check it, or ask the group's leader."))


@dataclass(frozen=True, slots=True, kw_only=True)
class GroupListing:
    id: str
    name: str
    role: Role | None
    kind: Kind
    archived: bool
    blocked: bool
    public: bool
    erase_after_ms: int | None


class Groups:
    def __init__(
        self, store: Store, hub: Hub, presence: GroupPresence, cleanup: Cleanup, time: GameTime, reviewer: Reviewer
    ) -> None:
        self._store, self._hub, self._presence, self._cleanup = store, hub, presence, cleanup
        self._time, self._reviewer = time, reviewer

    async def of(self, player: Player | None) -> list[GroupListing]:
        """The player's groups by name, and then the public one if they are not in it."""

        def read(session: Session) -> list[GroupListing]:
            joined = groups.of_player(session, player.id) if player else []
            found = [_listed(group, member) for group, member in joined if _is_in(group, member)]
            found.sort(key=lambda each: (each.archived, each.name))
            public = groups.public(session)
            if public and not public.archived and not any(each.public for each in found):
                found.append(_listed(public, None))
            return found

        return await self._store.read(read)

    async def others_led(self, leader: Player, group_id: str) -> list[GroupListing]:
        """Their other groups, to which pupils or homework can go."""
        led = (each for each in await self.of(leader) if each.role is Role.LEADER and each.id != group_id)
        return [each for each in led if not (each.archived or each.public)]

    async def managing(self, player: Player) -> str | None:
        """The id of the group whose pupil they are."""
        return await self._store.read(players.pupil_of, player.id)

    async def deleted_of(self, leader: Player) -> list[GroupListing]:
        """Those that they can still restore."""
        joined = await self._store.read(groups.of_player, leader.id)
        return [_listed(group, member) for group, member in joined if _may_restore(group, member)]

    async def open(self, group_id: str, viewer: Player | None) -> GroupSnapshot:
        """A leader is shown each member's sight, so the matches that are still to be reviewed are queued."""
        snapshot = await self._presence.read(group_id, viewer)
        if snapshot.role_of(viewer) is Role.LEADER:
            self._reviewer.catch_up(member.id for member in snapshot.inside)
        return snapshot

    async def create(
        self,
        leader: Device,
        name: str,
        own_name: str | None = None,
        *,
        kind: Kind = Kind.CLUB,
        approval: bool = False,
        once: str = "",
    ) -> str:
        """A form that is sent twice has the same `once`, and makes one group."""
        title, typed = clean_title(name), clean_name(own_name)
        chosen = digest(f"group:{leader.player.id}:{once}")[:16] if once else new_id()

        def write(session: Session) -> str:
            require_unmanaged(session, leader.player.id)
            enrol(session, leader)
            alias = _take_name(session, leader.player, typed)
            first = groups.find(session, chosen)
            if first and first.erase_after_ms is None:
                return access.led(session, chosen, leader.player, even_archived=True).id
            _require_few_groups(session, leader.player)
            group_id = (
                new_id() if first or groups.ever_played_in(session, chosen) else chosen
            )  # the first has been deleted
            session.add(group := GroupRow(id=group_id, name=title, kind=kind.value, code=new_code(), approval=approval))
            group.hide_ratings = kind is Kind.CLASS
            membership.add(session, group, leader.player.id, Role.LEADER, alias)
            return group_id

        made = await self._store.write(write)
        self._hub.tell_everywhere(player_topic(leader.player.id), "leads")
        return made

    async def find_by_code(self, typed_code: str) -> str:
        if group := await self._store.read(groups.with_code, read_code(typed_code)):
            return group.id
        raise BadCode

    async def join(self, joiner: Device, typed_code: str, name: str | None = None) -> str:
        """Someone who is in the group already stays as they are. A newcomer to a class becomes its pupil."""
        await self._store.read(_require_may_join, joiner)
        typed, group_id = clean_name(name), await self.find_by_code(typed_code)

        def write(session: Session) -> None:
            enrol(session, joiner)
            alias = _take_name(session, joiner.player, typed)
            group = groups.find(session, group_id, lock=True)
            if group is None or groups.with_code(session, read_code(typed_code)) is None:
                raise BadCode
            if access.role_in(session, group_id, joiner.player) in LISTED:
                return
            _require_few_groups(session, joiner.player)
            access.require_space(session, group, 1)
            waits = group.approval and not group.public
            if waits and members.count(session, group_id, Role.WAITING) >= MOST_WAITING:
                raise Conflict("group_full", phrase("Too many people are waiting to join. Tell the group's leader."))
            if group.kind == Kind.CLASS and not (joiner.enrolled or group.anonymous):
                locked(session, joiner.player.id).pupil_of, alias = group_id, typed
            membership.add(session, group, joiner.player.id, Role.WAITING if waits else Role.MEMBER, alias)

        await self._store.write(write)
        self._presence.tell(group_id)
        return group_id

    async def change(self, group_id: str, leader: Player, name: str | None = None, **choices: bool) -> None:
        """`choices` are among `CHOICES`. Takebacks and help apply to matches and tournaments made from now on."""
        values = {key: choices[key] for key in CHOICES if key in choices} | (
            {} if name is None else {"name": clean_title(name)}
        )
        await self._store.write(lambda session: access.led(session, group_id, leader).sqlmodel_update(values))
        self._presence.tell(group_id)

    async def change_code(self, group_id: str, leader: Player) -> None:
        values = {"code": new_code(), "code_open": True}
        await self._store.write(lambda session: access.led(session, group_id, leader).sqlmodel_update(values))
        self._presence.tell(group_id)

    async def archive(self, group_id: str, leader: Player, archived: bool = True) -> None:
        """Its tournaments and their matches are paused until it is brought back. The lobby's matches are stopped."""
        now_ms = await self._time.now()

        def write(session: Session) -> None:
            group = access.led(session, group_id, leader, even_archived=True)
            if group.archived != archived:
                group.archived = archived
                hooks.archived(session, group_id, archived, now_ms)

        await self._store.write(write)
        await self._cleanup.settle_matches(group_id)

    async def end_match(self, group_id: str, leader: Player, match_id: str) -> None:
        """It counts for nobody. One that has ended already stays as it is."""

        def read(session: Session) -> None:
            access.led(session, group_id, leader, lock=False)
            match = matches.find(session, match_id) if is_id(match_id) else None
            if match is None or match.group_id != group_id:
                raise no_such_match()

        await self._store.read(read)
        await self._cleanup.stop(match_id)

    async def delete(self, group_id: str, leader: Player) -> None:
        """It is paused as if archived, and its pupils cannot sign in. Unless it is restored, they go with it."""
        now_ms = await self._time.now()

        def write(session: Session) -> list[str]:
            group = access.led(session, group_id, leader, even_archived=True)
            group.was_archived, group.archived = group.archived, True
            if not group.was_archived:
                hooks.archived(session, group_id, True, now_ms)
            return _erase_after(session, group, membership.undo_deadline_ms())

        await self._announce(group_id, await self._store.write(write))

    async def restore(self, group_id: str, leader: Player) -> None:
        """One that is not deleted stays as it is."""
        now_ms = await self._time.now()

        def write(session: Session) -> list[str]:
            group = groups.find(session, group_id, lock=True) if is_id(group_id) else None
            member = members.find(session, group_id, leader.id) if group else None
            if not (group and member and _may_restore(group, member)):
                access.led(session, group_id, leader, even_archived=True)
                return []
            _require_few_groups(session, leader)
            if not (group.was_archived or group.blocked):
                group.archived = False
                hooks.archived(session, group_id, False, now_ms)
            return _erase_after(session, group, None)

        await self._announce(group_id, await self._store.write(write))

    async def _announce(self, group_id: str, player_ids: list[str]) -> None:
        for player_id in player_ids:
            self._hub.tell_everywhere(player_topic(player_id), LEFT)
        await self._cleanup.settle_matches(group_id)


def _erase_after(session: Session, group: GroupRow, deadline_ms: int | None) -> list[str]:
    """Returns who is in the group. A pupil who was removed earlier keeps their own deadline."""
    group.erase_after_ms = deadline_ms
    for player_id in members.pupils(session, group.id, LISTED):
        players.change(session, player_id, erase_after_ms=deadline_ms)
    return [each.player_id for each in members.every(session, group.id) if each.role in LISTED]


def _may_restore(group: GroupRow, member: MemberRow) -> bool:
    return member.role == Role.LEADER and (group.erase_after_ms or 0) > wall_ms()


def _is_in(group: GroupRow, member: MemberRow) -> bool:
    return member.role != Role.FORMER and group.erase_after_ms is None


def _listed(group: GroupRow, member: MemberRow | None) -> GroupListing:
    return GroupListing(
        id=group.id,
        name=group.name,
        role=Role(member.role) if member else None,
        kind=Kind(group.kind),
        archived=group.archived,
        blocked=group.blocked,
        public=group.public,
        erase_after_ms=group.erase_after_ms,
    )


def _require_may_join(session: Session, joiner: Device) -> None:
    """A newcomer's form may come twice at once, and the first has made them a pupil."""
    if joiner.enrolled:
        require_unmanaged(session, joiner.player.id)


def _take_name(session: Session, player: Player, typed: str | None) -> str | None:
    """A player with no name takes the typed one. If they have another, returns it as their name in this group."""
    stored = locked(session, player.id)
    stored.name = stored.name or typed
    return None if typed == stored.name else typed


def _require_few_groups(session: Session, player: Player) -> None:
    if sum(_is_in(*each) for each in groups.of_player(session, player.id)) >= MOST_GROUPS:
        raise Conflict(
            "too_many_groups", phrase("You can be in %(most)s groups. Leave or delete one first.", most=MOST_GROUPS)
        )
