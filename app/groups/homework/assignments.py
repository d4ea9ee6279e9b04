"""Setting homework and taking it away, and who may see it."""

from datetime import date
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field
from sqlmodel import Session

from app.core.db.store import Store
from app.core.refusals import Conflict, NotFound
from app.core.system import digest, is_id, new_id, wall_us
from app.engine import Engine
from app.engine.coach.themes import LEVELS_OF_EXERCISES, Theme
from app.groups import access
from app.groups.homework import queries
from app.groups.homework.model import Homework
from app.groups.homework.tables import HomeworkRow, HomeworkStepRow
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.players.player import Player
from app.rules import phrase
from app.rules.phrases import Malformed
from app.training.lessons import LESSONS

MOST_HOMEWORK = 10
EXERCISES = range(1, 11)


def _written_date(value: object) -> object:
    """A form's empty field is no date, and a number is not taken for a timestamp."""
    if value is None or isinstance(value, date):
        return value
    if not isinstance(value, str):
        raise ValueError("write a date as 2027-01-31")
    return date.fromisoformat(value) if value else None


Due = Annotated[date | None, BeforeValidator(_written_date)]


class HomeworkPlan(BaseModel):
    """What a leader asks for, on the page or through the API."""

    theme: Theme
    lesson: bool = False
    level: int = Field(default=2, ge=LEVELS_OF_EXERCISES[0], le=LEVELS_OF_EXERCISES[-1])
    count: int = Field(default=5, ge=EXERCISES[0], le=EXERCISES[-1])
    due: Due = None

    @property
    def boards(self) -> int:
        """What it costs against the limit on new boards. Each exercise on swapping needs its own."""
        return 0 if self.lesson else self.count if self.theme == "swap" else 1


def may_see_homework(snapshot: GroupSnapshot, viewer: Player | None) -> bool:
    return snapshot.role_of(viewer) in access.INSIDE or snapshot.group.public


class Assignments:
    def __init__(self, store: Store, presence: GroupPresence, engine: Engine) -> None:
        self._store, self._presence, self._coach = store, presence, engine.coach

    async def assign(self, group_id: str, leader: Player, plan: HomeworkPlan, once: str = "") -> str:
        """The whole group gets the same exercises. A lesson is set only once, and so is a form with the same `once`.

        Setting it again can change only its due date.
        """
        if plan.lesson:
            if plan.theme not in LESSONS:
                raise Malformed("invalid_input", phrase("There is no lesson on that theme."))
            once, exercises = plan.theme, list(LESSONS[plan.theme].steps)
        else:
            await self._store.read(access.led, group_id, leader, lock=False)
            once = once and f"{once} {plan.theme} {plan.level} {plan.count}"
            exercises = [(await self._coach.new_exercise(plan.theme, plan.level)).id for _ in range(plan.count)]
        return await self._set(group_id, leader, plan, exercises, once)

    async def copy(self, group_id: str, leader: Player, homework_id: str, to: str, due: date | None) -> str:
        """The same exercises for another group of theirs, once."""
        await self._store.read(access.led, group_id, leader, lock=False, even_archived=True)
        homework = await self.find(group_id, leader, homework_id)
        if to == group_id:
            raise Conflict("same_group", phrase("That group has this homework already. Choose another."))
        plan = HomeworkPlan(theme=homework.theme, lesson=homework.is_lesson, due=due)
        once = plan.theme if plan.lesson else " ".join(homework.exercises)
        return await self._set(to, leader, plan, homework.exercises, once)

    async def tries(self, homework_id: str, player: Player | None) -> dict[str, bool]:
        return await self._store.read(queries.tries_at, homework_id, player.id) if player else {}

    async def _set(self, group_id: str, leader: Player, plan: HomeworkPlan, exercises: list[str], once: str) -> str:
        row = HomeworkRow(
            id=digest(f"homework:{group_id}:{once}")[:16] if once else new_id(),
            group_id=group_id,
            created_us=wall_us(),
            lesson=plan.theme if plan.lesson else None,
            theme=None if plan.lesson else plan.theme,
            due=plan.due,
        )
        await self._store.write(_add, row, leader, exercises)
        self._presence.tell(group_id)
        return row.id

    async def find(self, group_id: str, viewer: Player | None, homework_id: str) -> Homework:
        snapshot = await self._presence.read(group_id, viewer)
        if not may_see_homework(snapshot, viewer):
            raise access.no_such_group()
        if homework_id not in snapshot.homework:
            raise NotFound("no_such_homework", phrase("There is no such homework. The leader may have taken it away."))
        return snapshot.homework[homework_id]

    async def remove(self, group_id: str, leader: Player, homework_id: str) -> None:
        def write(session: Session) -> None:
            access.led(session, group_id, leader, even_archived=True)
            row = session.get(HomeworkRow, homework_id) if is_id(homework_id) else None
            if row and row.group_id == group_id:
                session.delete(row)

        await self._store.write(write)
        self._presence.tell(group_id)


def _add(session: Session, row: HomeworkRow, leader: Player, exercises: list[str]) -> None:
    access.led(session, row.group_id, leader)
    if earlier := session.get(HomeworkRow, row.id):
        earlier.due = row.due or earlier.due
        return
    if queries.count(session, row.group_id) >= MOST_HOMEWORK:
        reason = phrase("A group can have %(most)s pieces of homework. Remove one first.", most=MOST_HOMEWORK)
        raise Conflict("too_much_homework", reason)
    session.merge(row)
    session.flush()
    session.add_all(
        HomeworkStepRow(homework_id=row.id, number=number, exercise_id=each) for number, each in enumerate(exercises, 1)
    )
