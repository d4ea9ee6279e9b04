"""One exercise on a page, wherever it comes from. The squares played so far are in the address."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Form, Query
from pydantic import BaseModel
from starlette.responses import Response

from app.engine.coach.tries import TryResult
from app.engine.puzzles import Goal
from app.players.player import Player
from app.players.visitor import Visitor
from app.rules import Illegal, Phrase, Square, parse_square, parse_squares, square_name
from app.training.training import Training
from app.training.views import exercise_view
from app.web import answers, limits
from app.web.addresses import with_query
from app.web.board.showcase import pawn_names
from app.web.dependencies import spend
from app.web.errors import no_such_page


class Answer(BaseModel):
    """The query of the page, and the form on it."""

    played: str = ""
    square: str = ""
    picked: str = ""
    hint: bool = False


Asked = Annotated[Answer, Query()]
Sent = Annotated[Answer, Form()]


@dataclass(frozen=True, slots=True, kw_only=True)
class ExerciseContext:
    """What an exercise is part of."""

    exercise_id: str
    path: str
    title: Phrase
    following: str
    side: str
    """The template beside the board."""
    advice: Phrase | None = None
    mistake: Square | None = None
    """The move that was played, in an exercise from a match."""
    steps: Sequence[str] = ()
    """In a course, the ids of all its exercises."""
    number: int = 0
    rated: bool = False
    own_tries: Callable[[Player | None], Awaitable[dict[str, bool]]] | None = None
    """For a course in which not every try counts: the steps that a player has tried, and whether each is solved."""
    context: dict[str, Any] = field(default_factory=dict)


def step_of(steps: Sequence[str], number: int) -> str:
    if not 1 <= number <= len(steps):
        raise no_such_page()
    return steps[number - 1]


class ExercisePage:
    """Shows an exercise and takes its answers. It counts `ANALYSIS` itself, for every route that uses it."""

    def __init__(self, training: Training) -> None:
        self._training = training

    async def first_unsolved(self, visitor: Visitor, steps: Sequence[str]) -> int:
        """Its number, or 1 once all are solved."""
        solved = await self._training.solved(visitor.player, steps)
        return next((number for number, each in enumerate(steps, 1) if each not in solved), 1)

    async def show(
        self, visitor: Visitor, setting: ExerciseContext, asked: Answer, note: Phrase | None = None
    ) -> Response:
        spend(visitor.client, limits.ANALYSIS)
        training, played = self._training, parse_squares(asked.played)
        exercise = await training.find(visitor.player, setting.exercise_id)
        tried, picked = await training.try_out(visitor.player, exercise, played), asked.picked
        if setting.own_tries:
            earlier = await setting.own_tries(visitor.player)
        else:
            earlier = await training.tried(visitor.player, [exercise.id, *setting.steps])
        if tried.result is TryResult.SOLVED and not earlier.get(exercise.id):  # the address is from someone else's try
            tried, played = await training.try_out(visitor.player, exercise, ()), ()
        hinted = asked.hint and tried.result is TryResult.OPEN and exercise.id in earlier
        return answers.page_or_panel(
            visitor.client,
            "training/exercise",
            422 if note else 200,
            note,
            view=exercise_view(
                exercise,
                tried,
                played,
                pawn_names(visitor.client.renderer.say),
                hinted=hinted,
                picked=parse_square(picked) if picked else None,
                mistake=setting.mistake,
            ),
            setting=setting,
            retry=with_query(setting.path, played="" if exercise.goal is Goal.SWAP else _written(played[:-1])),
            solved={each for each, solved in earlier.items() if solved},
            counts=setting.rated and exercise.id not in earlier,
            progress=await training.progress(visitor.player) if setting.rated else None,
            **setting.context,
        )

    async def answer(self, visitor: Visitor, setting: ExerciseContext, form: Answer) -> Response:
        """Asking for a hint counts as a miss."""
        training, device = self._training, visitor.device_or_newcomer()
        spend(visitor.client, limits.ANALYSIS)
        exercise = await training.find(visitor.player, setting.exercise_id)
        if exercise.goal is Goal.SWAP and form.square and not form.picked:  # from a page without scripts
            return answers.redirect(
                visitor.client, with_query(setting.path, picked=square_name(parse_square(form.square)))
            )
        played = parse_squares(form.played if form.hint else f"{form.played} {form.picked} {form.square}")
        try:
            result = TryResult.WRONG if form.hint else (await training.try_out(visitor.player, exercise, played)).result
        except Illegal as refusal:
            if not visitor.client.from_htmx:
                raise
            return await self.show(visitor, setting, Answer(played=form.played), refusal.reason)
        if result in (TryResult.SOLVED, TryResult.WRONG):
            await training.count(device, exercise, result is TryResult.SOLVED, rated=setting.rated)
            visitor.become(device)
        path = with_query(setting.path, played=_written(played), hint="1" if form.hint else "")
        if not visitor.client.from_htmx:
            return answers.redirect(visitor.client, path)
        response = await self.show(visitor, setting, Answer(played=_written(played), hint=form.hint))
        response.headers["hx-replace-url"] = visitor.client.site.root + path
        return response


def _written(squares: Sequence[Square]) -> str:
    return ",".join(map(square_name, squares))
