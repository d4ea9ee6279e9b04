"""Setting homework and taking it away, and keeping the members' sight up to date for their leaders."""

from sqlmodel import Session

from app.core.db.store import Store
from app.core.refusals import Conflict, NotFound
from app.core.system import digest, is_id, new_id, wall_us
from app.engine import Engine
from app.engine.coach.themes import Theme
from app.groups import access
from app.groups.homework import queries
from app.groups.homework.tables import HomeworkRow, HomeworkStepRow
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.players.player import Player
from app.review.reviewer import Reviewer
from app.rules import phrase
from app.rules.phrases import Malformed
from app.training.lessons import LESSONS

MOST_HOMEWORK = 10
EXERCISES = range(1, 11)


def no_such_homework() -> NotFound:
    return NotFound("no_such_homework", phrase("There is no such homework. The leader may have taken it away."))


class Teaching:
    def __init__(self, store: Store, rooms: GroupPresence, engine: Engine, reviewer: Reviewer) -> None:
        self._store, self._rooms, self._coach, self._reviewer = store, rooms, engine.coach, reviewer

    async def set_lesson(self, group_id: str, leader: Player, theme: Theme) -> str:
        """One that is set already stays as it is."""
        if theme not in LESSONS:
            raise Malformed("invalid_input", phrase("There is no lesson on that theme."))
        row = HomeworkRow(id=_id(group_id, theme), group_id=group_id, created_us=wall_us(), lesson=theme)
        return await self._set(row, leader, list(LESSONS[theme].steps))

    async def set_exercises(
        self, group_id: str, leader: Player, theme: Theme, level: int, count: int, once: str = ""
    ) -> str:
        """The whole group gets the same ones. A form that is sent twice has the same `once`."""
        await self._store.read(access.led, group_id, leader, lock=False)
        exercises = [(await self._coach.new_exercise(theme, level)).id for _ in range(count)]
        row = HomeworkRow(id=_id(group_id, once), group_id=group_id, created_us=wall_us(), theme=theme)
        return await self._set(row, leader, exercises)

    async def remove(self, group_id: str, leader: Player, homework_id: str) -> None:
        def write(session: Session) -> None:
            access.led(session, group_id, leader, even_archived=True)
            row = session.get(HomeworkRow, homework_id) if is_id(homework_id) else None
            if row and row.group_id == group_id:
                session.delete(row)

        await self._store.write(write)
        self._rooms.tell(group_id)

    def look_over(self, room: GroupSnapshot, viewer: Player | None) -> None:
        """If a leader is looking, any sight that is still to be worked out should be."""
        if room.role_of(viewer) is access.Role.LEADER:
            self._reviewer.catch_up(member.id for member in room.inside)

    async def _set(self, row: HomeworkRow, leader: Player, exercises: list[str]) -> str:
        def write(session: Session) -> None:
            access.led(session, row.group_id, leader)
            if session.get(HomeworkRow, row.id):
                return
            if queries.count(session, row.group_id) >= MOST_HOMEWORK:
                reason = phrase("A group can have %(most)s pieces of homework. Remove one first.", most=MOST_HOMEWORK)
                raise Conflict("too_much_homework", reason)
            session.merge(row)
            session.flush()
            session.add_all(
                HomeworkStepRow(homework_id=row.id, number=number, exercise_id=each)
                for number, each in enumerate(exercises, 1)
            )

        await self._store.write(write)
        self._rooms.tell(row.group_id)
        return row.id


def _id(group_id: str, once: str) -> str:
    return digest(f"homework:{group_id}:{once}")[:16] if once else new_id()
