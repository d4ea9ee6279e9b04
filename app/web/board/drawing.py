"""Drawing a board. `views/board.py` says what is on it, and `templates/board` how that looks."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypeAlias

from markupsafe import Markup

from app.rules.squares import SIDE, SQUARES
from app.web.board.cells import CACHED_CELLS, Board, Cell, Pawn

Kind: TypeAlias = Literal["grid", "table", "img"]


def board_drawer(render: Callable[..., Markup]) -> Callable[[Board, Kind, str], Markup]:
    """All boards are made of the same few squares, so each is drawn once."""

    @lru_cache(maxsize=CACHED_CELLS)
    def draw_cell(cell: Cell, pressable: bool) -> Markup:
        return render("web/board/cell.html", cell=cell, pressable=pressable)

    @lru_cache(maxsize=256)
    def draw_pawn(pawn: Pawn, moves: bool) -> Markup:
        return render("web/board/pawn.html", pawn=pawn, moves=moves)

    def draw_board(board: Board, kind: Kind, description: str = "") -> Markup:
        cells = [draw_cell(cell, kind == "grid") for cell in board.cells]
        rows = [Markup("".join(cells[start : start + SIDE])) for start in SQUARES[::SIDE]]  # each is escaped already
        pawns = [draw_pawn(pawn, kind != "img") for pawn in board.pawns]
        return render(
            "web/board/board.html",
            kind=kind,
            description=description,
            rows=rows,
            pawns=pawns,
            arrows=board.arrows,
            link=board.link,
        )

    return draw_board
