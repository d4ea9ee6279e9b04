"""Drawing a board. `cells.py` says what is on it, and `templates/web/board` how that looks."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Literal, TypeAlias

from markupsafe import Markup

from app.rules.squares import SIDE, SQUARES
from app.web.board.cells import CACHED_CELLS, Board, Cell, Pawn
from app.web.regions import marked

Kind: TypeAlias = Literal["grid", "table", "img"]


def board_drawer(render: Callable[..., Markup]) -> Callable[..., Markup]:
    """All boards are made of the same few squares, so each is drawn once."""

    def draw(template: str, as_a_region: bool, **context: object) -> Markup:
        markup = render(f"web/board/{template}.html", **context)
        return marked(markup) if as_a_region else markup

    @lru_cache(maxsize=CACHED_CELLS)
    def draw_cell(cell: Cell, pressable: bool, as_a_region: bool) -> Markup:
        return draw("cell", as_a_region, cell=cell, pressable=pressable)

    @lru_cache(maxsize=512)
    def draw_pawn(pawn: Pawn, moves: bool, as_a_region: bool) -> Markup:
        return draw("pawn", as_a_region, pawn=pawn, moves=moves)

    draw_edges = cache(partial(draw, "edges"))

    def draw_board(board: Board, kind: Kind, description: str = "", *, regions: bool = False) -> Markup:
        pressable = kind == "grid"
        cells = [draw_cell(cell, pressable, regions) for cell in board.cells]
        rows = [Markup("".join(cells[start : start + SIDE])) for start in SQUARES[::SIDE]]  # each is escaped already
        pawns = Markup("".join([draw_pawn(pawn, kind != "img", regions) for pawn in board.pawns]))
        return render(
            "web/board/board.html",
            kind=kind,
            description=description,
            edges=draw_edges(regions),
            rows=rows,
            pawns=pawns,
            arrows=board.arrows,
            link=board.link,
        )

    return draw_board
