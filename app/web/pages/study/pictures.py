"""A position as a picture: to save, or for a chat app to show beside a link."""

from starlette.responses import Response

from app.rules import Position, Round, Seat
from app.web.http import answers, limits
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor
from app.web.pages.study.review import index_of
from app.web.views.board import board_of, round_at
from app.web.views.match.viewpoint import viewpoint_of
from app.web.views.showcase import pawn_names

router = Router(include_in_schema=False)


@router.get("/picture.svg")
async def picture(visit: Visitor, layout: str, moves: str = "", starter: Seat = Seat.ORANGE) -> Response:
    return _download(visit, round_at(Position.parse(layout, moves), starter))


@router.get("/m/{match_id}/picture")
async def picture_of_match(visit: Visitor, match_id: str) -> Response:
    match = await visit.uses.watching.read(match_id)
    return _download(visit, viewpoint_of(match, visit.player_id, visit.renderer.say).on_board)


@router.get("/m/{match_id}/replay/{number}/{ply}/preview.png")
async def preview(visit: Visitor, match_id: str, number: int, ply: int) -> Response:
    """It holds nothing from the solver, so it is the same for everyone. Chat apps do not draw SVG."""
    visit.limit(limits.PREVIEWS)
    match = await visit.uses.watching.read(match_id)
    round_ = match.state.rounds[index_of(match, number, ply)].rewound(ply)
    png = await visit.site.previews.png_of(_svg(visit, round_, wide=True))
    return Response(png, media_type="image/png")


def _svg(visit: Visit, round_: Round, *, wide: bool = False) -> str:
    board = board_of(round_, pawn_names(visit.renderer.say))
    return visit.renderer.render("board/picture.svg", board=board, wide=wide)


def _download(visit: Visit, round_: Round) -> Response:
    return answers.download(_svg(visit, round_), "image/svg+xml", "watch-position.svg")
