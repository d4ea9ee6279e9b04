"""Coming into a group and going from it, however that happens. These run inside the caller's transaction."""

from sqlmodel import Session

from app.core.refusals import Forbidden, Unidentified
from app.core.system import wall_ms, wall_us
from app.groups import access, hooks
from app.groups.access import INSIDE, Role
from app.groups.codes import generated_name
from app.groups.queries import groups, labels, members, pupil_names
from app.groups.ratings import ledger
from app.groups.ratings import queries as rating_queries
from app.groups.tables import GroupRow, MemberRow
from app.matches.challenges.people import name_of_face
from app.players.device import Device, enrol
from app.players.queries import devices, players
from app.rules import phrase

UNDO_DAYS = 30
"""How long a removed pupil or a deleted group can be restored."""


def add(session: Session, group: GroupRow, player_id: str, role: Role, name: str | None = None) -> None:
    """Someone who comes back has the rating that they left with."""
    session.flush()
    if group.public and players.pupil_of(session, player_id):
        raise Forbidden("not_with_strangers", phrase("A player whom a group made does not play with strangers."))
    member = members.find(session, group.id, player_id)
    if member is None:
        name = generated_name() if group.anonymous else name
        member = MemberRow(group_id=group.id, player_id=player_id, role=role.value, name=name, joined_us=wall_us())
        session.add(member)
    member.role = role.value
    labels.give(session, [player_id])


def take_part(session: Session, group_id: str, device: Device) -> GroupRow:
    """Lock a group for someone who is about to play in it. A visitor to the public one becomes a member."""
    group, role = access.visible(session, group_id, device.player, lock=True)
    access.require_active(group)
    if role not in INSIDE:
        enrol(session, device)
        stored = players.find(session, device.player.id)
        if stored is None or stored.gone:
            raise Unidentified
        add(session, group, device.player.id, Role.MEMBER)
    return group


def end(session: Session, member: MemberRow, *, by_leader: bool = False) -> None:
    """They leave its tournaments, and keep no pupil's name in their history."""
    hooks.member_left(session, member.group_id, member.player_id, by_leader)
    member.role, member.seeks_until_ms = Role.FORMER.value, 0
    pupil_names.hide_from(session, member.player_id, member.group_id)


def undo_deadline_ms() -> int:
    return wall_ms() + UNDO_DAYS * 86_400_000


def hand_over(session: Session, player_id: str, to: str | None) -> None:
    """Another group manages the pupil from now on, or none does. They are signed out of the class's tablets."""
    hooks.pupil_released(session, player_id, to)
    players.lock(session, player_id).sqlmodel_update({"pupil_of": to, "erase_after_ms": None})
    devices.remove(session, player_id, [each.hash for each in devices.of_player(session, player_id) if each.tablet_id])


def remove_group(session: Session, group_id: str) -> None:
    """For good. No pupil leaves a name in its matches, not even one who was moved out of it."""
    for member in members.every(session, group_id):
        if (player := players.find(session, member.player_id)) and player.pupil_of:
            groups.name_seats(session, group_id, player.id, name_of_face(player))
            if player.pupil_of == group_id:  # still waiting to join when its last leader was forgotten
                player.erase_after_ms = wall_ms()
    groups.remove(session, group_id)


def unused(session: Session, group_id: str) -> list[str]:
    """Those whose card was never used. Their names are not kept once the group has no place for them."""
    never_came = (each for each in members.never_came(session, group_id) if not _has_played(session, each))
    return [each for each in never_came if len(groups.of_player(session, each)) == 1]


def _has_played(session: Session, player_id: str) -> bool:
    return members.has_a_seat(session, player_id) or any(hooks.was_paired(session, player_id))


def withdraw_everywhere(session: Session, player_id: str) -> list[str]:
    """From every tournament. Returns the player's groups."""
    group_ids = [group.id for group, _ in groups.of_player(session, player_id)]
    for group_id in group_ids:
        groups.find(session, group_id, lock=True)
        hooks.member_left(session, group_id, player_id, False)
    return group_ids


def forget(session: Session, player_id: str) -> None:
    """Before a player is forgotten. A group that is left with no leader is archived, or deleted if it is empty."""
    for group, member in groups.of_player(session, player_id):
        groups.find(session, group.id, lock=True)
        end(session, member)
        if not group.public and not members.count(session, group.id, Role.LEADER):
            _abandon(session, group)
    session.flush()


def _abandon(session: Session, group: GroupRow) -> None:
    group.archived = True
    hooks.closed(session, group.id)
    for player_id in unused(session, group.id):
        players.clear(session, player_id)
    if not members.count(session, group.id, Role.MEMBER):
        session.flush()
        remove_group(session, group.id)


_RANK = (Role.FORMER, Role.WAITING, Role.MEMBER, Role.LEADER)


def merge(session: Session, guest_id: str, keeper_id: str) -> None:
    """Before two players are merged."""
    theirs, kept = groups.of_player(session, guest_id), groups.of_player(session, keeper_id)
    groups.lock_all(session.connection(), {group.id for group, _ in (*theirs, *kept)})
    session.expire_all()  # they may have changed while we waited
    hooks.members_merged(session, guest_id, keeper_id)
    labels.hand_to(session, guest_id, keeper_id)
    for group, member in theirs:
        rating_queries.give_to(session, group.id, guest_id, keeper_id)
        if twin := members.find(session, group.id, keeper_id):
            twin.role = max(twin.role, member.role, key=lambda role: _RANK.index(Role(role)))
            ledger.recompute(session, group.id)
        else:
            session.add(MemberRow.model_validate(member.model_dump() | {"player_id": keeper_id}))
    session.flush()
