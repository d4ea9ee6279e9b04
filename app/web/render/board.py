"""A board as markup, put together from pieces that are each drawn once: all boards are made of the same few."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypeAlias

from markupsafe import Markup, escape

from app.web.views.board import Board, Cell, Pawn

Kind: TypeAlias = Literal["grid", "table", "img"]

_CACHED_CELLS = 4096


def board_drawer(render: Callable[..., str]) -> Callable[[Board, Kind, str], Markup]:
    @lru_cache(maxsize=64)
    def frame(kind: Kind, description: str) -> str:
        markup = render("board/board.html", kind=kind, description=description)
        return markup.replace("%", "%%").replace("<square>", "%s").replace("<pawns>", "%s")

    @lru_cache(maxsize=_CACHED_CELLS)
    def draw_cell(cell: Cell, pressable: bool) -> str:
        return render("board/cell.html", cell=cell, pressable=pressable)

    @lru_cache(maxsize=256)
    def draw_pawn(pawn: Pawn, moves: bool) -> str:
        return render("board/pawn.html", pawn=pawn, moves=moves)

    def draw_board(board: Board, kind: Kind, description: str = "") -> Markup:
        pressable, pawns = kind == "grid", ""
        cells = [draw_cell(cell, pressable) for cell in board.cells]
        for pawn in board.pawns:
            cells[pawn.square] = cells[pawn.square].replace(f"<{pawn.seat}>", escape(board.names[pawn.seat]))
            pawns += draw_pawn(pawn, kind != "img")
        return Markup(frame(kind, description) % (*cells, pawns))

    return draw_board
