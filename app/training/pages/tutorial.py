"""The tutorial and the rules page."""

from starlette.responses import Response

from app.rules import Illegal, Round, parse_square, phrase
from app.training.tutorial import BY_KEY, SCORING, TUTORIAL
from app.web import answers
from app.web.board.cells import Board, Sign, board_of
from app.web.board.showcase import pawn_names
from app.web.client import Client
from app.web.dependencies import CurrentClient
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
        choices=[],
        board=_board(client, round_, ringed=not done),
    )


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
        choices=[right - 2, right, right + 2],
        board=_board(client, SCORING),
    )


@router.get("/rules")
@open_to_outsiders
async def rules(client: CurrentClient) -> Response:
    diagrams = {key: _board(client, BY_KEY[key].round, ringed=True) for key in ("second", "gap")}
    diagrams |= {key: _board(client, BY_KEY[key].solved) for key in ("colour", "capture", "blocked")}
    return answers.page(client, "training/rules.html", diagrams=diagrams)


def _board(client: Client, round_: Round, ringed: bool = False) -> Board:
    legal = round_.position.legal if ringed and round_.position else ()
    return board_of(round_, pawn_names(client.renderer.say), {Sign.LEGAL: legal})
