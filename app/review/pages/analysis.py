"""The analysis board. All of its state is in the URL."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Query
from pydantic import BaseModel
from starlette.responses import Response

from app.core.refusals import Conflict
from app.core.system import CHANCE
from app.players.visitor import OptionalPlayer
from app.records.typed.reader import read_typed_layout
from app.review.review import Review
from app.rules import (
    Illegal,
    Layout,
    Malformed,
    Position,
    Refusal,
    Seat,
    Square,
    parse_square,
    parse_squares,
    square_name,
)
from app.web import answers, limits
from app.web.addresses import with_query
from app.web.board.arrows import arrows_of
from app.web.board.cells import Sign, board_of, layout_board, round_at
from app.web.board.showcase import LAYOUT, pawn_names
from app.web.board.words import ending_of
from app.web.client import Client
from app.web.dependencies import CurrentClient, Use, limit
from app.web.errors import status_of
from app.web.routing import page_router

router = page_router()

_ARROWS = 3


class AnalysisQuery(BaseModel):
    layout: str = ""
    moves: str = ""
    starter: Seat = Seat.ORANGE
    at: int | None = None
    """How many of the moves are on the board. The rest can be stepped forward through."""
    square: str = ""
    edit: bool = False
    board: str = ""
    """In the editor, the tiles that were on show. They stay if the typed layout cannot be read."""
    picked: str = ""
    shuffle: bool = False
    analyse: bool = False
    ahead: bool = False


def address(
    layout: Layout, moves: tuple[Square, ...], at: int | None = None, *, starter: Seat, edit: bool = False
) -> str:
    return _address(layout, ",".join(map(square_name, moves)), starter, None if at == len(moves) else at, edit)


def _address(layout: Layout, moves: str, starter: Seat, at: int | None, edit: bool) -> str:
    return with_query(
        "/analysis",
        layout=str(layout),
        moves=moves,
        starter="" if starter is Seat.ORANGE else starter,
        edit="1" if edit else "",
        at="" if at is None else str(at),
    )


@router.get("/analysis", dependencies=[limit(limits.ANALYSIS)])
async def analysis(
    client: CurrentClient, viewer: OptionalPlayer, review: Use[Review], asked: Annotated[AnalysisQuery, Query()]
) -> Response:
    layout = Layout.parse(asked.board) if asked.board else LAYOUT
    if asked.shuffle:
        return _edited(client, asked, Layout.shuffled(CHANCE))
    try:
        layout = read_typed_layout(asked.layout) if asked.layout.strip() else layout
    except (Malformed, Illegal) as refusal:
        return _editor(client, asked, layout, asked.layout, refusal=refusal)
    if asked.edit and not asked.analyse:
        if asked.square and asked.picked:
            return _edited(client, asked, layout.swapped(parse_square(asked.picked), parse_square(asked.square)))
        return _editor(client, asked, layout, str(layout), parse_square(asked.square) if asked.square else None)
    try:
        line = Position(layout).after(parse_squares(asked.moves))
    except (Malformed, Illegal) as refusal:
        return _editor(client, asked, layout, str(layout), refusal=refusal)
    try:
        await review.require_not_in_play(viewer, line)
    except Conflict as refusal:  # the editor stays open, since this may be the board that the page opens on
        return _editor(client, asked, line.layout, str(line.layout), refusal=refusal)
    return await _board(client, review, line, asked)


def _edited(client: Client, asked: AnalysisQuery, layout: Layout) -> Response:
    path = _address(layout, asked.moves, asked.starter, None, edit=True)
    return _moved_to(client, path, _editor(client, asked, layout, str(layout)))


def _editor(
    client: Client,
    asked: AnalysisQuery,
    layout: Layout,
    typed: str,
    picked: Square | None = None,
    refusal: Refusal | None = None,
) -> Response:
    response = answers.page_or_panel(
        client,
        "review/analysis",
        status_of(refusal) if refusal else 200,
        refusal.reason if refusal else None,
        editing=True,
        layout=layout,
        typed_layout=typed,
        typed_moves=asked.moves,
        starter=asked.starter,
        picked=picked,
        board=layout_board(layout, picked),
    )
    if refusal and client.from_htmx:  # so that a reload keeps what was typed
        kept = {"board": layout, "layout": typed, "moves": asked.moves, "starter": asked.starter, "edit": 1}
        response.headers["hx-replace-url"] = f"{client.site.root}/analysis?{urlencode(kept, safe='/,')}"
    return response


async def _board(client: Client, review: Review, line: Position, asked: AnalysisQuery) -> Response:
    if asked.ahead:
        return await answers.panels(client, "review/analysis", _ahead(client, review, line, asked.starter))
    position, note = line.rewound(len(line.moves) if asked.at is None else max(0, asked.at)), None
    if asked.square:
        try:
            position = position.play(parse_square(asked.square))
        except Illegal as refusal:
            note = refusal.reason
        if line.moves[: len(position.moves)] != position.moves:
            line = position
    context = await _context(client, review, line, position, asked.starter)
    response = answers.page_or_panel(client, "review/analysis", 422 if note else 200, note, **context)
    moved = (asked.square or asked.analyse) and not note
    return _moved_to(client, context["address"](len(position.moves)), response) if moved else response


async def _ahead(
    client: Client, review: Review, line: Position, starter: Seat
) -> AsyncIterator[tuple[str, dict[str, Any]]]:
    for at in range(len(line.moves) + 1):
        yield (
            address(line.layout, line.moves, at, starter=starter),
            await _context(client, review, line, line.rewound(at), starter),
        )


async def _context(client: Client, review: Review, line: Position, position: Position, starter: Seat) -> dict[str, Any]:
    values, best_play = await review.of_position(position), await review.line_from(position)
    round_, names = round_at(position, starter), pawn_names(client.renderer.say)
    board = board_of(round_, names, {Sign.LEGAL: position.legal, Sign.BEST: values.best}, values.squares)
    board.arrows = () if position.placing else arrows_of(round_, best_play, most=_ARROWS)
    return {
        "editing": False,
        "line": line,
        "position": position,
        "round": round_,
        "names": names,
        "value": values.value,
        "ended": ending_of(round_, names),
        "board": board,
        "best_play": best_play,
        "along": partial(address, line.layout, position.moves + best_play, starter=starter),
        "address": partial(address, line.layout, line.moves, starter=starter),
    }


def _moved_to(client: Client, path: str, response: Response) -> Response:
    """Keep the address bar on the position itself, and not on the form that led to it."""
    if not client.from_htmx:
        return answers.redirect(client, path)
    response.headers["hx-replace-url"] = client.site.root + path
    return response
