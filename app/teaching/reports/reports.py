"""A group's reports, which only its leaders may read, and the pattern that it misses most."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from cachetools import LRUCache
from sqlmodel import Session

from app.core.db.store import Store
from app.core.jobs import Background
from app.engine import Busy, Engine
from app.engine.coach.themes import Theme
from app.engine.puzzles import parse_exercise_id
from app.groups import access
from app.groups.access import Role
from app.groups.queries import members
from app.groups.snapshot import Member
from app.groups.views import GroupView
from app.review import totals
from app.review.reviewer import Reviewer
from app.teaching.reports import queries
from app.teaching.reports.report import THEME_OF_EXERCISE, Report, read_report
from app.training.lessons import LESSONS

_MISTAKES = 120
"""How many of a class's latest mistakes in matches are looked at."""
_CACHED_PATTERNS = 10_000


@dataclass(frozen=True, slots=True)
class MostMissed:
    theme: Theme
    pupils: int


class Reports:
    def __init__(self, store: Store, engine: Engine, reviewer: Reviewer, background: Background) -> None:
        self._store, self._engine, self._reviewer, self._background = store, engine, reviewer, background
        self._patterns: LRUCache[str, Theme] = LRUCache(_CACHED_PATTERNS)

    async def of_class(self, view: GroupView) -> list[Report]:
        """Of everyone but the leaders, in the class list's order."""
        return await self._read(view, [each for each in view.snapshot.inside if each.role is Role.MEMBER])

    async def of_one(self, view: GroupView, player_id: str) -> Report:
        member = view.snapshot.members.get(player_id)
        if member is None or member.role not in access.INSIDE:
            raise access.not_a_member()
        return (await self._read(view, [member]))[0]

    async def most_missed(self, reports: Sequence[Report]) -> MostMissed | None:
        """In recent matches, and at the first try in lessons and homework. It goes by how many pupils miss it."""
        misses = defaultdict[Theme, Counter[str]](Counter)
        for report in reports:
            pupil = report.member.id
            for exercise_id, tried in report.tries.items():
                misses[THEME_OF_EXERCISE[exercise_id]][pupil] += not tried.at_once
            for each in report.homework:
                if not each.is_lesson:  # a lesson's exercises are the path's
                    misses[each.theme][pupil] += each.of(pupil).tried - each.of(pupil).at_once
        pupils = [each.member.id for each in reports]
        with suppress(Busy):
            for pupil, exercise_id in await self._store.read(queries.latest_mistakes, pupils, _MISTAKES):
                misses[await self._pattern_of(exercise_id)][pupil] += 1
        theme = max(LESSONS, key=lambda each: (len(+misses[each]), misses[each].total()))
        return MostMissed(theme, len(+misses[theme])) if misses[theme].total() else None

    async def _pattern_of(self, exercise_id: str) -> Theme:
        if exercise_id not in self._patterns:
            question = parse_exercise_id(exercise_id)
            puzzle = await self._engine.coach.pose(*question) if question else None
            self._patterns[exercise_id] = puzzle.pattern.value if puzzle and puzzle.pattern else "any"
        return self._patterns[exercise_id]

    async def _read(self, view: GroupView, whose: Sequence[Member]) -> list[Report]:
        """What is still to be reviewed or added up is done afterwards, for the next time."""
        snapshot = view.for_a_leader().snapshot

        def read(session: Session) -> list[Report]:
            ever_in = {
                each.player_id for each in members.every(session, snapshot.group.id) if each.role != Role.WAITING
            }
            homework, on_wood = list(snapshot.homework.values()), queries.on_wood(session, snapshot.group.id)
            return [read_report(session, each, ever_in, homework, on_wood[each.id]) for each in whose]

        reports = await self._store.read(read)
        self._reviewer.catch_up(each.id for each in whose)
        for report in reports:
            for match_id in report.unreviewed:
                self._reviewer.later(match_id)
        if long := [each.member.id for each in reports if each.worth_adding_up]:
            self._background.start(("reports", snapshot.group.id), partial(self._add_up, long))
        return reports

    async def _add_up(self, player_ids: Sequence[str]) -> None:
        for player_id in player_ids:
            while await self._store.write(totals.add_up_some, player_id):
                pass
