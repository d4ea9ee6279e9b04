"""The search, compiled by numba. Importing this module compiles it, or loads it from numba's cache.

A set of squares is a *mask*, with one bit for each square. Two kinds of word hold two masks each:

- A *board* has the tiles in its low half and the same tiles transposed in its high half, so that a
  column is five bits side by side, like a row.
- A *view* has the squares that a pawn can step to in its low half, and in its high half every square
  that shares a colour with one of them. The other pawn loses at once if it stands on any of those.

Everything compiled stays in this file, because numba checks its cache against this file alone.

It is a null-window negamax with no transposition table. The opponent's steps do not depend on which step is taken, so
one mask drops every move that loses at once. Every bound allows for `blocked`, which can end a round a move sooner.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from app.rules import SQUARES, Position, Square
from app.rules.position import ALL_TILES
from app.rules.squares import RAYS, SIDE, touching

Function = TypeVar("Function", bound=Callable[..., Any])
Array: TypeAlias = NDArray[np.int64]
Pointer: TypeAlias = Any
"""The address of an array. It crosses a recursive call in one register, where an array takes seven."""

INT = types.int64
ARRAY = INT[::1]
POINTER = cast(Any, types.CPointer)(INT)

HIGH = 32
"""Where the high half of a word starts."""
PATTERNS = 1 << SIDE
"""The ways that a row or a column can hold tiles."""
NOWHERE = len(SQUARES)
HORIZONS = (2, 6, 10, 14, 24)
"""How many turns ahead each pass of the search looks. Steps of four measured a third faster than steps of two."""
NO_MOVE = 1 << 62
"""Sorts after every packed move."""


def _nearest(square: Square) -> list[list[Square]]:
    """The two steps along the square's row for each pattern of tiles in it, then the same for its column."""
    up, left, right, down = RAYS[square]
    return [
        [next((step for step in ray if pattern >> step // stride % SIDE & 1), NOWHERE) for ray in rays]
        for rays, stride in (((left, right), 1), ((up, down), SIDE))
        for pattern in range(PATTERNS)
    ]


NEAREST = np.array([steps for square in SQUARES for steps in _nearest(square)], dtype=np.uint8)
ROW_SHIFT = np.array([square // SIDE * SIDE for square in SQUARES])
COLUMN_SHIFT = np.array([HIGH + square % SIDE * SIDE for square in SQUARES])
TILE = np.array([1 << square | 1 << int(COLUMN_SHIFT[square]) + square // SIDE for square in SQUARES])
TOUCHING = np.array([sum(1 << other for other in SQUARES if touching(square, other)) for square in SQUARES])


def _compiled(signature: Any, *, entry: bool = False) -> Callable[[Function], Function]:
    """Compile at import. Only the entry point can be called from Python, which shortens the compile."""
    options = {"nogil": True, "_nrt": False, "no_cfunc_wrapper": True, "no_cpython_wrapper": not entry}
    njit: Any = numba.njit

    def decorate(function: Function) -> Function:
        try:
            return cast(Function, njit(signature, cache=True, **options)(function))
        except Exception:  # No folder is writable, the disk is full, or the cache is damaged. Other errors recur.
            return cast(Function, njit(signature, **options)(function))

    return decorate


def _count(_context: Any, mask: Any) -> Any:
    return INT(INT), lambda _context, builder, _signature, masks: builder.ctpop(masks[0])


def _first(_context: Any, mask: Any) -> Any:
    return INT(INT), lambda context, builder, _signature, masks: builder.cttz(
        masks[0], context.get_constant(types.boolean, True)
    )


count = cast(Callable[[int], int], intrinsic(_count))
"""How many squares a mask holds."""
first = cast(Callable[[int], Square], intrinsic(_first))
"""The first square of a mask that is not empty."""


@_compiled(INT(POINTER, INT, INT))
def look(views: Pointer, board: int, square: Square) -> int:
    """The view from a square."""
    index = np.uint64(square)  # Unsigned, or numba checks for an index from the end.
    row = board >> ROW_SHIFT[index] & PATTERNS - 1
    column = board >> COLUMN_SHIFT[index] & PATTERNS - 1
    start = square * 2 * PATTERNS
    return int(views[start + row] | views[start + PATTERNS + column])


@_compiled(types.boolean(POINTER, INT, INT, INT, INT, INT, INT))
def search(views: Pointer, board: int, own: Square, other: Square, safe: int, tiles: int, target: int) -> bool:
    """Whether the pawn on `own`, which is to move, can get a value of `target` or more.

    It has a step, and none that wins by capture or colour. `safe` holds those that do not lose that way at once.
    """
    board ^= TILE[np.uint64(own)]
    replies = look(views, board, other) & ALL_TILES  # The same whichever step is taken: only `own` is gone.
    if not replies:
        return tiles - 1 >= target
    if target > tiles - 3:
        return False
    if target <= 2 - tiles:
        return True

    after_reply = board ^ TILE[np.uint64(other)]
    a = b = c = d = NO_MOVE  # At most four moves, kept sorted in registers.
    while safe:
        step = first(safe)
        safe &= safe - 1
        view = look(views, after_reply, step)
        if not view:  # Any reply would leave this pawn blocked.
            continue
        safe_replies = replies & ~(view >> HIGH)
        if not safe_replies or target <= 4 - tiles:
            return True
        # First the moves that leave the fewest safe replies, and of those the ones with most room to go on.
        move = (count(safe_replies) * 8 - count(view & ALL_TILES)) << 40 | safe_replies << 8 | step
        a, move = min(a, move), max(a, move)
        b, move = min(b, move), max(b, move)
        c, d = min(c, move), min(d, max(c, move))

    while a != NO_MOVE:
        if not search(views, board, other, a & 0xFF, a >> 8 & ALL_TILES, tiles - 1, 1 - target):
            return True
        a, b, c, d = b, c, d, NO_MOVE
    return False


@_compiled(types.boolean(POINTER, INT, INT, INT, INT))
def reaches(views: Pointer, board: int, own: Square, other: Square, target: int) -> bool:
    """As `search`, for any position."""
    tiles = count(board & ALL_TILES)
    view = look(views, board, own)
    if not view:
        return -tiles >= target
    if view >> HIGH + other & 1:
        return tiles - 1 >= target
    danger = look(views, board ^ TILE[own], other) >> HIGH
    return search(views, board, own, other, view & ALL_TILES & ~danger, tiles, target)


@_compiled(INT(POINTER, INT, INT, INT))
def lowest_value(views: Pointer, board: int, own: Square, others: int) -> int:
    """The value for the pawn on `own`, which is to move, when the other pawn has its pick of the mask `others`.

    It asks first whether the pawn loses soon, and then looks further, because short rounds are common and far cheaper
    to prove. The points of a loss have the parity of `tiles`, and those of a win the other, so values go in twos.
    """
    tiles = count(board & ALL_TILES)
    floor = -tiles
    for turns in HORIZONS:
        ceiling = value = turns - tiles
        if ceiling > 0:
            break
        untried = others
        while untried and value > floor:
            if reaches(views, board, own, first(untried), value - 1):
                untried &= untried - 1
            else:
                value -= 2
        if value < ceiling:
            return value
        floor = ceiling
    value = tiles - 1
    while others and value > floor:
        if reaches(views, board, own, first(others), value):
            others &= others - 1
        else:
            value -= 1
    return value


@_compiled(types.void(ARRAY, INT, INT, INT, ARRAY, ARRAY), entry=True)
def solve(colours: Array, tiles: int, own: Square, other: Square, squares: Array, scratch: Array) -> None:
    """Replace each of the legal `squares` with its value. A pawn that is yet to be placed is `NOWHERE`."""
    steps, views = scratch[: NOWHERE + 1], scratch[NOWHERE + 1 :]
    board = steps[NOWHERE] = 0
    for square in range(NOWHERE):
        board |= TILE[square] * (tiles >> square & 1)
        steps[square] = 1 << square
        for tile in range(NOWHERE):
            steps[square] |= (colours[tile] == colours[square]) << HIGH + tile
    for index in range(len(NEAREST)):
        views[index] = steps[NEAREST[index, 0]] | steps[NEAREST[index, 1]]

    if own != NOWHERE:
        board ^= TILE[own]
    for index in range(len(squares)):
        square = squares[index]
        if other == NOWHERE:
            placements = ALL_TILES & ~(TOUCHING[square] | steps[square] >> HIGH)
            squares[index] = lowest_value(views.ctypes, board, square, placements)
        elif colours[square] == colours[other]:
            squares[index] = count(tiles) - 1
        else:
            squares[index] = -lowest_value(views.ctypes, board, other, 1 << square)


def square_values(position: Position) -> dict[Square, int]:
    """The exact value of each legal square. Calls share nothing, so any number of threads may make them."""
    legal = position.legal
    own, other = (NOWHERE, NOWHERE, *position.moves)[-2:]
    colours = np.array([ord(colour) for colour in position.layout.tiles], dtype=np.int64)
    values = np.array(legal, dtype=np.int64)
    solve(colours, position.tiles, own, other, values, np.empty(NOWHERE + 1 + len(NEAREST), dtype=np.int64))
    return dict(zip(legal, values.tolist(), strict=True))
