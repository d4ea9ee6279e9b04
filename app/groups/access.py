"""Who may see a group and who may change it. These run inside the caller's transaction."""

from enum import StrEnum

from sqlmodel import Session

from app.core.refusals import Closed, Conflict, Forbidden, NotFound
from app.core.system import is_id
from app.groups.queries import groups, members
from app.groups.tables import GroupRow, MemberRow
from app.players.player import Player, is_player_id
from app.players.queries import players
from app.rules import phrase

MOST_MEMBERS = 500
"""Leaders are not counted. A public group has no limit."""
MOST_LEADERS = 20
MOST_WAITING = 100


class Role(StrEnum):
    LEADER = "leader"
    MEMBER = "member"
    WAITING = "waiting"
    FORMER = "former"


INSIDE = (Role.LEADER, Role.MEMBER)
LISTED = (*INSIDE, Role.WAITING)


def no_such_group() -> NotFound:
    """The same whether it does not exist or is someone else's."""
    return NotFound(
        "no_such_group",
        phrase("There is nothing here that you can see. If it is a group, you are not in it: ask its leader."),
    )


def require_open(group: GroupRow) -> None:
    """Only after the asker has been found to be inside, since an outsider must learn nothing."""
    if group.erase_after_ms is not None:
        raise no_such_group()
    if group.blocked:
        raise Closed("no_such_group", phrase("Whoever runs this site has blocked this group."))


def not_a_leader() -> Forbidden:
    return Forbidden("not_a_leader", phrase("Only a leader of the group can do that."))


def not_a_member() -> Conflict:
    return Conflict("not_a_member", phrase("That player is not in this group."))


def role_in(session: Session, group_id: str, player: Player | None) -> Role | None:
    member = members.find(session, group_id, player.id) if player else None
    return Role(member.role) if member else None


def visible(
    session: Session, group_id: str, player: Player | None, *, lock: bool = False
) -> tuple[GroupRow, Role | None]:
    group = groups.find(session, group_id, lock) if is_id(group_id) else None
    role = role_in(session, group_id, player) if group else None
    if group is None or not (group.public or role in INSIDE):
        raise no_such_group()
    require_open(group)
    return group, role


def led(session: Session, group_id: str, player: Player, *, lock: bool = True, even_archived: bool = False) -> GroupRow:
    group, role = visible(session, group_id, player, lock=lock)
    if role is not Role.LEADER:
        raise not_a_leader()
    if not even_archived:
        require_active(group)
    return group


def require_active(group: GroupRow) -> None:
    if group.archived:
        raise Conflict("archived", phrase("This group is archived. A leader can bring it back in its settings."))


def require_own_names(group: GroupRow) -> None:
    if group.anonymous:
        raise Conflict("generated_names", phrase("In a group that is or was public, everyone has a generated name."))


def member_of(session: Session, group_id: str, player_id: str, roles: tuple[Role, ...] = INSIDE) -> MemberRow:
    member = members.find(session, group_id, player_id) if is_player_id(player_id) else None
    if member is None or member.role not in roles:
        raise not_a_member()
    return member


def pupil_in(session: Session, group_id: str, player_id: str, roles: tuple[Role, ...] = INSIDE) -> MemberRow:
    member = member_of(session, group_id, player_id, roles)
    if players.pupil_of(session, player_id) != group_id:
        raise Conflict("not_a_pupil", phrase("That player is not a pupil of this group."))
    return member


def require_space(session: Session, group: GroupRow, more: int) -> None:
    left = MOST_MEMBERS - members.count(session, group.id, Role.MEMBER)
    if more > left and not group.public:
        reason = phrase(
            "A group can have %(most)s members, and this one has room for %(left)s more.",
            most=MOST_MEMBERS,
            left=max(0, left),
        )
        raise Conflict("group_full", reason)
