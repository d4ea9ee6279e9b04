"""A position as a picture: to save, or for a chat app to show beside a link."""

from cachetools import LRUCache
from resvg_py import svg_to_bytes
from starlette.responses import Response

from app.core.processes import in_a_process
from app.matches.views.viewpoint import viewpoint_of
from app.matches.watching import Watching
from app.players.visitor import OptionalPlayer
from app.review.pages.replay import index_of
from app.rules import Position, Round, Seat
from app.web import answers, limits
from app.web.board.cells import board_of, round_at
from app.web.board.showcase import pawn_names
from app.web.client import Client
from app.web.dependencies import CurrentClient, Use, limit
from app.web.routing import page_router

_KEPT = 64


class Previews:
    def __init__(self) -> None:
        self._drawn: LRUCache[str, bytes] = LRUCache(_KEPT)

    async def png_of(self, svg: str) -> bytes:
        if svg not in self._drawn:
            self._drawn[svg] = await in_a_process(svg_to_bytes, svg_string=svg, skip_system_fonts=True)
        return self._drawn[svg]


router = page_router()


@router.get("/picture.svg")
async def picture(client: CurrentClient, layout: str, moves: str = "", starter: Seat = Seat.ORANGE) -> Response:
    return _download(client, round_at(Position.parse(layout, moves), starter))


@router.get("/m/{match_id}/picture")
async def picture_of_match(
    client: CurrentClient, viewer: OptionalPlayer, watching: Use[Watching], match_id: str
) -> Response:
    match = await watching.read(match_id)
    return _download(client, viewpoint_of(match, viewer.id if viewer else None, client.renderer.say).on_board)


@router.get("/m/{match_id}/replay/{number}/{ply}/preview.png", dependencies=[limit(limits.PREVIEWS)])
async def preview(
    client: CurrentClient, watching: Use[Watching], previews: Use[Previews], match_id: str, number: int, ply: int
) -> Response:
    """It holds nothing from the solver, so it is the same for everyone. Chat apps do not draw SVG."""
    match = await watching.read(match_id)
    round_ = match.state.rounds[index_of(match, number, ply)].rewound(ply)
    png = await previews.png_of(_svg(client, round_, wide=True))
    return Response(png, media_type="image/png")


def _svg(client: Client, round_: Round, *, wide: bool = False) -> str:
    board = board_of(round_, pawn_names(client.renderer.say))
    return client.renderer.render("web/board/picture.svg", board=board, wide=wide)


def _download(client: Client, round_: Round) -> Response:
    return answers.download(_svg(client, round_), "image/svg+xml", "watch-position.svg")
