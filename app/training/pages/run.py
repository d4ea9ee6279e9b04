"""The three-minute run."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.review.practice import starter_if_orange_acts
from app.rules import Illegal, Phrase, parse_square, phrase
from app.training.runs import MISSES
from app.training.views import exercise_view
from app.web import answers, limits
from app.web.board.cells import Sign, board_of, round_at
from app.web.board.showcase import pawn_names, showcase
from app.web.routing import Router
from app.web.visit import Visit, Visitor

router = Router(prefix="/run", include_in_schema=False)


@router.get("")
async def show(visit: Visitor) -> Response:
    return await _show(visit)


@router.post("")
async def start(visit: Visitor) -> Response:
    visit.limit(limits.NEW_PUZZLES)
    device = visit.device_to_store()
    await visit.uses.runs.start(device)
    visit.become(device)
    return await _after_a_press(visit)


@router.post("/answer")
async def answer(visit: Visitor, exercise: Annotated[str, Form()], square: Annotated[str, Form()]) -> Response:
    visit.limit_player(limits.SMALL_ACTIONS)
    try:
        if not await visit.uses.runs.answer(visit.known_player(), exercise, parse_square(square)) and visit.from_htmx:
            return await _show(visit, phrase("The run had moved on, so that did not count."))
    except Illegal as refusal:
        if not visit.from_htmx:
            raise
        return await _show(visit, refusal.reason)
    return await _after_a_press(visit)


async def _after_a_press(visit: Visit) -> Response:
    return await _show(visit) if visit.from_htmx else answers.redirect(visit, "/run")


async def _show(visit: Visit, note: Phrase | None = None) -> Response:
    training, say, view = visit.uses.training, visit.renderer.say, None
    run = await visit.uses.runs.latest(visit.player)
    if run and run.left_ms:
        exercise = await training.find(visit.player, run.exercise_id)
        view = exercise_view(exercise, await training.try_out(visit.player, exercise, ()), (), pawn_names(say))
    if run and not run.left_ms:
        last = await training.find(visit.player, (*run.missed, run.exercise_id)[min(len(run.missed), MISSES - 1)])
        ended = board_of(
            round_at(last.position, starter_if_orange_acts(last.position)), pawn_names(say), {Sign.BEST: last.answers}
        )
    best, board = (
        (await training.standing(visit.player)).best_run,
        view.board if view else ended if run else showcase(say, ringed=False),
    )
    context = {"run": run, "view": view, "board": board, "best": best, "misses": MISSES}
    return answers.page_or_panel(visit, "training/run", 422 if note else 200, note, **context)
