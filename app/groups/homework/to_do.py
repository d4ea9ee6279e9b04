"""The homework that a player has yet to finish, in all their groups."""

from collections.abc import Sequence
from datetime import date

from sqlmodel import Session

from app.core.db.store import Store
from app.groups.access import Role
from app.groups.groups import GroupListing
from app.groups.homework.model import Homework
from app.groups.homework.queries import read_homework
from app.players.player import Player


class HomeworkToDo:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(
        self, player: Player | None, their_groups: Sequence[GroupListing]
    ) -> list[tuple[GroupListing, Homework]]:
        """The soonest due first. A leader sets homework, and has none."""
        groups = [each for each in their_groups if each.role == Role.MEMBER and not (each.archived or each.blocked)]

        def read(session: Session, player_id: str) -> list[tuple[GroupListing, Homework]]:
            found = [(group, each) for group in groups for each in read_homework(session, group.id).values()]
            found.sort(key=lambda pair: pair[1].due or date.max)
            return [(group, each) for group, each in found if not each.done_by(player_id)]

        return await self._store.read(read, player.id) if player and groups else []
