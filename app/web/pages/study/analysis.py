"""The analysis board. All of its state is in the URL."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from pydantic import BaseModel
from starlette.responses import Response

from app.rules import Illegal, Layout, Malformed, Phrase, Position, Square, parse_square, parse_squares, square_name
from app.system import CHANCE
from app.web.http import answers, limits
from app.web.http.visit import Visit, Visitor
from app.web.views.board import Sign, board_of, layout_board, round_at
from app.web.views.lessons import LAYOUT
from app.web.views.showcase import pawn_names
from app.web.views.words import ending_of

router = APIRouter(include_in_schema=False)


class Asked(BaseModel):
    layout: str = ""
    moves: str = ""
    at: int | None = None
    """How many of the moves are on the board. The rest can be stepped forward through."""
    edit: bool = False
    square: str = ""
    picked: str = ""
    shuffle: bool = False


def address(layout: Layout, moves: tuple[Square, ...] = (), at: int | None = None, edit: bool = False) -> str:
    query = {"layout": str(layout), "moves": ",".join(map(square_name, moves)), "edit": "1" if edit else ""}
    query["at"] = "" if at in (None, len(moves)) else str(at)
    return "/analysis?" + urlencode({key: value for key, value in query.items() if value}, safe="/,")


@router.get("/analysis")
async def analysis(visit: Visitor, asked: Annotated[Asked, Query()]) -> Response:
    visit.limit(limits.ANALYSIS)
    try:
        layout = Layout.parse(asked.layout) if asked.layout else LAYOUT
        line = Position(layout).after(parse_squares(asked.moves))
    except (Malformed, Illegal) as refusal:
        return _editor(visit, LAYOUT, None, refusal.reason, typed_layout=asked.layout, typed_moves=asked.moves)
    if not asked.edit:
        return await _board(visit, line, asked)
    if asked.shuffle:
        layout = Layout.shuffled(CHANCE)
    elif asked.square and asked.picked:
        layout = layout.swapped(parse_square(asked.picked), parse_square(asked.square))
    else:
        return _editor(visit, layout, parse_square(asked.square) if asked.square else None, typed_moves=asked.moves)
    return _moved_to(visit, address(layout, edit=True), _editor(visit, layout, None))


def _editor(visit: Visit, layout: Layout, picked: Square | None, note: Phrase | None = None, **typed: Any) -> Response:
    context: dict[str, Any] = {"typed_layout": layout, "typed_moves": ""} | typed
    board = layout_board(layout, picked)
    return answers.page_or_panel(
        visit,
        "analysis",
        422 if note else 200,
        note,
        editing=True,
        layout=layout,
        picked=picked,
        board=board,
        **context,
    )


async def _board(visit: Visit, line: Position, asked: Asked) -> Response:
    await visit.uses.review.require_not_playing(visit.player, line.layout)
    position, note = line.rewound(len(line.moves) if asked.at is None else max(0, asked.at)), None
    if asked.square:
        try:
            position = position.play(parse_square(asked.square))
        except Illegal as refusal:
            note = refusal.reason
        if line.moves[: len(position.moves)] != position.moves:
            line = position
    values = await visit.uses.review.of_position(position)
    round_, names = round_at(position), pawn_names(visit.renderer.say)
    response = answers.page_or_panel(
        visit,
        "analysis",
        422 if note else 200,
        note,
        editing=False,
        line=line,
        position=position,
        round=round_,
        names=names,
        value=values.value,
        ended=ending_of(round_, names),
        board=board_of(round_, names, {Sign.LEGAL: position.legal, Sign.BEST: values.best}, values.squares),
        address=address,
    )
    moved = asked.square and not note
    return _moved_to(visit, address(line.layout, line.moves, len(position.moves)), response) if moved else response


def _moved_to(visit: Visit, path: str, response: Response) -> Response:
    """Keep the address bar on the position itself, and not on the form that led to it."""
    if not visit.from_htmx:
        return answers.redirect(visit, path)
    response.headers["hx-replace-url"] = visit.site.root + path
    return response
