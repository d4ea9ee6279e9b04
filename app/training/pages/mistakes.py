"""The mistakes of one match, as exercises in a row."""

from typing import Annotated

from fastapi import Depends
from starlette.responses import Response

from app.matches.views.names import names_in
from app.matches.watching import Watching
from app.players.visitor import CurrentVisitor
from app.review.moments import mistakes_in
from app.review.review import Review
from app.rules import Seat, phrase, square_name
from app.training.pages import exercise
from app.training.pages.exercise import Asked, ExerciseContext, ExercisePage, Sent
from app.web.dependencies import Use
from app.web.routing import page_router

router = page_router()


async def _among_mistakes(
    visitor: CurrentVisitor, watching: Use[Watching], review: Use[Review], match_id: str, seat: Seat, number: int
) -> ExerciseContext:
    match = await watching.read(match_id)
    made = mistakes_in(match.state, await review.for_viewer(visitor.player, match), seat)
    steps, path = [each.exercise_id for each in made], f"/m/{match.id}/mistakes/{seat}"
    exercise_id, mistake = exercise.step_of(steps, number), made[number - 1]
    name = names_in(match, visitor.client.renderer.say)[seat]
    said = {"round": mistake.index + 1, "name": name, "square": square_name(mistake.square)}
    as_orange = phrase("In round %(round)s, %(name)s chose %(square)s.", **said)
    as_pink = phrase("In round %(round)s, %(name)s chose %(square)s. The pawns have changed colour here.", **said)
    return ExerciseContext(
        exercise_id=exercise_id,
        path=f"{path}/{number}",
        title=phrase("Find the better move"),
        following=f"{path}/{number + 1}" if number < len(steps) else f"/m/{match.id}/replay",
        side="training/exercise/mistake.html",
        advice=as_orange if seat is Seat.ORANGE else as_pink,
        mistake=mistake.square,
        steps=steps,
        number=number,
        context={"review": f"/m/{match.id}/replay/{mistake.index + 1}/{len(mistake.position.moves) + 1}"},
    )


Mistake = Annotated[ExerciseContext, Depends(_among_mistakes)]


@router.get("/m/{match_id}/mistakes/{seat}/{number}")
async def show_mistake(visitor: CurrentVisitor, page: Use[ExercisePage], setting: Mistake, asked: Asked) -> Response:
    return await page.show(visitor, setting, asked)


@router.post("/m/{match_id}/mistakes/{seat}/{number}")
async def answer_mistake(visitor: CurrentVisitor, page: Use[ExercisePage], setting: Mistake, form: Sent) -> Response:
    return await page.answer(visitor, setting, form)
