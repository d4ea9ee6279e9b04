"""A class's reports as the rows of a spreadsheet."""

from collections.abc import Sequence
from datetime import date

from app.core.spreadsheets import Rows
from app.groups.views import GroupView
from app.review.views.themes import TOPICS
from app.rules import phrase
from app.teaching.reports.report import Report
from app.web.board.cells import Say

_HEADINGS = (
    phrase("Name"),
    phrase("Wins"),
    phrase("Draws"),
    phrase("Losses"),
    phrase("Other matches"),
    phrase("Turns ahead at the start"),
    phrase("Turns ahead now"),
    phrase("Homework handed in"),
    phrase("Homework set"),
    phrase("Lessons finished"),
    phrase("Rivals beaten"),
    phrase("Needs a hand"),
)


def rows_of(view: GroupView, reports: Sequence[Report], today: date, say: Say) -> Rows:
    too_early = say(phrase("too early to tell"))

    def row(report: Report) -> list[str | int]:
        return [
            view.names[report.member.id],
            report.matches.won,
            report.matches.drawn,
            report.matches.lost,
            report.other_matches,
            report.first_sight.about if report.first_sight else too_early,
            report.sight.about if report.sight else too_early,
            report.handed_in,
            len(report.homework),
            ", ".join(say(TOPICS[theme].name) for theme in report.lessons),
            ", ".join(say(rival.name) for rival in report.climb.beaten),
            " ".join(map(say, report.troubles(today))),
        ]

    return [[say(each) for each in _HEADINGS], *map(row, reports)]
