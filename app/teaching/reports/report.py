"""One pupil's report. It is read from stored totals and a fixed number of rounds, so a long history costs no more."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlmodel import Session

from app.engine.coach.sight import Sight
from app.engine.coach.themes import Theme
from app.groups.homework.model import Homework
from app.groups.snapshot import Member
from app.review import sights, totals
from app.review.totals import ResultCounts
from app.review.views.themes import TOPICS
from app.rules import Phrase, counted, phrase
from app.teaching.reports import queries
from app.training.ladder import Climb
from app.training.lessons import LESSONS
from app.training.steps import STEPS

THEME_OF_EXERCISE = {each: step.theme for step in STEPS for each in step.exercises}
_LOSSES_WHEN_STUCK = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    member: Member
    matches: ResultCounts
    """With anyone who is or was in the group, on wood too."""
    other_matches: int
    first_sight: Sight | None
    climb: Climb
    tries: Mapping[str, queries.Tried]
    """At the path's exercises."""
    homework: Sequence[Homework]
    unreviewed: Collection[str]
    """The matches that `first_sight` still needs."""
    worth_adding_up: bool

    @property
    def sight(self) -> Sight | None:
        """`None` while it is too early to tell."""
        return self.member.sight if self.member.sight and self.member.sight.clear else None

    @property
    def lessons(self) -> list[Theme]:
        """Those that are finished."""
        solved = {each for each, tried in self.tries.items() if tried.solved}
        return [theme for theme, lesson in LESSONS.items() if solved.issuperset(lesson.steps)]

    @property
    def handed_in(self) -> int:
        return sum(each.done_by(self.member.id) for each in self.homework)

    def troubles(self, today: date) -> list[Phrase]:
        """Why the teacher might sit down with them."""
        progress = [(each, each.of(self.member.id)) for each in self.homework]
        unsolved = [THEME_OF_EXERCISE[each] for each, tried in self.tries.items() if not tried.solved]
        unsolved += [each.theme for each, done in progress if done.tried > done.solved]
        found = [phrase("Stuck on “%(theme)s”.", theme=TOPICS[theme].name) for theme in dict.fromkeys(unsolved)]
        if late := sum(each.late_for(self.member.id, today) for each in self.homework):
            found.append(counted("%(num)s piece of homework is late.", "%(num)s pieces of homework are late.", late))
        rival = self.climb.next
        if (against := self.climb.tallies[rival]).lost >= _LOSSES_WHEN_STUCK and not against.won:
            found.append(phrase("Keeps losing to the computer: %(rival)s.", rival=rival.name))
        if self.matches.lost >= _LOSSES_WHEN_STUCK and not self.matches.won:
            found.append(phrase("Has not won against a classmate yet."))
        if not (self.matches.played or self.other_matches or self.tries or any(done.tried for _, done in progress)):
            found.append(phrase("Has not started yet."))
        return found


def read_report(
    session: Session, member: Member, classmates: Collection[str], homework: Sequence[Homework], on_wood: ResultCounts
) -> Report:
    summed, rounds = totals.totals_of(session, member.id), queries.first_rounds(session, member.id, sights.ROUNDS)
    tallies = [each.tally.numbers for key, each in summed.against.items() if key in classmates]
    matches = ResultCounts(*map(sum, zip(on_wood.numbers, *tallies, strict=True)))
    return Report(
        member=member,
        matches=matches,
        other_matches=summed.matches.played + on_wood.played - matches.played,
        first_sight=first_sight(rounds),
        climb=Climb.of(summed),
        tries=queries.tries_among(session, member.id, THEME_OF_EXERCISE),
        homework=homework,
        unreviewed={row.match_id for row in rounds if row.sight is None},
        worth_adding_up=totals.worth_adding_up(session, member.id),
    )


def first_sight(rounds: Sequence[Any]) -> Sight | None:
    """From as few of their first rounds as give a clear figure. The last third is left out, so that it is not "now"."""
    estimates = (sights.now(rounds[:count]) for count in range(2, len(rounds) * 2 // 3 + 1, 2))
    return next((each for each in estimates if each and each.clear), None)
