"""The three-minute run."""

from starlette.responses import Response

from app.players.visitor import CurrentPlayer, CurrentVisitor, Visitor
from app.review.practice import starter_if_orange_acts
from app.rules import Illegal, Phrase, parse_square, phrase
from app.training.runs import MISSES, Runs
from app.training.training import Training
from app.training.views import exercise_view
from app.web import answers, limits
from app.web.board.cells import Sign, board_of, round_at
from app.web.board.showcase import pawn_names, showcase
from app.web.dependencies import Text, Use, limit
from app.web.routing import page_router

router = page_router("/run")


class RunPage:
    def __init__(self, runs: Runs, training: Training) -> None:
        self._runs, self._training = runs, training

    async def show(self, visitor: Visitor, note: Phrase | None = None) -> Response:
        training, player, say = self._training, visitor.player, visitor.client.renderer.say
        run, view = await self._runs.latest(player), None
        if run is None:
            board = showcase(say, ringed=False)
        elif run.left_ms:
            puzzle = await training.find(player, run.exercise_id)
            view = exercise_view(puzzle, await training.try_out(player, puzzle, ()), (), pawn_names(say))
            board = view.board
        else:
            last = await training.find(player, run.ended_on)
            shown = round_at(last.position, starter_if_orange_acts(last.position))
            board = board_of(shown, pawn_names(say), {Sign.BEST: last.answers})
        best = (await training.progress(player)).best_run
        context = {"run": run, "view": view, "board": board, "best": best, "misses": MISSES}
        return answers.page_or_panel(visitor.client, "training/run", 422 if note else 200, note, **context)

    async def after_a_press(self, visitor: Visitor) -> Response:
        return await self.show(visitor) if visitor.client.from_htmx else answers.redirect(visitor.client, "/run")


@router.get("")
async def show(visitor: CurrentVisitor, page: Use[RunPage]) -> Response:
    return await page.show(visitor)


@router.post("", dependencies=[limit(limits.NEW_PUZZLES), limit(limits.NEW_PLAYERS)])
async def start(visitor: CurrentVisitor, runs: Use[Runs], page: Use[RunPage]) -> Response:
    device = visitor.device_or_newcomer()
    await runs.start(device)
    visitor.become(device)
    return await page.after_a_press(visitor)


@router.post("/answer", dependencies=[limit(limits.SMALL_ACTIONS)])
async def answer(
    visitor: CurrentVisitor, player: CurrentPlayer, runs: Use[Runs], page: Use[RunPage], exercise: Text, square: Text
) -> Response:
    try:
        if not await runs.answer(player, exercise, parse_square(square)) and visitor.client.from_htmx:
            return await page.show(visitor, phrase("The run had moved on, so that did not count."))
    except Illegal as refusal:
        if not visitor.client.from_htmx:
            raise
        return await page.show(visitor, refusal.reason)
    return await page.after_a_press(visitor)
