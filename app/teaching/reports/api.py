"""The API's route for a member's report."""

from fastapi import Depends
from starlette.responses import Response
from typing_extensions import TypedDict

from app.engine.coach.themes import Theme
from app.groups.dependencies import LedGroup
from app.matches.api.requests import RivalName
from app.players.recent_key import key_if_there_is_one
from app.players.visitor import CurrentPlayer
from app.review.api.shapes import Sight
from app.review.api.states import sight_of
from app.teaching.reports.reports import Reports
from app.web.dependencies import Use
from app.web.json_api import TOKEN, api_router, json_answer

router = api_router()


class MatchesWithMembers(TypedDict):
    won: int
    drawn: int
    lost: int


class ReportedHomework(TypedDict):
    id: str
    theme: Theme
    lesson: bool
    count: int
    due: str | None
    solved: int
    first_try: int


class MemberReport(TypedDict):
    name: str
    matches: MatchesWithMembers
    sight: Sight | None
    lessons: list[Theme]
    homework: list[ReportedHomework]
    rivals: list[RivalName]


@router.get(
    "/groups/{group_id}/members/{player}/report",
    response_model=MemberReport,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one)],
)
async def member_report(_leader: CurrentPlayer, reports: Use[Reports], view: LedGroup, player: str) -> Response:
    """`matches` are those with any member. `lessons` are those finished, and `rivals` those beaten."""
    report = await reports.of_one(view, player)
    shown: MemberReport = {
        "name": view.names[player],
        "matches": {"won": report.matches.won, "drawn": report.matches.drawn, "lost": report.matches.lost},
        "sight": sight_of(report.member.sight),
        "lessons": report.lessons,
        "homework": [
            {
                "id": each.id,
                "theme": each.theme,
                "lesson": each.is_lesson,
                "count": len(each.exercises),
                "due": each.due.isoformat() if each.due else None,
                "solved": each.of(player).solved,
                "first_try": each.of(player).at_once,
            }
            for each in report.homework
        ],
        "rivals": [*report.climb.beaten],
    }
    return json_answer(shown)
