"""`watch-game solve`: the board, and what each legal square is worth."""

import json
from collections.abc import Iterator, Mapping
from typing import Annotated

import typer

from app.rules import SQUARES, Position, Square, square_name
from app.rules.squares import SIDE

PLAYERS = ("starter", "setter")


def solve(
    layout: Annotated[str, typer.Argument(help="Five rows of five letters, such as OPKSB/WRYTG/OPKSB/WRYOP/OPKSB.")],
    moves: Annotated[
        list[str] | None, typer.Argument(metavar="[MOVE]...", help="The squares landed on, placements first.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the values as JSON.")] = False,
) -> None:
    """Print a position and the exact value of each legal square."""
    from app.engine import solver

    position = Position.parse(layout, " ".join(moves or ()))
    analysis = solver.analyse(position)
    if as_json:
        values = {square_name(square): value for square, value in analysis.squares.items()}
        typer.echo(json.dumps({"value": analysis.value, "moves": values}))
    else:
        typer.echo("\n".join([*_board(position), "", *_verdict(position, analysis.squares)]))


def _board(position: Position) -> Iterator[str]:
    for start in SQUARES[::SIDE]:
        tiles = "".join(_tile(position, square) for square in SQUARES[start : start + SIDE])
        yield f"{square_name(start)[1]} {tiles}".rstrip()
    yield "   a  b  c  d  e"
    if position.moves:
        yield "(starter) [setter]"


def _tile(position: Position, square: Square) -> str:
    letter = position.layout[square].value if position.has_tile(square) else "."
    for ply in reversed(range(len(position.moves))[-2:]):
        if position.moves[ply] == square:
            return f"[{letter}]" if ply % 2 else f"({letter})"
    return f" {letter} "


def _verdict(position: Position, values: Mapping[Square, int]) -> Iterator[str]:
    ply = len(position.moves)
    if position.ending:
        yield f"The round is over: the {PLAYERS[(ply - 1) % 2]} wins {position.points} ({position.ending})."
        return
    action = "place" if position.placing else "move"
    yield f"The {PLAYERS[ply % 2]} is to {action}, and {_worded(max(values.values()))}."
    for square in sorted(values, key=lambda square: (-values[square], square_name(square))):
        yield f"  {square_name(square)}  {_worded(values[square])}"


def _worded(value: int) -> str:
    return f"wins {value}" if value > 0 else f"loses {-value}"
