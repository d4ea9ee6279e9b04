"""The operator's choice of the one group that is open to all visitors."""

from sqlmodel import Session

from app.groups.access import Role
from app.groups.codes import generated_name
from app.groups.queries import groups, labels, members
from app.groups.tables import GroupRow
from app.matches.challenges import queries as challenge_queries


def make_public(session: Session, group: GroupRow) -> None:
    """Everyone in it gets a generated name, in its past matches too, and those matches make nobody known."""
    make_private(session)
    group.public = True
    if group.anonymous:
        return
    group.anonymous = True
    groups.make_anonymous(session, group.id)
    for member in members.every(session, group.id):
        member.name = generated_name()
        member.role = Role.MEMBER.value if member.role == Role.WAITING else member.role
        groups.name_seats(session, group.id, member.player_id, member.name)
        labels.give(session, [member.player_id])
        challenge_queries.recount(session, member.player_id)


def make_private(session: Session) -> GroupRow | None:
    """Its members stay, under their generated names. Returns the group that was public."""
    if group := groups.public(session):
        group.public = False
        session.flush()
    return group
