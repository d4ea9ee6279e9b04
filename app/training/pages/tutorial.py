"""The tutorial and the rules page."""

from contextlib import suppress
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.players.visitor import CurrentVisitor
from app.rules import Illegal, parse_square, phrase
from app.training.steps import FIRST_MOVES
from app.training.training import Training
from app.training.tutorial import BY_KEY, SCORING, TUTORIAL, board_for
from app.web import answers, limits
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Use, budget, limit
from app.web.errors import no_such_page
from app.web.routing import open_to_outsiders, page_router

router = page_router()

STEPS = len(TUTORIAL) + 1


@router.get("/learn")
async def begin(client: CurrentClient) -> Response:
    return await step(client, 1)


@router.get("/learn/{number}")
async def step(client: CurrentClient, number: int, square: str = "", points: int | None = None) -> Response:
    if number == STEPS:
        return _scoring(client, points)
    if not 1 <= number < STEPS:
        raise no_such_page()
    taught = TUTORIAL[number - 1]
    round_, note, done = taught.round, None, False
    if square:
        try:
            played = round_.play(parse_square(square))
        except Illegal as refusal:
            note = refusal.reason
        else:
            done = played.moves[-1] in taught.answers
            round_, note = (played, None) if done else (round_, taught.nudge)
    return answers.page_or_panel(
        client,
        "training/tutorial",
        note=note,
        number=number,
        steps=STEPS,
        title=taught.title,
        text=taught.done if done else taught.task,
        done=done,
        won=round_.outcome is not None,
        choices=[],
        board=board_for(round_, client.renderer.say, ringed=not done),
    )


@router.post("/learn", dependencies=[limit(limits.SMALL_ACTIONS)])
async def finish(
    visitor: CurrentVisitor,
    training: Use[Training],
    spend_new_player: Annotated[Spend, budget(limits.NEW_PLAYERS)],
    points: Annotated[int, Form()],
) -> Response:
    """The answer to the last step. A newcomer who cannot be stored just now is still told whether it is right."""
    assert SCORING.outcome
    if points == SCORING.outcome.points and visitor.own_id:
        with suppress(limits.TooMany):
            spend_new_player(1)
            device = visitor.device_or_newcomer()
            await training.tick(device, FIRST_MOVES.key)
            visitor.become(device)
    if visitor.client.from_htmx:
        return _scoring(visitor.client, points)
    return answers.redirect(visitor.client, f"/learn/{STEPS}?points={points}")


def _scoring(client: Client, points: int | None) -> Response:
    assert SCORING.outcome
    right = SCORING.outcome.points
    done = points == right
    task = phrase("The winner scores one point for each tile still on the board. How many points did you just win?")
    praise = phrase("Yes! So win early if you can. After the last round, the higher total wins the match.")
    too_few = phrase("Count again: the tiles under the pawns count too.")
    too_many = phrase("Count again: the empty squares do not count.")
    return answers.page_or_panel(
        client,
        "training/tutorial",
        note=None if done or points is None else too_few if points < right else too_many,
        number=STEPS,
        steps=STEPS,
        title=phrase("Scoring"),
        text=praise if done else task,
        done=done,
        won=done,
        choices=[right - 2, right, right + 2],
        board=board_for(SCORING, client.renderer.say),
    )


@router.get("/rules")
@open_to_outsiders
async def rules(client: CurrentClient) -> Response:
    say = client.renderer.say
    diagrams = {key: board_for(BY_KEY[key].round, say, ringed=True) for key in ("second", "move", "gap")}
    diagrams |= {key: board_for(BY_KEY[key].solved, say) for key in ("colour", "capture", "blocked", "place")}
    diagrams |= {"lay": board_for(BY_KEY["place"].round, say), "score": board_for(SCORING, say)}
    return answers.page(client, "training/rules.html", diagrams=diagrams)
