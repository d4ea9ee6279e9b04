"""The search, compiled by numba. Importing this module compiles it, or loads it from numba's cache."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from app.rules import SQUARES, Position, Square
from app.rules.squares import RAYS, SIDE, touching

Function = TypeVar("Function", bound=Callable[..., Any])
Array: TypeAlias = Any

INT = types.int64
POINTER = types.CPointer(INT)
ARRAY = INT[::1]

ALL = (1 << 25) - 1
HIGH = 32

ROW_SHIFT = np.array([square // SIDE * SIDE for square in SQUARES])
COLUMN_SHIFT = np.array([HIGH + square % SIDE * SIDE for square in SQUARES])
TILE = np.array([1 << square | 1 << HIGH + square % SIDE * SIDE + square // SIDE for square in SQUARES])
NEAR = np.array([sum(1 << other for other in SQUARES if touching(square, other)) for square in SQUARES])


def _nearest(square: Square, pattern: int) -> list[int]:
    up, left, right, down = RAYS[square]
    if pattern < 32:
        return [next((s for s in ray if pattern >> s % SIDE & 1), 25) for ray in (left, right)]
    return [next((s for s in ray if pattern >> s // SIDE & 1), 25) for ray in (up, down)]


NEAREST = np.array([_nearest(square, pattern) for square in SQUARES for pattern in range(64)], dtype=np.uint8)


def compiled(signature: Any, entry: bool = False) -> Callable[[Function], Function]:
    def decorate(function: Function) -> Function:
        options = dict(nogil=True, _nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=not entry, error_model="numpy")
        return cast(Function, numba.njit(signature, cache=entry, **options)(function))

    return decorate


@intrinsic
def count(_context: Any, bits: Any) -> Any:
    return INT(INT), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@compiled(INT(POINTER, INT, INT))
def look(table: Array, board: int, square: int) -> int:
    row = board >> ROW_SHIFT[np.uint64(square)] & 31
    column = board >> COLUMN_SHIFT[np.uint64(square)] & 31
    return table[square * 64 + row] | table[square * 64 + 32 + column]


@compiled(types.boolean(POINTER, INT, INT, INT, INT, INT, INT))
def reaches(table: Array, board: int, own: int, other: int, safe: int, tiles: int, target: int) -> bool:
    board ^= TILE[np.uint64(own)]
    replies = look(table, board, other) & ALL
    if not replies:
        return tiles - 1 >= target
    if target > tiles - 3:
        return False
    if target <= 2 - tiles:
        return True
    later = board ^ TILE[np.uint64(other)]
    a = b = c = d = 1 << 62
    while safe:
        step = trailing_zeros(safe)
        safe &= safe - 1
        view = look(table, later, step)
        if not view:
            continue
        answers = replies & ~(view >> HIGH)
        if not answers or target <= 4 - tiles:
            return True
        key = (count(answers) * 8 - count(view & ALL)) << 40 | answers << 8 | step
        a, key = min(a, key), max(a, key)
        b, key = min(b, key), max(b, key)
        c, d = min(c, key), min(d, max(c, key))
    while a != 1 << 62:
        if not reaches(table, board, other, a & 31, a >> 8 & ALL, tiles - 1, 1 - target):
            return True
        a, b, c, d = b, c, d, 1 << 62
    return False


@compiled(INT(POINTER, INT, INT, INT, INT))
def value_up_to(table: Array, board: int, own: int, other: int, ceiling: int) -> int:
    tiles = count(board & ALL)
    view = look(table, board, own)
    if not view:
        return min(-tiles, ceiling)
    if view >> HIGH + other & 1:
        return min(tiles - 1, ceiling)
    safe = view & ALL & ~(look(table, board ^ TILE[own], other) >> HIGH)
    while ceiling > 2 - tiles and not reaches(table, board, own, other, safe, tiles, ceiling):
        ceiling -= 1
    return ceiling


@compiled(types.void(ARRAY, INT, INT, INT, INT, ARRAY), entry=True)
def solve(colours: Array, tiles: int, own: int, other: int, legal: int, work: Array) -> None:
    for square in range(25):
        same = 0
        for tile in range(25):
            same |= (colours[tile] == colours[square]) << tile
        work[1600 + square] = same << HIGH | 1 << square
    work[1625] = 0
    for index in range(1600):
        work[index] = work[1600 + NEAREST[index, 0]] | work[1600 + NEAREST[index, 1]]
    board = 0
    for square in range(25):
        if tiles >> square & 1:
            board |= TILE[square]
    for square in range(25):
        if not legal >> square & 1:
            continue
        if other < 0:
            value = 24
            for second in range(25):
                if not (NEAR[square] | work[1600 + square] >> HIGH) >> second & 1:
                    value = value_up_to(work.ctypes, board, square, second, value)
        elif own < 0:
            value = -value_up_to(work.ctypes, board, other, square, 24)
        elif colours[square] == colours[other]:
            value = count(tiles) - 1
        else:
            value = -value_up_to(work.ctypes, board ^ TILE[own], other, square, 24)
        colours[25 + square] = value


def square_values(position: Position) -> dict[Square, int]:
    legal = position.legal
    own, other = (-1, -1, *position.moves)[-2:]
    colours = np.array([ord(c) for c in position.layout.tiles] + [0] * 25)
    solve(colours, position.tiles, own, other, sum(1 << s for s in legal), np.empty(1626, np.int64))
    values = colours[25:].tolist()
    return {square: values[square] for square in legal}
