"""The paper kit. Each sheet is a page, which its print styles fit to A4 and to Letter."""

from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Query
from pydantic import BaseModel, Field
from starlette.responses import Response

from app.engine.coach.themes import LEVELS_OF_EXERCISES
from app.groups.dependencies import LedGroup
from app.players.visitor import CurrentPlayer
from app.rules.tiles import BOX
from app.teaching.paper import diplomas
from app.teaching.paper.worksheets import SHEET_NUMBERS, Worksheets
from app.tournaments.tournaments import Tournaments
from app.training.tutorial import BY_KEY, board_for
from app.web import answers
from app.web.addresses import link_to
from app.web.board.showcase import pawn_names
from app.web.dependencies import CurrentClient, Use, limit
from app.web.errors import no_such_page
from app.web.limits import BOARDS
from app.web.routing import page_router

router = page_router()

_THE_LESSONS = "lessons"


class SheetChoice(BaseModel):
    level: int = Field(default=2, ge=LEVELS_OF_EXERCISES[0], le=LEVELS_OF_EXERCISES[-1])
    number: int = Field(default=1, ge=SHEET_NUMBERS[0], le=SHEET_NUMBERS[-1])
    answers: bool = False


@router.get("/paper")
async def kit(client: CurrentClient) -> Response:
    return answers.page(client, "teaching/paper/kit.html")


@router.get("/paper/board")
async def board(client: CurrentClient) -> Response:
    return answers.page(client, "teaching/paper/board.html", tiles=BOX)


@router.get("/paper/rules")
async def rule_card(client: CurrentClient) -> Response:
    wins = {key: board_for(BY_KEY[key].solved, client.renderer.say) for key in ("colour", "capture", "blocked")}
    return answers.page(client, "teaching/paper/rules.html", wins=wins)


@router.get("/paper/scores")
async def score_sheet(client: CurrentClient) -> Response:
    return answers.page(client, "teaching/paper/scores.html")


@router.get("/paper/worksheet", dependencies=[limit(BOARDS)])
async def worksheet(
    client: CurrentClient, worksheets: Use[Worksheets], chosen: Annotated[SheetChoice, Query()]
) -> Response:
    problems, names = await worksheets.sheet(chosen.level, chosen.number), pawn_names(client.renderer.say)
    return answers.page(
        client,
        "teaching/paper/worksheet.html",
        chosen=chosen,
        problems=[(each, each.board(names, answered=chosen.answers)) for each in problems],
        levels=LEVELS_OF_EXERCISES,
        numbers=SHEET_NUMBERS,
    )


@router.get("/paper/letter")
async def letter(client: CurrentClient) -> Response:
    link = link_to(client, "/card")
    return answers.page(client, "teaching/paper/letter.html", address=link.url if _works_at_home(link.url) else None)


def _works_at_home(url: str) -> bool:
    """An address on the school's own network does not."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".localhost", ".local"))


@router.get("/paper/diploma")
async def blank_diploma(client: CurrentClient) -> Response:
    return answers.page(
        client, "teaching/paper/diplomas.html", view=None, tournament=None, diplomas=[diplomas.Diploma()]
    )


@router.get("/g/{group_id}/diplomas")
async def class_diplomas(
    client: CurrentClient, view: LedGroup, leader: CurrentPlayer, tournaments: Use[Tournaments], award: str = ""
) -> Response:
    """The `award` is a finished tournament, by default the latest, or else the lessons."""
    finished = {each.id: each for each in view.snapshot.tournaments if each.status == "finished"}
    award = award or next(iter(finished), _THE_LESSONS)
    if award in finished:
        earned = diplomas.for_a_tournament(view, (await tournaments.read(award, leader))[0])
    elif award == _THE_LESSONS:
        earned = diplomas.for_the_lessons(view)
    else:
        raise no_such_page()
    context = {"finished": finished.values(), "tournament": finished.get(award), "diplomas": earned}
    return answers.page(client, "teaching/paper/diplomas.html", 200, None, view=view, **context)
