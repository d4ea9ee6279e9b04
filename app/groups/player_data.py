"""What groups hold on a player."""

from sqlalchemy import update
from sqlmodel import Session, col

from app.groups import hooks, membership
from app.groups.homework.tables import HomeworkRow, HomeworkStepRow, HomeworkTryRow
from app.groups.queries import groups, labels
from app.groups.ratings.tables import ResultRow
from app.groups.tables import GroupRow, LabelRow, MemberRow
from app.players.personal_data import PlayerData, Section, all_columns_but, both, named_in, through
from app.players.queries import players


def _lock_groups(session: Session, player_id: str) -> None:
    groups.lock_all(session.connection(), [group.id for group, _ in groups.of_player(session, player_id)])


def _shut_out(session: Session, player_id: str) -> None:
    membership.withdraw_everywhere(session, player_id)  # or an arena would pair them again
    if players.pupil_of(session, player_id):
        hooks.pupil_released(session, player_id, None)
        for group, _ in groups.of_player(session, player_id):  # their matches are about to be open to outsiders
            groups.name_seats(session, group.id, player_id, None)
    session.exec(update(MemberRow).where(col(MemberRow.player_id) == player_id).values(name=None))


PLAYER_DATA = PlayerData(
    sections={
        "groups": Section(
            GroupRow, through("id", MemberRow, "group_id"), withheld=all_columns_but(GroupRow, "id", "name")
        ),
        "memberships": Section(MemberRow),
        "homework": Section(HomeworkTryRow, merged=True),
        "labels": Section(LabelRow, withheld=("key", "name_key")),
        "group_results": Section(
            ResultRow,
            both(through("group_id", MemberRow, "group_id"), named_in("orange_id", "pink_id")),
            withheld=("before",),
        ),
    },
    impersonal=[HomeworkRow, HomeworkStepRow],
    before_merge=membership.merge,
    after_merge=lambda session, keeper_id: labels.give(session, [keeper_id]),
    before_forgetting=_lock_groups,
    shut_out=_shut_out,
)
